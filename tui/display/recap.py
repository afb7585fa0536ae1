"""What every front end says after a correction, an undo or a redo, and once a plan is entered."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from rich.text import Text

from advisor.record.history import Cause
from advisor.rules.entries import Entry
from advisor.rules.pieces import Color
from advisor.rules.repairs import Stack
from advisor.rules.state import AnyState
from advisor.words import Fact, Words
from tui.display.phrases import phrases
from tui.display.piece_style import PieceStyle, styled
from tui.live.recap import Difference, Piece, Recap

_LISTED: Final = 6  # entries; more are only counted


class Recapped(Words):
    UNDONE = "Undone: {old:text}{new:? (back to {new:text})}"
    RESTORED = "Brought back: {new:text}"
    REDONE = "Redone: {new:text}"
    CHANGED = "Changed: {old:text}{new:? → {new:text}}"
    DELETED = "Deleted: {old:text}"
    INSERTED = "Inserted: {new:text}"
    REASSIGNED = "Whose entries they were has changed."
    MANY = "{count} entries"
    UNSETTLED = (
        "{count:# entry no longer fits|# entries no longer fit}. "
        "Move nothing yet if you mean to settle {count:it|them} in the history."
    )
    TO_MOVE = "On the board"
    NOTHING = "Nothing has to be moved."
    EARLIER = "And, if you have not yet:"


class ToMove(Words):
    ADD_CUBES = "{City}: add {count:# {color} cube} (now {now})."
    TAKE_CUBES = "{City}: take off {count:# {color} cube} (now {now})."
    STATION = "{City}: {now:?put a|take off the} research station."
    PAWN = "{Who}'s pawn goes to {city}."
    TERRORIST = "The Bio-Terrorist's pawn {city:?goes to {city}|leaves the board}."
    ROLE = "{name:?{name:text}|The {was}} takes the {role} role card."
    CARDS = "{Place}: {more:?put in {more}}{both:?; }{fewer:?take out {fewer}}."
    OWN_CITY = "{name:text}"
    HAND = "{who}'s hand"
    PLAYER_DISCARD = "the player discard pile"
    PLAYER_REMOVED = "the player cards out of the game"
    INFECTION_DISCARD = "the infection discard pile"
    INFECTION_REMOVED = "the infection cards out of the game"
    HAND_SIZE = "{Who} holds {count:# card}."
    STORED = "{Who} stores {event:?{event}|no event}."
    SAMPLES = "{Who} has {colors:?these samples: {colors}|no samples}."
    DISEASE = "The {color} cure marker shows {status:?{status:text}|no cure}."
    OUTBREAKS = "The outbreak marker goes to {count}."
    RATE = "The infection rate marker goes to space {space} (rate {rate})."
    STRAIN = "The Virulent Strain is {color:?{color}|not known yet}."
    QUARANTINE = "{City}: {now:?the quarantine marker shows {now}|take off the quarantine marker}."
    IN_FORCE = "{card} is {now:?in force|not in force}."
    PATIENT_ZERO = (
        "{city:?Set the infection card of {city}|No infection card is set} aside for Patient Zero."
    )
    PLAYER_TOP = "{cards:?The player deck starts with {cards}|No card of the player deck is known}."
    CUBES_LOST = "{count:# cube is|# cubes are} out of the game."


_STACKS: Final = {
    Stack.PLAYER_DISCARD: ToMove.PLAYER_DISCARD(),
    Stack.PLAYER_REMOVED: ToMove.PLAYER_REMOVED(),
    Stack.INFECTION_DISCARD: ToMove.INFECTION_DISCARD(),
    Stack.INFECTION_REMOVED: ToMove.INFECTION_REMOVED(),
}


def recap_parts(recap: Recap, state: AnyState, style: PieceStyle) -> list[Text]:
    """What was changed, and then what to move."""
    parts = [Text(style.say(_change(recap, style)))]
    if recap.unsettled:
        parts.append(styled(style.say(Recapped.UNSETTLED(count=recap.unsettled)), style.warning))
    if not (recap.to_move or recap.earlier):
        return [*parts, styled(style.say(Recapped.NOTHING()), style.faint)]
    parts += move_parts(recap.to_move, state, style)
    earlier = [Recapped.EARLIER(), *to_move(recap.earlier, state)] if recap.earlier else []
    return parts + [styled(style.say(fact), style.faint) for fact in earlier]


def move_parts(differences: Sequence[Difference], state: AnyState, style: PieceStyle) -> list[Text]:
    parts = [styled(f" {style.say(Recapped.TO_MOVE())} ", style.chosen)]
    for fact in to_move(differences, state):
        color = fact.values.get("color")
        ink = style.disease(color) if isinstance(color, Color) else style.strong
        parts.append(styled(style.say(fact), ink))
    return parts


def _change(recap: Recap, style: PieceStyle) -> Fact:
    def told(entries: Sequence[Entry]) -> str:
        many = style.say(Recapped.MANY(count=len(entries)))
        return many if len(entries) > _LISTED else phrases(entries, style).plain

    old, new = told(recap.removed), told(recap.added)
    if recap.cause is Cause.UNDO and (old or new):
        return Recapped.UNDONE(old=old, new=new) if old else Recapped.RESTORED(new=new)
    if old:
        return (
            Recapped.CHANGED(old=old, new=new * (new != old)) if new else Recapped.DELETED(old=old)
        )
    if new:
        return Recapped.REDONE(new=new) if recap.cause is Cause.REDO else Recapped.INSERTED(new=new)
    return Recapped.REASSIGNED()


def to_move(differences: Sequence[Difference], state: AnyState) -> Iterator[Fact]:
    """A sentence for each piece, and one for each hand or pile."""
    for (piece, _), group in groupby(differences, key=lambda each: each.spot[:2]):
        if piece is Piece.CARD:
            yield _cards(list(group), state)
        else:
            yield from (_piece(each, state) for each in group)


def pile_name(place: Stack | int, state: AnyState) -> Fact:
    return ToMove.HAND(who=state.board.players[place]) if isinstance(place, int) else _STACKS[place]


def _cards(group: Sequence[Difference], state: AnyState) -> Fact:
    own, place = state.own_cities, group[0].spot.place

    def cards(sign: int) -> list[Fact | str]:
        moved = [str(spot.which) for spot, was, now in group for _ in range(sign * (now - was))]
        return [ToMove.OWN_CITY(name=own[card].name) if card in own else card for card in moved]

    more, fewer = cards(1), cards(-1)
    return ToMove.CARDS(
        place=pile_name(place, state), more=more, fewer=fewer, both=bool(more and fewer)
    )


def _piece(difference: Difference, state: AnyState) -> Fact:
    (piece, place, color), was, now = difference
    who = state.board.players[place] if isinstance(place, int) else None
    match piece:
        case Piece.CUBES if now > was:
            return ToMove.ADD_CUBES(city=place, color=color, count=now - was, now=now)
        case Piece.CUBES:
            return ToMove.TAKE_CUBES(city=place, color=color, count=was - now, now=now)
        case Piece.STATION:
            return ToMove.STATION(city=place, now=now)
        case Piece.PAWN:
            return ToMove.PAWN(who=who, city=now)
        case Piece.TERRORIST:
            return ToMove.TERRORIST(city=now)
        case Piece.ROLE:
            return ToMove.ROLE(name=who and who.name, was=was, role=now)
        case Piece.HAND_SIZE:
            return ToMove.HAND_SIZE(who=who, count=now)
        case Piece.STORED:
            return ToMove.STORED(who=who, event=now)
        case Piece.SAMPLES:
            return ToMove.SAMPLES(who=who, colors=now)
        case Piece.DISEASE:
            return ToMove.DISEASE(color=color, status=now)
        case Piece.OUTBREAKS:
            return ToMove.OUTBREAKS(count=now)
        case Piece.RATE:
            return ToMove.RATE(space=now + 1, rate=state.rate)
        case Piece.QUARANTINE:
            return ToMove.QUARANTINE(city=place, now=now)
        case Piece.IN_FORCE:
            return ToMove.IN_FORCE(card=place, now=now)
        case Piece.PATIENT_ZERO:
            return ToMove.PATIENT_ZERO(city=now)
        case Piece.PLAYER_TOP:
            return ToMove.PLAYER_TOP(cards=now)
        case Piece.STRAIN:
            return ToMove.STRAIN(color=now)
    return ToMove.CUBES_LOST(count=now)
