"""One action's place in the schedule: what can be done in it, and what holds before and after.

A fact is something that helps, such as holding a card. It can hold after a slot only if it held
before or was gained, and it may always be given up. That is how the model discards at the hand
limit and frees a seventh station without any step for it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Final, TypeAlias

from advisor.rules.board import CITIES
from advisor.rules.entries import Entry
from advisor.rules.pieces import Card, City, Color, Event, Role
from advisor.rules.powers import Power, roles_with
from advisor.rules.running import LASTING
from advisor.rules.state import Ability
from search.schedule.formula import FALSE, TRUE, Assignment, Formula, Lit

Fact: TypeAlias = tuple[str | int, ...]
Places: TypeAlias = dict[City, Lit]
"""Where a pawn can be. Exactly one holds."""

PILE: Final = -1  # the player discard pile, as a holder of cards
THIS_TURN: Final = "this turn"
HOSPITAL: Final[Fact] = (THIS_TURN, "hospital")
SANITATION: Final[Fact] = (THIS_TURN, "sanitation")  # later turns do not count on it
BREAKTHROUGH: Final[Fact] = ("breakthrough",)  # the next cure takes one card fewer


def holds(seat: int, card: Card) -> Fact:
    return ("holds", seat, card)


def stores(seat: int, event: Card | None) -> Fact:
    """The event is on the Contingency Planner's card. None: there is room for one."""
    return ("stores", seat, event or "")


def plays_as(seat: int, role: Role) -> Fact:
    return ("role", seat, role)


def station(city: City) -> Fact:
    return ("station", city)


def cured(color: Color) -> Fact:
    return ("cured", color)


def sampled(seat: int, color: Color, count: int) -> Fact:
    return ("sampled", seat, color, count)


def removed(city: City, color: Color, count: int) -> Fact:
    return ("removed", city, color, count)


def keeps_purple(city: City) -> Fact:
    """Nobody has treated purple there, so the city's card still counts for the purple cure."""
    return ("purple", city)


def unused(ability: Ability) -> Fact:
    return (THIS_TURN, "unused", ability)


def ordered(seat: int) -> Fact:
    return (THIS_TURN, "ordered", seat)


def treated(city: City) -> Fact:
    return (THIS_TURN, "treated", city)


@dataclass(frozen=True)
class Option:
    """Something to do in a slot. Its entry names each player by the role held at the start."""

    lit: Lit
    entry: Entry
    free: bool = False  # it takes no action
    pawn: int | None = None  # it moves this seat's pawn, to wherever the pawn is afterwards
    payments: dict[Card, Lit] = field(default_factory=dict)  # the cards that a cure may use
    guests: dict[Role, Lit] = field(default_factory=dict)  # of an Emergency Conference


class ActionSlot:
    def __init__(
        self,
        formula: Formula,
        seat: int,
        facts: dict[Fact, Lit],
        places: list[Places],
        events: Collection[Event] = (),
    ) -> None:
        self.formula = formula
        self.seat = seat
        self.events = events  # those that may be played here
        self.facts = facts
        self.places = places
        self.facts_after = dict(facts)
        self.places_after = list(places)
        self.options: list[Option] = []
        self.idle = formula.new()
        self.own_drive = FALSE
        self.spent: list[tuple[Card, Lit]] = []  # on anything but a cure of the card's colour
        self.extra_actions: list[tuple[Lit, int]] = []
        self._gains: defaultdict[Fact, list[Lit]] = defaultdict(list)
        self._losses: defaultdict[Fact, list[Lit]] = defaultdict(list)
        self._at_station: dict[int, Lit] = {}

    def __getitem__(self, fact: Fact) -> Lit:
        return self.facts.get(fact, FALSE)

    def can(self, power: Power, seat: int | None = None) -> Lit:
        """The player in this seat, or else the active one, has a role with the power."""
        seat = self.seat if seat is None else seat
        return self.formula.any_of(*(self[plays_as(seat, role)] for role in roles_with(power)))

    def cannot(self, power: Power, seat: int | None = None) -> Lit:
        """Not the same as `~can`, which a player could bring about by giving a role up."""
        seat = self.seat if seat is None else seat
        if self.can(power, seat) == FALSE:
            return TRUE
        roles = (role for role in Role if role not in roles_with(power))
        return self.formula.any_of(*(self[plays_as(seat, role)] for role in roles))

    def at(self, seat: int, city: City) -> Lit:
        return self.places[seat].get(city, FALSE)

    def at_station(self, seat: int) -> Lit:
        if seat not in self._at_station:
            stations = {city: self[station(city)] for city in self.places[seat]}
            self._at_station[seat] = self.somewhere(self.places[seat], stations)
        return self._at_station[seat]

    def in_color(self, seat: int, color: Color) -> Lit:
        """The pawn is in a city of this colour."""
        places = self.places[seat]
        return self.formula.any_of(*(places[c] for c in places if CITIES[c].color is color))

    def somewhere(self, places: Places, wanted: Places) -> Lit:
        """A literal that holds only if the pawn is in a wanted city."""
        possible = [lit for city, lit in places.items() if wanted.get(city, FALSE) != FALSE]
        if not possible:
            return FALSE
        there = self.formula.new()
        self.formula.clause(~there, *possible)
        for city, lit in places.items():
            self.formula.clause(~there, ~lit, wanted.get(city, FALSE))
        return there

    def offer(self, entry: Entry, *needs: Lit, free: bool = False, pawn: int | None = None) -> Lit:
        """Make `entry` a choice wherever all of `needs` hold. The literal says it was chosen."""
        lit = self.formula.needing(*needs)
        if lit != FALSE:
            self.options.append(Option(lit, entry, free, pawn))
        return lit

    def gain(self, fact: Fact, by: Lit) -> None:
        if by != FALSE:
            self._gains[fact].append(by)

    def lose(self, fact: Fact, by: Lit) -> None:
        if by != FALSE:
            self._losses[fact].append(by)

    def transfer(self, card: Card, giver: int, receiver: int, by: Lit) -> None:
        self.lose(holds(giver, card), by)
        self.gain(holds(receiver, card), by)

    def gains(self, fact: Fact) -> list[Lit]:
        return self._gains.get(fact, [])

    def cards_used(self, answer: Assignment) -> tuple[Card, ...]:
        return tuple(
            str(fact[2])
            for fact, losses in self._losses.items()
            if fact[0] == "holds" and any(loss in answer for loss in losses)
        )

    def limited(self, facts: Iterable[Fact], limit: int) -> list[Fact]:
        """Those that can hold after this slot, if they are too many. Each can then be given up."""
        possible = [fact for fact in facts if self[fact] != FALSE or fact in self._gains]
        if len(possible) <= limit:
            return []
        for fact in possible:
            self._losses.setdefault(fact, [])
        return possible

    def spend(self, seat: int, card: Card, by: Lit, on_its_cure: bool = False) -> None:
        if by != FALSE:
            self.lose(holds(seat, card), by)
            if holds(PILE, card) in self.facts and card not in LASTING:  # those lie face up
                self.gain(holds(PILE, card), by)
            if not on_its_cure:
                self.spent.append((card, by))

    def close(self) -> None:
        """Allow one option at most, and work out the facts after it."""
        self.formula.exactly_one([self.idle, *(option.lit for option in self.options)])
        for fact in {**self._gains, **self._losses}:
            gains, losses = self._gains.get(fact, ()), self._losses.get(fact, ())
            after = self.formula.needing(*(~loss for loss in losses))
            self.formula.clause(~after, self[fact], *gains)
            self.facts_after[fact] = after
