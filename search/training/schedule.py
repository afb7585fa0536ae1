"""How training changes as it goes: bold and forgetful at first, careful at the end."""

from dataclasses import dataclass
from typing import Final

RUN: Final = 4  # examples from one decision are fitted together, so their shared noise cancels
REUSE: Final = 2  # how often an example is fitted, on average
DECAY: Final = 0.04
GRADIENT_FLOOR: Final = 0.02
FEWEST_EXAMPLES: Final = 60_000
MOST_EXAMPLES: Final = 400_000
GAMES_AN_OPENING: Final = 32
RENEWAL_ROUNDS: Final = 25
RENEWAL_EXAMPLES: Final = 2_000  # a unit that none of so many switches on starts afresh
REWARD_GAMES: Final = 30_000
BOLD_SHARE: Final = 0.15  # of the games
RATE: Final = 2.4e-3
SPECIALIST_RATE: Final = 8e-4  # a bolder one undoes more than a short run can learn again
SPECIALIST_START: Final = 0.1
UNPRUNED_SHARE: Final = 0.04  # of the decisions
POLICY_RATE: Final = 0.1  # of a Newton step, because sixteen rows share each error
POLICY_FLOOR: Final = 2.0  # of the curvature, so that a rare row moves slowly
AVERAGED_SHARE: Final = 0.25
"""The result is the mean of the weights over this last share, which plays better than its parts."""


@dataclass(frozen=True)
class Stage:
    games: int  # in a round
    batch: int
    rate: float
    examples: int  # how many of the latest are fitted
    follow: float  # how quickly the weights that play follow those that learn
    memory: float  # lambda
    width: int
    samples: int
    exploration: float
    cure_reward: float  # an untrained network never wins, so at first cures are paid for
    restarts: float  # the share of games that start from a contested position of earlier games
    stopping: float
    renews: bool
    averages: bool


def stage(played: int, games: int, specialist: bool) -> Stage:
    """A specialist starts from a trained network, so it joins the schedule part of the way in."""
    calm = max(played / games - BOLD_SHARE, 0) / (1 - BOLD_SHARE)
    if specialist:
        calm = SPECIALIST_START + (1 - SPECIALIST_START) * played / games
    reward = 0 if specialist else 0.6 * max(1 - played / REWARD_GAMES, 0)
    small_steps = specialist or reward > 0

    def between(early: float, late: float) -> float:
        return early + (late - early) * calm

    return Stage(
        games=min(64 if small_steps else 32 * int(between(4, 9)), games - played),
        batch=1024 if small_steps else 2048,
        rate=between(SPECIALIST_RATE if specialist else RATE, 1e-4) * min(1, (played + 64) / 1000),
        examples=int(between(FEWEST_EXAMPLES, MOST_EXAMPLES)),
        follow=0.5 if calm == 0 else between(0.3, 0.1),
        memory=between(0.5, 0.7),
        width=3 if calm == 0 else round(between(3.6, 5.4 if specialist else 6.4)),
        samples=round(between(6, 10)),
        exploration=between(0.15, 0.05),
        cure_reward=reward,
        restarts=0.5 if played and not reward else 0,
        stopping=0 if calm == 0 else 0.15,
        renews=calm < 0.6,
        averages=played >= (1 - AVERAGED_SHARE) * games,
    )
