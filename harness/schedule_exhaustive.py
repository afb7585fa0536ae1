"""The soonest win from the cards in hand, by trying every legal decision in the simulator.

A line is cut only where it repeats a position or has too few actions left for the cures.
No quarantine marker is placed, as in the team plan.
"""

from dataclasses import replace

import numpy as np

from advisor.rules import pieces
from advisor.rules.powers import Power
from advisor.rules.state import State
from advisor.rules.status import afflicts, seat_of
from advisor.rules.status import held_events as events_in_hand
from search.analysis.counting import turns_to_come, uncured
from search.kernel import packing
from search.kernel.bits import count, has
from search.kernel.game.legal import list_legal
from search.kernel.game.moves import MoveKind, MoveList, kind_of
from search.kernel.game.pieces import CITIES_OF, EventCode
from search.kernel.game.position import (
    Position,
    ResultCode,
    can,
    cards_for_cure,
    held_events,
    over_limit,
)
from search.kernel.game.simulator import decide
from search.kernel.game.turn import start_next_turn
from search.kernel.jit import Array, compiled, copy_to, dtype_of, entry_point, zeros

_DEEPEST = 96  # decisions in one line
_TABLE = 1 << 22
_NO_WIN, _WIN, _GAVE_UP = range(3)
_AGAINST_INFECTION = (
    pieces.Event.FORECAST,
    pieces.Event.ONE_QUIET_NIGHT,
    pieces.Event.RESILIENT_POPULATION,
    pieces.Event.COMMERCIAL_TRAVEL_BAN,
    pieces.Event.INFECTION_ZONE_BAN,
    pieces.Event.ADVANCE_TEAM,
    pieces.Event.EMERGENCY_RESPONSE,
    pieces.Event.INFECTION_RUMOR,
    pieces.Event.LOCAL_INITIATIVE,
    pieces.Event.RESOURCE_PLANNING,
)


def soonest_win(state: State, most: int, moves: int) -> tuple[int | None, int]:
    """The turns of the soonest win, if one is found, and how many turns were searched whole."""
    line, lists = zeros(dtype_of(Position), _DEEPEST), zeros(dtype_of(MoveList), _DEEPEST)
    start = packing.pack(_bare(state))
    for turns in range(1, min(most, turns_to_come(state).stop) + 1):
        seen, left = np.zeros(_TABLE, np.int64), np.full(_DEEPEST, turns)
        found = _search(start, line, lists, left, seen, moves)
        if found != _NO_WIN:
            return (turns, turns) if found == _WIN else (None, turns - 1)
    return None, most


def _bare(state: State) -> State:
    """Without the cubes and events that have no bearing on a win from the cards in hand."""
    may_sample = seat_of(state, pieces.Role.FIELD_OPERATIVE) is not None or (
        pieces.Event.NEW_ASSIGNMENT in (*events_in_hand(state), *state.player_discard)
    )
    cubes = {
        (city, color): cubes
        for (city, color), cubes in state.cubes.items()
        if color is pieces.Color.PURPLE
        or (may_sample and color in uncured(state))
        or afflicts(state, pieces.StrainEffect.GOVERNMENT_INTERFERENCE, color)
    }

    def rest(cards: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(card for card in cards if card not in _AGAINST_INFECTION)

    players = tuple(
        replace(p, hand=rest(p.hand), stored=None if p.stored in _AGAINST_INFECTION else p.stored)
        for p in state.players
    )
    discard = rest(state.player_discard)
    return replace(state, cubes=cubes, players=players, player_discard=discard, terrorist=None)


@entry_point
def _search(
    start: Position, line: Array, lists: Array, turns: Array, seen: Array, moves: int
) -> int:
    copy_to(line[0], start)
    _list_choices(line[0], lists[0])
    depth = 0
    while depth >= 0:
        choices = lists[depth]
        if choices.length == 0:
            depth -= 1
            continue
        moves -= 1
        if moves < 0:
            return _GAVE_UP
        choices.length -= 1
        move, position = choices.items[choices.length], line[depth + 1]
        if kind_of(move) in (MoveKind.RETURN_SAMPLE, MoveKind.QUARANTINE):
            continue
        copy_to(position, line[depth])
        turns[depth + 1] = turns[depth]
        if kind_of(move) == MoveKind.PASS:
            if turns[depth] == 1:
                continue
            turns[depth + 1] -= 1
            _pass_turn(position)
        else:
            decide(position, move)
        if position.result == ResultCode.WON:
            return _WIN
        if _has_enough_actions(position, turns[depth + 1]):
            key = _key(position, turns[depth + 1])
            if seen[key >> 20 & _TABLE - 1] != key:
                seen[key >> 20 & _TABLE - 1] = key
                depth += 1
                _list_choices(position, lists[depth])
    return _NO_WIN


@compiled
def _list_choices(position: Position, choices: MoveList) -> None:
    list_legal(position, choices)
    if position.actions == 0 and over_limit(position) < 0:
        choices.items[choices.length] = MoveKind.PASS
        choices.length += 1


@compiled
def _pass_turn(position: Position) -> None:
    position.used = position.treated = 0
    position.hospital, position.ordered_seat, position.just_cured = False, -1, -1
    start_next_turn(position)
    position.looks_due = 0


@compiled
def _mixed(key: int, value: int) -> int:
    key = (key ^ value) * 0x5851F42D4C957F2D
    return key ^ (key >> 29 & 0x7FFFFFFFF)


@compiled
def _key(position: Position, turns: int) -> int:
    key = _mixed(_mixed(turns + 1, position.stations), position.player_discard)
    key = _mixed(_mixed(key, position.event_discard), position.running)
    for seat in range(position.seats):
        key = _mixed(_mixed(key, position.hand[seat]), position.events[seat])
        key = _mixed(key, position.pawn[seat] << 8 | position.role[seat])
    for color in range(position.colors):
        for level in range(3):
            key = _mixed(key, position.cubes[color, level])
        key = _mixed(key, position.samples[color])
    for value in (position.actions, position.used, position.cured, position.stored):
        key = _mixed(key, value)
    key = _mixed(_mixed(key, position.ordered_seat), position.just_cured)
    return _mixed(_mixed(key, position.treated), position.hospital + 0)


@compiled
def _has_enough_actions(position: Position, turns: int) -> bool:
    """Each cure takes an action of its curer's, and each card that must reach them takes one."""
    events, plays, actions, curers = held_events(position), 1, position.actions, 0
    for offset in range(turns):
        seat = (position.seat + offset) % position.seats
        actions += (position.actions_a_turn + can(position, seat, Power.FIFTH_ACTION)) * (
            offset > 0
        )
        actions += can(position, seat, Power.CONSULT)
        curers |= (offset > 0 or position.actions > 0) << seat
        if can(position, seat, Power.STORE_EVENT):
            events |= position.event_discard
            plays += 4
    if has(events, EventCode.NEW_ASSIGNMENT):
        return True
    if has(events, EventCode.BORROWED_TIME):
        actions += 2 * plays
        curers |= 1 << position.seat
    for event in (
        EventCode.REEXAMINED_RESEARCH,
        EventCode.SAMPLE_DELIVERY,
        EventCode.SEQUENCING_BREAKTHROUGH,
    ):
        actions += plays * has(events, event)
    for color in range(4):
        if not has(position.cured, color):
            fewest = 99
            for seat in range(position.seats):
                if has(curers, seat):
                    needed = cards_for_cure(position, seat, color)
                    needed -= 2 * can(position, seat, Power.SAMPLE)
                    own = count(position.hand[seat] & CITIES_OF[color])
                    others = count(position.hand[seat]) - own
                    needed -= others // 2 * can(position, seat, Power.PAIRED_CURE)
                    needed -= min(others, 3) * can(position, seat, Power.MIXED_CURE)
                    fewest = min(fewest, needed - own)
            actions -= 1 + max(fewest, 0)
    return bool(actions >= 0)
