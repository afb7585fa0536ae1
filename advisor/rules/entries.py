"""One class for each thing that can happen on the table. A docstring gives its canonical line.

`None` in a field that a line may leave out means "not said": the referee fills it in when only
one value is possible, and returns the entry resolved.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from advisor.rules.options import Options
from advisor.rules.pieces import Card, City, Color, Event, MutationEvent, Role, StrainEffect


@dataclass(frozen=True)
class Entry:
    """The base of every entry."""


# Set-up


@dataclass(frozen=True)
class NewGame(Entry):
    """`game edition=2013 epidemics=5`"""

    options: Options


@dataclass(frozen=True)
class Seat(Entry):
    """`player ROLE name=NAME: CARD ...`"""

    role: Role
    hand: tuple[Card, ...]
    name: str | None = None


@dataclass(frozen=True)
class Infected(Entry):
    """`infected 3: CITY ...`"""

    cubes: int
    cities: tuple[City, ...]


@dataclass(frozen=True)
class First(Entry):
    """`first ROLE`"""

    role: Role


# Decisions


class Way(StrEnum):
    DRIVE = "drive"
    DIRECT = "direct"
    CHARTER = "charter"
    SHUTTLE = "shuttle"
    DISPATCH = "dispatch"
    OPS_FLIGHT = "ops-flight"
    PILOT = "pilot"
    ESCORT = "escort"  # the Field Director's free drive
    RUSH = "rush"  # the First Responder's way to a station


@dataclass(frozen=True)
class Move(Entry):
    """`drive CITY pawn=ROLE remove=COLOR|none`, `ops-flight CITY card=CITY` and the like.

    Resolved, `pawn` is None for the active player's own pawn, except in a dispatch. A drive with
    the Mobile Hospital into a city that still has cubes has `remove` or `declined`.
    """

    way: Way
    city: City
    pawn: Role | None = None
    card: City | None = None
    remove: Color | None = None
    declined: bool = False
    passenger: Role | None = None  # `pilot CITY with=ROLE`


@dataclass(frozen=True)
class Build(Entry):
    """`build from=CITY`"""

    source: City | None = None


@dataclass(frozen=True)
class Treat(Entry):
    """`treat COLOR in=CITY card=CITY`. The card is the one that the Virologist discards.

    Resolved, `city` is None for the pawn's own, unless a card pays.
    """

    color: Color | None = None
    city: City | None = None
    card: City | None = None


@dataclass(frozen=True)
class Quarantine(Entry):
    """`quarantine CITY card=CITY from=CITY`. Resolved, the pawn's own city is None and free."""

    city: City | None = None
    card: City | None = None
    source: City | None = None


@dataclass(frozen=True)
class Respond(Entry):
    """`respond COLOR`: the First Responder goes to the Epidemic's city, and treats if he can."""

    color: Color | None = None


@dataclass(frozen=True)
class Give(Entry):
    """`give CITY to=ROLE`"""

    card: City | None = None
    receiver: Role | None = None


@dataclass(frozen=True)
class Take(Entry):
    """`take CITY from=ROLE`"""

    card: City | None = None
    giver: Role | None = None


@dataclass(frozen=True)
class Consult(Entry):
    """`consult CITY from=ROLE`: the Epidemiologist's once-a-turn take."""

    card: City | None = None
    giver: Role | None = None


@dataclass(frozen=True)
class Cure(Entry):
    """`cure COLOR cards=A,B,C samples=3`. Resolved, the cards are sorted."""

    color: Color | None = None
    cards: tuple[City, ...] | None = None
    samples: int = 0


@dataclass(frozen=True)
class Retrieve(Entry):
    """`retrieve CARD`: an event for the Contingency Planner, a city for the Archivist."""

    card: Card | None = None


@dataclass(frozen=True)
class Sample(Entry):
    """`sample COLOR`"""

    color: Color | None = None


@dataclass(frozen=True)
class ReturnSample(Entry):
    """`return-sample COLOR`: one cube."""

    color: Color | None = None


@dataclass(frozen=True)
class Capture(Entry):
    """`capture`"""


@dataclass(frozen=True)
class Pass(Entry):
    """`pass`"""


@dataclass(frozen=True)
class Discard(Entry):
    """`discard CARD`"""

    card: Card


@dataclass(frozen=True)
class Play(Entry):
    """`play EVENT`, followed by what the event needs:

    - `airlift CITY pawn=ROLE`, `government-grant CITY from=CITY`, `resilient-population CITY`
    - `special-orders pawn=ROLE`, `new-assignment ROLE pawn=ROLE` (the new role comes first)
    - `re-examined-research CITY to=ROLE` (`pawn` receives it)
    - `remote-treatment CITY:COLOR ...`, `rapid-vaccine-deployment CITY:COLOR ...`, a word a
      cube; resolved, `cubes` is sorted
    - `emergency-conference ROLE ... to=ROLE` (`guests`, in seat order, join `pawn`)
    - `emergency-response COLOR pawn=ROLE`, `local-initiative CITY from=CITY`
    - `sample-delivery CITY to=ROLE from=ROLE` (`pawn` receives it from `giver`)

    `by=ROLE` names the holder when the card was unannounced.
    """

    event: Event
    city: City | None = None
    pawn: Role | None = None
    source: City | None = None
    role: Role | None = None
    cubes: tuple[tuple[City, Color | None], ...] = ()
    holder: Role | None = None
    color: Color | None = None
    giver: Role | None = None
    guests: tuple[Role, ...] = ()


@dataclass(frozen=True)
class Order(Entry):
    """`order CARD ...`, top first. The card that an Infection Rumor discards is left out."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Concede(Entry):
    """`concede`"""


# Cards that are turned. Where a draw from the bottom finds a Mutation! card, `mutation` is
# named like a city, and the next card takes its place.


@dataclass(frozen=True)
class Draw(Entry):
    """`draw CARD CARD`. Emergency Events take effect in the order in which it names them."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Epidemic(Entry):
    """`epidemic CITY effect=EFFECT strain=COLOR`. The strain is needed only to break a tie."""

    card: Card
    effect: StrainEffect | None = None
    strain: Color | None = None


@dataclass(frozen=True)
class Mutate(Entry):
    """`mutation threatens CITY`, `mutation spreads A B C` (bottom first), `mutation intensifies`"""

    event: MutationEvent | None
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class EmergencyCard(Entry):
    """`emergency CITY`: the bottom infection card, for Disease Hot Spot or Patient Zero."""

    card: Card


@dataclass(frozen=True)
class Infect(Entry):
    """`infect CARD ...`. The card after a `mutation` is the one that it takes from the bottom."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class See(Entry):
    """`see CARD ...`, top first."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Tell(Entry):
    """`tell ROLE: CARD ...` names cards that were unannounced."""

    role: Role
    cards: tuple[Card, ...]


DECISIONS: Final = (
    *(Move, Build, Treat, Give, Take, Consult, Cure, Retrieve, Sample, ReturnSample, Capture),
    *(Pass, Discard, Play, Order, Quarantine, Respond),
)
"""The entries that the team chooses, as against the cards that it turns."""


# The Bio-Terrorist, as the team sees it


class Sign(StrEnum):
    DRAW = "draw"  # `terrorist draw`
    DISCARD = "discard"  # `terrorist discard CITY`: the eighth card
    INFECT = "infect"  # `terrorist infect CITY`: a cube, and no card paid
    REMOTE = "remote"  # `terrorist remote CITY`: a cube, and that city's card
    FLIGHT = "flight"  # `terrorist flight CITY`: an airport sighting
    SABOTAGE = "sabotage"  # `terrorist sabotage CITY card=CITY`
    ESCAPE = "escape"  # `terrorist escape CITY`
    SPOTTED = "spotted"  # `terrorist spotted CITY`: also in a team turn, after a pawn's move
    HIDDEN = "hidden"  # `terrorist hidden`: the pawn left the board by the terrorist's own move
    REVEALS = "reveals"  # `terrorist reveals CITY ...`: the hand, after capture or elimination
    DONE = "done"  # `terrorist done` ends the turn; alone, it is a quiet turn


@dataclass(frozen=True)
class TerroristSign(Entry):
    """`terrorist SIGN ...`. `cards` is the hand revealed, or the card paid for sabotage."""

    sign: Sign
    city: City | None = None
    cards: tuple[Card, ...] = ()


class Deed(StrEnum):
    DRIVE = "drive"  # `drive CITY`
    DIRECT = "direct"  # `direct CITY`
    CHARTER = "charter"  # `charter CITY`
    DRAW = "draw"  # `draw CITY`: the card drawn
    PASS = "pass"  # `pass`
    INFECT = "infect"  # `infect`
    REMOTE = "remote"  # `remote CITY`
    SABOTAGE = "sabotage"  # `sabotage CITY`: the card paid
    ESCAPE = "escape"  # `escape CITY`


@dataclass(frozen=True)
class SecretAction:
    """One thing that the Bio-Terrorist did, as the secret log has it."""

    deed: Deed
    city: City | None = None


@dataclass(frozen=True)
class LogStart(Entry):
    """`log start CITY: CARD CARD`, after the game: the Bio-Terrorist's first city and hand."""

    city: City
    hand: tuple[Card, ...]


@dataclass(frozen=True)
class LogTurn(Entry):
    """`log turn: drive tehran / infect / charter milan`: the next turn of the secret log."""

    actions: tuple[SecretAction, ...]


# Departures from the rules. The `set` lines are in `repairs`.


@dataclass(frozen=True)
class Force(Entry):
    """`force LINE`"""

    entry: Entry


def unforced(entry: Entry) -> Entry:
    """What happened, whether or not the rules allowed it."""
    return entry.entry if isinstance(entry, Force) else entry


class Forgotten(StrEnum):
    INFECT = "infect"
    INTENSIFY = "intensify"
    DISCARD = "discard"


@dataclass(frozen=True)
class Skip(Entry):
    """`skip infect|intensify|discard`"""

    step: Forgotten
