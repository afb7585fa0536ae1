"""A review's figures at the table's level: what each moment did to its own chance."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from search.levels.estimate import (
    DecisionRegret,
    Evidence,
    TableLevel,
    level_expected,
    level_shown,
)
from search.levels.model import Level
from search.review import scale, summary
from search.review.findings import Kind, Lesson, Moment, Review


@dataclass(frozen=True)
class Group:
    """What is known of the players from outside one game."""

    games: tuple[Evidence, ...] = ()  # their earlier ones, the latest last
    picked: Level | None = None  # by a new group, until its games say otherwise
    fixed: Level | None = None  # by `--level`, whatever the games say

    def level(self, *further: Evidence) -> TableLevel:
        if self.fixed:
            return TableLevel.named(self.fixed)
        return level_expected((*self.games, *further), self.picked)

    @property
    def is_known(self) -> bool:
        return bool(self.fixed or self.picked or any(game.turns for game in self.games))


class LessonCost(NamedTuple):
    lesson: Lesson
    cost: float
    places: tuple[int, ...]  # of its moments, the clearest first


def evidence_in(moments: tuple[Moment, ...]) -> Evidence:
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
        """The level that every figure is at. With nothing else to go by, it is this game's."""
        return self.shown if self.shown and not self.group.is_known else self.group.level()

    @cached_property
    def review(self) -> Review:
        """A decision's swing here is against the usual one, and not against the best."""
        chance = self.usual.chance
        moments = tuple(
            replace(
                moment,
                swing=chance(moment.after) - chance(moment.before),
                win=chance(replace(moment.after, win=moment.win)),
            )
            for moment in self.advisors.moments
        )
        return replace(self.advisors, start=chance(self.advisors.opening), moments=moments)

    def after(self, moment: Moment, win: float) -> float:
        """The table's chance after a plan for this decision that the advisor puts at `win`."""
        return self.usual.chance(replace(moment.after, win=win))

    def change(self, moment: Moment) -> float:
        """A decision's loss or gain against the advisor's plan. For cards, their luck."""
        judgement = moment.judgement
        if judgement is None:
            return self.usual.chance(moment.after) - self.usual.chance(moment.before)
        advised = judgement.best.win - judgement.gain
        return self.after(moment, judgement.played.win) - self.after(moment, advised)

    def importance(self, moment: Moment) -> float:
        """Like `change`, but an excellent plan is set against the obvious one."""
        judgement = moment.judgement
        if judgement and judgement.obvious:
            played, obvious = judgement.played.win, judgement.obvious.win
            return self.after(moment, played) - self.after(moment, obvious)
        return self.change(moment)

    @cached_property
    def turning_points(self) -> list[int]:
        moments = self.advisors.moments
        return summary.largest([abs(self.importance(m)) * m.is_certain for m in moments])

    @cached_property
    def lessons(self) -> list[LessonCost]:
        """Every kind of mistake that was flagged, the costliest first."""
        moments = self.advisors.moments
        places: defaultdict[Lesson, list[int]] = defaultdict(list)
        for place, moment in enumerate(moments):
            if moment.judgement and moment.judgement.fault and not moment.episode.advised:
                places[moment.judgement.fault.lesson].append(place)
        costs = [
            LessonCost(
                lesson,
                -sum(self.change(moments[place]) for place in each),
                tuple(sorted(each, key=lambda place: -_clarity(moments[place]))),
            )
            for lesson, each in places.items()
        ]
        return sorted(costs, key=lambda each: -each.cost)


def _clarity(moment: Moment) -> float:
    assert moment.judgement is not None
    best, played, margin = moment.judgement.best, moment.judgement.played, moment.judgement.margin
    return scale.weight(best.win, min(played.win + margin, best.win))
