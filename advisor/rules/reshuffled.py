"""The cards that Epidemics put back on top before anybody was typing.

Nobody knows which they are, so they stay in the bottom layer, where any card may come next. The
chance that a given set of n cards lies on top is in proportion to `sizes[n]` times the `odds` of
each. That form holds as further cards are turned.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import pairwise
from math import comb
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.pieces import INFECTION_RATES, MUTATION, Card, Color, Disease
from advisor.rules.player_deck import cards_drawn, pile_sizes
from advisor.rules.state import InfectionDeck, Reshuffled, State, Step

MOST_RESHUFFLED: Final = 32  # the kernel has room for no more
_SET_UP_CARDS: Final = 9
_SURE: Final = 1e5  # odds. Even these leave room for a slip in what the table entered.
_OVER: Final = 0.995  # the chance that none is left, at which the doubt ends
_OFF_BY_ONE: Final = 0.15  # events, challenges and slips change how many cards were turned
_OFF_BY_A_TURN: Final = 0.1
# From the games of weakened players: how much likelier a city whose card was turned is to be
# empty, and to hold each cube after one outbreak, beside a high stack or away from any.
_EMPTY, _BESIDE_A_STACK, _ALONE = 0.3, 6.0, 25.0


def estimate(state: State, turned: Collection[Card]) -> Reshuffled | None:
    """For a deck of one layer, given some cards that are known to have been turned."""
    cards = state.layers[-1].cards if state.layers else ()
    if not (state.epidemics and cards):
        return None
    odds = {card: _SURE if card in turned else _odds(state, card) for card in cards}
    gone = len(state.infection_discard) + len(state.infection_removed)
    ever = _cards_ever_shuffled(state)
    sizes = (
        sum(chance * _OFF_BY_ONE ** abs(size - max(n - gone, 0)) for n, chance in ever.items())
        * (size + gone >= _SET_UP_CARDS + state.epidemics)
        * _EMPTY**size
        / comb(len(cards), size)
        for size in range(min(len(cards), MOST_RESHUFFLED))
    )
    high = {
        city for (city, color), n in state.cubes.items() if n > 1 and CITIES[city].color is color
    }
    recent = frozenset(high.intersection(cards) if state.epidemics > 1 else ())
    likelier = {card: x for card, x in odds.items() if x != 1}
    return _unless_over(Reshuffled(likelier, tuple(sizes), recent), cards)


def without(state: InfectionDeck, card: Card, from_top: bool | None) -> Reshuffled | None:
    """What is known once a card has left the bottom layer: at one end, or from anywhere."""
    if state.reshuffled is None:
        return None
    odds, sizes, cards = dict(state.reshuffled.odds), state.reshuffled.sizes, state.layers[-1].cards
    was_among = [odds.get(card, 1) * size for size in (*sizes[1:], 0)]
    if from_top:
        left = [ways / (n + 1) for n, ways in enumerate(was_among)]
        left[0] += sizes[0] / len(cards)
    elif from_top is None:
        left = [among + size for among, size in zip(was_among, sizes, strict=True)]
    else:
        left = [size / (len(cards) - n) if n < len(cards) else 0 for n, size in enumerate(sizes)]
    rest = list(cards)
    rest.remove(card)
    odds = {each: odds[each] for each in rest if each in odds}
    return _unless_over(Reshuffled(odds, tuple(left), state.reshuffled.recent - {card}), rest)


def size_chances(reshuffled: Reshuffled, cards: Iterable[Card]) -> list[float]:
    """The chance that 0, 1, 2, ... of the bottom layer's `cards` are on top."""
    weights = _weights(reshuffled, cards)
    return [weight / sum(weights) for weight in weights]


def likely_on_top(state: State) -> tuple[tuple[Card, ...], int]:
    """The cards that are more likely reshuffled than not, and about how many are in all."""
    if state.reshuffled is None:
        return (), 0
    known, cards = state.reshuffled, state.layers[-1].cards
    total = sum(_weights(known, cards))
    likely = [
        card
        for at, card in enumerate(cards)
        if card in known.odds and sum(_weights(known, cards[:at] + cards[at + 1 :])) < total / 2
    ]
    mean = sum(size * chance for size, chance in enumerate(size_chances(known, cards)))
    return tuple(likely), max(round(mean), len(likely))


def _weights(reshuffled: Reshuffled, cards: Iterable[Card]) -> list[float]:
    ways = [1.0] + [0.0] * (len(reshuffled.sizes) - 1)
    for card in cards:
        odds = reshuffled.odds.get(card, 1)
        ways[1:] = [more + odds * fewer for fewer, more in pairwise(ways)]
    return [size * count for size, count in zip(reshuffled.sizes, ways, strict=True)]


def _unless_over(reshuffled: Reshuffled, cards: Collection[Card]) -> Reshuffled | None:
    weights = _weights(reshuffled, cards)
    if len(cards) < 2 or weights[0] >= _OVER * sum(weights):
        return None
    return replace(reshuffled, sizes=tuple(size / sum(weights) for size in reshuffled.sizes))


def _odds(state: State, card: Card) -> float:
    """Against a city without cubes. Only an outbreak brings cubes to a city without its card."""
    if card == MUTATION:
        return _SURE
    color = CITIES[card].color
    cubes = state.cubes.get((card, color), 0)
    if state.diseases[color] is Disease.ERADICATED:
        return 1 / _EMPTY
    if (card, Color.PURPLE) in state.cubes and state.terrorist is None:
        cubes += 1
    if not cubes:
        return 1
    if not state.outbreaks:
        return _SURE
    beside = any(state.cubes.get((city, color), 0) >= 2 for city in CITIES[card].links)
    each = (_BESIDE_A_STACK if beside else _ALONE) / min(state.outbreaks, 4)
    return round(each**cubes / _EMPTY, 2)


def _cards_ever_shuffled(state: State) -> dict[int, float]:
    """The chance of each count, over the turns in which the Epidemics can have come."""
    mutation = 2 * state.options.has_mutation  # its cards, and what they turn
    terrorist = 0.5 * (state.terrorist is not None)  # cards a turn, at a guess
    piles, drawn = pile_sizes(state.options, len(state.players)), cards_drawn(state)
    ways = {(1, _SET_UP_CARDS + mutation): 1.0}  # by the last Epidemic's turn, and the count then
    for number, pile in enumerate(piles[: state.epidemics]):
        above, after = sum(piles[:number]), defaultdict[tuple[int, int], float](float)
        for place in range(above + 1, min(above + pile, drawn or sum(piles)) + 1):
            for (last, count), chance in ways.items():
                turn = (place + 1) // 2
                turned = round((turn - last) * (INFECTION_RATES[number] + terrorist))
                key = turn, (max(count, turned) if number else count + turned) + 1 + mutation
                after[key] += chance
        ways = after
    rate, counts = INFECTION_RATES[state.epidemics] + terrorist, defaultdict[int, float](float)
    infected = state.turn.step in (Step.ACTIONS, Step.TERRORIST)  # since the last draw
    discards = len(state.infection_discard) - (0 if infected else state.turn.revealed)
    for (last, count), chance in ways.items():
        # The discard pile tells how long ago the last Epidemic was.
        missed = 0 if drawn is None else abs(drawn // 2 - last + infected - discards / rate)
        counts[count] += chance * _OFF_BY_A_TURN**missed
    return counts
