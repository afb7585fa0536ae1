"""How training changes as it goes: bold and forgetful at first, careful at the end.

An untrained network never wins, so at first a cure earns a reward. A game that is all but decided
teaches little and is soon left. Two games in five start from an earlier game's position, the
likelier the more open it was, and one in four is taken over from a weakened player. A rejected plan
learns from the same cards as the chosen one. One decision in 25 evaluates every move, to teach the
policy.

The last part of a run polishes, and so does all of one that takes a trained network further. By
then it is noise that holds the network back. So the rate falls quickly, the weights that play are
a longer mean of those that learn, and a game's last turns count less: their targets have twenty
times the variance of the first turns'.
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
POLISHED_SHARE: Final = 0.58
RATE: Final = 2.4e-3
POLISH_RATE: Final = 1e-3  # a bolder one undoes more than a short run can learn again
LAST_RATE: Final = 6e-5
POLISH_LAG: Final = 0.002  # of the games: how far the weights that play are behind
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
    favours_early: bool  # whether an example weighs as much as the cards left in its deck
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

    round_games = 64 if small_steps else 32 * int(between(4, 9))
    rate, follow = between(RATE, 1e-4), 0.5 if calm == 0 else between(0.3, 0.1)
    polished = games if further else round(POLISHED_SHARE * games)
    if polishes := games - played <= polished and not reward:
        rate = LAST_RATE + (POLISH_RATE - LAST_RATE) * ((games - played) / polished) ** 2
        follow = min(follow, round_games / (POLISH_LAG * games))
    return Stage(
        games=round_games,
        batch=1024 if small_steps else 2048,
        rate=rate,
        examples=int(between(FEWEST_EXAMPLES, MOST_EXAMPLES)),
        follow=follow,
        favours_early=polishes,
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
