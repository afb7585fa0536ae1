"""What the table knows. No deck has an order here, so nothing that reads a state can peek.

Piles and hands are sorted tuples, because `?` and the Mutation! card can occur twice. The player
deck is not stored: it is whatever is nowhere else (see `player_deck`).
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from advisor.rules.board import CITIES, START
from advisor.rules.entries import Sign
from advisor.rules.options import Options
from advisor.rules.pieces import (
    INFECTION_RATES,
    Card,
    City,
    Color,
    Disease,
    Emergency,
    Event,
    MutationEvent,
    Role,
    StrainEffect,
)

if TYPE_CHECKING:
    from advisor.rules.deck_only.state import DeckState


class Step(StrEnum):
    SETUP = "setup"
    ACTIONS = "actions"  # lasts until the draw, also with no action left
    DRAWN = "drawn"  # the drawn cards that take effect at once are being resolved
    INFECT = "infect"
    TERRORIST = "terrorist"


class Awaiting(StrEnum):
    SETUP = "setup"
    ACTION = "action"
    DRAW = "draw"
    MUTATION = "mutation"
    EPIDEMIC = "epidemic"
    DISCARD = "discard"
    INFECT = "infect"
    SEE = "see"
    ORDER = "order"
    TERRORIST = "terrorist"
    OVER = "over"
    EMERGENCY = "emergency"  # the bottom infection card, for an Emergency Event


class Result(StrEnum):
    WON = "won"
    LOST_OUTBREAKS = "lost-outbreaks"
    LOST_CUBES = "lost-cubes"
    LOST_CARDS = "lost-cards"
    CONCEDED = "conceded"


class Ability(StrEnum):
    """What can be had once a turn."""

    OPS_FLIGHT = "ops-flight"
    ARCHIVE = "archive"
    CONSULT = "consult"
    SAMPLE = "sample"
    FIFTH_ACTION = "fifth-action"  # marked once a Generalist's extra action has been granted
    ESCORT = "escort"
    LIAISE = "liaise"


class Cover(StrEnum):
    HIDDEN = "hidden"
    SPOTTED = "spotted"
    CAPTURED = "captured"
    OUT = "out"  # purple is eradicated


@dataclass(frozen=True)
class Player:
    role: Role
    name: str | None = None
    city: City = START
    hand: tuple[Card, ...] = ()
    stored: Event | None = None
    samples: tuple[Color, ...] = ()
    excused: bool = False  # a discard was skipped: the hand limit waits until the next card comes


@dataclass(frozen=True, slots=True)
class Layer:
    """Infection cards that lie together in unknown order.

    `secret` of them are in the Bio-Terrorist's hand. A layer whose cards are all there keeps
    its place in the list, and draws pass over it.
    """

    cards: tuple[Card, ...]
    secret: int = 0

    @property
    def size(self) -> int:
        return len(self.cards) - self.secret


@dataclass(frozen=True)
class Reshuffled:
    """Some of the bottom layer lies above the rest, but nobody saw which. See `reshuffled.py`."""

    odds: Mapping[Card, float]  # 1 unless given
    sizes: tuple[float, ...]
    recent: frozenset[Card] = frozenset()  # likelier than the others to be from the last shuffle


@dataclass(frozen=True)
class Turn:
    """Everything that is forgotten when the turn passes."""

    seat: int = 0
    step: Step = Step.SETUP
    actions_left: int = 0
    used: frozenset[Ability] = frozenset()
    may_look: bool = False  # the Troubleshooter's look can still be reported
    just_cured: Color | None = None  # the last entry was this cure
    hospital: bool = False
    ordered_seat: int | None = None  # Special Orders
    treated: frozenset[City] = frozenset()  # where a cube of the strain was treated
    epidemics_due: int = 0
    mutations_due: tuple[MutationEvent, ...] = ()
    between_cards: bool = False  # one of the two drawn cards is resolved, so events are allowed
    revealed: int = 0  # infection cards turned in this step
    infections_left: int = 0  # fixed when the first card is turned
    rate_effect_used: bool = False
    bottom_due: bool = False  # a Mutation! card waits for its bottom card
    emergencies_due: tuple[Emergency, ...] = ()  # in the order in which they take effect
    draw_due: bool = False  # Time Runs Out waits for its card
    second_step: bool = False  # Logistics Failure: another infect step follows this one
    rumor: bool = False  # this infect step has one card fewer


class Trail(NamedTuple):
    """One way in which the Bio-Terrorist's turn may have gone so far."""

    city: City
    actions: int = 0  # spent
    drove: bool = False  # the free drive is spent


@dataclass(frozen=True)
class Terrorist:
    """The Bio-Terrorist from the team's chair. The secret hand is in the layers."""

    cover: Cover = Cover.HIDDEN
    city: City | None = None  # while spotted or captured
    whereabouts: Mapping[City, float] = field(default_factory=dict)  # every possible city's chance
    reveal_due: bool = False  # captured or out, and the hand has not been named yet
    acted: bool = False  # a line of this terrorist turn has been entered
    shown: tuple[Sign, ...] = ()  # the actions that the team has seen in this terrorist turn
    trails: tuple[tuple[Trail, float], ...] = ()  # with their chances; only once `acted`


class OwnCity(NamedTuple):
    name: str
    color: Color


@dataclass(frozen=True)
class InfectionDeck:
    """What both kinds of game keep. `State` adds the board, and `DeckState` a count of turns."""

    options: Options
    _: KW_ONLY
    epidemics: int = 0  # resolved so far; in a `State`, `turn.epidemics_due` more have been drawn
    layers: tuple[Layer, ...] = (Layer(tuple(sorted(CITIES))),)  # top first, none empty
    reshuffled: Reshuffled | None = None
    infection_discard: tuple[Card, ...] = ()
    infection_removed: tuple[Card, ...] = ()
    own_cities: Mapping[Card, OwnCity] = field(default_factory=dict)  # only in a deck-only game

    @property
    def board(self) -> "State":
        """Where the game has none, an empty one that is never set up."""
        return self if isinstance(self, State) else State(self.options)

    @property
    def deck_only(self) -> "DeckState | None":
        """What a game without a board has in its place."""
        return None

    @property
    def marker(self) -> int:
        """The infection rate marker's space, from 0."""
        raise NotImplementedError

    @property
    def rate(self) -> int:
        """The rate that the marker shows."""
        return INFECTION_RATES[self.marker]


AnyState: TypeAlias = InfectionDeck
"""The state of a game of either kind."""


@dataclass(frozen=True)
class State(InfectionDeck):
    players: tuple[Player, ...] = ()
    turn: Turn = Turn()
    result: Result | None = None
    opening: bool = False  # nobody has played yet, so `first` can still choose who starts
    cubes: Mapping[tuple[City, Color], int] = field(default_factory=dict)  # no zeros
    stations: frozenset[City] = frozenset({START})
    diseases: Mapping[Color, Disease] = field(default_factory=dict)  # the colours in play
    outbreaks: int = 0

    player_discard: tuple[Card, ...] = ()  # Mutation events land here as they are drawn
    player_removed: tuple[Card, ...] = ()  # after a forced draw, `?` is a card lost track of

    forecast: Awaiting | None = None  # SEE or ORDER; the seen cards are layers of one
    quiet_night: bool = False
    ban_seat: int | None = None  # the Commercial Travel Ban ends when this seat's turn starts
    ban_face_up: bool = False  # its card lies on the table, and is discarded when it ends

    strain: Color | None = None
    strain_effects: frozenset[StrainEffect] = frozenset()  # every card resolved so far
    cubes_lost: int = 0  # Unacceptable Loss
    terrorist: Terrorist | None = None

    running: Mapping[Event, int] = field(default_factory=dict)  # each with a seat: see `running.py`
    looking: Event | None = None  # whose look `forecast` is, unless it is a Forecast's
    player_top: tuple[Card, ...] = ()  # the known cards of the player deck, top first
    quarantines: Mapping[City, int] = field(default_factory=dict)  # 1 or 2
    struck: City | None = None  # by the last Epidemic, while a pawn may still respond
    responded: bool = False  # the First Responder has
    emergencies: frozenset[Emergency] = frozenset()  # those that last, or wait for an outbreak
    patient_zero: City | None = None  # its infection card is set aside
    rate_advanced: bool = False  # Sanitation Breakdown: the marker is one ahead of the Epidemics
    extra_cards: int = 0  # that Time Runs Out has had drawn, beyond two a turn

    before_intensify: "State | None" = None
    """Set straight after an `epidemic` line: the moment to which Resilient Population goes back.

    In it the Infect part is done, the strain is fixed, `epidemics` counts this Epidemic and
    `turn.epidemics_due` no longer does, and `effect_due` has yet to apply.
    """
    effect_due: StrainEffect | None = None

    @property
    def active(self) -> Player:
        return self.players[self.turn.seat]

    @property
    def marker(self) -> int:
        return min(self.epidemics + self.rate_advanced, len(INFECTION_RATES) - 1)
