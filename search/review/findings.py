"""What a review finds. Plain data: cheap to import, and safe to pickle or to keep as JSON."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Final

from advisor.words import Fact
from search.levels.model import Standing
from search.results import Goal


class Kind(StrEnum):
    ACTIONS = "actions"
    DISCARD = "discard"
    EVENT = "event"  # played outside the action step
    HELD = "held"  # an event could have been played, and none was
    ORDER = "order"
    UNTYPED = "untyped"  # a turn whose actions nobody entered
    CONCESSION = "concession"
    DRAW = "draw"  # with its Epidemics and Mutation events
    INFECTION = "infection"
    LATE = "late"  # infection cards that were turned before an event in the same step
    LOOK = "look"  # cards that were seen or told
    REPAIR = "repair"  # `set`, `force` and `skip`
    TERRORIST = "terrorist"


DECISIONS: Final = frozenset({Kind.ACTIONS, Kind.DISCARD, Kind.EVENT, Kind.HELD, Kind.ORDER})
SEARCHED: Final = DECISIONS | {Kind.UNTYPED}  # the tree values the position before and after
LUCK: Final = frozenset({Kind.DRAW, Kind.INFECTION, Kind.LOOK})


class Grade(StrEnum):
    EXCELLENT = "excellent"  # it costs nothing, and a table of this level would often miss it
    GOOD = "good"
    UNCLEAR = "unclear"  # it costs no more than the review's own error could explain
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


FLAGGED: Final = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


class Lesson(StrEnum):
    """The kinds of mistake."""

    CURE = "cure"  # a missed cure or hand-over
    OUTBREAK = "outbreak"  # cubes left on the board
    CARD = "card"  # a wasted card
    EVENT = "event"  # a hoarded event
    POSITION = "position"  # poor stations or position


@dataclass(frozen=True)
class Fault:
    lesson: Lesson
    text: Fact  # what was needed
    task: Fact | None = None  # the same as a clause
    is_firm: bool = False  # every good plan does it
    goal: Goal | None = None  # that task as data
    hints: tuple[Fact, ...] = ()  # from the gentlest


@dataclass(frozen=True)
class Praise:
    task: Fact
    least_regret: float  # a table whose turns give up this much would often have missed it


@dataclass(frozen=True)
class Episode:
    """A stretch of the game's steps that is one decision, one set of cards or one repair."""

    kind: Kind
    start: int
    end: int  # equal to `start` where nothing was entered
    turn: int
    seat: int  # whose decision or turn it was
    passed: bool = False  # the draw that followed gave up the remaining actions
    advised: bool = False


@dataclass(frozen=True)
class Priced:
    lines: tuple[str, ...]
    win: float
    most: float = 1.0  # the chance of surviving this turn, where no event can add to it


@dataclass(frozen=True)
class Judgement:
    grade: Grade
    played: Priced
    best: Priced  # `played` itself, if the search found nothing better
    margin: float = 0.0  # 95% half-width of the sampling error of the loss
    reasons: tuple[Fact, ...] = ()  # what a mistake leads to, or what an excellent plan does
    obvious: Priced | None = None  # the best plan without an excellent one's idea
    fault: Fault | None = None  # of a flagged decision
    praise: Praise | None = None

    @property
    def loss(self) -> float:
        return self.best.win - self.played.win

    @property
    def flagged(self) -> bool:
        return self.grade in FLAGGED


@dataclass(frozen=True)
class Weighing:
    """One look at an episode by itself. Its chances are not yet those of its neighbours."""

    episode: Episode
    before: float
    after: float
    error: float = 0.0  # in points: the standard error of what cards or a repair changed
    judgement: Judgement | None = None
    regret: float | None = None  # of a decision of the table's own
    deeper: "Weighing | None" = None  # a second look, where neighbours disagreed


@dataclass(frozen=True)
class Moment:
    episode: Episode
    swing: float  # the win chance that it gave or took
    win: float  # after it
    before: Standing  # where the last moment ended, unless something is unexplained here
    after: Standing
    judgement: Judgement | None = None
    regret: float | None = None  # of a decision of the table's own

    @property
    def flagged(self) -> bool:
        return self.judgement is not None and self.judgement.flagged


@dataclass(frozen=True)
class Review:
    start: float
    moments: tuple[Moment, ...]
    opening: Standing  # `start`, with its place in the game

    @property
    def end(self) -> float:
        """1 for a win and 0 for a loss. In an unfinished game, the chance now."""
        return self.moments[-1].win if self.moments else self.start


@dataclass(frozen=True)
class Progress:
    done: int
    total: int


@dataclass(frozen=True)
class Effort:
    """Counts and not seconds, so that a review repeats exactly on any computer."""

    choosing: int = 160  # iterations to find a turn's best plan
    side_share: float = 0.35  # of `choosing`, for a discard, an event or an order
    futures: int = 24  # the fewest that price it beside what was played
    most_futures: int = 56  # while the grade is in doubt
    visits: int = 4  # beneath each future
    width: int = 2  # of the beam in the tree
    race_work: float = 0.0  # as in `Tuning`
    needs: int = 160  # iterations that price a need; with none, no need is looked for
    deals: int = 240  # other cards that each draw or infection is measured against
    is_deep: bool = False
    seed: int = 0
    threads: int | None = None  # None: every core

    @property
    def deeper(self) -> "Effort":
        """What neighbours disagree on is mostly an exact turn that a narrow beam overlooks."""
        futures = self.futures * 2 // 3
        return replace(
            self,
            choosing=2 * self.choosing,
            futures=futures,
            most_futures=futures,
            visits=2 * self.visits,
            width=5 * self.width,
            race_work=0.4,
            is_deep=True,
        )
