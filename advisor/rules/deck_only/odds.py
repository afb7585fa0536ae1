"""Exact odds from the layers, for a deck with any cards.

Whether some cards turn up depends only on how many of them each pile holds, and on how many cards
there do not count toward the rate. As long as none has turned up, those counts change in few ways
with a draw or an Epidemic, so the chance of missing them all is a short sum.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Final, NamedTuple, TypeAlias

from advisor.rules import player_deck
from advisor.rules.deck_only.state import MOST_CARDS, DeckState, Track
from advisor.rules.drawing import CARDS_A_TURN
from advisor.rules.pieces import Card
from advisor.rules.player_deck import Pile

EPIDEMIC: Final = 0
STEP: Final = -1  # as many cards as the rate is by then
USUAL_PLAYERS: Final = 4  # the turns of a round, where the table has not said

Course: TypeAlias = tuple[int, ...]
"""What happens to the deck, in order: a number of cards that count, a `STEP` or an `EPIDEMIC`."""


class _Count(NamedTuple):
    plain: int = 0
    idle: int = 0  # they do not count toward the rate
    watched: int = 0

    def plus(self, other: "_Count", times: int = 1) -> "_Count":
        return _Count(*(own + times * more for own, more in zip(self, other, strict=True)))


@dataclass(frozen=True)
class Odds:
    drawn: Mapping[Card, float]  # at least one copy, in an infect step
    outbreak: float  # a flagged city is drawn, or has an Epidemic


@dataclass(frozen=True)
class Horizon:
    turns: int
    cards: int  # that count, at the present rate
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
        events = [state.cards_due] * state.past_draw
        for drawn in epidemics:
            events += [*[EPIDEMIC] * drawn, STEP]
        return tuple(events)

    none, sure = (0,) * draws, Fraction(1)
    turns = draws + (state.past_draw and state.turn_number > 0)
    cards = state.cards_due * state.past_draw + state.rate * draws
    calm = odds(state, {course(none): sure})
    possible = draws and not 0 < state.options.epidemics <= state.epidemics
    struck = odds(state, {course((1, *none[1:])): sure}) if possible else None
    if piles is None:
        return Horizon(turns, cards, calm, struck)
    chances = _epidemics(piles, draws)
    overall = odds(state, {course(epidemics): chance for epidemics, chance in chances.items()})
    return Horizon(turns, cards, calm, struck, float(1 - chances[none]), overall)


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
    sizes = [(pile.total(), sum(pile[card] for card in state.uncounted)) for pile in piles]
    track = state.track._replace(rates=state.track.rates[state.marker :])
    known: dict[tuple[tuple[_Count, ...], bool], float] = {}

    def count(pile: Counter[Card], size: int, idle: int, cards: Collection[Card]) -> _Count:
        watched = sum(pile[card] for card in cards)
        idle -= sum(pile[card] for card in cards if card in state.uncounted)
        return _Count(size - idle - watched, idle, watched)

    def chance(cards: Collection[Card], at_bottom: bool) -> float:
        counts = tuple(count(pile, *size, cards) for pile, size in zip(piles, sizes, strict=True))
        if (counts, at_bottom) not in known:
            misses = (
                weight * _miss(counts[:-1], counts[-1], course, track, at_bottom)
                for course, weight in courses.items()
            )
            known[counts, at_bottom] = float(1 - sum(misses))
        return known[counts, at_bottom]

    drawn = {card: chance([card], False) for card in sorted(state.contents)}
    return Odds(drawn, chance(state.flagged, True))


def _advanced(track: Track) -> Track:
    return track._replace(rates=track.rates[1:] or track.rates)


def _bottom_lasts(layers: Sequence[_Count], course: Course, track: Track) -> bool:
    """Whether the bottom layer is sure to outlast the course, which has only whole steps left."""
    epidemics, plain = course.count(EPIDEMIC), sum(layer.plain for layer in layers)
    cards = course.count(STEP) * max(track.rates[: epidemics + 1])
    return plain > cards + epidemics and layers[-1].plain > epidemics


@lru_cache(maxsize=1 << 16)
def _miss(
    layers: tuple[_Count, ...], discard: _Count, course: Course, track: Track, at_bottom: bool
) -> Fraction:
    """The chance that no watched card is turned. With `at_bottom`, an Epidemic's card counts.

    The marker is on the first space of `track`.
    """
    if not course or not any(pile.watched for pile in (*layers, discard)):
        return Fraction(1)
    if course[0] == STEP:
        if _bottom_lasts(layers, course, track):  # then idle cards above it change nothing
            *upper, discard = (pile._replace(idle=0) for pile in (*layers[:-1], discard))
            layers = (*filter(any, upper), layers[-1])
        return _miss(layers, discard, (track.rates[0], *course[1:]), track, at_bottom)
    if not layers:  # the discard pile becomes the deck
        track = _advanced(track) if track.advances else track
        return _miss((discard,), _Count(), course, track, at_bottom)
    total = Fraction(0)
    if course[0] == EPIDEMIC:
        bottom, kinds = layers[-1], (_Count(plain=1), _Count(idle=1), _Count(watched=1))
        for card, cards in zip(kinds, bottom, strict=True):
            if cards and not (at_bottom and card.watched):
                rest = tuple(filter(any, (discard.plus(card), *layers[:-1], bottom.plus(card, -1))))
                total += cards * _miss(rest, _Count(), course[1:], _advanced(track), at_bottom)
        return total / sum(bottom)
    top = layers[0]
    taken = min(course[0], sum(top))
    for idle in range(max(0, taken - top.plain), min(taken, top.idle) + 1):
        cards_taken = _Count(taken - idle, idle)
        rest = tuple(filter(any, (top.plus(cards_taken, -1), *layers[1:])))
        due = course[0] - cards_taken.plain
        later = (due, *course[1:]) if due else course[1:]
        ways = comb(top.plain, cards_taken.plain) * comb(top.idle, idle)
        total += ways * _miss(rest, discard.plus(cards_taken), later, track, at_bottom)
    return total / comb(sum(top), taken)
