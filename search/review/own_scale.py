"""A review's figures at the table's level: what each moment did to its own chance."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from search.levels.estimate import (
    DecisionRegret,
    Evidence,
    TableLevel,
    level_expected,
    level_shown,
)
from search.levels.model import Level
from search.review.findings import Kind, Moment, Review, Weighing


@dataclass(frozen=True)
class Group:
    """What is known of the players from outside one game."""

    games: tuple[Evidence, ...] = ()  # their earlier ones, the latest last
    picked: Level | None = None  # by a new group, until its games say otherwise
    fixed: Level | None = None  # by `--level`, whatever the games say

    def level(self) -> TableLevel:
        if self.fixed:
            return TableLevel.named(self.fixed)
        return level_expected(self.games, self.picked)

    @property
    def is_known(self) -> bool:
        return bool(self.fixed or self.picked or any(game.turns for game in self.games))


def evidence_in(moments: Iterable[Moment | Weighing]) -> Evidence:
    return Evidence.of(
        DecisionRegret(moment.episode.turn, moment.episode.kind is Kind.ACTIONS, moment.regret)
        for moment in moments
        if moment.regret is not None
    )


@dataclass(frozen=True)
class OwnScale:
    advisors: Review
    group: Group

    @cached_property
    def shown(self) -> TableLevel | None:
        """The level of this game's own decisions."""
        return level_shown([evidence_in(self.advisors.moments)])

    @cached_property
    def usual(self) -> TableLevel:
        """The level of the table's own chances. With nothing else to go by, it is this game's."""
        return self.shown if self.shown and not self.group.is_known else self.group.level()

    @cached_property
    def review(self) -> Review:
        """A decision's swing here is against the usual one, and not against the best."""
        chance = self.usual.chance
        moments = tuple(
            replace(
                moment,
                swing=chance(moment.after) - chance(moment.before),
                win=chance(moment.after),
            )
            for moment in self.advisors.moments
        )
        return replace(self.advisors, start=chance(self.advisors.opening), moments=moments)

    def change(self, moment: Moment) -> float:
        """What a decision gave up against the best plan."""
        best = replace(moment.after, win=moment.before.win)
        return self.usual.chance(moment.after) - self.usual.chance(best)
