"""A schedule in words: a sentence for each turn that it needs."""

from collections.abc import Sequence

from advisor.rules.entries import (
    Build,
    Consult,
    Cure,
    Discard,
    Entry,
    Give,
    Move,
    Play,
    Retrieve,
    Sample,
    Take,
    Treat,
    Way,
)
from advisor.rules.names import card_name, city_name, role_name
from advisor.rules.pieces import Event, Role
from advisor.rules.state import State
from search.schedule.replay import Played
from search.wording import the, when


def tell_turn(
    offset: int, seat: int, end: State, turn: Sequence[Played], later: Sequence[Played]
) -> str:
    """`end` is the position after the turn's steps; `later` is the rest of the schedule."""
    player = end.players[seat]
    parts = [
        part
        for step, following in zip(turn, [*turn[1:], None], strict=False)
        if (part := _tell(step, following))
    ]
    if _place_matters(seat, later):
        city = city_name(player.city)
        if not parts and offset == 0:
            return f"{role_name(player.role)}: be in {city} by the end of this turn."
        if not any(moved_seat(step) == seat for step in turn):
            parts.append(f"stay in {city}")
        elif not (parts and _tell(turn[-1], None) and city in parts[-1]):
            parts.append(f"end the turn in {city}")
        else:
            parts.append("stay there")
    if not parts:
        return ""
    role = turn[0].before.players[seat].role if turn else player.role
    return f"{role_name(role)}, {when(offset)}: {', '.join(parts)}."


def moved_seat(step: Played) -> int | None:
    pawns = zip(step.before.players, step.after.players, strict=True)
    return next((seat for seat, (old, new) in enumerate(pawns) if old.city != new.city), None)


def _place_matters(seat: int, later: Sequence[Played]) -> bool:
    """Whether the rest of the schedule relies on where this pawn stands."""
    for step in later:
        entry, player = step.entry, step.before.players[seat]
        if moved_seat(step) == seat:
            return isinstance(entry, Move) and entry.way not in (Way.DIRECT, Way.DISPATCH)
        if isinstance(entry, Move):
            if entry.way is Way.DISPATCH and entry.city == player.city:
                return True
        elif _partner(entry) is player.role or (
            seat == step.before.turn.seat and not isinstance(entry, Play | Discard)
        ):
            return True
    return False


def _partner(entry: Entry) -> Role | None:
    if isinstance(entry, Give):
        return entry.receiver
    return entry.giver if isinstance(entry, Take | Consult) else None


def _tell(step: Played, following: Played | None) -> str | None:
    here = step.before.active.city
    there = f"in {city_name(here)}"
    match step.entry:
        case Move() as move:
            return _tell_move(step, move, following)
        case Give(card, partner) | Take(card, partner) | Consult(card, partner) if card and partner:
            verb, side = ("give", "to") if isinstance(step.entry, Give) else ("take", "from")
            place = "" if card == here else f" {there}"
            return f"{verb} {card_name(card)} {side} {the(partner)}{place}"
        case Build(source):
            moved = f" (move the one in {city_name(source)})" if source else ""
            return f"build a station {there}{moved}"
        case Cure(color):
            return f"cure {color} {there}"
        case Retrieve(card) if card:
            return f"take {card_name(card)} back from the discard pile"
        case Sample(color):
            return f"sample {color} {there}"
        case Treat(color):
            return f"treat {color} {there}"
        case Discard(card):
            holder = next(player for player in step.before.players if card in player.hand)
            who = "discard" if holder is step.before.active else f"have {the(holder.role)} discard"
            return f"{who} {card_name(card)}"
        case Play() as play:
            return _tell_event(play)
    return None


def _tell_move(step: Played, move: Move, following: Played | None) -> str | None:
    seat, city = moved_seat(step), city_name(move.city)
    assert seat is not None
    is_own = seat == step.before.turn.seat
    pawn = "" if is_own else f" {the(step.before.players[seat].role)}"
    spent = [card for card in step.before.active.hand if card not in step.after.active.hand]
    if spent:
        card = "its card" if spent[0] == move.city else f"the {card_name(spent[0])} card"
        return f"fly{pawn} to {city} with {card}"
    if move.way is Way.DIRECT:
        return f"fly{pawn} to {city}"
    goes_on = following is not None and moved_seat(following) == seat
    return None if is_own or goes_on else f"move{pawn} to {city}"


def _tell_event(play: Play) -> str:
    text = f"play {card_name(play.event)}"
    if play.event is Event.AIRLIFT and play.pawn and play.city:
        return f"airlift {the(play.pawn)} to {city_name(play.city)}"
    if play.role and play.pawn:
        return f"{text} to make {the(play.pawn)} {the(play.role)}"
    if play.city:
        text += f" for {city_name(play.city)}"
    return f"{text} on {the(play.pawn)}" if play.pawn else text
