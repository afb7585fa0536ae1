"""A review in plain sentences, for every front end. Its figures are at the table's level."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple, Protocol

from advisor.record import GameStep
from advisor.rules.endings import RESULTS
from advisor.rules.entries import Force, Skip
from advisor.rules.names import card_name, role_name
from advisor.rules.notes import NoteKind
from advisor.rules.state import Player, State
from search.review import sentences, summary
from search.review.episodes import entries_of, position
from search.review.findings import DECISIONS, LUCK, Kind, Lesson, Moment, Review
from search.review.habits import habits
from search.review.lessons import LESSONS
from search.review.own_scale import Group, OwnScale
from search.review.sentences import signed, whole_points
from search.review.summary import Landmark
from search.wording import percent

LESSONS_TOLD: Final = 3
OWN_PLAY: Final = "Play, against usual"
LUCK_LABEL: Final = "Luck"
_TOLD: Final = (NoteKind.OUTBREAK, NoteKind.RESULT)


class Voice(Protocol):
    """Puts names in the players' language."""

    def who(self, player: Player) -> str: ...
    def name(self, word: str) -> str: ...
    def say(self, sentence: str) -> str: ...


class English:
    def who(self, player: Player) -> str:
        return player.name or role_name(player.role)

    def name(self, word: str) -> str:
        return card_name(word)

    def say(self, sentence: str) -> str:
        return sentence


class Share(NamedTuple):
    """A row of the ledger, in whole points."""

    label: str
    points: int
    is_level: bool = False  # a chance, and not a change in it

    @property
    def figure(self) -> str:
        return f"{self.points}%" if self.is_level else signed(self.points / 100)


class ToldLesson(NamedTuple):
    lesson: Lesson
    title: str
    extent: str  # how often, and at what cost
    example: int  # its place among the moments
    fault: str  # what the better plan does there
    advice: str


class OwnTurn(NamedTuple):
    """What one player decided in one turn, without the advice."""

    turn: int
    who: str
    points: int  # against the advice
    sign: str  # of its most notable grade
    place: int  # of the decision that mattered most


@dataclass(frozen=True)
class Story:
    steps: Sequence[GameStep]
    review: Review
    style: Voice = field(default_factory=English)
    group: Group = field(default_factory=Group)

    @cached_property
    def own(self) -> OwnScale:
        return OwnScale(self.review, self.group)

    @property
    def state(self) -> State:
        return self.steps[-1].state

    @property
    def headline(self) -> str:
        last = self.steps[-1]
        if last.state.result:
            return f"{RESULTS[last.state.result].capitalize()} in turn {last.turn}"
        chance = percent(self.own.review.end)
        return f"Unfinished in turn {last.next_turn}, at {chance} to win on your own"

    @property
    def team(self) -> list[str]:
        style = self.style
        return [
            f"{player.name} ({style.name(player.role)})" if player.name else style.name(player.role)
            for player in self.state.players
        ]

    @cached_property
    def opening(self) -> list[str]:
        """The level, the chance at the start, the play and the luck."""
        own, points = self.own, {share.label: share.points for share in self.shares}
        return [
            sentences.level(own.shown),
            sentences.start(own, self.review.start),
            *sentences.play_and_luck(own, points.get(OWN_PLAY), points.get(LUCK_LABEL)),
        ]

    @cached_property
    def lessons(self) -> list[ToldLesson]:
        told = []
        for lesson, cost, places in self.own.lessons[:LESSONS_TOLD]:
            judgement = self.review.moments[places[0]].judgement
            assert judgement is not None and judgement.fault is not None
            title, advice = LESSONS[lesson]
            fault = self.style.say(judgement.fault.text)
            extent = sentences.extent(len(places), cost)
            told.append(ToldLesson(lesson, title, extent, places[0], fault, advice))
        return told

    @cached_property
    def shares(self) -> list[Share]:
        """They add up as shown: the rounding goes with what is unexplained."""
        review, changes = self.own.review, defaultdict[str, float](float)
        order = sorted(review.moments, key=lambda m: (not m.judgement, m.episode.kind not in LUCK))
        for moment in order:
            changes[self._cause(moment)] += moment.swing
        rows = [Share("Starting chance", whole_points(review.start), True)]
        rows += [Share(label, whole_points(change)) for label, change in changes.items()]
        end = whole_points(review.end)
        rows.append(Share("Unexplained", end - sum(row.points for row in rows)))
        return [*rows, Share("Result" if self.state.result else "Chance now", end, True)]

    @cached_property
    def own_turns(self) -> list[OwnTurn]:
        moments, places = self.review.moments, defaultdict[tuple[int, int], list[int]](list)
        for place, moment in enumerate(moments):
            is_silent = moment.episode.kind is Kind.HELD and not whole_points(self.change(moment))
            if moment.judgement and not (moment.episode.advised or is_silent):
                places[moment.episode.turn, moment.episode.seat].append(place)
        turns = []
        for (turn, _), each in places.items():
            main = max(each, key=lambda at: (moments[at].is_certain, abs(self.change(moments[at]))))
            points = whole_points(sum(self.own.change(moments[place]) for place in each))
            moment = moments[main]
            turns.append(OwnTurn(turn, self._who(moment), points, sentences.sign_of(moment), main))
        return turns

    @property
    def own_turns_total(self) -> str:
        play = next((share.points for share in self.shares if share.label == OWN_PLAY), 0)
        return sentences.total(sum(turn.points for turn in self.own_turns), play)

    @cached_property
    def habits(self) -> list[str]:
        return [self.style.say(habit.text) for habit in habits(self.steps)]

    @cached_property
    def landmarks(self) -> list[dict[Landmark, int]]:
        return [summary.landmarks(self.steps, moment) for moment in self.review.moments]

    @property
    def notable(self) -> list[int]:
        """The places of the decisions that were flagged or praised."""
        return [at for at, moment in enumerate(self.review.moments) if sentences.sign_of(moment)]

    def accuracies(self, by_player: bool) -> list[tuple[str, str]]:
        rows = [("Team", sentences.accuracy(self.review.moments))]
        if by_player:
            rows += [
                (self.style.who(player), sentences.accuracy(summary.of_seat(self.review, seat)))
                for seat, player in enumerate(self.state.players)
            ]
        return rows

    def change(self, moment: Moment) -> float:
        """The one figure that goes with a moment's title."""
        return self.own.importance(moment)

    def title(self, moment: Moment) -> str:
        episode = moment.episode
        who = "" if episode.kind is Kind.TERRORIST else f"{self._who(moment)}, "
        what = (
            self._repair(moment) if episode.kind is Kind.REPAIR else sentences.KINDS[episode.kind]
        )
        return f"Turn {episode.turn}: {who}{what}{' (following the advice)' * episode.advised}"

    def verdict(self, moment: Moment) -> str:
        return sentences.verdict(moment, self.own)

    def reasons(self, moment: Moment) -> list[str]:
        judgement = moment.judgement
        if judgement is None:
            return []
        fault = [judgement.fault.text] if judgement.fault else []
        return [self.style.say(reason) for reason in (*fault, *judgement.reasons)]

    def consequences(self, moment: Moment) -> list[str]:
        steps = self.steps[moment.episode.start : moment.episode.end]
        return [self.style.say(n.text) for step in steps for n in step.notes if n.kind in _TOLD]

    def _who(self, moment: Moment) -> str:
        episode = moment.episode
        return self.style.who(position(self.steps, episode.start).players[episode.seat])

    def _cause(self, moment: Moment) -> str:
        kind = moment.episode.kind
        if kind in DECISIONS:
            return "Following the advice" if moment.episode.advised else OWN_PLAY
        if kind in LUCK:
            return LUCK_LABEL
        what = self._repair(moment) if kind is Kind.REPAIR else sentences.KINDS[kind]
        return what[0].upper() + what[1:]

    def _repair(self, moment: Moment) -> str:
        first, *rest = entries_of(self.steps, moment.episode)
        if isinstance(first, Skip) and all(entry == first for entry in rest):
            return f"forgotten {first.step} step"
        return "broken rule" if all(isinstance(e, Force) for e in (first, *rest)) else "correction"
