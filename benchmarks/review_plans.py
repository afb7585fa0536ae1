"""Turns that a table might play. The network's opinion has no part in which are kept."""

from collections.abc import Iterator
from random import Random

from advisor.dealer import Dealer
from advisor.record import Game
from advisor.rules.entries import Cure, Entry, Move, Pass, Treat, Way
from advisor.rules.legal import legal_actions
from advisor.rules.options import Options
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting, colors_in, pawn_cities
from search.analysis.apply_entries import after
from search.mcts.advice import decide
from search.mcts.proposals import completed, proposals
from search.mcts.tuning import Tuning
from search.results import Budget

Entries = tuple[Entry, ...]
_QUICK = Tuning(root_width=8, plans=8)


def alternatives(state: State, best: Entries, rng: Random) -> Iterator[tuple[str, Entries]]:
    """Without end, each with the way that it was made."""
    yield "firefighting", firefighting(state, rng)
    others = [plan.entries for plan in proposals(state, _QUICK) if plan.entries]
    yield "runner-up", rng.choice(others)
    while True:
        yield "detour", detour(state, best, rng)


def firefighting(state: State, rng: Random) -> Entries:
    """Cure if possible, treat, and otherwise drive towards cubes."""
    entries: Entries = ()
    while awaiting(reached := after(state, entries)) is Awaiting.ACTION:
        legal = legal_actions(reached)
        here = [entry for kind in (Cure, Treat) for entry in legal if isinstance(entry, kind)]
        drives = [e for e in legal if isinstance(e, Move) and e.way is Way.DRIVE and not e.pawn]
        drives.sort(key=lambda move: -_cubes(reached, move.city) - rng.random())
        entries += ([*here, *drives, Pass()][0],)
    return completed(state, entries, _QUICK).entries or entries


def detour(state: State, best: Entries, rng: Random) -> Entries:
    """The best plan up to some point, one or two other sensible actions, and the best rest."""
    entries = best[: rng.randrange(len(best))]
    for _ in range(rng.choice((1, 1, 2))):
        reached = after(state, entries)
        sensible = [entry for entry in legal_actions(reached) if _is_sensible(reached, entry)]
        entries += (rng.choice(sensible),) if sensible else ()
    return completed(state, entries, _QUICK).entries or best


def _cubes(state: State, city: str) -> int:
    return sum(state.cubes[city, color] for color in colors_in(state, city))


def _is_sensible(state: State, entry: Entry) -> bool:
    """Nobody passes, or spends a card to fly to where there is nothing."""
    if isinstance(entry, Move) and entry.way in (Way.DIRECT, Way.CHARTER, Way.OPS_FLIGHT):
        return _cubes(state, entry.city) > 1 or entry.city in state.stations | pawn_cities(state)
    return not isinstance(entry, Pass)


def careless_game(seed: int, options: Options, slips: float) -> Game:
    """The network alone, except that this share of its turns is a detour."""
    rng, dealer, game = Random(seed), Dealer(seed), Game()
    state = game.enter(*dealer.setup(options))[-1].state
    settled = False
    while not state.result:
        moment = awaiting(state)
        due = moment in (Awaiting.ACTION, Awaiting.DISCARD, Awaiting.ORDER)
        window = moment is Awaiting.INFECT and not (settled or state.turn.revealed)
        settled = (due or window) and not dealer.is_due(state)
        if settled:
            plan = decide(state, Budget(iterations=0), _QUICK).plans[0].entries
            slip = moment is Awaiting.ACTION and not state.terrorist and rng.random() < slips
            game.enter(*(detour(state, plan, rng) if slip else plan))
        else:
            game.enter(dealer.deal(state))
        state = game.steps[-1].state
    return game
