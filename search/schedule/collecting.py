"""Who should collect which colour, where the cards in hand are not enough for a cure.

A collector stays until somebody else is a whole card closer to the cure.
"""

from collections.abc import Mapping, Sequence
from itertools import product

from advisor.rules.cures import purple_cities_needed
from advisor.rules.pieces import Color, Disease
from advisor.rules.state import State
from advisor.words import Fact
from search.analysis.counting import (
    SAMPLES_FOR_CURE,
    cards_aimed_at,
    cards_needed,
    cards_toward,
    count_color,
    fewest_needed,
    of_color,
)
from search.schedule.effort import mixes
from search.schedule.errands import label
from search.words.team import Collect

_SECOND_COLOR = 0.6  # in cards: a hand of seven has little room for two collections
_LOYALTY = 0.5  # in cards: a collector stays until another is a whole card closer


def collectors(
    state: State, colors: Sequence[Color], previous: Mapping[Color, int] | None = None
) -> dict[Color, int]:
    """A seat for each colour, such that the fewest cards are missing."""
    gaps = {
        (color, seat): _missing(state, seat, color)
        - _LOYALTY * ((previous or {}).get(color) == seat)
        - 0.01 * len(of_color(player.hand, color))
        for color in colors
        for seat, player in enumerate(state.players)
    }

    helps = {(c, seat): more for c, seat in gaps if (more := _help_of_others(state, seat, c))}

    def cost(seats: tuple[int, ...]) -> float:
        pairs, doubled = [*zip(colors, seats, strict=True)], len(seats) - len(set(seats))
        # The same cards of other colours help a player with only one cure.
        least_first = sorted(helps.keys() & pairs, key=helps.__getitem__)
        helped = {seat: helps[color, seat] for color, seat in least_first}
        return sum(gaps[pair] for pair in pairs) - sum(helped.values()) + _SECOND_COLOR * doubled

    best = min(product(range(len(state.players)), repeat=len(colors)), key=cost)
    return dict(zip(colors, best, strict=True))


def _missing(state: State, seat: int, color: Color) -> int:
    player = state.players[seat]
    return max(0, cards_aimed_at(state, player, color) - len(of_color(player.hand, color)))


def _help_of_others(state: State, seat: int, color: Color) -> int:
    """How many of the missing cards the player's other colours stand for."""
    player = state.players[seat]
    more = cards_toward(state, player, color) - len(of_color(player.hand, color))
    return min(more, _missing(state, seat, color))


def describe(state: State, color: Color, seat: int) -> Fact:
    """Who collects the colour, and where the missing cards are."""
    left = count_color(state, color)
    if left.spare < 0:
        return Collect.TOO_FEW(color=color)
    player = state.players[seat]
    mixed, needed = _help_of_others(state, seat, color), cards_aimed_at(state, player, color)
    held = len(of_color(player.hand, color)) + mixed
    if not left.in_hands:
        return Collect.NOBODY(color=color, deck=left.in_deck)
    samples, who = min(player.samples.count(color), SAMPLES_FOR_CURE), label(player)
    has = Collect.HAS(held=min(held, needed), needed=needed, mixed=mixed, samples=samples)
    if held >= needed and mixed:
        return Collect.KEEP_MIX(who=who, color=color)
    if held >= needed:
        words = Collect.KEEP if samples in (0, SAMPLES_FOR_CURE) else Collect.SAMPLES
        return words(who=who, needed=needed, color=color, has=has)
    others = [
        Collect.HOLDS(who=other, cards=cards)
        for other in state.players
        if other is not player and (cards := of_color(other.hand, color))
    ]
    fewest = fewest_needed(state, player.role, color) if mixes(player.role) else needed
    if fewest > left.in_hands:
        others.append(Collect.TO_DRAW(count=fewest - left.in_hands, deck=left.in_deck))
    return Collect.CARDS(who=who, color=color, has=has, others=others)


def describe_purple(state: State) -> list[Fact]:
    cubes = {city: count for (city, color), count in state.cubes.items() if color is Color.PURPLE}
    if not cubes or state.diseases[Color.PURPLE] is not Disease.ACTIVE:
        return []
    needed = min(cards_needed(state, player.role, Color.PURPLE) for player in state.players)
    total, keys = sum(cubes.values()), purple_cities_needed(state)
    if len(cubes) < keys:
        return [Collect.NO_PURPLE_CURE(cubes=total, keys=keys)]
    among = Collect.AMONG(keys=keys, cities=sorted(cubes))
    return [Collect.PURPLE(cubes=total, needed=needed, among=among)]
