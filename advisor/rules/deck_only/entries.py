"""What can happen in a deck-only game. A docstring gives the canonical line."""

from dataclasses import dataclass
from enum import StrEnum

from advisor.rules.deck_only.state import Track
from advisor.rules.entries import Entry, NewGame, unforced
from advisor.rules.pieces import Card
from advisor.rules.state import OwnCity


@dataclass(frozen=True)
class DeckEntry(Entry):
    """The base of every line after `game mode=deck-only`."""


def is_deck_only(entry: Entry) -> bool:
    entry = unforced(entry)
    starts = isinstance(entry, NewGame) and entry.options.deck_only is not None
    return starts or isinstance(entry, DeckEntry)


class Verb(StrEnum):
    """The lines that name nothing but cards."""

    INFECT = "infect"
    EPIDEMIC = "epidemic"
    BOTTOM = "bottom"
    FORECAST = "play forecast"
    SEE = "see"
    ORDER = "order"
    RESILIENT = "play resilient-population"
    QUIET_NIGHT = "play one-quiet-night"
    SKIP = "skip infect"
    SKIP_EPIDEMIC = "skip epidemic"
    FLAG = "flag"
    UNFLAG = "unflag"
    CLEAR = "deck clear"
    RESET = "deck reset"


@dataclass(frozen=True)
class CardLine(DeckEntry):
    """`VERB CITY ...`"""

    verb: Verb
    cards: tuple[Card, ...] = ()
    outside: bool = False  # `epidemic CITY from=outside`: the card joins the deck


class Spot(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"
    DISCARD = "discard"


@dataclass(frozen=True)
class AddCards(DeckEntry):
    """`deck add CITY N to=SPOT`, or for a new city or colour `deck add NAME N color=COLOR`"""

    card: Card
    count: int = 1
    spot: Spot = Spot.BOTTOM
    city: OwnCity | None = None
    counts: bool | None = None  # `counts=yes|no`: toward the rate, for every copy


@dataclass(frozen=True)
class RemoveCards(DeckEntry):
    """`deck remove CITY N from=SPOT`"""

    card: Card
    count: int = 1
    spot: Spot | None = None  # None: the lowest layer that has one, or else the discard pile


@dataclass(frozen=True)
class NameDeck(DeckEntry):
    """`deck name NAME`"""

    name: str


@dataclass(frozen=True)
class UseDeck(DeckEntry):
    """`deck use NAME`. It is recorded as the lines that build that deck."""

    name: str


@dataclass(frozen=True)
class SetTurnNumber(DeckEntry):
    """`set turn N`"""

    count: int


@dataclass(frozen=True)
class SetEpidemicCount(DeckEntry):
    """`set epidemics N`"""

    count: int


@dataclass(frozen=True)
class SetRate(DeckEntry):
    """`set rate N`: the marker goes to the nearest space with that rate."""

    count: int


@dataclass(frozen=True)
class SetTrack(DeckEntry):
    """`deck rates N,N,... reshuffle=advance`"""

    track: Track
