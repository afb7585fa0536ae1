"""Games of mixed skill, kept in `fixtures/mixed-games` so that a new network meets the same ones.

python -m harness.mixed_games plays them again.
"""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

from advisor.dealer import Dealer
from advisor.notation import canonical
from advisor.record import from_lines
from advisor.rules.entries import DECISIONS, Entry
from advisor.rules.options import Options
from advisor.rules.pieces import Challenge
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from harness.self_play import network_alone
from harness.table_games import firefighting
from search.analysis.apply_entries import opening

FOLDER: Final = Path(__file__).parent.parent / "fixtures" / "mixed-games"
_GAMES: Final = 15
_SHARES_ADVISED: Final = (0.4, 0.7, 1.0)
_TABLES: Final = (
    (Options(epidemics=6), 4),
    (Options(epidemics=5), 3),
    (Options(epidemics=6, brink=2013), 4),
    (Options(epidemics=5), 2),
    (Options(brink=2013, challenges=frozenset({Challenge.MUTATION})), 4),
)
_CHOICES: Final = (Awaiting.ACTION, Awaiting.DISCARD, Awaiting.ORDER)


def positions() -> Iterator[State]:
    """The start of every turn, and every discard that follows a draw."""
    for path in sorted(FOLDER.glob("*.txt")):
        steps = from_lines(path.read_text(encoding="utf-8").splitlines()).steps
        for step in steps:
            is_fresh = step.turn and not isinstance(step.entry, DECISIONS)
            if is_fresh and awaiting(step.state) in _CHOICES:
                yield step.state


def mixed_game(seed: int) -> Iterator[Entry]:
    """A share of the turns is the network's. The rest only drive, treat and cure."""
    dealer, chance = Dealer(seed), random.Random(seed)
    share = _SHARES_ADVISED[seed % len(_SHARES_ADVISED)]
    entries: Sequence[Entry] = dealer.setup(*_TABLES[seed % len(_TABLES)])
    state = opening(entries)
    yield from entries
    while not state.result:
        if dealer.is_due(state) or awaiting(state) not in _CHOICES:
            entries = [dealer.deal(state)]
        else:
            is_routine = chance.random() > share and awaiting(state) is Awaiting.ACTION
            entries = firefighting(state, chance) if is_routine else network_alone(state)
        for entry in entries:
            state = apply(state, entry).state
            yield entry


if __name__ == "__main__":
    for number in range(_GAMES):
        text = "".join(f"{canonical(entry)}\n" for entry in mixed_game(number))
        (FOLDER / f"{number:02}.txt").write_text(text, encoding="utf-8")
