"""What is said of each turn that a schedule needs."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from advisor.rules.board import CITIES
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
from advisor.rules.pieces import City, Color, Event, Role
from advisor.rules.state import Player, State
from advisor.rules.status import on_board
from advisor.words import Fact
from search.schedule.replay import Played
from search.words import parts, when
from search.words.team import Errand, Team

_FROM_ANYWHERE: Final = (Way.DIRECT, Way.DISPATCH, Way.RUSH)


def tell_turn(
    offset: int, seat: int, end: State, turn: Sequence[Played], later: Sequence[Played]
) -> Fact | None:
    """`end` is the position after the turn's steps; `later` is the rest of the schedule."""
    player = end.players[seat]
    turn = [step for step in turn if not isinstance(step.entry, Discard)]  # draws will change them
    errands: list[Fact] = []
    named: City | None = None  # where the sentence last put the player
    for _, group in groupby(turn, key=_kind):
        steps = list(group)
        here = steps[-1].after.active.city
        if errand := _tell(steps, is_named=here == named):
            errands.append(errand)
            if here in parts(errand):
                named = here
            elif isinstance(steps[0].entry, Move | Treat) and steps[0].entry.city:
                named = None  # "there" would be read as that other city
    if place_matters(seat, later):
        if not errands and offset == 0:
            return Team.NOW(who=label(player), task=Team.BE_IN(city=player.city))
        errands.append(Errand.END(city=None if named == player.city else player.city))
    who = label(turn[0].before.players[seat] if turn else player)
    return Team.TURN(who=who, task=Team.TASK(when=when(offset), steps=errands)) if errands else None


def label(player: Player) -> Fact:
    """What a line of the team plan begins with."""
    return Team.LABEL(name=player.name, role=player.role)


def _moved(step: Played) -> list[int]:
    pawns = zip(step.before.players, step.after.players, strict=True)
    return [seat for seat, (old, new) in enumerate(pawns) if old.city != new.city]


def place_matters(seat: int, later: Sequence[Played]) -> bool:
    """Whether the rest of the schedule relies on where this pawn stands."""
    for step in later:
        entry, player = step.entry, step.before.players[seat]
        if seat in _moved(step):
            return isinstance(entry, Move) and entry.way not in _FROM_ANYWHERE
        if isinstance(entry, Move):
            if entry.way is Way.DISPATCH and entry.city == player.city:
                return True
            if entry.way is Way.ESCORT and seat == step.before.turn.seat:
                return True
        elif _partner(entry) is player.role or (
            seat == step.before.turn.seat and not isinstance(entry, Play | Discard)
        ):
            return True
    return False


def _partner(entry: Entry) -> Role | None:
    if isinstance(entry, Give):
        return entry.receiver
    if isinstance(entry, Play) and entry.guests:
        return entry.pawn
    return entry.giver if isinstance(entry, Take | Consult) else None


def _kind(step: Played) -> object:
    """Equal for neighbouring steps that are told as one."""
    entry = step.entry
    if isinstance(entry, Give | Take | Consult):
        return isinstance(entry, Give), _partner(entry)
    if isinstance(entry, Move) and entry.way in (Way.DRIVE, Way.SHUTTLE):
        return entry if _clears_purple(step) else (_moved(step), entry.way)
    return entry


def _tell(steps: Sequence[Played], is_named: bool) -> Fact | None:
    step = steps[-1]
    here = None if is_named else step.before.active.city
    there = Errand.PLACE(city=here)
    match step.entry:
        case Move() as move:
            return _tell_move(steps, move)
        case Give(_, partner) | Take(_, partner) | Consult(_, partner) if partner:
            cards, who = _cards_passed(steps), _player(step, partner)
            if who.city != step.before.active.city:
                return Errand.LIAISE(cards=cards, who=who, city=here)
            words = Errand.GIVE if isinstance(step.entry, Give) else Errand.TAKE
            return words(cards=cards, who=who, city=None if here in cards else here)
        case Build(source):
            return Errand.BUILD(there=there, source=source)
        case Cure(color, paid):
            others = [
                card for card in paid or () if color not in (CITIES[card].color, Color.PURPLE)
            ]
            return Errand.CURE(color=color, there=there, others=others)
        case Retrieve(card) if card:
            return Errand.RETRIEVE(card=card)
        case Sample(color):
            return Errand.SAMPLE(color=color, there=there)
        case Treat(color, afar):
            there = Errand.PLACE(city=afar or here)
            return Errand.TREAT(color=color, there=there, again=len(steps) - 1)
        case Play() as play:
            return _tell_event(step, play)
    return None


def _clears_purple(step: Played) -> bool:
    return on_board(step.after, Color.PURPLE) < on_board(step.before, Color.PURPLE)


def _cards_passed(steps: Sequence[Played]) -> list[City]:
    entries = (step.entry for step in steps)
    return [e.card for e in entries if isinstance(e, Give | Take | Consult) and e.card]


def _tell_move(steps: Sequence[Played], move: Move) -> Fact:
    step = steps[-1]
    seat, city = _moved(step)[0], move.city
    if move.way is Way.PILOT:
        return Errand.JUMP(city=city, who=move.passenger and _player(step, move.passenger))
    if move.way is Way.RUSH:
        return Errand.RUSH(city=city)
    who = None if seat == step.before.turn.seat else step.before.players[seat]
    if move.way is Way.ESCORT:
        return Errand.ESCORT(who=who, city=city)
    card = next((c for c in step.before.active.hand if c not in step.after.active.hand), None)
    if card or move.way is Way.DIRECT:
        return Errand.FLY(who=who, city=city, card=card, own=card == city)
    if move.way is Way.DISPATCH and who is None:
        return Errand.JOIN(city=city)
    passed = [each.after.players[seat].city for each in steps[:-1]]
    verb = {Way.DRIVE: Errand.DRIVE, Way.SHUTTLE: Errand.SHUTTLE}.get(move.way, Errand.SEND)
    return verb(way=Errand.WAY(who=who, passed=passed, city=city, purple=_clears_purple(step)))


def _player(step: Played, role: Role) -> Player:
    return next(player for player in step.before.players if player.role is role)


def _tell_event(step: Played, play: Play) -> Fact:
    who = play.pawn and _player(step, play.pawn)
    if play.event is Event.AIRLIFT:
        return Errand.AIRLIFT(who=who, city=play.city)
    if who and play.guests:
        guests = [_player(step, role) for role in play.guests]
        return Errand.CONFER(event=play.event, guests=guests, city=who.city)
    if play.giver:
        giver = _player(step, play.giver)
        return Errand.DELIVER(event=play.event, card=play.city, giver=giver, who=who)
    if play.role:
        return Errand.REASSIGN(event=play.event, who=who, role=play.role)
    cities = list(dict.fromkeys(city for city, _ in play.cubes or ()))
    return Errand.PLAY(event=play.event, cities=cities, city=play.city, who=who)
