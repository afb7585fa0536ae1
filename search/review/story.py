"""A review in plain sentences, for every front end."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple

from advisor.record import GameStep
from advisor.rules.endings import RESULTS
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import EVENTS
from advisor.rules.state import Player, State
from advisor.words import Fact, Voice
from search.review import commentary, summary
from search.review.commentary import LESSONS, sign_of, signed
from search.review.episodes import position
from search.review.findings import DECISIONS, LUCK, Kind, Lesson, Moment, Review
from search.review.habits import habits
from search.review.narrative import narrative
from search.review.own_scale import Group, OwnScale
from search.review.summary import Landmark
from search.words.lessons import Teach
from search.words.review import Opening, Stretch

LESSONS_TOLD: Final = 3
_TOLD: Final = (NoteKind.OUTBREAK, NoteKind.RESULT)


class Share(NamedTuple):
    """A row of the ledger, in whole percents of the chance."""

    label: str
    percent: int
    level: float | None = None  # of a row that is a chance, and not a change in it

    @property
    def is_level(self) -> bool:
        return self.level is not None

    @property
    def figure(self) -> str:
        if self.level is None:
            return f"{signed(self.percent)}%"
        off = round(100 * self.level) - self.percent
        return f"{'>' if off > 0 else '<' if off < 0 else ''}{self.percent}%"


def _whole(chance: float) -> int:
    """In percents. What is not certain is not shown as 0 or 100."""
    return min(max(round(100 * chance), int(chance > 0)), 100 - (chance < 1))


class ToldLesson(NamedTuple):
    lesson: Lesson
    title: str
    extent: str  # how often, and at what cost
    example: int  # its place among the moments
    fault: str  # what was needed there
    advice: str


@dataclass(frozen=True)
class Story:
    steps: Sequence[GameStep]
    review: Review
    style: Voice = field(default_factory=Voice)
    group: Group = field(default_factory=Group)

    @property
    def state(self) -> State:
        return self.steps[-1].board

    @property
    def headline(self) -> str:
        last = self.steps[-1]
        if last.board.result:
            result = RESULTS[last.board.result].capitalize()
            return self.style.say(Opening.OVER(result=result, turn=last.turn))
        return self.style.say(Opening.UNFINISHED(turn=last.next_turn))

    @property
    def team(self) -> list[str]:
        roles = ((player.name, self.style.term(player.role)) for player in self.state.players)
        return [f"{name} ({role})" if name else role for name, role in roles]

    @cached_property
    def narrative(self) -> list[str]:
        return [*map(self.style.say, narrative(self.steps, self.review))]

    @property
    def scale(self) -> str:
        return self.style.say(Opening.SCALE())

    @cached_property
    def level(self) -> list[str]:
        own = OwnScale(self.review, self.group)
        return [*map(self.style.say, (commentary.level(own.shown), commentary.start(own)))]

    @cached_property
    def turning_points(self) -> list[int]:
        return summary.turning_points(self.review)

    @cached_property
    def lessons(self) -> list[ToldLesson]:
        told = []
        for lesson, points, places in summary.lessons(self.review)[:LESSONS_TOLD]:
            judgement, count = self.review.moments[places[0]].judgement, len(places)
            assert judgement is not None and judgement.fault is not None
            facts = (
                LESSONS[lesson].title,
                Teach.ADVICE(advice=LESSONS[lesson].advice),
                Teach.EXTENT(count=count, twice=count == 2, points=points),
                judgement.fault.text,
            )
            title, advice, extent, fault = map(self.style.say, facts)
            told.append(ToldLesson(lesson, title, extent, places[0], fault, advice))
        return told

    @cached_property
    def shares(self) -> list[Share]:
        """They add up as shown: the largest takes the rounding."""
        review, changes = self.review, defaultdict[Fact, float](float)
        for moment in sorted(
            review.moments, key=lambda m: (not m.judgement, m.episode.kind not in LUCK)
        ):
            changes[self._cause(moment)] += moment.swing
        if round(100 * (rest := summary.ledger(review).unexplained)):
            changes[Stretch.UNEXPLAINED()] = rest
        start, end = _whole(review.start), _whole(review.end)
        rows = {cause: round(100 * change) for cause, change in changes.items()}
        if rows:
            rows[max(rows, key=lambda cause: abs(changes[cause]))] += (
                end - start - sum(rows.values())
            )
        say = self.style.say
        return [
            Share(say(Stretch.START()), start, review.start),
            *(Share(say(Stretch.ROW(what=cause)), percent) for cause, percent in rows.items()),
            Share(say(Stretch.END(over=self.state.result)), end, review.end),
        ]

    @property
    def on_shares(self) -> str:
        is_more = round(-100 * summary.ledger(self.review).choices) > _whole(self.review.start)
        return self.style.say(Opening.WON_BACK()) if is_more else ""

    @cached_property
    def own_decisions(self) -> list[int]:
        """The places of the table's own turns, and of its other decisions that counted."""
        return [
            place
            for place, moment in enumerate(self.review.moments)
            if moment.judgement and not moment.episode.advised
            if moment.episode.kind is Kind.ACTIONS or summary.points(moment) or sign_of(moment)
        ]

    @cached_property
    def habits(self) -> list[str]:
        return [self.style.say(habit.text) for habit in habits(self.steps)]

    @cached_property
    def landmarks(self) -> list[dict[Landmark, int]]:
        return [summary.landmarks(self.steps, moment) for moment in self.review.moments]

    @property
    def notable(self) -> list[int]:
        """The places of the decisions that were flagged or praised."""
        return [at for at, moment in enumerate(self.review.moments) if sign_of(moment)]

    def next_mistake(self, place: int) -> int | None:
        """After this place. From the last, it is the first again."""
        places = [at for at, moment in enumerate(self.review.moments) if moment.flagged]
        return next((at for at in places if at > place), places[0] if places else None)

    def accuracies(self, by_player: bool) -> list[tuple[str, str]]:
        rows = [("Team", list(self.review.moments))]
        for seat, player in enumerate(self.state.players if by_player else ()):
            rows.append((self._name(player), summary.of_seat(self.review, seat)))
        return [(who, self.style.say(commentary.accuracy(moments))) for who, moments in rows]

    def figure(self, moment: Moment) -> str:
        """Its points, with the sign of its grade."""
        return f"{signed(summary.points(moment))} {sign_of(moment)}".strip()

    def title(self, moment: Moment) -> str:
        episode, what = moment.episode, commentary.what(self.steps, moment.episode)
        player, later = (
            position(self.steps, count).players[episode.seat]
            for count in (episode.start, episode.end)
        )
        is_anothers = episode.kind is Kind.HELD and EVENTS.isdisjoint((*player.hand, player.stored))
        names = dict.fromkeys(map(self._name, (player, later)))  # New Assignment changes a role
        who = None if episode.kind is Kind.TERRORIST or is_anothers else ", then ".join(names)
        title = Stretch.TITLE(turn=episode.turn, who=who, what=what, advised=episode.advised)
        return self.style.say(title)

    def who(self, moment: Moment) -> str:
        return self._name(position(self.steps, moment.episode.start).players[moment.episode.seat])

    def verdict(self, moment: Moment) -> str:
        return self.style.say(commentary.verdict(moment))

    def reasons(self, moment: Moment) -> list[str]:
        """What was needed, what the plan leads to, and what followed in the game."""
        judgement = moment.judgement
        if judgement is None:
            return []
        fault = [judgement.fault.text] if judgement.fault else []
        said = *fault, *judgement.reasons, *commentary.sequel(self.steps, moment)
        return [*map(self.style.say, said)]

    def consequences(self, moment: Moment) -> list[str]:
        steps = self.steps[moment.episode.start : moment.episode.end]
        last = summary.chances(self.review)[self.review.moments.index(moment)]
        notes = (note.fact for step in steps for note in step.notes if note.kind in _TOLD)
        return [*map(self.style.say, (*commentary.unexplained(last, moment), *notes))]

    def _name(self, player: Player) -> str:
        return player.name or self.style.term(player.role)

    def _cause(self, moment: Moment) -> Fact:
        if moment.episode.kind in DECISIONS:
            return Stretch.ADVISED() if moment.episode.advised else Stretch.OWN_PLAY()
        is_luck = moment.episode.kind in LUCK
        return Stretch.LUCK() if is_luck else commentary.what(self.steps, moment.episode)
