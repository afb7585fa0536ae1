"""The `set` lines: one for every part of the state. A docstring gives the canonical line.

They spend no action and trigger no effect. Every list may be empty, and `none` stands for `None`.
The modules of this package carry them out.
"""

from dataclasses import dataclass
from enum import StrEnum

from advisor.rules.entries import Entry
from advisor.rules.pieces import Card, City, Color, Disease, Emergency, Event, Role, StrainEffect
from advisor.rules.state import Ability, Awaiting, Cover, Result, Step


@dataclass(frozen=True)
class Repair(Entry):
    """The base of every `set` line."""


# The board


@dataclass(frozen=True)
class SetCubes(Repair):
    """`set cubes CITY COLOR N`"""

    city: City
    color: Color
    count: int


@dataclass(frozen=True)
class ClearCubes(Repair):
    """`set cubes none`"""


@dataclass(frozen=True)
class SetStations(Repair):
    """`set stations: CITY ...`"""

    cities: tuple[City, ...]


@dataclass(frozen=True)
class SetOutbreaks(Repair):
    """`set outbreaks N`"""

    count: int


@dataclass(frozen=True)
class SetDisease(Repair):
    """`set disease COLOR active|cured|eradicated`"""

    color: Color
    status: Disease


@dataclass(frozen=True)
class SetResult(Repair):
    """`set result none|won|lost-outbreaks|lost-cubes|lost-cards|conceded`"""

    result: Result | None


# The players


@dataclass(frozen=True)
class SetPawn(Repair):
    """`set pawn ROLE CITY`"""

    role: Role
    city: City


@dataclass(frozen=True)
class SetHand(Repair):
    """`set hand ROLE: CARD ...`"""

    role: Role
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class SetRole(Repair):
    """`set role ROLE NEW-ROLE`"""

    role: Role
    new_role: Role


@dataclass(frozen=True)
class SetName(Repair):
    """`set name ROLE name=NAME`; without `name=`, the seat has none."""

    role: Role
    name: str | None


@dataclass(frozen=True)
class SetStored(Repair):
    """`set stored EVENT|none`: the Contingency Planner's event."""

    event: Event | None


@dataclass(frozen=True)
class SetSamples(Repair):
    """`set samples: COLOR ...`: the Field Operative's samples, a word a cube."""

    colors: tuple[Color, ...]


# The cards


class Stack(StrEnum):
    PLAYER_DISCARD = "player-discard"
    PLAYER_REMOVED = "player-removed"
    INFECTION_DISCARD = "infection-discard"
    INFECTION_REMOVED = "infection-removed"


@dataclass(frozen=True)
class SetStack(Repair):
    """`set player-discard: CARD ...`, and the same for the other three stacks."""

    stack: Stack
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class SetInfectionTop(Repair):
    """`set infection-top: A B / C D E`"""

    layers: tuple[tuple[Card, ...], ...]


@dataclass(frozen=True)
class SetReshuffled(Repair):
    """`set reshuffled: CARD ...`: Epidemics went untyped, and these cards had been turned before.

    Which others they put back on top is estimated from the position, so this line comes last.
    """

    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class SetEpidemics(Repair):
    """`set epidemics N`"""

    count: int


# The turn


@dataclass(frozen=True)
class SetTurn(Repair):
    """`set turn ROLE actions=N` starts that turn afresh. Without `actions=`, it has them all.

    Once the players are seated, it also ends the set-up, to join a game in progress.
    """

    role: Role
    actions: int | None = None


@dataclass(frozen=True)
class SetTurnNumber(Repair):
    """`set turn-number N`: the record counts on from here."""

    count: int


@dataclass(frozen=True)
class SetActions(Repair):
    """`set actions N` keeps the rest of the turn as it is."""

    count: int


@dataclass(frozen=True)
class SetStep(Repair):
    """`set step actions|infect|terrorist`: the start of that step of the current turn."""

    step: Step


@dataclass(frozen=True)
class SetDrawn(Repair):
    """`set drawn: CARD ...`: the drawn cards that wait to be resolved."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class SetInfections(Repair):
    """`set infections revealed=N left=N`: the middle of an infect step."""

    revealed: int
    left: int


@dataclass(frozen=True)
class SetUsed(Repair):
    """`set used: ABILITY ...`: the once-a-turn abilities that are spent."""

    abilities: tuple[Ability, ...]


@dataclass(frozen=True)
class SetJustCured(Repair):
    """`set just-cured COLOR|none`"""

    color: Color | None


@dataclass(frozen=True)
class SetTreated(Repair):
    """`set treated: CITY ...`: where the Virulent Strain was treated this turn."""

    cities: tuple[City, ...]


class Switch(StrEnum):
    QUIET_NIGHT = "quiet-night"
    HOSPITAL = "mobile-hospital"
    MAY_LOOK = "may-look"
    BETWEEN_CARDS = "between-cards"
    RATE_EFFECT_USED = "rate-effect-used"
    BOTTOM_DUE = "bottom-due"
    REVEAL_DUE = "reveal-due"
    RESPONDED = "responded"
    RUMOR = "rumor"
    RATE_ADVANCED = "rate-advanced"
    SECOND_STEP = "second-step"
    DRAW_DUE = "draw-due"


@dataclass(frozen=True)
class SetSwitch(Repair):
    """`set quiet-night on|off`, and the same for the other switches."""

    switch: Switch
    on: bool


# Running events


@dataclass(frozen=True)
class SetForecast(Repair):
    """`set forecast see|order|none event=EVENT`. The event is one that looks like a Forecast."""

    stage: Awaiting | None
    event: Event | None = None


@dataclass(frozen=True)
class SetOrders(Repair):
    """`set special-orders ROLE|none`: whose pawn the active player may move."""

    role: Role | None


@dataclass(frozen=True)
class SetBan(Repair):
    """`set travel-ban ROLE|none`: the ban ends when that player's turn starts."""

    role: Role | None


# The challenges


@dataclass(frozen=True)
class SetStrain(Repair):
    """`set strain COLOR|none`"""

    color: Color | None


@dataclass(frozen=True)
class SetStrainEffects(Repair):
    """`set strain-effects: EFFECT ...`: every Virulent Strain card resolved so far."""

    effects: tuple[StrainEffect, ...]


@dataclass(frozen=True)
class SetCubesLost(Repair):
    """`set cubes-lost N`: cubes of the strain that Unacceptable Loss took."""

    count: int


@dataclass(frozen=True)
class SetTerrorist(Repair):
    """`set terrorist hidden|spotted|captured|out: CITY ...`

    Spotted or captured takes one city. Hidden takes the possible cities, or none for anywhere.
    """

    cover: Cover
    cities: tuple[City, ...] = ()


@dataclass(frozen=True)
class SetSecretCards(Repair):
    """`set terrorist-cards: N ...`: how many secret cards came from each layer, top first."""

    counts: tuple[int, ...]


# In the Lab and State of Emergency


@dataclass(frozen=True)
class SetRunning(Repair):
    """`set running EVENT ROLE|none`: it lies face up until that player's turn, or is discarded."""

    event: Event
    role: Role | None


@dataclass(frozen=True)
class SetPlayerTop(Repair):
    """`set player-top: CARD ...`: the known cards of the player deck, top first."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class SetQuarantine(Repair):
    """`set quarantine CITY 0|1|2`"""

    city: City
    count: int


@dataclass(frozen=True)
class SetStruck(Repair):
    """`set struck CITY|none`: the Epidemic's city, to which a pawn may still respond."""

    city: City | None


@dataclass(frozen=True)
class SetEmergencies(Repair):
    """`set emergencies: CARD ...`: those that last, or wait for an outbreak."""

    cards: tuple[Emergency, ...]


@dataclass(frozen=True)
class SetPatientZero(Repair):
    """`set patient-zero CITY|none`. The card that was set aside before is discarded."""

    city: City | None
