"""Questions about a state that the rules answer."""

from enum import StrEnum
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.pieces import (
    STANDARD_COLORS,
    City,
    Color,
    Disease,
    Emergency,
    Event,
    Role,
    StrainEffect,
)
from advisor.rules.powers import Power, can
from advisor.rules.state import AnyState, Awaiting, Cover, Player, Result, State, Step
from advisor.words import Fact
from advisor.words.refusals_and_notes.infection import OnCubes

HAND_LIMIT: Final = 7  # by the book, and always the Bio-Terrorist's
_COLORS: Final = tuple(Color)


class TerroristResult(StrEnum):
    WON = "won"
    LOST = "lost"


def awaiting(state: State) -> Awaiting:
    """What the table has to enter next."""
    turn = state.turn
    if state.result:
        return Awaiting.OVER
    if turn.step is Step.SETUP:
        return Awaiting.SETUP
    if state.forecast:
        return state.forecast
    if state.terrorist and state.terrorist.reveal_due:
        return Awaiting.TERRORIST
    if turn.step is Step.DRAWN:
        if turn.draw_due or turn.emergencies_due:
            return Awaiting.DRAW if turn.draw_due else Awaiting.EMERGENCY
        return Awaiting.MUTATION if turn.mutations_due else Awaiting.EPIDEMIC
    if over_limit(state) is not None:
        return Awaiting.DISCARD
    if turn.step is Step.ACTIONS:
        return Awaiting.ACTION if turn.actions_left else Awaiting.DRAW
    return Awaiting.INFECT if turn.step is Step.INFECT else Awaiting.TERRORIST


def awaited(state: AnyState | None) -> Awaiting:
    """`awaiting`, for a game of either kind or none."""
    if state is None:
        return Awaiting.SETUP
    return Awaiting.INFECT if state.deck_only else awaiting(state.board)


def infection_rate(state: State) -> int:
    """The rate that counts now, which is 1 under a Commercial Travel Ban."""
    return 1 if state.ban_seat is not None else state.rate


def cards_to_infect(state: State) -> int:
    """How many cards the infect step still has to turn."""
    turn = state.turn
    return turn.infections_left if turn.revealed else infection_rate(state) - turn.rumor


def is_grounded(state: State) -> bool:
    return Emergency.CDC_PLANES_GROUNDED in state.emergencies


def on_board(state: State, color: Color) -> int:
    return sum([count for (_, other), count in state.cubes.items() if other == color])


def colors_in(state: State, city: City) -> list[Color]:
    return [color for color in _COLORS if (city, color) in state.cubes]


def supply(state: State, color: Color) -> int:
    samples = sum([player.samples.count(color) for player in state.players])
    lost = state.cubes_lost if color == state.strain else 0
    return state.options.cubes(color) - on_board(state, color) - samples - lost


def is_cured(state: State, color: Color) -> bool:
    """True of an eradicated disease too."""
    return state.diseases[color] is not Disease.ACTIVE


def is_won(state: State) -> bool:
    """B10.1 and P5."""
    if not all(is_cured(state, color) for color in STANDARD_COLORS):
        return False
    return not on_board(state, Color.PURPLE) or is_cured(state, Color.PURPLE)


def held_events(state: State) -> list[Event]:
    cards = [card for player in state.players for card in (*player.hand, player.stored)]
    return [event for event in Event if event in cards]


def hand_limit(state: State, player: Player) -> int:
    limited = Emergency.LIMITED_OPTIONS in state.emergencies
    return state.options.hand_limit + can(player.role, Power.LARGER_HAND) - limited


def over_limit(state: State) -> int | None:
    """The seat that must discard now: the first one in turn order from the active player."""
    if state.result or state.turn.step is Step.DRAWN:
        return None
    over = [
        seat
        for seat, player in enumerate(state.players)
        if len(player.hand) >= state.options.hand_limit
        and len(player.hand) > hand_limit(state, player)
        and not player.excused
    ]
    if not over:
        return None
    return min(over, key=lambda seat: (seat - state.turn.seat) % len(state.players))


def afflicts(state: State, effect: StrainEffect, color: Color) -> bool:
    """Whether a lasting Virulent Strain effect applies to this colour."""
    return color == state.strain and effect in state.strain_effects


def cards_for_cure(state: State, player: Player, color: Color) -> int:
    """The cost without samples, which stand in for two of these cards."""
    cards = 4 if can(player.role, Power.CHEAP_CURE) else 5
    cards -= Event.SEQUENCING_BREAKTHROUGH in state.running
    return cards + afflicts(state, StrainEffect.COMPLEX_MOLECULAR_STRUCTURE, color)


def shield(state: State, city: City, color: Color) -> Fact | None:
    """Why the city takes no cube of this colour (B8.1), or None if it does."""
    if state.diseases[color] is Disease.ERADICATED:
        return OnCubes.IS_ERADICATED(color=color)
    for player in state.players:
        if can(player.role, Power.QUARANTINE):
            if player.city == city:
                return OnCubes.IS_THERE(role=player.role)
            if player.city in CITIES[city].links:
                return OnCubes.IS_NEXT_DOOR(role=player.role)
        if can(player.role, Power.CLEAR_CURED) and player.city == city and is_cured(state, color):
            return OnCubes.KEEPS_CLEAN(role=player.role, color=color)
    return None


def seat_of(state: State, role: Role) -> int | None:
    for seat, player in enumerate(state.players):
        if player.role == role:
            return seat
    return None


def pawn_cities(state: State) -> frozenset[City]:
    return frozenset(player.city for player in state.players)


def terrorist_result(state: State) -> TerroristResult | None:
    """BT11. None while it is open, and in a game without a Bio-Terrorist."""
    if state.terrorist is None:
        return None
    if state.terrorist.cover is Cover.OUT or state.result is Result.WON:
        return TerroristResult.LOST
    if state.result is None:
        return None
    return TerroristResult.WON if on_board(state, Color.PURPLE) else TerroristResult.LOST
