"""Which plans meet a goal, and the best plans that do or do not."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from advisor.rules.board import CITIES
from advisor.rules.pieces import City
from advisor.rules.state import State
from search import widths
from search.analysis.counting import of_color
from search.coach.story import Story
from search.kernel.bits import NONE
from search.kernel.game.pieces import FIRST_EVENT
from search.kernel.game.position import Position
from search.kernel.jit import Array, dtype_of, new
from search.kernel.lookahead.goals import GoalTests, TestKind, which_pass
from search.kernel.packing import mask_of, number_of, pack
from search.mcts.proposals import CandidatePlan, proposals
from search.mcts.tuning import Tuning
from search.results import Aim, Goal

_POSITION: Final = dtype_of(Position)
_KINDS: Final = {
    Aim.WIN: TestKind.WON,
    Aim.CURE: TestKind.CURED,
    Aim.ERADICATE: TestKind.ERADICATED,
    Aim.CAPTURE: TestKind.CAPTURED,
    Aim.GET: TestKind.CARDS,
    Aim.KEEP: TestKind.CARDS,
    Aim.TREAT: TestKind.CUBES,
    Aim.GUARD: TestKind.GUARDED,
    Aim.DELAY: TestKind.DELAYED,
    Aim.BUILD: TestKind.STATION,
    Aim.PLAY: TestKind.EVENT_GONE,
    Aim.HOLD: TestKind.EVENT_HELD,
    Aim.RETRIEVE: TestKind.EVENT_HELD,
    Aim.GO: TestKind.PAWN,
}
_UNDOABLE: Final = (Aim.KEEP, Aim.HOLD, Aim.GUARD, Aim.DELAY, Aim.GO, Aim.GET)
"""A partial turn may meet these, and the whole turn fail them."""


def ends_of(positions: Sequence[Position]) -> Array:
    return np.frombuffer(
        bytearray().join(np.asarray(end).tobytes() for end in positions), _POSITION
    )


def meeting(state: State, goals: Sequence[Goal], ends: Array) -> Array:
    """For each position that follows from `state`, whether it meets any one of the goals."""
    met = np.zeros(len(ends), np.bool_)
    which_pass(_tests(state, goals), ends, met)
    return met


def meets(story: Story, goals: Sequence[Goal]) -> bool:
    return bool(meeting(story.before, goals, ends_of([pack(story.after)]))[0])


def steps_to(story: Story, goal: Goal) -> Story:
    """Up to the step after which the goal stays met."""
    met = meeting(story.before, [goal], ends_of([pack(step.after) for step in story.steps]))
    done = max((at + 2 for at, is_met in enumerate(met) if not is_met), default=1)
    return Story(story.before, story.steps[:done])


def best_without(
    state: State, goals: Sequence[Goal], most: int, width: int = widths.TIDY
) -> list[CandidatePlan]:
    """The network's favourite plans among those that meet none of the goals, best first."""
    tests, found = _tests(state, goals), list[CandidatePlan]()
    for tests.early in (True, False) if any(g.aim in _UNDOABLE for g in goals) else (True,):
        found += proposals(state, Tuning(root_width=width, plans=most), tests)
    met = meeting(state, goals, ends_of([plan.end for plan in found]))
    failing = {plan.outcome: plan for plan, meets in zip(found, met, strict=True) if not meets}
    return sorted(failing.values(), key=lambda plan: -plan.prior)[:most]


def best_with(state: State, goal: Goal, most: int) -> list[CandidatePlan]:
    """The same among those that meet the goal. The beam may miss one that takes a long walk."""
    tests = _tests(state, [goal])
    tests.inverted = tests.early = True
    found = proposals(state, Tuning(root_width=widths.TIDY, plans=most), tests)
    met = meeting(state, [goal], ends_of([plan.end for plan in found]))
    return [plan for plan, is_met in zip(found, met, strict=True) if is_met]


def _tests(state: State, goals: Sequence[Goal]) -> GoalTests:
    tests = new(GoalTests)
    tests.length = len(goals)
    for place, goal in enumerate(goals):
        cities, seat = _cities(state, goal), NONE if goal.seat is None else goal.seat
        limit = _limit(state, goal, cities)
        tests.items[place] = _KINDS[goal.aim], mask_of(cities), number_of(goal.color), seat, limit
    return tests


def _cities(state: State, goal: Goal) -> set[City]:
    named = {card for card in goal.cards if card in CITIES}
    if goal.aim is Aim.GO and named:
        return named.union(*(CITIES[city].links for city in named if goal.count))
    if goal.aim in (Aim.GET, Aim.KEEP) and goal.color:
        region = set(of_color(list(CITIES), goal.color))
        return named if goal.aim is Aim.GET and named else region
    if goal.aim is Aim.GO:
        return set(state.stations)
    return named or CITIES.keys() - (state.stations if goal.aim is Aim.BUILD else ())


def _limit(state: State, goal: Goal, cities: set[City]) -> int:
    if goal.aim in (Aim.TREAT, Aim.GUARD):
        heaps = (heap for heap in state.cubes if heap[0] in cities and heap[1] is goal.color)
        return sum(state.cubes[heap] for heap in heaps) - goal.count
    if goal.aim is Aim.GET and goal.seat is not None:
        return len(cities.intersection(state.players[goal.seat].hand)) + goal.count
    if goal.aim in (Aim.PLAY, Aim.HOLD, Aim.RETRIEVE):
        return number_of(goal.cards[0]) - FIRST_EVENT
    return goal.count
