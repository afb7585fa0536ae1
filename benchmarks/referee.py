"""The referee's speed, and the inferred whereabouts of the Bio-Terrorist against the truth.

python -m benchmarks.referee
"""

import random
import time
from collections import Counter
from collections.abc import Iterator

from advisor.rules.entries import Entry, Sign, TerroristSign
from advisor.rules.referee import apply
from advisor.rules.state import Cover, State
from advisor.rules.terrorist.log import check_log
from harness.random_games import VARIANTS, random_game
from harness.whereabouts import compare_with_brute_force, terrorist_game

SPEED_GAMES = 200
TERRORIST_GAMES = 1000
BRUTE_FORCE_GAMES = 200
BRUTE_FORCE_TURNS = 4


def speed() -> str:
    games = [
        [entry for entry, _ in random_game(VARIANTS[0], random.Random(seed))]
        for seed in range(SPEED_GAMES)
    ]
    started = time.process_time()
    for entries in games:
        state = None
        for entry in entries:
            state = apply(state, entry).state
    each = (time.process_time() - started) / sum(map(len, games))
    return f"Base game: {each * 1e6:.0f} microseconds of CPU an entry, over {SPEED_GAMES} games."


def whereabouts() -> Iterator[str]:
    signs: Counter[str] = Counter()
    positions = outside = honest = 0
    for seed in range(TERRORIST_GAMES):
        dealer, game = terrorist_game(seed)
        history: list[tuple[Entry, State]] = []
        for entry, state in game:
            history.append((entry, state))
            signs.update([entry.sign] if isinstance(entry, TerroristSign) else [])
            if dealer.secret and state.terrorist.cover is not Cover.OUT:
                positions += 1
                outside += dealer.secret.city not in state.terrorist.whereabouts
        history += [(line, state) for line in dealer.log]
        honest += "kept the rules" in check_log(history)[-1].text
    yield f"True city outside the set: {outside} of {positions} positions, {TERRORIST_GAMES} games."
    yield f"True logs that pass the check: {honest} of {TERRORIST_GAMES}."
    yield "Lines seen: " + ", ".join(f"{sign} {signs[sign]}" for sign in Sign)


def brute_force() -> str:
    """The comparison raises at the first difference."""
    seeds = range(BRUTE_FORCE_GAMES)
    turns = sum(compare_with_brute_force(seed, BRUTE_FORCE_TURNS) for seed in seeds)
    return f"Set equal to brute force: all {turns} terrorist turns of {BRUTE_FORCE_GAMES} games."


if __name__ == "__main__":
    print(speed(), flush=True)
    print(*whereabouts(), sep="\n", flush=True)
    print(brute_force())
