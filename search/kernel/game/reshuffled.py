"""In a joined game, which cards of the two lowest layers lie in the upper one is sampled too."""

from typing import Final

import numpy as np

from search.kernel.bits import NONE, count, fraction, has, members, mix
from search.kernel.game.infection_deck import put_in
from search.kernel.game.position import Position
from search.kernel.jit import compiled

GRADES_IN_A_DOUBLING: Final = 8  # of a card's odds
EVERY_CHANCE: Final = 255
_RECENT_SHARE, _OTHER_SHARE = 0.9, 0.55  # in the last shuffle, from games of mixed skill
_ODDS: Final = 2 ** (np.arange(256) / GRADES_IN_A_DOUBLING)


@compiled
def deal_reshuffled(position: Position, seed: int) -> None:
    """Pareto sampling: so many cards, each about as often as its odds ask."""
    cards, size, top = position.layer[0] | position.layer[1], 0, 0
    while position.reshuffled_sizes[size] <= EVERY_CHANCE * fraction(mix(seed, -1)):
        size += 1
    # With none on top, any card is as likely to be next, as if one had been picked blind.
    for _ in range(max(min(size, count(cards) - position.secret[0] - 1), 1)):
        best, most = NONE, -1.0
        for card in members(cards & ~top):
            luck = fraction(mix(seed, card))
            ticket = luck / (1 - luck) * (_ODDS[position.reshuffled_odds[card]] if size else 1)
            if ticket > most:
                best, most = card, ticket
        top |= 1 << best
    position.layer[0], position.layer[1], position.reshuffled = cards & ~top, top, False
    if position.recent:
        _split_last_shuffle(position, mix(seed, -2))


@compiled
def _split_last_shuffle(position: Position, seed: int) -> None:
    """Those of the last Epidemic lie above what was left of the earlier ones."""
    upper = 0
    for card in members(position.layer[1]):
        share = _RECENT_SHARE if has(position.recent, card) else _OTHER_SHARE
        upper |= (fraction(mix(seed, card)) < share) << card
    if upper and upper != position.layer[1]:
        position.layer[1] &= ~upper
        put_in(position, 2, upper)
