"""A schedule in words: a sentence for each turn that it needs."""

from collections.abc import Sequence
from itertools import groupby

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
from advisor.rules.names import card_name, card_names, city_name, listing, player_name, role_name
from advisor.rules.pieces import City, Color, Event, Role
from advisor.rules.state import Player, State
from advisor.rules.status import on_board
from search.schedule.replay import Played
from search.wording import the, when


def tell_turn(
    offset: int, seat: int, end: State, turn: Sequence[Played], later: Sequence[Played]
) -> str:
    """`end` is the position after the turn's steps; `later` is the rest of the schedule."""
    player = end.players[seat]
    turn = [step for step in turn if not isinstance(step.entry, Discard)]  # draws will change them
    parts: list[str] = []
    named: City | None = None  # where the sentence last put the player
    for _, group in groupby(turn, key=_kind):
        steps = list(group)
        here = steps[-1].after.active.city
        if part := _tell(steps, is_named=here == named):
            parts.append(part)
            if city_name(here) in part:
                named = here
    if place_matters(seat, later):
        city = city_name(player.city)
        if not parts and offset == 0:
            return f"{label(player)}: be in {city} by the end of this turn."
        parts.append("stay there" if named == player.city else f"end the turn in {city}")
    if not parts:
        return ""
    who = label(turn[0].before.players[seat] if turn else player)
    return f"{who}, {when(offset)}: {', '.join(parts)}."


def label(player: Player) -> str:
    """What a line of the team plan begins with."""
    return player.name or role_name(player.role)


def moved_seat(step: Played) -> int | None:
    pawns = zip(step.before.players, step.after.players, strict=True)
    return next((seat for seat, (old, new) in enumerate(pawns) if old.city != new.city), None)


def place_matters(seat: int, later: Sequence[Played]) -> bool:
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


def _kind(step: Played) -> object:
    """Equal for neighbouring steps that are told as one."""
    entry = step.entry
    if isinstance(entry, Give | Take | Consult):
        return isinstance(entry, Give), _partner(entry)
    if isinstance(entry, Move) and entry.way in (Way.DRIVE, Way.SHUTTLE, Way.DISPATCH):
        return entry if _clears_purple(step) else (moved_seat(step), entry.way)
    return entry


def _tell(steps: Sequence[Played], is_named: bool) -> str | None:
    step = steps[-1]
    here = step.before.active.city
    there = "there" if is_named else f"in {city_name(here)}"
    match step.entry:
        case Move() as move:
            return _tell_move(steps, move)
        case Give(_, partner) | Take(_, partner) | Consult(_, partner) if partner:
            cards = _cards_passed(steps)
            verb, side = ("give", "to") if isinstance(step.entry, Give) else ("take", "from")
            place = "" if is_named or here in cards else f" {there}"
            return f"{verb} {card_names(cards)} {side} {_name(step, partner)}{place}"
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
            return f"treat {color} {there}" + {1: "", 2: " twice"}.get(len(steps), " three times")
        case Play() as play:
            return _tell_event(step, play)
    return None


def _clears_purple(step: Played) -> bool:
    return on_board(step.after, Color.PURPLE) < on_board(step.before, Color.PURPLE)


def _cards_passed(steps: Sequence[Played]) -> list[City]:
    entries = (step.entry for step in steps)
    return [e.card for e in entries if isinstance(e, Give | Take | Consult) and e.card]


def _tell_move(steps: Sequence[Played], move: Move) -> str:
    step = steps[-1]
    seat, city = moved_seat(step), city_name(move.city)
    assert seat is not None
    is_own = seat == step.before.turn.seat
    pawn = "" if is_own else f" {player_name(step.before.players[seat])}"
    spent = [card for card in step.before.active.hand if card not in step.after.active.hand]
    if spent:
        card = "its card" if spent[0] == move.city else f"the {card_name(spent[0])} card"
        return f"fly{pawn} to {city} with {card}"
    if move.way is Way.DIRECT:
        return f"fly{pawn} to {city}"
    verb = {Way.DRIVE: "drive", Way.SHUTTLE: "shuttle"}.get(move.way, "send")
    passed = [city_name(each.after.players[seat].city) for each in steps[:-1]]
    through = f" through {listing(passed)}" if passed else ""
    return f"{verb}{pawn}{through} to {city}{' to remove purple' * _clears_purple(step)}"


def _name(step: Played, role: Role) -> str:
    return player_name(next(player for player in step.before.players if player.role is role))


def _tell_event(step: Played, play: Play) -> str:
    text = f"play {card_name(play.event)}"
    if play.event is Event.AIRLIFT and play.pawn and play.city:
        return f"airlift {_name(step, play.pawn)} to {city_name(play.city)}"
    if play.role and play.pawn:
        return f"{text} to make {_name(step, play.pawn)} {the(play.role)}"
    if play.cubes:
        return f"{text} in {card_names(dict.fromkeys(city for city, _ in play.cubes))}"
    if play.city:
        text += f" for {city_name(play.city)}"
    return f"{text} on {_name(step, play.pawn)}" if play.pawn else text
