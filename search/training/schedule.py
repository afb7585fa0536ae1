"""How training changes as it goes: bold and forgetful at first, careful at the end.

It settles twice. The two networks are about as strong, but each has errors of its own, and the
mean of their weights plays better than either.
"""

from dataclasses import dataclass
from typing import Final

BATCH: Final = 512
RUN: Final = 4  # examples from one decision are fitted together, so their shared noise cancels
REUSE: Final = 2  # how often a example is fitted, on average
DECAY: Final = 0.02
GRADIENT_FLOOR: Final = 0.01
ROUND_GAMES: Final = 20
FEWEST_EXAMPLES: Final = 50_000
MOST_EXAMPLES: Final = 200_000
RENEWAL_GAMES: Final = 2_000
RENEWAL_EXAMPLES: Final = 2_000  # a unit that none of so many switches on starts afresh
_REWARD_GAMES: Final = 20_000
_FIRST_SETTLING: Final = 0.8  # of all the games
_STIRRED: Final = 0.55  # how calm it is just afterwards


@dataclass(frozen=True)
class Stage:
    rate: float
    examples: int  # how many of the latest are fitted
    follow: float  # how quickly the weights that play follow those that learn
    memory: float  # lambda
    width: int
    samples: int
    exploration: float
    cure_reward: float  # an untrained network never wins, so at first cures are paid for
    renews: bool


def first_settling(games: int) -> float:
    return _FIRST_SETTLING * games


def stage(played: int, games: int) -> Stage:
    settled = first_settling(games)
    if played < settled:
        calm = max(played / settled - 0.25, 0) / 0.75
    else:
        calm = _STIRRED + (1 - _STIRRED) * min((played - settled) / (games - settled), 1)

    def between(early: float, late: float) -> float:
        return early + (late - early) * calm

    return Stage(
        rate=between(1.3e-3, 3e-5) * min(1, (played + ROUND_GAMES) / 400),
        examples=int(between(FEWEST_EXAMPLES, MOST_EXAMPLES)),
        follow=0.2 if calm == 0 else between(0.08, 0.02),
        memory=between(0.5, 0.7),
        width=2 if calm == 0 else round(between(3, 5.4)),
        samples=round(between(6, 10)),
        exploration=between(0.15, 0.05),
        cure_reward=0.6 * max(1 - played / _REWARD_GAMES, 0),
        renews=calm < 0.7,
    )
