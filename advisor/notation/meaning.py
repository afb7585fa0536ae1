"""Turns a step that has been read into entries, and checks what it says against the position."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from advisor.notation import everyday
from advisor.notation.draft import COUNT, JOINED, PAID, PLACE, Draft
from advisor.notation.errors import AmbiguousWord, NotationError, either
from advisor.notation.form import Go
from advisor.notation.grammar import FORCE, NEXT_WORDS, canonical
from advisor.rules import entries
from advisor.rules.board import CITIES
from advisor.rules.entries import Entry, Force, Give, Move, Play, Take, Treat, Way
from advisor.rules.hands import city_cards
from advisor.rules.names import card_name, counted, player_name, role_name, sentence
from advisor.rules.pieces import City, Event, Role
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.setup import CITIES_A_ROW, ROWS
from advisor.rules.state import Awaiting, Player, State
from advisor.rules.status import awaiting, colors_in, is_cured, over_limit, seat_of
from advisor.rules.timing import why_no_action


def meaning(draft: Draft, pawn: Role | None = None) -> list[Entry]:
    """`pawn` is the one that the step before moved, if this one goes on with its verb."""
    if draft.form is None:
        following = NEXT_WORDS[draft.head]
        listed = [term.word for term in following.terms]
        words = either(listed) if len(listed) < len(Event) else following.noun
        raise NotationError(f"'{draft.head or draft.before or FORCE}' must be followed by {words}.")
    for slot, doubt in draft.doubts.items():
        if slot not in draft.said:
            raise doubt
    draft.check_key_has_value()
    state = draft.context.state
    if state is None or not state.players:
        if draft.subject or draft.asides or draft.head in ("fly", "share"):
            raise NotationError("That can only be read in a game that has its players.")
        found = [draft.form.build(draft.said)]
    else:
        found = _at_the_table(draft, state, pawn)
    if draft.forced and isinstance(found[0], Go):
        raise NotationError("To force a move, name it: force drive CITY.")
    return [Force(entry) for entry in found] if draft.forced else found


def _at_the_table(draft: Draft, state: State, pawn: Role | None) -> list[Entry]:
    assert draft.form
    form, said, subject = draft.form, draft.said, draft.subject
    asides: dict[Any, Any] = draft.asides
    if JOINED in asides:
        said = {form.slots[0]: [_player(state, asides[JOINED]).city], **said}
    if draft.head == "infected" and form.slots[0] not in said:
        return _next_rows(state, said.get(form.slots[1], []))
    entry = form.build(draft.context.only_choices(form, said) | said)
    if isinstance(entry, Go | Move):
        return [_move(draft, state, entry, pawn)]
    _check_place(state.active, asides.get(PLACE))
    if isinstance(entry, Give | Take):
        return [_share(draft, state, entry)]
    if isinstance(entry, Play):
        return [_play(draft, state, entry)]
    if isinstance(entry, entries.Discard):
        _check_subject(state, subject, over_limit(state))
    elif not isinstance(entry, entries.Infect | entries.Epidemic):
        _check_subject(state, subject)
    if COUNT not in asides:
        return [entry]
    if isinstance(entry, Treat):
        return [entry] * _treatments(state, entry, asides[COUNT])
    if (named := sum(map(len, said.values()))) != asides[COUNT]:
        raise NotationError(f"The line's count does not fit the {counted(named, 'card')} named.")
    return [entry]


def _player(state: State, role: Role) -> Player:
    if (seat := seat_of(state, role)) is None:
        raise Refusal(f"Nobody is playing the {role_name(role)}.")
    return state.players[seat]


def _check_subject(state: State, subject: Role | None, seat: int | None = None) -> None:
    due = state.active if seat is None else state.players[seat]
    if subject and subject is not due.role:
        other = player_name(_player(state, subject))
        reason = f"That is for {player_name(due)} to do now, not {other}."
        raise Refusal(why_no_action(state) if awaiting(state) is Awaiting.INFECT else reason)


def _check_place(player: Player, place: City | None) -> None:
    if place and place != player.city:
        here, there = card_name(player.city), card_name(place)
        raise Refusal(sentence(f"{player_name(player)} is in {here}, not in {there}."))


def _move(draft: Draft, state: State, entry: Go | Move, pawn: Role | None) -> Entry:
    if entry.pawn:
        _check_subject(state, draft.subject)
    elif draft.subject not in (None, state.active.role) or pawn:
        if isinstance(entry, Move) and entry.way is Way.OPS_FLIGHT:
            _check_subject(state, draft.subject)
        entry = replace(entry, pawn=pawn or draft.subject)
    asides: dict[Any, Any] = draft.asides
    paid = asides.get(PAID)
    if not (draft.head in ("move", "fly") or paid or PLACE in asides):
        return entry
    mover = _player(state, entry.pawn) if entry.pawn else state.active
    _check_place(mover, asides.get(PLACE))
    if isinstance(entry, Go) and draft.head != "fly" and not paid:
        is_next_door = entry.city in CITIES[mover.city].links and not entry.via
        return Move(Way.DRIVE, entry.city, entry.pawn) if is_next_door else entry
    if isinstance(entry, Move) and not paid:
        return entry
    flights: list[tuple[Move, City | None]] = [
        (Move(Way.DIRECT, entry.city, entry.pawn), entry.city),
        (Move(Way.CHARTER, entry.city, entry.pawn), mover.city),
        (Move(Way.SHUTTLE, entry.city, entry.pawn), None),
    ]
    if mover.role is Role.OPERATIONS_EXPERT:
        cards = [paid] if paid else city_cards(mover)
        flights += [(Move(Way.OPS_FLIGHT, entry.city, card=card), card) for card in cards]
    meant = [
        flight
        for flight, card in flights
        if paid in (None, card) and (isinstance(entry, Go) or flight.way is entry.way)
    ]
    if not meant:
        raise Refusal(f"The {card_name(paid or '')} card does not pay for that move.")
    there, here = card_name(entry.city), card_name(mover.city)
    none = f"A flight to {there} needs the {there} card, the {here} card, or a station in both."
    return _the_possible_one(state, "fly", meant, none)


def _share(draft: Draft, state: State, entry: Give | Take) -> Entry:
    """The notation tells it from the active player's side, and a sentence from anybody's."""
    active, subject = state.active.role, draft.subject
    gives = isinstance(entry, Give)
    other = entry.receiver if isinstance(entry, Give) else entry.giver
    if draft.head == "share":
        roles: dict[str, Any] = {slot.key or "": said[0] for slot, said in draft.said.items()}
        named = {subject, roles.get("with"), roles.get("to"), roles.get("from")} - {None, active}
        if len(named) > 1:
            raise Refusal(f"Knowledge is shared with {player_name(state.active)} on this turn.")
        other = next(iter(named), None)
        if "to" in roles or "from" in roles:
            gives = roles["to"] is not active if "to" in roles else roles["from"] is active
        else:
            both = [Give(entry.card, other), Take(entry.card, other)]
            return _the_possible_one(state, "share", both, "")
    elif subject not in (None, active) and other in (None, active):
        gives, other = not gives, subject
    else:
        _check_subject(state, subject)
    return Give(entry.card, other) if gives else Take(entry.card, other)


def _the_possible_one(state: State, verb: str, meant: Sequence[Entry], none: str) -> Entry:
    possible, reasons = [], []
    for entry in meant:
        try:
            possible.append(apply(state, entry).entry)
        except Refusal as refusal:
            reasons.append(str(refusal))
    if len(possible) > 1:
        raise AmbiguousWord(verb, [canonical(entry) for entry in possible])
    if possible or len(meant) == 1:
        return (possible or meant)[0]
    reasons = list(dict.fromkeys(reasons))
    raise Refusal(none if none and len(reasons) > 1 else reasons[0])


def _play(draft: Draft, state: State, entry: Play) -> Play:
    seated = [player.role for player in state.players]
    if not draft.keys and entry.role in seated and entry.pawn not in (None, *seated):
        entry = replace(entry, role=entry.pawn, pawn=entry.role)  # the old role came first
    return replace(entry, holder=entry.holder or draft.subject)


def _treatments(state: State, entry: Treat, count: int) -> int:
    """How many actions remove that many cubes."""
    player = state.active
    colors = [entry.color] if entry.color else colors_in(state, player.city)
    if len(colors) != 1 or not (cubes := state.cubes.get((player.city, colors[0]))):
        return 1  # the referee says what is wrong
    count = cubes if count == everyday.ALL else count
    takes_all = player.role is Role.MEDIC or is_cured(state, colors[0])
    return 1 if takes_all and count == cubes else count


def _next_rows(state: State, cities: Sequence[Any]) -> list[Entry]:
    """Set-up infections without their number of cubes come in the rulebook's order."""
    placed = list(state.cubes.values())
    rows: list[Entry] = []
    for cubes in ROWS:
        room = CITIES_A_ROW - placed.count(cubes) if cubes != ROWS[-1] else len(cities)
        if row := tuple(cities[:room]):
            rows.append(entries.Infected(cubes, row))
        cities = cities[room:]
    return rows or [entries.Infected(ROWS[0], ())]
