"""The slowest risk among Mutation positions that repairs have pushed to the edge of a loss.

Run it as `python -m benchmarks.risk [POSITIONS]`.
"""

import random
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

from advisor.notation import parse
from advisor.rules.board import CITIES
from advisor.rules.pieces import Challenge
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from harness.random_games import VARIANTS, random_game
from search.analysis.risk import risk


def repairs(state: State, chance: random.Random) -> Iterator[str]:
    cities = chance.sample(list(CITIES), 48)
    top = list(state.layers[0].cards) if state.layers else cities
    yield "set result none"
    yield f"set outbreaks {chance.choice([0, 6, 7, 7])}"
    yield f"set epidemics {chance.randint(0, 5)}"
    yield f"set infection-removed: {' '.join(cities[: chance.choice([0, 1, 30])])}"
    yield f"set infection-top: {' '.join(cities[30:][: chance.randint(1, 6)])} / mutation"
    for city in chance.sample(top, min(len(top), 6)):
        if city in CITIES:
            yield f"set cubes {city} {chance.choice([CITIES[city].color, 'purple'])} 3"


def positions(chance: random.Random) -> Iterator[State]:
    variants = [options for options in VARIANTS if Challenge.MUTATION in options.challenges]
    while True:
        states = [state for _, state in random_game(chance.choice(variants), chance)][10:]
        for state in chance.sample(states, min(len(states), 5)):
            for line in repairs(state, chance):
                with suppress(Refusal):
                    if chance.random() < 0.7:
                        state = apply(state, parse(line, state)).state
            yield state


def main(count: int) -> None:
    times = []
    for _, state in zip(range(count + 1), positions(random.Random(0)), strict=False):
        started = time.process_time()
        with suppress(Refusal):
            risk(state), risk(state, turns=len(state.players))
        times.append(time.process_time() - started)
    times = sorted(times[1:])  # the first one loads the kernel
    print(f"This turn and the round, in {count} positions, in seconds of one core:")
    print(f"median {times[count // 2]:.3f}, slowest {times[-1]:.3f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
