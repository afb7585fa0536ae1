"""A review in plain sentences, for every front end. Its figures are at the table's level."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple

from advisor.record import GameStep
from advisor.rules.endings import RESULTS
from advisor.rules.entries import Force, Skip
from advisor.rules.notes import NoteKind
from advisor.rules.state import Player, State
from advisor.words import Fact, Voice
from search.review import sentences, summary
from search.review.episodes import entries_of, position
from search.review.findings import DECISIONS, LUCK, Kind, Lesson, Moment, Review
from search.review.habits import habits
from search.review.lessons import LESSONS
from search.review.own_scale import Group, OwnScale
from search.review.sentences import signed, whole_points
from search.review.summary import Landmark
from search.words.review import Opening, Stretch

LESSONS_TOLD: Final = 3
_TOLD: Final = (NoteKind.OUTBREAK, NoteKind.RESULT)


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
    style: Voice = field(default_factory=Voice)
    group: Group = field(default_factory=Group)

    @cached_property
    def own(self) -> OwnScale:
        return OwnScale(self.review, self.group)

    @property
    def state(self) -> State:
        return self.steps[-1].board

    @property
    def headline(self) -> str:
        last = self.steps[-1]
        if last.board.result:
            result = RESULTS[last.board.result].capitalize()
            return self.style.say(Opening.OVER(result=result, turn=last.turn))
        return self.style.say(Opening.UNFINISHED(turn=last.next_turn, chance=self.own.review.end))

    @property
    def team(self) -> list[str]:
        roles = ((player.name, self.style.term(player.role)) for player in self.state.players)
        return [f"{name} ({role})" if name else role for name, role in roles]

    @cached_property
    def opening(self) -> list[str]:
        """The level, the chance at the start, the play and the luck."""
        own, (play, luck) = self.own, map(self._points.get, (Stretch.OWN_PLAY(), Stretch.LUCK()))
        level, start = sentences.level(own.shown), sentences.start(own, self.review.start)
        return [*map(self.style.say, (level, start, *sentences.play_and_luck(own, play, luck)))]

    @cached_property
    def lessons(self) -> list[ToldLesson]:
        told = []
        for lesson, cost, places in self.own.lessons[:LESSONS_TOLD]:
            judgement = self.review.moments[places[0]].judgement
            assert judgement is not None and judgement.fault is not None
            facts = *LESSONS[lesson], judgement.fault.text, sentences.extent(len(places), cost)
            title, advice, fault, extent = map(self.style.say, facts)
            told.append(ToldLesson(lesson, title, extent, places[0], fault, advice))
        return told

    @cached_property
    def _points(self) -> dict[Fact, int]:
        """What each cause gave or took."""
        changes, moments = defaultdict[Fact, float](float), self.own.review.moments
        for moment in sorted(moments, key=lambda m: (not m.judgement, m.episode.kind not in LUCK)):
            changes[self._cause(moment)] += moment.swing
        return {cause: whole_points(change) for cause, change in changes.items()}

    @cached_property
    def shares(self) -> list[Share]:
        """They add up as shown: the rounding goes with what is unexplained."""
        start, end = whole_points(self.own.review.start), whole_points(self.own.review.end)
        rows = {**self._points, Stretch.UNEXPLAINED(): end - start - sum(self._points.values())}
        say = self.style.say
        return [
            Share(say(Stretch.START()), start, True),
            *(Share(say(Stretch.ROW(what=cause)), points) for cause, points in rows.items()),
            Share(say(Stretch.END(over=self.state.result)), end, True),
        ]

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
        play = self._points.get(Stretch.OWN_PLAY(), 0)
        return self.style.say(sentences.total(sum(turn.points for turn in self.own_turns), play))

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
        rows = [("Team", list(self.review.moments))]
        for seat, player in enumerate(self.state.players if by_player else ()):
            rows.append((self._name(player), summary.of_seat(self.review, seat)))
        return [(who, self.style.say(sentences.accuracy(moments))) for who, moments in rows]

    def change(self, moment: Moment) -> float:
        """The one figure that goes with a moment's title."""
        return self.own.importance(moment)

    def title(self, moment: Moment) -> str:
        episode, what = moment.episode, self._what(moment)
        who = None if episode.kind is Kind.TERRORIST else self._who(moment)
        title = Stretch.TITLE(turn=episode.turn, who=who, what=what, advised=episode.advised)
        return self.style.say(title)

    def verdict(self, moment: Moment) -> str:
        return self.style.say(sentences.verdict(moment, self.own))

    def reasons(self, moment: Moment) -> list[str]:
        judgement = moment.judgement
        if judgement is None:
            return []
        fault = [judgement.fault.text] if judgement.fault else []
        return [self.style.say(reason) for reason in (*fault, *judgement.reasons)]

    def consequences(self, moment: Moment) -> list[str]:
        steps = self.steps[moment.episode.start : moment.episode.end]
        return [self.style.say(n.fact) for step in steps for n in step.notes if n.kind in _TOLD]

    def _name(self, player: Player) -> str:
        return player.name or self.style.term(player.role)

    def _who(self, moment: Moment) -> str:
        return self._name(position(self.steps, moment.episode.start).players[moment.episode.seat])

    def _cause(self, moment: Moment) -> Fact:
        if moment.episode.kind in DECISIONS:
            return Stretch.ADVISED() if moment.episode.advised else Stretch.OWN_PLAY()
        return Stretch.LUCK() if moment.episode.kind in LUCK else self._what(moment)

    def _what(self, moment: Moment) -> Fact:
        if moment.episode.kind is not Kind.REPAIR:
            return sentences.KINDS[moment.episode.kind]()
        first, *rest = entries_of(self.steps, moment.episode)
        if isinstance(first, Skip) and all(entry == first for entry in rest):
            return Stretch.FORGOTTEN(step=first.step)
        is_forced = all(isinstance(entry, Force) for entry in (first, *rest))
        return Stretch.BROKEN_RULE() if is_forced else Stretch.CORRECTION()
