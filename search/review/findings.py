"""What a review finds. Plain data: cheap to import, and safe to pickle or to keep as JSON."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from advisor.words import Fact
from search.levels.model import Standing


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
LUCK: Final = frozenset({Kind.DRAW, Kind.INFECTION, Kind.LOOK})


class Grade(StrEnum):
    EXCELLENT = "excellent"  # good, and not the obvious thing to do
    GOOD = "good"
    UNCLEAR = "unclear"  # it looks worse than the best, by no more than the errors could explain
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


FLAGGED: Final = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


class Lesson(StrEnum):
    """The kinds of mistake."""

    CURE = "cure"  # a missed cure or hand-over
    OUTBREAK = "outbreak"  # a city left to burst
    CARD = "card"  # a wasted card
    EVENT = "event"  # a hoarded event
    POSITION = "position"  # poor stations or position


@dataclass(frozen=True)
class Fault:
    lesson: Lesson
    text: Fact  # the difference from the better plan that makes it so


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


@dataclass(frozen=True)
class Judgement:
    grade: Grade
    played: Priced
    best: Priced  # `played` itself, if the search found nothing better
    margin: float = 0.0  # 95% half-width of the sampling error of the loss
    reasons: tuple[Fact, ...] = ()  # for the better plan, or for an excellent one
    obvious: Priced | None = None  # what an excellent plan beats
    fault: Fault | None = None  # of a flagged decision
    gain: float = 0.0  # over the search's own plan, where that is beyond the sampling error

    @property
    def loss(self) -> float:
        return self.best.win - self.played.win

    @property
    def flagged(self) -> bool:
        return self.grade in FLAGGED


@dataclass(frozen=True)
class Moment:
    episode: Episode
    swing: float  # the win chance that it gave or took
    win: float  # after it
    before: Standing  # the two ends of the swing
    after: Standing
    judgement: Judgement | None = None
    regret: float | None = None  # of a decision of the table's own

    @property
    def flagged(self) -> bool:
        return self.judgement is not None and self.judgement.flagged

    @property
    def is_certain(self) -> bool:
        """A decision counts only where the review is sure of it."""
        return self.judgement is None or self.flagged or self.judgement.obvious is not None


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
    pricing: int = 120  # the fewest that price it beside what was played, on other futures
    confirming: int = 640  # the most, while the grade is in doubt
    side_share: float = 0.35  # of `choosing`, for a discard, an event or an order
    deals: int = 240  # other cards that each draw or infection is measured against
    seed: int = 0
    threads: int | None = None  # None: every core
    playouts: int = 160  # whole games after each plan, that check an inaccuracy
