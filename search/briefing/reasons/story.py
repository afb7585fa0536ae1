"""What a plan does, step by step."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from advisor.rules.entries import Entry
from advisor.rules.pieces import City, Color
from advisor.rules.state import Result, State, Step
from search.analysis.apply_entries import after
from search.results import Plan, Risk
from search.schedule.replay import Played, play_all

_E = TypeVar("_E", bound=Entry)


class Reason(NamedTuple):
    weight: float  # roughly, the points of win chance that such a thing is worth
    text: str
    subject: str = ""  # in the words of `contrast`, so that one thing is not said twice


def position_after(state: State, plan: Plan) -> State:
    return after(state, (*plan.entries, *plan.then))


def risk_this_turn(before: State, after: State, plan: Plan) -> Risk | None:
    """One Quiet Night can end the turn, and the plan's own risk is then that of the next."""
    if before.turn.step is Step.INFECT and after.turn.step is not Step.INFECT:
        return Risk(epidemic=0, outbreak=0, expected_outbreaks=0, loss=0, cities={}, exact=True)
    return plan.risk


@dataclass(frozen=True)
class Story:
    plan: Plan
    before: State
    risk_before: Risk
    steps: tuple[Played, ...]

    @classmethod
    def of(cls, state: State, risk: Risk, plan: Plan) -> Self:
        return cls(plan, state, risk, tuple(play_all(state, (*plan.entries, *plan.then))))

    @property
    def after(self) -> State:
        return self.steps[-1].after if self.steps else self.before

    @property
    def wins(self) -> bool:
        return self.after.result is Result.WON

    @property
    def risk_after(self) -> Risk | None:
        return risk_this_turn(self.before, self.after, self.plan)

    @cached_property
    def removed(self) -> dict[tuple[City, Color], int]:
        """The cubes that leave the board, fullest city first."""
        heaps = sorted(self.before.cubes.items(), key=lambda item: (-item[1], item[0]))
        gone = {heap: cubes - self.after.cubes.get(heap, 0) for heap, cubes in heaps}
        return {heap: cubes for heap, cubes in gone.items() if cubes > 0}

    @property
    def moved(self) -> list[int]:
        """The seats whose pawns end somewhere else."""
        pawns = zip(self.before.players, self.after.players, strict=True)
        return [seat for seat, (old, new) in enumerate(pawns) if old.city != new.city]

    def each(self, *kinds: type[_E]) -> Iterator[tuple[_E, Played]]:
        return ((step.entry, step) for step in self.steps if isinstance(step.entry, kinds))
