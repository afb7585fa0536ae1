"""The kernel's decisions as the referee's entries."""

from typing import Final

from advisor.rules import entries
from advisor.rules.entries import Entry, Way
from advisor.rules.pieces import MUTATION, Card, City, Color, Event, Role
from advisor.rules.state import State
from search.kernel.bits import NONE
from search.kernel.game.actions import SAMPLES_FOR_CURE
from search.kernel.game.moves import MoveKind, cards_in_row, fields_of
from search.kernel.game.pieces import CITY_COUNT
from search.kernel.packing import CARDS, COLORS, ROLES

_BY_COLOR: Final = {
    MoveKind.TREAT: entries.Treat,
    MoveKind.SAMPLE: entries.Sample,
    MoveKind.RETURN_SAMPLE: entries.ReturnSample,
}
_SHARES: Final = {
    MoveKind.GIVE: entries.Give,
    MoveKind.TAKE: entries.Take,
    MoveKind.CONSULT: entries.Consult,
}


def infection_card(number: int) -> Card:
    return CARDS[number] if number < CITY_COUNT else MUTATION


def entry_of(move: int, state: State) -> Entry:
    """A decision in the state in which it is made. The referee has yet to resolve it."""
    kind, subject, arguments, rest = fields_of(move)
    if kind.name in Way.__members__:
        return _travel(kind, CARDS[subject], arguments[0], arguments[1], state)
    if kind in _BY_COLOR:
        entry: Entry = _BY_COLOR[kind](COLORS[subject])
        return entry
    if kind in _SHARES:
        return _SHARES[kind](CARDS[subject], state.players[arguments[0]].role)
    match kind:
        case MoveKind.BUILD:
            return entries.Build(_city(subject))
        case MoveKind.CURE | MoveKind.CURE_WITH_SAMPLES:
            cards = tuple(sorted(CARDS[card] for card in range(CITY_COUNT) if rest >> card & 1))
            samples = SAMPLES_FOR_CURE if kind is MoveKind.CURE_WITH_SAMPLES else 0
            return entries.Cure(COLORS[subject], cards, samples)
        case MoveKind.RETRIEVE:
            return entries.Retrieve(CARDS[subject])
        case MoveKind.CAPTURE:
            return entries.Capture()
        case MoveKind.DISCARD:
            return entries.Discard(CARDS[subject])
        case MoveKind.ORDER:
            return entries.Order(tuple(map(infection_card, cards_in_row(rest, subject))))
        case MoveKind.PLAY:
            return _play(Event(CARDS[subject]), arguments, state)
        case MoveKind.TREAT_AFAR:
            return entries.Treat(COLORS[subject], CARDS[arguments[0]], _city(arguments[1]))
        case MoveKind.QUARANTINE:
            fare, source = map(_city, arguments[:2])
            return entries.Quarantine(CARDS[subject] if fare else None, fare, source)
        case MoveKind.RESPOND:
            return entries.Respond(_color(subject))
        case MoveKind.ARRANGE:
            return entries.Order(tuple(CARDS[card] for card in arguments[:subject]))
        case MoveKind.PASS:
            return entries.Pass()
    raise ValueError(f"{kind.name} is not a decision")


def _city(number: int) -> City | None:
    return None if number == NONE else CARDS[number]


def _color(number: int) -> Color | None:
    return None if number == NONE else COLORS[number]


def _travel(kind: MoveKind, city: City, mover: int, extra: int, state: State) -> Entry:
    way, own = Way[kind.name], mover == state.turn.seat
    pawn = None if own and way is not Way.DISPATCH else state.players[mover].role
    if way is Way.DRIVE and own and state.turn.hospital:
        remove = _color(extra)
        return entries.Move(way, city, remove=remove, declined=remove is None)
    if way is Way.PILOT and extra != NONE:
        return entries.Move(way, city, passenger=state.players[extra].role)
    return entries.Move(way, city, pawn, _city(extra))


def _play(event: Event, arguments: list[int], state: State) -> Entry:
    target, other = arguments[:2]
    if event in (Event.REMOTE_TREATMENT, Event.RAPID_VACCINE_DEPLOYMENT):
        cubes = ((CARDS[cube & 63], COLORS[cube >> 6]) for cube in arguments if cube != NONE)
        return entries.Play(event, cubes=tuple(sorted(cubes)))
    if event in (Event.GOVERNMENT_GRANT, Event.LOCAL_INITIATIVE):
        return entries.Play(event, CARDS[target], source=_city(other))
    pawn: Role | None = None if other == NONE else state.players[other].role
    if event is Event.NEW_ASSIGNMENT:
        return entries.Play(event, pawn=pawn, role=ROLES[target])
    if event is Event.EMERGENCY_CONFERENCE:
        guests = tuple(p.role for seat, p in enumerate(state.players) if target >> seat & 1)
        return entries.Play(event, pawn=pawn, guests=guests)
    if event is Event.EMERGENCY_RESPONSE:
        return entries.Play(event, pawn=pawn, color=_color(target))
    if event is Event.SAMPLE_DELIVERY:
        return entries.Play(event, CARDS[target], pawn, giver=state.players[arguments[2]].role)
    return entries.Play(event, _city(target), pawn)
