"""Which weakened players a table resembles, judged by the turns that it played by itself.

The level says how much a table loses, and its leanings say where: one never flies, and another
treats whatever is near. Every mixture of the faults is a suspect, and each action makes those the
likelier that would have chosen it. Any of them may slip, so no one action rules a suspect out.
A table may also plan a share of its turns well, and the level is the first guess at that share.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Final, NamedTuple

import numpy as np

from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from search.kernel.game.moves import MoveKind
from search.kernel.jit import Array, dtype_of, zeros
from search.kernel.lookahead.weakened import Choice, list_choices
from search.kernel.packing import pack
from search.kernel.workspace import weights, workspace
from search.levels.estimate import TableLevel
from search.levels.players import FLYING, SHARING, USUAL_REGRET, Weakness, kinds
from search.levels.regret import regret_of
from search.results import OwnTurn

PLAYERS: Final = 24


class _Trait(NamedTuple):
    share: float  # of the tables of which nothing is known
    regret: float  # what it adds in a turn, roughly, as measured in weak tables' positions


_NOISE: Final = {0.03: _Trait(0.4, 0.13), 0.08: _Trait(0.4, 0.28), 0.2: _Trait(0.2, 0.57)}
_CUBE_BIAS: Final = {
    -0.2: _Trait(0.2, 0.15),
    0.0: _Trait(0.5, 0),
    0.15: _Trait(0.2, 0),
    0.4: _Trait(0.1, 0.03),
}
_THUMB_NOISE: Final = {0.05: _Trait(0.6, 0.43), 0.4: _Trait(0.4, 0.56)}
_BY_THUMB, _BY_NETWORK = _Trait(1 / 3, 0), _Trait(2 / 3, 0)
_WANDERING: Final = {0.0: _Trait(0.7, 0), 0.1: _Trait(0.2, 0.07), 0.25: _Trait(0.1, 0.18)}
_AVOIDING: Final = {
    SHARING: _Trait(0.3, 0.08),
    kinds(MoveKind.PLAY): _Trait(0.3, 0.02),
    FLYING: _Trait(0.15, 0.05),
    kinds(MoveKind.BUILD): _Trait(0.15, 0.01),
    kinds(MoveKind.SHUTTLE): _Trait(0.05, 0.04),
}


def _together(*traits: _Trait) -> _Trait:
    return _Trait(math.prod(each.share for each in traits), sum(each.regret for each in traits))


_MINDS: Final = {
    Weakness(noise, cube_bias=bias): _together(_BY_NETWORK, _CUBE_BIAS[bias], _NOISE[noise])
    for bias, noise in product(_CUBE_BIAS, _NOISE)
} | {Weakness(n, by_thumb=True): _together(_BY_THUMB, trait) for n, trait in _THUMB_NOISE.items()}
_AVOIDED: Final = {
    sum(group for group, _ in picks): _together(*(trait for _, trait in picks))
    for picks in product(*([(0, _Trait(1 - t.share, 0)), (g, t)] for g, t in _AVOIDING.items()))
}
_SUSPECTS: Final = list(product(_MINDS, _AVOIDED, _WANDERING))
_SHARES, _REGRETS = np.array(
    [_together(_MINDS[m], _AVOIDED[a], _WANDERING[w]) for m, a, w in _SUSPECTS]
).T

_FAULTY_SHARES: Final = np.array([0.03, 0.1, 0.25, 0.5, 1.0])  # of the turns
_LEVEL_SPREAD: Final = 0.7  # of that share's logarithm, around what the level says
_WELL_PLANNED: Final = 0.03  # regret
_GOOD_TURNS: Final = 20  # about so many orders of actions are that good
_SLIP: Final = 0.05
_MOST_CHOICES: Final = 512


class Leanings(NamedTuple):
    players: list[Weakness]  # each stands for an equal part of what is believed
    share: float  # of the turns, in which the table plays as they do
    regret: float  # over all turns. That of its own is less, if it takes advice in the hard ones.


def leanings_of(turns: Sequence[OwnTurn], level: TableLevel) -> Leanings:
    expected = max(level.regret / USUAL_REGRET, _FAULTY_SHARES[0])
    doubt = (np.log(_FAULTY_SHARES / expected) / _LEVEL_SPREAD) ** 2 / 2
    belief = np.log(_SHARES) - doubt[:, None]
    for turn in turns:
        with suppress(Refusal):  # a turn that was forced, or beyond the search
            belief += _evidence(turn)
    chances = np.exp(belief - belief.max())
    total = np.cumsum(chances.sum(axis=0))
    places = np.searchsorted(total, (np.arange(PLAYERS) + 0.5) / PLAYERS * total[-1])
    players = [
        Weakness(mind.noise, avoided, mind.cube_bias, wandering, mind.by_thumb)
        for mind, avoided, wandering in (_SUSPECTS[at] for at in places.tolist())
    ]
    share = float(_FAULTY_SHARES @ chances.sum(axis=1) / total[-1])
    return Leanings(players, share, float(_FAULTY_SHARES @ chances @ _REGRETS / total[-1]))


@lru_cache(maxsize=64)
def _evidence(turn: OwnTurn) -> Array:
    """The log of the chance of this turn, by the share of faulty turns and the suspect."""
    state, faulty = turn.state, np.ones(len(_SUSPECTS))
    choices = zeros(dtype_of(Choice), _MOST_CHOICES)
    for entry in turn.entries:
        before, state = state, apply(state, entry).state
        if awaiting(before) is Awaiting.ACTION:
            with workspace() as memory:
                found = list_choices(memory.planner, weights(), pack(before), pack(state), choices)
            if choices["is_played"][:found].any():
                faulty *= _chances(choices[:found])
    regret = max(regret_of(turn.state, turn.entries), 0)
    planned, shares = math.exp(-regret / _WELL_PLANNED) / _GOOD_TURNS, _FAULTY_SHARES[:, None]
    return np.log(shares * faulty + (1 - shares) * planned).astype(np.float32)


def _chances(choices: Array) -> Array:
    """That each suspect makes the choice that was played."""
    odds, cubes, thumb = choices["odds"], choices["cubes"], choices["thumb"]
    appeals = np.array(
        [
            (thumb if mind.by_thumb else odds - mind.cube_bias * cubes) / mind.noise
            for mind in _MINDS
        ]
    )
    liking = np.exp((appeals - appeals.max(axis=1, keepdims=True)).clip(-600))
    allowed = np.array([*_AVOIDED]) >> choices["kind"][:, None] & 1 == 0
    played, drives = choices["is_played"], choices["kind"] == MoveKind.DRIVE
    chosen = (liking * played) @ allowed / (liking @ allowed)  # a pass is always allowed
    wandering, strayed = np.array([*_WANDERING]), (played & drives).sum() / max(drives.sum(), 1)
    meant = (1 - wandering) * chosen[:, :, None] + wandering * strayed
    return (1 - _SLIP) * meant.ravel() + _SLIP * played.mean()
