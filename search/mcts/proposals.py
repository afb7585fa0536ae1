"""The plans that go into the search, and their way back through the referee."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from advisor.routes import routes
from advisor.rules.entries import Entry, Play, Treat
from advisor.rules.pieces import Event
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Cover, Result, State, Step
from advisor.rules.status import awaiting, held_events, pawn_cities
from search import widths
from search.analysis.apply_entries import DECIDING, after
from search.analysis.evaluation import is_familiar, mean_score, score_of
from search.analysis.risk import ROUGH_SAMPLES, risk, rough_danger
from search.kernel.game.moves import MoveKind, fields_of
from search.kernel.game.position import Position, StepCode
from search.kernel.jit import bytes_of, dtype_of, zeros
from search.kernel.lookahead.goals import GoalTests
from search.kernel.lookahead.planner import Planner
from search.kernel.lookahead.root import Proposal, appraise, evaluate, propose
from search.kernel.lookahead.tie_break import CARD, tie_break_weight
from search.kernel.packing import pack, pack_window
from search.kernel.unpacking import entry_of
from search.kernel.workspace import weights, workspace
from search.mcts.tuning import Tuning

_PROPOSAL: Final = dtype_of(Proposal)
PEEK: Final = (Play(Event.RESOURCE_PLANNING),)
_FULL: Final = 3
_AN_OUTBREAK: Final = 6 * CARD
_TIDY_PLANS: Final = 2
_TIDY_WEIGHT: Final = 30.0  # times the usual weight of tidiness
_CAUTIOUS_WEIGHT: Final = 100.0


@dataclass(frozen=True, eq=False)
class CandidatePlan:
    start: State
    given: tuple[Entry, ...]  # the part that somebody asked about
    moves: tuple[int, ...]  # the kernel's rest
    end: Position
    prior: float
    outcome: int = 0  # equal for plans that do not really differ

    @property
    def result(self) -> int:
        return int(self.end.result)

    @property
    def cured(self) -> int:
        return int(self.end.cured)

    @cached_property
    def pawns(self) -> tuple[int, ...]:
        return tuple(self.end.pawn.tolist())

    @cached_property
    def key(self) -> bytes:
        """Equal for plans that end in the same position."""
        return bytes_of(self.end)

    @cached_property
    def danger(self) -> float:
        """To the end of the turn in progress, which One Quiet Night can bring about at once."""
        if self.start.turn.step is Step.INFECT and self.end.step != StepCode.INFECT:
            return 0.0
        return rough_danger(self.end)

    @cached_property
    def tidiness(self) -> float:
        with workspace() as memory:
            _, tidy = appraise(memory.planner, weights(), self.end)
        # A quiet night ends in the next turn, whose threats hide what it has headed off.
        return tidy - _AN_OUTBREAK * self.danger if self.start.turn.step is Step.INFECT else tidy

    @cached_property
    def entries(self) -> tuple[Entry, ...] | None:
        """Resolved by the referee, or None if it refuses them."""
        state, resolved = self.start, []
        lines: list[Entry | int] = [*self.given, *self.moves]
        for line in lines:
            if isinstance(line, int) and fields_of(line)[0] is MoveKind.INTENSIFY:
                continue  # the referee has done it already
            try:
                asked = entry_of(line, state) if isinstance(line, int) else line
                state, entry, _ = apply(state, asked)
            except Refusal:
                return None
            resolved.append(entry)
        return tuple(resolved)


def proposals(
    state: State, tuning: Tuning, shunned: GoalTests | None = None
) -> list[CandidatePlan]:
    """The network's favourite plans for whatever is being decided, best first.

    Those that pass the `shunned` tests come last.
    """
    window = pack_window(state)
    root = pack(state) if window is None else window
    found = _from_beam(state, (), root, tuning, tuning.plans, shunned=shunned)
    if (
        window is not None and awaiting(state) is Awaiting.ACTION
    ):  # a quiet night has passed the turn already
        return [completed(state, plan.entries or (), tuning) for plan in found]
    return found


def tidy_plans(state: State, best: CandidatePlan, tuning: Tuning) -> list[CandidatePlan]:
    """More plans for a game that is all but decided, where those found differ only by noise."""
    weight = _TIDY_WEIGHT * tie_break_weight(best.prior)
    return _tidiest(state, tuning, weight) if weight else []


def cautious_plans(state: State, best: CandidatePlan, tuning: Tuning) -> list[CandidatePlan]:
    """Plans that put this turn's outbreaks before what the network values."""
    found = _tidiest(state, tuning, _CAUTIOUS_WEIGHT)
    # A beam sees no gain in a walk until its end, so the ways to the greatest danger are added.
    if awaiting(state) is Awaiting.ACTION and best.entries is not None:
        left = risk(after(state, best.entries), samples=ROUGH_SAMPLES)
        heaps = (heap for heap, cubes in sorted(state.cubes.items()) if cubes == _FULL)
        for city, color in sorted(heaps, key=lambda heap: -left.outbreak_in(heap[0]))[:1]:
            ways = [()] if state.active.city == city else [r.moves for r in routes(state, city)]
            for moves in ways:
                with suppress(Refusal):
                    found.append(completed(state, (*moves, Treat(color)), tuning))
    return sorted(found, key=lambda plan: -plan.prior)


def peeking_plans(state: State, tuning: Tuning) -> list[CandidatePlan]:
    """Resource Planning is worth what the cards will show, so the beam alone passes it over."""
    is_own_turn = awaiting(state) in (Awaiting.ACTION, Awaiting.DRAW)
    if not is_own_turn or Event.RESOURCE_PLANNING not in held_events(state):
        return []
    try:
        return [completed(state, PEEK, tuning)]
    except Refusal:
        return []


def _tidiest(state: State, tuning: Tuning, weight: float) -> list[CandidatePlan]:
    if pack_window(state) is not None:
        return []
    narrow = replace(tuning, root_width=min(tuning.root_width, widths.TIDY))
    return _from_beam(state, (), pack(state), narrow, _TIDY_PLANS, weight)


def completed(state: State, entries: Sequence[Entry], tuning: Tuning) -> CandidatePlan:
    """Somebody's plan, with the best rest if it leaves the decision open. Raises `Refusal`."""
    reached = after(state, entries)
    position = pack(reached)
    if _is_open(state, reached):
        return _from_beam(state, tuple(entries), position, tuning, 1)[0]
    prior = prior_of(reached, position, tuning)
    return CandidatePlan(state, tuple(entries), (), position, prior, hash(tuple(entries)))


def _is_open(state: State, reached: State) -> bool:
    if awaiting(reached) is not Awaiting.ACTION:
        return awaiting(reached) in DECIDING
    return awaiting(state) in (Awaiting.ACTION, Awaiting.DRAW)


@contextmanager
def planning(state: State) -> Iterator[Planner]:
    """A planner that stops where this decision does. It is put back as it was."""
    with workspace() as memory:
        planner = memory.planner
        planner.stop_at_actions = awaiting(state) in (Awaiting.DISCARD, Awaiting.ORDER)
        try:
            yield planner
        finally:
            planner.stop_at_actions, planner.tie_weight, planner.shunned.length = False, 0, 0


def _from_beam(
    state: State,
    given: tuple[Entry, ...],
    root: Position,
    tuning: Tuning,
    most: int,
    tie_weight: float | None = None,
    shunned: GoalTests | None = None,
) -> list[CandidatePlan]:
    found, width = zeros(_PROPOSAL, most), tuning.root_width
    with planning(state) as planner:
        network = weights(tuning.weights)
        if tie_weight is None:
            tie_weight = tie_break_weight(evaluate(planner, network, root))
        planner.tie_weight = tie_weight
        if shunned is not None:
            planner.shunned = shunned
        count = propose(planner, network, root, width, width >= widths.THOROUGH, found)
    familiar = is_familiar(state)
    return [
        CandidatePlan(state, given, tuple(line[:length].tolist()), end, prior, int(outcome))
        for end, value, outcome, length, line in found[:count]
        for prior in [float(value) if familiar else prior_of(state, end, tuning)]
    ]


def prior_of(state: State, position: Position, tuning: Tuning) -> float:
    if is_familiar(state):
        return score_of(position, tuning.weights)
    return mean_score(state, position, 32, file=tuning.weights)


def without_waste(state: State, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """Of a plan that wins. The beam takes the first win that it meets."""
    for place in reversed(range(len(entries))):
        shorter = entries[:place] + entries[place + 1 :]
        with suppress(Refusal):
            entries = shorter if after(state, shorter).result is Result.WON else entries
    return entries


def until_spotting(state: State, entries: tuple[Entry, ...]) -> int:
    """How many of a plan's entries come before the team may learn where the terrorist is."""
    for count, entry in enumerate(entries, 1):
        terrorist = state.terrorist
        if terrorist is None:
            break
        state, before = apply(state, entry).state, pawn_cities(state)
        entered = pawn_cities(state) - before
        if terrorist.cover is Cover.HIDDEN and not entered.isdisjoint(terrorist.whereabouts):
            return count
    return len(entries)
