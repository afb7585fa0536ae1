"""The weakened players, and the games that they play inside the kernel.

Each plays the network's plan, except in a share of its turns, when it chooses move by move with its
fault. The fit sees the noisy one, rules of thumb, no hand-overs, hoarded events and neglected
cubes. The short-sighted one, the wanderer and the one that never flies or builds are kept to test
it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from random import Random
from typing import Final

from advisor.dealer import Dealer
from advisor.rules.boxes import ON_THE_BRINK
from advisor.rules.options import EventSet, Options
from advisor.rules.pieces import Challenge
from advisor.rules.state import State
from search.analysis.apply_entries import opening
from search.kernel.game.moves import MoveKind
from search.kernel.game.position import ResultCode
from search.kernel.jit import Array, dtype_of, new, zeros
from search.kernel.lookahead.weakened import DecisionTrace, Faults, play_weakened
from search.kernel.packing import pack
from search.kernel.workspace import weights, workspace

MOST_DECISIONS: Final = 160
USUAL_REGRET: Final = 0.4  # in a turn, of one whose fault shows in every turn


def kinds(*listed: MoveKind) -> int:
    return sum(1 << kind for kind in listed)


SHARING: Final = kinds(MoveKind.GIVE, MoveKind.TAKE, MoveKind.CONSULT)
FLYING: Final = kinds(MoveKind.DIRECT, MoveKind.CHARTER, MoveKind.OPS_FLIGHT)


@dataclass(frozen=True)
class Weakness:
    """The kernel's `Faults`, but for how often they show."""

    noise: float = 0.0
    avoided: int = 0
    cube_bias: float = 0.0
    wandering: float = 0.0
    by_thumb: bool = False


FITTED: Final[Mapping[str, Weakness]] = {
    "noisy": Weakness(noise=0.12),
    "rules of thumb": Weakness(noise=0.05, by_thumb=True),
    "no hand-overs": Weakness(noise=0.04, avoided=SHARING),
    "hoards events": Weakness(noise=0.06, avoided=kinds(MoveKind.PLAY)),
    "neglects cubes": Weakness(noise=0.02, cube_bias=-0.2),
}
HELD_OUT: Final[Mapping[str, Weakness]] = {
    "short-sighted": Weakness(noise=0.03, cube_bias=0.5),
    "wanders": Weakness(wandering=0.35),
    "never flies or builds": Weakness(noise=0.04, avoided=FLYING | kinds(MoveKind.BUILD)),
}
"""Kinds that no fit sees, so that it can be tested on them."""


@dataclass(frozen=True)
class TracedGame:
    start: State
    won: bool
    decisions: Array  # of `DecisionTrace`


def random_opening(chance: Random, first_seed: int) -> State:
    """Any game, with those that tables play most more often."""
    brink = 2013 if chance.random() < 0.35 else None
    challenges = chance.choices([(), *((each,) for each in ON_THE_BRINK.challenges)], [4, 1, 1, 1])[
        0
    ]
    options = Options(
        epidemics=chance.choices([4, 5, 6, 7], [3, 4, 2, 1 if brink else 0])[0],
        brink=brink,
        challenges=frozenset(challenges if brink else ()),
        events=EventSet.NONE if not brink and chance.random() < 0.1 else None,
    )
    team = chance.choices([2, 3, 4, 5], [3, 3, 5, 1 if brink else 0])[0]
    if Challenge.BIOTERRORIST in options.challenges:
        team = min(team, 3)
    return opening(Dealer(first_seed + chance.getrandbits(30)).setup(options, team))


def faults_of(weakness: Weakness, share: float) -> Faults:
    faults = new(Faults)
    faults.share = share
    for field in fields(weakness):
        setattr(faults, field.name, getattr(weakness, field.name))
    return faults


def play_games(
    weakness: Weakness, share: float, starts: Sequence[State], seed: int, path: Path | None = None
) -> list[TracedGame]:
    """One game from each start, with the weakness in this share of the turns."""
    faults, games = faults_of(weakness, share), []
    traces, network = zeros(dtype_of(DecisionTrace), MOST_DECISIONS), weights(path)
    with workspace() as memory:
        for number, start in enumerate(starts):
            made = play_weakened(
                memory.planner, network, memory.future, faults, pack(start), seed + number, traces
            )
            won = memory.future.position.result == ResultCode.WON
            games.append(TracedGame(start, bool(won), traces[:made].copy()))
    return games
