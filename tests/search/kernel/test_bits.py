import numba
import numpy as np
import pytest

from search.kernel.bits import mix, shuffled_first, shuffled_last

pytestmark = pytest.mark.slow

SHUFFLES = 60_000


@numba.njit
def top_two_and_bottom(cards):
    drawn = np.empty((SHUFFLES, 3), np.int64)
    for number in range(SHUFFLES):
        seed = mix(7, number)
        top = shuffled_first(cards, seed)
        drawn[number] = top, shuffled_first(cards & ~(1 << top), seed), shuffled_last(cards, seed)
    return drawn


def test_every_order_of_the_cards_is_equally_likely():
    cards = [0, 1, 2, 17, 47, 48, 63]
    drawn = top_two_and_bottom(sum(1 << card for card in cards) - (1 << 64))
    orders, counts = np.unique(drawn, axis=0, return_counts=True)
    assert set(orders.ravel()) == set(cards)
    assert len(orders) == 7 * 6 * 5
    expected = SHUFFLES / len(orders)
    assert ((counts - expected) ** 2 / expected).sum() < 278  # chi-squared, 209 degrees, 99.9%
