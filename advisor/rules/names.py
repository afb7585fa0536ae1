"""English display names, and the small grammar that the referee's sentences need."""

from collections.abc import Iterable
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.pieces import (
    EPIDEMIC,
    MUTATION,
    UNANNOUNCED,
    Card,
    Emergency,
    Event,
    MutationEvent,
    StrainEffect,
)
from advisor.rules.state import Player

_CARD_NAMES: Final[dict[Card, str]] = {
    **{city: place.name for city, place in CITIES.items()},
    EPIDEMIC: "Epidemic",
    MUTATION: "Mutation!",
    UNANNOUNCED: "an unannounced card",
    Event.REEXAMINED_RESEARCH: "Re-examined Research",
    Emergency.CDC_PLANES_GROUNDED: "CDC Planes Grounded",
    StrainEffect.RESISTANT_TO_TREATMENT: "Resistant to Treatment",
    MutationEvent.THREATENS: "The Mutation Threatens!",
    MutationEvent.SPREADS: "The Mutation Spreads!",
    MutationEvent.INTENSIFIES: "The Mutation Intensifies!",
}


def card_name(card: Card) -> str:
    """Any card: a city, a role, an event, a Virulent Strain Epidemic."""
    return _CARD_NAMES.get(card) or card.replace("-", " ").title()


def player_name(player: Player, opens: bool = False) -> str:
    """The name that the player gave, or else "the Medic", with a capital if it `opens`."""
    return player.name or f"{'The' if opens else 'the'} {card_name(player.role)}"


def listing(words: Iterable[str], last: str = "and") -> str:
    """The words as "a, b and c"."""
    *others, final = list(words) or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, thing: str) -> str:
    """A count with its noun: "1 cube", "3 cubes"."""
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"
