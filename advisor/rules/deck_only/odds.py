"""Exact odds from the layers, for a deck with any cards.

Whether some cards turn up depends only on how many of them each pile holds. As long as none has
turned up, those counts change in one way with a draw and in two with an Epidemic, so the chance of
missing them all is a short sum.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Final, NamedTuple, TypeAlias

from advisor.rules import player_deck
from advisor.rules.deck_only.state import MOST_CARDS, DeckState, rate_after
from advisor.rules.drawing import CARDS_A_TURN
from advisor.rules.pieces import Card
from advisor.rules.player_deck import Pile

EPIDEMIC: Final = 0
USUAL_PLAYERS: Final = 4  # the turns of a round, where the table has not said

Course: TypeAlias = tuple[int, ...]
"""What happens to the deck, in order: a number of cards is turned, or an `EPIDEMIC` comes."""


class _Count(NamedTuple):
    cards: int
    watched: int


@dataclass(frozen=True)
class Odds:
    drawn: Mapping[Card, float]  # at least one copy, in an infect step
    outbreak: float  # a flagged city is drawn, or has an Epidemic


@dataclass(frozen=True)
class Horizon:
    turns: int
    cards: int  # that are turned if no Epidemic comes
    calm: Odds  # if no Epidemic comes
    struck: Odds | None  # if the first draw, and no other, has one; None if there can be none
    epidemic: float | None = None  # the chance of at least one; None if the turns are not counted
    overall: Odds | None = None


@dataclass(frozen=True)
class DeckRisk:
    step: Horizon
    round: Horizon
    next_draw: float | None  # the chance of an Epidemic in it
    approximate: bool  # the Epidemics so far do not fit the piles, so the rest count as spread


def risk(state: DeckState) -> DeckRisk:
    piles, approximate = piles_left(state) or (None, False)
    turns = state.options.players or USUAL_PLAYERS
    started = state.past_draw and state.turn_number > 0
    draws = turns - started
    if piles is not None:
        draws = min(draws, sum(pile.size for pile in piles) // CARDS_A_TURN)
    return DeckRisk(
        _horizon(state, 0 if state.past_draw else 1, piles),
        _horizon(state, draws, piles),
        float(1 - _epidemics(piles, 1)[0,]) if piles and draws else None,
        approximate,
    )


def next_cards(state: DeckState, cards: int) -> Odds:
    """Over this many cards, if no Epidemic comes."""
    if not 0 <= cards <= MOST_CARDS:
        raise ValueError(f"cards= takes a whole number from 0 to {MOST_CARDS}.")
    return odds(state, {(cards,) if cards else (): Fraction(1)})


def player_cards_left(state: DeckState) -> int | None:
    """With the Epidemics. None unless the table has given the players and the Epidemics."""
    options = state.options
    if not (options.players and options.epidemics):
        return None
    draws = state.turn_number - (not state.past_draw)
    return max(0, sum(_built(state)) - CARDS_A_TURN * draws)


def piles_left(state: DeckState) -> tuple[tuple[Pile, ...], bool] | None:
    """As in the full game. None if the turns are not counted, or by their count are over."""
    size = player_cards_left(state)
    if size is None or (size < CARDS_A_TURN and not state.past_draw):
        return None
    left = min(size, max(0, state.options.epidemics - state.epidemics))
    return player_deck.remains_of(_built(state), size, left)


def _built(state: DeckState) -> tuple[int, ...]:
    options = state.options
    undealt = options.player_cards - options.players * player_deck.STARTING_HAND[options.players]
    return player_deck.split(undealt + options.epidemics, options.epidemics)


def _horizon(state: DeckState, draws: int, piles: Sequence[Pile] | None) -> Horizon:
    def course(epidemics: Sequence[int]) -> Course:
        events, count = [state.cards_due] * state.past_draw, state.epidemics
        for drawn in epidemics:
            count += drawn
            events += [*[EPIDEMIC] * drawn, rate_after(count)]
        return tuple(events)

    none, sure = (0,) * draws, Fraction(1)
    turns = draws + (state.past_draw and state.turn_number > 0)
    calm = odds(state, {course(none): sure})
    possible = draws and not 0 < state.options.epidemics <= state.epidemics
    struck = odds(state, {course((1, *none[1:])): sure}) if possible else None
    if piles is None:
        return Horizon(turns, sum(course(none)), calm, struck)
    chances = _epidemics(piles, draws)
    overall = odds(state, {course(epidemics): chance for epidemics, chance in chances.items()})
    return Horizon(turns, sum(course(none)), calm, struck, float(1 - chances[none]), overall)


def _epidemics(piles: Sequence[Pile], draws: int) -> dict[tuple[int, ...], Fraction]:
    """The chance of each way for the Epidemics to fall on the next draws, as a count a draw."""
    none = (0,) * draws
    chances, top = {none: Fraction(1)}, 0
    for pile in piles:
        if pile.has_epidemic:
            places = Counter(min(draws, (top + at) // CARDS_A_TURN) for at in range(pile.size))
            before, chances = chances, {none: Fraction(0)}
            for counts, chance in before.items():
                for draw, cards in places.items():
                    after = tuple(count + (at == draw) for at, count in enumerate(counts))
                    chances[after] = chances.get(after, 0) + chance * cards / pile.size
        top += pile.size
    return chances


def odds(state: DeckState, courses: Mapping[Course, Fraction]) -> Odds:
    """Over courses whose chances add up to 1."""
    piles = [Counter(layer.cards) for layer in state.layers] + [Counter(state.infection_discard)]
    sizes = [pile.total() for pile in piles]
    known: dict[tuple[tuple[_Count, ...], bool], float] = {}

    def chance(cards: Collection[Card], at_bottom: bool) -> float:
        counts = tuple(map(_Count, sizes, (sum(pile[card] for card in cards) for pile in piles)))
        if (counts, at_bottom) not in known:
            misses = (
                weight * _miss(counts[:-1], counts[-1], course, at_bottom)
                for course, weight in courses.items()
            )
            known[counts, at_bottom] = float(1 - sum(misses))
        return known[counts, at_bottom]

    drawn = {card: chance([card], False) for card in sorted(state.contents)}
    return Odds(drawn, chance(state.flagged, True))


@lru_cache(maxsize=4096)
def _miss(layers: tuple[_Count, ...], discard: _Count, course: Course, at_bottom: bool) -> Fraction:
    """The chance that no watched card is turned. With `at_bottom`, an Epidemic's card counts."""
    if not course or not (layers or discard.cards):
        return Fraction(1)
    if not layers:  # the discard pile becomes the deck
        return _miss((discard,), _Count(0, 0), course, at_bottom)
    if course[0] == EPIDEMIC:
        size, watched = layers[-1]
        total = Fraction(0)
        for hit, cards in enumerate((size - watched, 0 if at_bottom else watched)):
            if cards:
                top = _Count(discard.cards + 1, discard.watched + hit)
                rest = (*layers[:-1], _Count(size - 1, watched - hit))[: len(layers) - (size == 1)]
                total += cards * _miss((top, *rest), _Count(0, 0), course[1:], at_bottom) / size
        return total
    size, watched = layers[0]
    if not (discard.watched or any(layer.watched for layer in layers)):
        return Fraction(1)
    taken = min(course[0], size)
    if taken > size - watched:
        return Fraction(0)
    rest = (_Count(size - taken, watched), *layers[1:])[taken == size :]
    later = (course[0] - taken, *course[1:])[taken == course[0] :]
    missed = Fraction(comb(size - watched, taken), comb(size, taken))
    return missed * _miss(rest, _Count(discard.cards + taken, discard.watched), later, at_bottom)
