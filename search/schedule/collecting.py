"""Who should collect which colour, where the cards in hand are not enough for a cure.

A collector stays until somebody else is a whole card closer to the cure.
"""

from collections.abc import Mapping, Sequence
from itertools import product

from advisor.rules.pieces import Color, Disease
from advisor.rules.state import State
from advisor.words import Fact
from search.analysis.counting import (
    SAMPLES_FOR_CURE,
    cards_aimed_at,
    cards_needed,
    count_color,
    of_color,
)
from search.schedule.sentences import label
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

    def cost(seats: tuple[int, ...]) -> float:
        doubled = len(seats) - len(set(seats))
        return sum(gaps[pair] for pair in zip(colors, seats, strict=True)) + _SECOND_COLOR * doubled

    best = min(product(range(len(state.players)), repeat=len(colors)), key=cost)
    return dict(zip(colors, best, strict=True))


def _missing(state: State, seat: int, color: Color) -> int:
    player = state.players[seat]
    return max(0, cards_aimed_at(state, player, color) - len(of_color(player.hand, color)))


def describe(state: State, color: Color, seat: int) -> Fact:
    """Who collects the colour, and where the missing cards are."""
    left = count_color(state, color)
    if left.spare < 0:
        return Collect.TOO_FEW(color=color)
    player = state.players[seat]
    held, needed = len(of_color(player.hand, color)), cards_aimed_at(state, player, color)
    if not left.in_hands:
        return Collect.NOBODY(color=color, deck=left.in_deck)
    samples, who = min(player.samples.count(color), SAMPLES_FOR_CURE), label(player)
    has = Collect.HAS(held=min(held, needed), needed=needed, samples=samples)
    if held >= needed:
        words = Collect.KEEP if samples in (0, SAMPLES_FOR_CURE) else Collect.SAMPLES
        return words(who=who, needed=needed, color=color, has=has)
    others = [
        Collect.HOLDS(who=other, cards=cards)
        for other in state.players
        if other is not player and (cards := of_color(other.hand, color))
    ]
    if needed > left.in_hands:
        others.append(Collect.TO_DRAW(count=needed - left.in_hands, deck=left.in_deck))
    return Collect.CARDS(who=who, color=color, has=has, others=others)


def describe_purple(state: State) -> list[Fact]:
    cubes = {city: count for (city, color), count in state.cubes.items() if color is Color.PURPLE}
    if not cubes or state.diseases[Color.PURPLE] is not Disease.ACTIVE:
        return []
    needed = min(cards_needed(state, player.role, Color.PURPLE) for player in state.players)
    return [Collect.PURPLE(cubes=sum(cubes.values()), needed=needed, cities=sorted(cubes))]
