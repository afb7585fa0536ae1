"""Turns a step that has been read into entries, and checks what it says against the position."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Final, TypeAlias

from advisor.notation.context import Context
from advisor.notation.errors import AmbiguousWord, Why
from advisor.notation.form import Form, Go, Step
from advisor.notation.grammar import canonical
from advisor.rules import entries
from advisor.rules.board import CITIES
from advisor.rules.deck_only.entries import CardLine, Verb
from advisor.rules.deck_only.state import DeckState
from advisor.rules.entries import Entry, Force, Give, Move, Play, Take, Treat, Way
from advisor.rules.hands import city_cards
from advisor.rules.pieces import City, Event, Role
from advisor.rules.powers import Power, can
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.setup import CITIES_A_ROW, ROWS, row_length
from advisor.rules.state import AnyState, Awaiting, Player, State
from advisor.rules.status import awaiting, colors_in, is_cured, over_limit, seat_of
from advisor.rules.timing import why_no_action
from advisor.rules.treating import reaches_afar
from advisor.words import Fact
from advisor.words.refusals_and_notes.deck_only import OnDeck
from advisor.words.refusals_and_notes.lines import OnLines

_Said: TypeAlias = Mapping[str, Sequence[Any]]
_ALL: Final = 0  # as a count of cubes


def meaning(
    step: Step, context: Context, position: Callable[[], AnyState | None]
) -> Iterator[Entry]:
    """`give Osaka and Seoul` is two entries. Play each before asking for the next."""
    said, state = step.said, context.state
    if "entry" in said:
        found: Iterator[Entry] = iter(said["entry"])
    elif (form := context.forms.get(step.head)) is None:
        raise Refusal(OnDeck.NEEDS_BOARD())
    elif context.deck_only:
        found = iter([_in_the_deck(form, said, context.deck_only)])
    elif state and state.players:
        found = (
            e
            for part in _parts(form, said)
            for e in _at_the_table(form, part, (position() or state).board)
        )
    elif said.keys() - {slot.field for slot in form.slots} or step.head in ("fly", "share"):
        raise Why.NO_PLAYERS.error()
    else:
        found = map(form.build, _parts(form, said))
    for entry in found:
        if step.forced and isinstance(entry, Go):
            raise Why.FORCED_WALK.error()
        yield Force(entry) if step.forced else entry


def _parts(form: Form, said: _Said) -> list[_Said]:
    if not form.slots or form.slots[0].shape.many or not said.get(field := form.slots[0].field):
        return [said]
    first, *others = said[field]
    moved_on = {k: v for k, v in said.items() if k != "place" or form.entry is not Go}
    return [{**said, field: [first]}, *({**moved_on, field: [value]} for value in others)]


def _one(said: _Said, field: str) -> Any:
    return said[field][0] if field in said else None


def _in_the_deck(form: Form, said: _Said, state: DeckState) -> Entry:
    if "subject" in said:
        raise Why.NO_PLAYERS.error()
    if form.entry is not CardLine:
        return form.build(said)
    cards = said.get("cards") or said.get("card") or said.get("city") or ()
    if state.turn_number:  # in the set-up, the number is that of the cubes
        _check_count(said)
    if form.head == Verb.FORECAST:
        return CardLine(Verb.ORDER if cards else Verb.FORECAST, tuple(cards))
    if form.slots and not cards:
        raise Why.NEEDS.error(noun="a city", usage=form.usage)
    return CardLine(Verb(form.head), tuple(cards), outside="outside" in said)


def _check_count(said: _Said) -> None:
    if _one(said, "count") not in (None, named := len(said.get("cards", ()))):
        raise Why.COUNT.error(cards=named)


def _at_the_table(form: Form, said: _Said, state: State) -> list[Entry]:
    subject, here = _one(said, "subject"), state.active.city
    if joined := _one(said, "joined"):
        said = {**said, "city": [_player(state, joined).city]}
    if "self" in said:
        if not subject:
            raise Why.NEEDS.error(noun="a player", usage=form.usage)
        said = {**said, "pawn": [subject]}
    ends = {"drive": set(CITIES[here].links), "shuttle": state.stations - {here}}.get(form.head, ())
    if len(ends) == 1 and not said:
        said = {"city": [*ends]}
    if form.head == "infected" and "cubes" not in said:
        return _next_rows(state, said.get("cities", []))
    if form.head == "share":
        _check_place(state.active, _one(said, "place"))
        return [_traded(said, state)]
    entry = form.build(said)
    if isinstance(entry, Go | Move):
        return [_move(form.head, said, state, entry)]
    if isinstance(entry, Play):
        _check_place(
            _player(state, entry.pawn) if entry.pawn and "place" in said else state.active,
            _one(said, "place"),
        )
        return [replace(entry, holder=entry.holder or subject)]
    if isinstance(entry, Treat) and "place" in said and reaches_afar(state.active.role):
        entry = replace(entry, city=_one(said, "place"))
        said = {field: values for field, values in said.items() if field != "place"}
    for field in ("place", "paid"):  # a station is paid for with its own city's card
        _check_place(state.active, _one(said, field))
    if isinstance(entry, Give | Take):
        return [_handed(state, entry, subject)]
    _check_subject(state, subject, over_limit(state) if form.head == "discard" else None)
    if isinstance(entry, Treat):
        return [entry] * _treatments(state, entry, said)
    if form.head in ("draw", "infect"):
        _check_count(said)
    return [entry]


def _player(state: State, role: Role) -> Player:
    if (seat := seat_of(state, role)) is None:
        raise Refusal(OnLines.NOBODY_PLAYS(roles=[role]))
    return state.players[seat]


def _check_subject(state: State, subject: Role | None, seat: int | None = None) -> None:
    due = state.active if seat is None else state.players[seat]
    if subject and subject is not due.role:
        if awaiting(state) is Awaiting.INFECT:
            raise Refusal(why_no_action(state))
        raise Why.NOT_THEIRS.refusal(due=due, other=_player(state, subject))


def _check_place(player: Player, place: City | None) -> None:
    if place and place != player.city:
        raise Why.ELSEWHERE.refusal(who=player, here=player.city, there=place)


def _move(head: str, said: _Said, state: State, entry: Go | Move) -> Entry:
    subject, paid = _one(said, "subject"), _one(said, "paid")
    if (entry.pawn and entry.pawn is not subject) or head == Way.OPS_FLIGHT:
        _check_subject(state, subject)
    elif subject not in (None, state.active.role):
        entry = replace(entry, pawn=subject)
    if not (head in ("move", "fly") or paid or "place" in said):
        return entry
    mover = _player(state, entry.pawn) if entry.pawn else state.active
    _check_place(mover, _one(said, "place"))
    if isinstance(entry, Go) and not paid and mover is state.active and can(mover.role, Power.JUMP):
        return Move(Way.PILOT, entry.city) if head == "fly" else entry
    if isinstance(entry, Go) and head != "fly" and not paid:
        is_next_door = entry.city in CITIES[mover.city].links and not entry.via
        if is_next_door:
            return Move(Way.DRIVE, entry.city, entry.pawn)
        if "via" in said or "joined" in said or {mover.city, entry.city} <= state.stations:
            return entry
        if head == "move" and entry.city in state.active.hand:  # it may have been a flight
            flight = Move(Way.DIRECT, entry.city, entry.pawn)
            raise AmbiguousWord(head, [canonical(entry), canonical(flight)])
        return entry
    if isinstance(entry, Move) and not paid:
        return entry
    flights: list[tuple[Move, City | None]] = [
        (Move(Way.DIRECT, entry.city, entry.pawn), entry.city),
        (Move(Way.CHARTER, entry.city, entry.pawn), mover.city),
        (Move(Way.SHUTTLE, entry.city, entry.pawn), None),
    ]
    if can(mover.role, Power.OPS_FLIGHT):
        cards = [paid] if paid else city_cards(mover)
        flights += [(Move(Way.OPS_FLIGHT, entry.city, card=card), card) for card in cards]
    meant = [
        flight
        for flight, card in flights
        if paid in (None, card) and (isinstance(entry, Go) or flight.way is entry.way)
    ]
    if not meant or "via" in said:
        raise Why.DOES_NOT_PAY.refusal(card=paid)
    none = Why.NO_FLIGHT(there=entry.city, here=mover.city)
    return _the_possible_one(state, "fly", meant, none)


def _handed(state: State, entry: Give | Take, subject: Role | None) -> Entry:
    """The notation tells it from the active player's side, and a sentence from anybody's."""
    other = entry.receiver if isinstance(entry, Give) else entry.giver
    if subject in (None, state.active.role) or other not in (None, state.active.role):
        _check_subject(state, subject)
        return entry
    return (Take if isinstance(entry, Give) else Give)(entry.card, subject)


def _traded(said: _Said, state: State) -> Entry:
    active, card = state.active.role, _one(said, "card")
    named = [_one(said, field) for field in ("subject", "partner", "receiver", "giver")]
    others, (receiver, giver) = set(named) - {None, active}, named[2:]
    if len(others) > 1:
        raise Why.THIRD_PLAYER.refusal(who=state.active)
    other = next(iter(others), None)
    if receiver or giver:
        gives = receiver is not active if receiver else giver is active
        return Give(card, other) if gives else Take(card, other)
    return _the_possible_one(state, "share", [Give(card, other), Take(card, other)])


def _the_possible_one(
    state: State, verb: str, meant: Sequence[Entry], none: Fact | None = None
) -> Entry:
    possible, reasons = [], []
    for entry in meant:
        try:
            possible.append(apply(state, entry).entry)
        except Refusal as refusal:
            reasons.append(refusal.fact)
    if len(possible) > 1:
        raise AmbiguousWord(verb, [canonical(entry) for entry in possible])
    if possible or len(meant) == 1:
        return (possible or meant)[0]
    reasons = list(dict.fromkeys(reasons))
    raise Refusal(none if none and len(reasons) > 1 else reasons[0])


def _treatments(state: State, entry: Treat, said: _Said) -> int:
    """How many actions remove that many cubes."""
    player, count = state.active, _one(said, "count")
    city = entry.city or player.city
    colors = [entry.color] if entry.color else colors_in(state, city)
    cubes = state.cubes.get((city, colors[0])) if len(colors) == 1 else None
    if count is None or not cubes:
        return _one(said, "times") or 1  # the referee says what is wrong
    count = cubes if count == _ALL else count
    if city != player.city or Event.IMPROVED_SANITATION in state.running:
        each = cubes - apply(state, entry).state.cubes.get((city, colors[0]), 0)
        if count != cubes and (count % each or count > cubes or "every" in said):
            raise Why.EACH.refusal(each=each, cubes=cubes)
        return -(-count // each)
    takes_all = can(player.role, Power.TREAT_ALL) or is_cured(state, colors[0])
    if (takes_all or "every" in said) and count != cubes:
        raise Why.CUBES.refusal(cubes=cubes)
    return 1 if takes_all else count


def _next_rows(state: State, cities: Sequence[Any]) -> list[Entry]:
    """Set-up infections without their number of cubes come in the rulebook's order."""
    rows: list[Entry] = []
    for cubes in ROWS:
        room = CITIES_A_ROW - row_length(state, cubes) if cubes != ROWS[-1] else len(cities)
        if row := tuple(cities[:room]):
            rows.append(entries.Infected(cubes, row))
        cities = cities[room:]
    return rows or [entries.Infected(ROWS[0], ())]
