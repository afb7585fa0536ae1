"""One game: the dealer turns the cards, the referee keeps the state, and the advice decides."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

from advisor.dealer import Dealer, FixedDeal
from advisor.rules.emergency.events import responses
from advisor.rules.entries import Entry
from advisor.rules.options import Options
from advisor.rules.pieces import Event, Role
from advisor.rules.player_deck import deck_size
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, Result, State
from advisor.rules.status import awaiting, held_events
from search.analysis.apply_entries import DECIDING, opening
from search.analysis.calibration import Horizon
from search.analysis.counting import turn_number
from search.arena.terrorist import competent
from search.levels.players import Weakness
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.mcts.weakened_plans import tried_by
from search.results import Budget, Decisions

_SIDE_SHARE: Final = 0.25  # of a turn's budget, for a discard, an order or an event window
_SEARCH_SEEDS: Final = 1 << 50  # far from every deal's seed


class IllegalPlan(RuntimeError):
    """The advice gave no plan that the referee takes."""


@dataclass(frozen=True)
class Contestant:
    budget: Budget  # for a turn's actions
    tuning: Tuning = field(default_factory=Tuning)


@dataclass(frozen=True)
class Takeover:
    """A weakened player has the turns before this one."""

    turn: int
    weakness: Weakness


@dataclass(frozen=True)
class Deal:
    options: Options
    team: int | tuple[Role, ...]
    seed: int
    fixed: FixedDeal | None = None
    lookahead: bool = False  # the Bio-Terrorist of practice games plays, and not the scripted one
    takeover: Takeover | None = None


class AdvisedTurn(NamedTuple):
    place: int  # among the entries
    forecast: float  # the win chance shown at its start
    horizon: Horizon
    luck: float = 0.0  # of the rest of the game, once `play_deals` has measured it


@dataclass(frozen=True)
class PlayedGame:
    result: Result
    entries: tuple[Entry, ...]
    turns: tuple[AdvisedTurn, ...]
    seconds: float  # of one core, spent on advice
    depth: int

    @property
    def forecasts(self) -> list[float]:
        return [turn.forecast for turn in self.turns]

    @property
    def luck(self) -> float:
        return self.turns[0].luck if self.turns else 0.0

    @property
    def merit(self) -> float:
        """One for a win, less the luck. Its mean is the win rate."""
        return (self.result is Result.WON) - self.luck


def play_game(deal: Deal, contestant: Contestant) -> PlayedGame:
    dealer = Dealer(deal.seed, deal.fixed, None if deal.lookahead else competent(deal.seed))
    entries = list(dealer.setup(deal.options, deal.team))
    state, turns, seconds, depth = opening(entries), [], 0.0, 0

    def enter(lines: Sequence[Entry]) -> None:
        nonlocal state
        for line in lines:
            state = apply(state, line).state
            entries.append(line)
            if dealer.declaration(state):
                return

    turn_begun, settled = None, False
    while not state.result:
        if state.turn.may_look and not dealer.declaration(state):
            enter([dealer.look(state)])
        if dealer.declaration(state) or not _is_choice(state, settled):
            enter([dealer.deal(state)])
            settled = False
            continue
        if (own := _weak_plan(state, deal, contestant, len(entries))) is not None:
            enter(own)
            settled = True
            continue
        moment, started = awaiting(state), time.process_time()
        main = moment is Awaiting.ACTION and turn_begun != deck_size(state)
        budget = contestant.budget.share(1.0 if main else _SIDE_SHARE)
        budget = replace(budget, seed=_search_seed(deal, len(entries)), threads=1)
        advice = decide(state, budget, contestant.tuning)
        seconds, depth = seconds + time.process_time() - started, max(depth, advice.depth)
        plan = advice.plans[0]
        if main:
            turn_begun = deck_size(state)
            turns.append(AdvisedTurn(len(entries), plan.win, Horizon.of(state)))
        if not plan.entries and moment in DECIDING:
            raise IllegalPlan(f"deal {deal.seed}, after {len(entries)} lines")
        enter(plan.decisions)
        settled = True
    return PlayedGame(state.result, tuple(entries), tuple(turns), seconds, depth)


def _search_seed(deal: Deal, moment: int) -> int:
    return _SEARCH_SEEDS + (deal.seed << 10) + moment


def _weak_plan(state: State, deal: Deal, contestant: Contestant, moment: int) -> Decisions | None:
    if deal.takeover is None or turn_number(state) >= deal.takeover.turn:
        return None
    seed = _search_seed(deal, moment)
    (plan,) = tried_by(state, [deal.takeover.weakness], seed, contestant.tuning.weights)
    return plan.entries if plan.entries or awaiting(state) not in DECIDING else None


def _is_choice(state: State, settled: bool) -> bool:
    """Whether to ask for advice. A plan that is `settled` has already weighed the events."""
    moment = awaiting(state)
    if moment in DECIDING:
        return True
    held = held_events(state)
    if settled or moment is Awaiting.SEE:
        return False
    if state.before_intensify and Event.RESILIENT_POPULATION in held:
        return True
    has_options = bool(held) or any(p.samples for p in state.players) or any(responses(state))
    return moment is Awaiting.INFECT and not state.turn.revealed and has_options
