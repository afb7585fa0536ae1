"""How training changes as it goes: bold and forgetful at first, careful at the end.

An untrained network never wins, so at first a cure earns a reward. A game that is all but decided
teaches little and is soon left. Two games in five start from an earlier game's position, the
likelier the more open it was, and one in four is taken over from a weakened player. A rejected plan
learns from the same cards as the chosen one. One decision in 25 evaluates every move, to teach the
policy.
"""

from dataclasses import dataclass
from typing import Final

LEG_GAMES: Final = 50_000
WARM_UP_STEPS: Final = 400  # of each leg
RUN: Final = 4  # examples from one decision are fitted together, so their shared noise cancels
REUSE: Final = 2  # how often an example is fitted, on average
DECAY: Final = 0.04
GRADIENT_FLOOR: Final = 0.02
FEWEST_EXAMPLES: Final = 60_000
MOST_EXAMPLES: Final = 400_000
GAMES_AN_OPENING: Final = 32
RENEWAL_ROUNDS: Final = 25
RENEWAL_EXAMPLES: Final = 2_000  # a unit that none of so many switches on starts afresh
SHORT_RUN: Final = 100_000  # games. It needs more and smaller steps.
REWARD_GAMES: Final = 30_000
BOLD_SHARE: Final = 0.15  # of the games
RATE: Final = 2.4e-3
FURTHER_RATE: Final = 8e-4  # a bolder one undoes more than a short run can learn again
FURTHER_START: Final = 0.1
TAKEOVER_SHARE: Final = 0.25
RESTART_SHARE: Final = 0.4
SPARRING_SHARE: Final = 0.5  # of a specialist's games; the others are against the script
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
    takeovers: float  # the share that start from a position of a weak table
    stopping: float
    renews: bool
    averages: bool  # from one leg into the next
    sparring: float = 0.0


def stage(played: int, games: int, further: bool) -> Stage:
    """A run that takes a trained network `further` joins the schedule part of the way in."""
    calm = max(played / games - BOLD_SHARE, 0) / (1 - BOLD_SHARE)
    if further:
        calm = FURTHER_START + (1 - FURTHER_START) * played / games
    reward = 0 if further else 0.6 * max(1 - played / REWARD_GAMES, 0)
    small_steps = games < SHORT_RUN or reward > 0

    def between(early: float, late: float) -> float:
        return early + (late - early) * calm

    return Stage(
        games=64 if small_steps else 32 * int(between(4, 9)),
        batch=1024 if small_steps else 2048,
        rate=between(FURTHER_RATE if further else RATE, 1e-4),
        examples=int(between(FEWEST_EXAMPLES, MOST_EXAMPLES)),
        follow=0.5 if calm == 0 else between(0.3, 0.1),
        memory=between(0.5, 0.7),
        width=3 if calm == 0 else round(between(3.6, 6.4)),
        samples=round(between(6, 10)),
        exploration=between(0.15, 0.05),
        cure_reward=reward,
        restarts=0 if reward else RESTART_SHARE,
        takeovers=0 if reward else TAKEOVER_SHARE,
        stopping=0 if calm == 0 else 0.15,
        renews=calm < 0.6,
        averages=played > (1 - AVERAGED_SHARE) * games,
    )
