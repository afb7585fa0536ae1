"""Who should collect which colour, where the cards in hand are not enough for a cure."""

from collections.abc import Mapping, Sequence
from itertools import product

from advisor.rules.names import city_name, counted, listing, player_name, sentence
from advisor.rules.pieces import Color, Disease
from advisor.rules.state import State
from search.analysis.counting import (
    SAMPLES_FOR_CURE,
    cards_aimed_at,
    cards_needed,
    count_color,
    of_color,
)
from search.schedule.sentences import label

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


def describe(state: State, color: Color, seat: int) -> str:
    """Who collects the colour, and where the missing cards are."""
    left = count_color(state, color)
    if left.spare < 0:
        return f"Too few {color} cards are left for a cure."
    player = state.players[seat]
    held, needed = len(of_color(player.hand, color)), cards_aimed_at(state, player, color)
    if not left.in_hands:
        return f"Nobody holds a {color} card yet; {left.in_deck} are in the deck."
    have = f"{min(held, needed)} of {needed} cards"
    samples = min(player.samples.count(color), SAMPLES_FOR_CURE)
    if samples:
        have += f" and {samples} of {SAMPLES_FOR_CURE} samples"
    if held >= needed and samples in (0, SAMPLES_FOR_CURE):
        return f"{label(player)}: keep the {needed} {color} cards for a cure at a station."
    text = f"{label(player)}: collect {color}{' samples' * (held >= needed)} (has {have})."
    if held >= needed:
        return text
    others = [
        f"{player_name(other)} holds {listing(map(city_name, cards))}"
        for other in state.players
        if other is not player and (cards := of_color(other.hand, color))
    ]
    to_draw = needed - left.in_hands
    if to_draw > 0:
        others.append(f"the team must still draw {to_draw} of the {left.in_deck} in the deck")
    return f"{text} {sentence('; '.join(others))}."


def describe_purple(state: State) -> list[str]:
    cubes = {city: count for (city, color), count in state.cubes.items() if color is Color.PURPLE}
    if not cubes or state.diseases[Color.PURPLE] is not Disease.ACTIVE:
        return []
    needed = min(cards_needed(state, player.role, Color.PURPLE) for player in state.players)
    keys = listing(map(city_name, sorted(cubes)), "or")
    return [
        f"Purple: remove its {counted(sum(cubes.values()), 'cube')}, "
        f"or cure it with any {needed} city cards that include {keys}."
    ]
