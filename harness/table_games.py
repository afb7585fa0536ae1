"""Whole games as tables play them: from beginners to experts, with slips and corrections."""

import math
from collections.abc import Sequence
from random import Random
from typing import Final

from advisor.dealer import Dealer
from advisor.record import ADVISED, Game
from advisor.rules.board import CITIES
from advisor.rules.entries import Cure, Discard, Entry, Move, Pass, Treat, Way
from advisor.rules.legal import legal_actions, legal_entries
from advisor.rules.options import Options
from advisor.rules.pieces import Challenge
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting, colors_in, pawn_cities
from search.analysis.apply_entries import DECIDING, after
from search.mcts.advice import decide
from search.mcts.proposals import completed, proposals
from search.mcts.tuning import Tuning
from search.results import Budget, Decisions
from search.review.episodes import may_play_event

QUICK: Final = Tuning(root_width=8, plans=8)
CARELESS: Final = (0.0, 0.15, 0.3, 0.55, 0.85)  # the share of a table's decisions
_ADVISED: Final = 0.25  # of the careful turns, in every fourth game
_CORRECTED: Final = 0.08  # of the turns, in every third game
_TABLES: Final = (
    (Options(epidemics=5), 4),
    (Options(epidemics=4), 3),
    (Options(epidemics=6), 4),
    (Options(epidemics=5), 2),
    (Options(epidemics=4, brink=2013, challenges=frozenset({Challenge.VIRULENT})), 3),
    (Options(epidemics=4), 4),
    (Options(epidemics=5, brink=2013, challenges=frozenset({Challenge.MUTATION})), 4),
    (Options(epidemics=5), 3),
    (Options(epidemics=5, brink=2013), 5),
    (Options(epidemics=4), 2),
    (Options(epidemics=4, brink=2013, challenges=frozenset({Challenge.BIOTERRORIST})), 3),
)


def table_game(seed: int) -> Game:
    """Consecutive seeds go through every kind of table and of game."""
    options, team = _TABLES[seed % len(_TABLES)]
    corrected = _CORRECTED * (seed % 3 == 0)
    return careless_game(seed, options, team, CARELESS[seed % len(CARELESS)], corrected)


def careless_game(
    seed: int,
    options: Options,
    team: int,
    careless: float,
    corrected: float = 0.0,
    until_turn: float = math.inf,
) -> Game:
    rng, dealer, game, settled = Random(seed), Dealer(seed), Game(), False
    state = game.enter(*dealer.setup(options, team))[-1].board
    while not state.result and game.steps[-1].next_turn < until_turn:
        is_asked = awaiting(state) in DECIDING or (may_play_event(state) and not settled)
        settled = is_asked and not dealer.is_due(state)
        if not settled:
            game.enter(dealer.deal(state))
        elif corrected and game.steps[-1].starts_turn and rng.random() < corrected:
            game.enter(_correction(state, rng))
        else:
            is_careless = rng.random() < careless
            plan = _careless(state, rng) if is_careless else _careful(state)
            is_advised = seed % 4 == 0 and not is_careless and rng.random() < _ADVISED
            for entry in plan:
                if not dealer.declaration(game.steps[-1].board):
                    game.enter(entry, marks=[ADVISED] * is_advised)
        state = game.steps[-1].board
    return game


def _careful(state: State) -> Decisions:
    return decide(state, Budget(iterations=0, threads=1), QUICK).plans[0].entries


def _careless(state: State, rng: Random) -> Sequence[Entry]:
    if awaiting(state) is Awaiting.ACTION:
        return (
            firefighting(state, rng) if rng.random() < 0.4 else detour(state, _careful(state), rng)
        )
    if awaiting(state) is Awaiting.DISCARD:
        cards = [entry for entry in legal_entries(state) if isinstance(entry, Discard)]
        return [rng.choice([entry for entry in cards if entry.card in CITIES] or cards)]
    return _careful(state) if awaiting(state) is Awaiting.ORDER else ()


def _correction(state: State, rng: Random) -> str:
    """A cube that somebody had forgotten to place or to take away."""
    city = rng.choice(sorted(CITIES))
    color = CITIES[city].color
    if state.cubes:
        city, color = rng.choice(sorted(state.cubes))
    return f"set cubes {city} {color} {state.cubes.get((city, color), 0) % 3 + 1}"


def firefighting(state: State, rng: Random) -> Decisions:
    """Cure if possible, treat, and otherwise drive towards cubes."""
    entries: Decisions = ()
    while awaiting(reached := after(state, entries)) is Awaiting.ACTION:
        legal = legal_actions(reached)
        here = [entry for kind in (Cure, Treat) for entry in legal if isinstance(entry, kind)]
        drives = [e for e in legal if isinstance(e, Move) and e.way is Way.DRIVE and not e.pawn]
        drives.sort(key=lambda move: -_cubes(reached, move.city) - rng.random())
        entries += ([*here, *drives, Pass()][0],)
    return completed(state, entries, QUICK).entries or entries


def detour(state: State, best: Decisions, rng: Random) -> Decisions:
    """The best plan up to some point, one or two other sensible actions, and the best rest."""
    entries = best[: rng.randrange(len(best))]
    for _ in range(rng.choice((1, 1, 2))):
        reached = after(state, entries)
        sensible = [entry for entry in legal_actions(reached) if _is_sensible(reached, entry)]
        entries += (rng.choice(sensible),) if sensible else ()
    return completed(state, entries, QUICK).entries or best


def runner_up(state: State, rng: Random) -> Decisions:
    return rng.choice([plan.entries for plan in proposals(state, QUICK) if plan.entries])


def _cubes(state: State, city: str) -> int:
    return sum(state.cubes[city, color] for color in colors_in(state, city))


def _is_sensible(state: State, entry: Entry) -> bool:
    """Nobody passes, or spends a card to fly to where there is nothing."""
    if isinstance(entry, Move) and entry.way in (Way.DIRECT, Way.CHARTER, Way.OPS_FLIGHT):
        return _cubes(state, entry.city) > 1 or entry.city in state.stations | pawn_cities(state)
    return not isinstance(entry, Pass)
