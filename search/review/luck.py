"""The luck of some cards: what they left, less the mean over what could have come instead.

The same evaluator values the real cards and the others, so luck averages zero however good or
bad the network is.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import Final, NamedTuple

from advisor.dealer import Dealer
from advisor.rules.board import CITIES
from advisor.rules.entries import Draw, Entry, Infect, See, Tell, TerroristSign
from advisor.rules.pieces import EVENTS, UNANNOUNCED
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, State, Step
from advisor.rules.status import awaiting
from search.analysis.apply_entries import after as played
from search.analysis.counting import held_events
from search.analysis.evaluation import chance_before_cards, is_familiar, win_chance
from search.mcts.proposals import proposals
from search.mcts.tuning import Tuning

_GLANCE: Final = 16  # the samples of one look at a position that is sampled
_GLANCES: Final = 16  # of a position that really arose
_SEEDS: Final = 1 << 40  # far from the seeds that deal practice games
_NARROW: Final = Tuning(root_width=2, plans=2)
_HAND_CARDS: Final = frozenset({*CITIES, *EVENTS})


class Luck(NamedTuple):
    value: float
    mean: float


def value_of(state: State) -> float:
    looks = _GLANCES if _is_sampled(state) else 1
    return fmean(glance(state, seed) for seed in range(looks))


def luck_of(before: State, cards: Sequence[Entry], after: State, deals: int, seed: int) -> Luck:
    """Of the lines of one draw, one infect step or one look."""
    first = cards[0]
    if isinstance(first, Tell):  # a hidden hand is valued as the mean over what it may hold
        return Luck(value_of(after), value_of(before))
    seeds = range(_SEEDS + seed * deals, _SEEDS + (seed + 1) * deals)
    # An event may have cut the step short. What it was worth then is the mean over its rest.
    value = _mean(after, first, seeds, begun=True) if _goes_on(after, first) else value_of(after)
    return Luck(value, _mean(before, first, seeds, begun=False))


def glance(state: State, seed: int = 0) -> float:
    """Quick, and rough where it is sampled."""
    if not _is_sampled(state):
        return win_chance(state)
    ways = [state]
    if is_familiar(state) and held_events(state):
        # An Epidemic is not so unlucky for a team that can answer it.
        ways += [played(state, plan.entries) for plan in proposals(state, _NARROW) if plan.entries]
    return max(chance_before_cards(way, _GLANCE, seed) for way in ways)


def _is_sampled(state: State) -> bool:
    """A few infection cards tell more than the network's guess at what they will do."""
    return not is_familiar(state) or awaiting(state) is Awaiting.INFECT


def _goes_on(state: State, first: Entry) -> bool:
    step = Step.INFECT if isinstance(first, Infect) else Step.DRAWN
    return not (state.result or isinstance(first, See)) and state.turn.step is step


def _mean(start: State, first: Entry, seeds: range, begun: bool) -> float:
    states: dict[tuple[Entry, ...], State] = {(): start}
    known: dict[tuple[Entry, ...], float] = {}  # a thin top layer deals the same cards often
    values = []
    for seed in seeds:
        lines = _deal(states, first, Dealer(seed), begun)
        if lines is None:
            continue
        if lines not in known or _is_sampled(states[lines]):
            known[lines] = glance(states[lines], seed)
        values.append(known[lines])
    return fmean(values) if values else value_of(start)


def _deal(
    states: dict[tuple[Entry, ...], State], first: Entry, dealer: Dealer, begun: bool
) -> tuple[Entry, ...] | None:
    """Other lines like the real ones. None if the dealer hid the terrorist under a pawn."""
    lines: tuple[Entry, ...] = ()
    while not (lines or begun) or _goes_on(states[lines], first):
        state = states[lines]
        line = dealer.look(state) if isinstance(first, See) else dealer.deal(state)
        if isinstance(line, TerroristSign):
            return None
        if isinstance(line, Draw) and isinstance(first, Draw) and UNANNOUNCED in first.cards:
            line = Draw(tuple(UNANNOUNCED if c in _HAND_CARDS else c for c in line.cards))
        lines += (line,)
        if lines not in states:
            states[lines] = apply(state, line).state
    return lines
