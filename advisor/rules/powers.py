"""What each role can do. The referee, the kernel, the team plan and the routes all ask here."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import Final

from advisor.rules.pieces import Role


class Power(Enum):
    STORE_EVENT = auto()  # take an event back from the discard pile, to play it once more
    MOVE_OTHERS = auto()  # move any pawn as one's own, or send a pawn to another pawn
    TREAT_ALL = auto()  # one treatment removes every cube of the colour
    CLEAR_CURED = auto()  # no cube of a cured disease stays in the pawn's city, or is placed there
    BUILD_FREE = auto()  # build without a card
    OPS_FLIGHT = auto()  # once a turn, from a station to anywhere for any city card
    QUARANTINE = auto()  # no cube is placed in the pawn's city or next to it
    GIVE_ANY_CARD = auto()  # not only the card of the city that both pawns are in
    CHEAP_CURE = auto()  # a cure takes one card fewer
    ARCHIVE = auto()  # once a turn, take the card of the pawn's city from the discard pile
    LARGER_HAND = auto()  # the hand limit is one card higher
    CONTAIN = auto()  # entering a city removes one cube of each colour that has two or more
    CONSULT = auto()  # once a turn, take any city card from a player in the same city
    SAMPLE = auto()  # once a turn, take a cube as a sample; three replace two cards of a cure
    FIFTH_ACTION = auto()
    SEE_INFECTIONS = auto()  # look at the top infection cards when the turn begins
    KEEP_FLIGHT_CARD = auto()  # a direct flight only shows its card
    TREAT_NEXT_DOOR = auto()
    ESCORT = auto()  # once a turn, for free, drive a pawn that is in or next to the own city
    LIAISE = auto()  # once a turn, give a card of the city's colour to anybody in that colour
    JUMP = auto()  # up to three links with a passenger, in place of the four ordinary moves
    CANNOT_BUILD = auto()
    PAIRED_CURE = auto()  # two cards of one other colour stand for a card of a cure
    REMOVE_FOR_CARD = auto()  # a city card takes a cube of its colour from any city
    KEEP_QUARANTINES = auto()  # two more markers, and entering a city turns its marker back to 2
    QUARANTINE_AFAR = auto()  # any city, for any city card
    RUSH = auto()  # to any station
    RESPOND = auto()  # after an Epidemic, go to its city and treat
    MIXED_CURE = auto()  # in a city of its colour: two cards of it, and one of each other
    TREAT_BY_CARD = auto()  # treat a city by showing its card
    REMOVE_CURED = auto()  # take a cube of a cured disease from any city


POWERS: Final[Mapping[Role, set[Power]]] = {
    Role.CONTINGENCY_PLANNER: {Power.STORE_EVENT},
    Role.DISPATCHER: {Power.MOVE_OTHERS},
    Role.MEDIC: {Power.TREAT_ALL, Power.CLEAR_CURED},
    Role.OPERATIONS_EXPERT: {Power.BUILD_FREE, Power.OPS_FLIGHT},
    Role.QUARANTINE_SPECIALIST: {Power.QUARANTINE},
    Role.RESEARCHER: {Power.GIVE_ANY_CARD},
    Role.SCIENTIST: {Power.CHEAP_CURE},
    Role.ARCHIVIST: {Power.ARCHIVE, Power.LARGER_HAND},
    Role.CONTAINMENT_SPECIALIST: {Power.CONTAIN},
    Role.EPIDEMIOLOGIST: {Power.CONSULT},
    Role.FIELD_OPERATIVE: {Power.SAMPLE},
    Role.GENERALIST: {Power.FIFTH_ACTION},
    Role.TROUBLESHOOTER: {Power.SEE_INFECTIONS, Power.KEEP_FLIGHT_CARD},
    Role.FIELD_DIRECTOR: {Power.TREAT_NEXT_DOOR, Power.ESCORT},
    Role.LOCAL_LIAISON: {Power.LIAISE},
    Role.PILOT: {Power.JUMP, Power.CANNOT_BUILD},
    Role.VIROLOGIST: {Power.PAIRED_CURE, Power.REMOVE_FOR_CARD},
    Role.COLONEL: {Power.KEEP_QUARANTINES, Power.QUARANTINE_AFAR},
    Role.FIRST_RESPONDER: {Power.RUSH, Power.RESPOND},
    Role.GENE_SPLICER: {Power.MIXED_CURE},
    Role.PHARMACIST: {Power.TREAT_BY_CARD, Power.REMOVE_CURED},
}
if _missing := [role.name for role in Role if role not in POWERS]:
    raise LookupError(f"{__name__}.POWERS has no row for {', '.join(_missing)}.")


def can(role: Role, power: Power) -> bool:
    return power in POWERS[role]


def any_can(roles: Iterable[Role], power: Power) -> bool:
    return any(can(role, power) for role in roles)


@cache
def roles_with(power: Power) -> tuple[Role, ...]:
    return tuple(role for role in Role if can(role, power))
