"""A Bio-Terrorist to train against, who plays much like that of practice games in microseconds.

That one tries every turn on the referee. This one weighs the same things, but takes each deed's
gain as if the others were not done, and never charters a flight. Every figure is in purple cubes
that the team cannot get at.
"""

import numpy as np

from search.kernel.bits import NONE, count, first, fraction, has, members, mix
from search.kernel.game.cubes import shielded
from search.kernel.game.infection_deck import layer_at
from search.kernel.game.pieces import (
    CITIES_OF,
    CITY_COUNT,
    COLOR_OF,
    DRIVES,
    FAR,
    FATAL_OUTBREAKS,
    FULL,
    LINKS,
    PURPLE,
)
from search.kernel.game.position import (
    CoverCode,
    Position,
    cubes_in,
    cubes_of,
    occupied,
    seat_after,
)
from search.kernel.game.terrorist_policy import ACTIONS, HAND_LIMIT, DeedCode, deed_move
from search.kernel.game.world import NOISE, Survey, World
from search.kernel.jit import compiled

_NEVER = -1000.0
_WIN = 100.0
_OUTBREAK = 1.2
_STATION = 2.5
_CARD = 0.4
_CAPTURE = 2.5
_FOUND = 0.85  # how much of its danger a city keeps, for the team is seldom sure of it
_NEXT_TURN = 0.4
_SOON = 7  # infection cards
# By the moves that it takes: the chance that a player treats there, or that the next one captures
_REACH = np.array([0.7, 0.6, 0.45, 0.3, 0.1, 0.05])
_HUNT = np.array([0.9, 0.8, 0.7, 0.55, 0.2, 0.1])


@compiled
def sparring_deed(position: Position, world: World) -> int:
    """The first action of the best turn."""
    here, hand, used = world.hideout, world.secret_hand, world.deeds_used
    actions, free = ACTIONS - world.deeds_done, not world.drove
    is_captured = position.cover == CoverCode.CAPTURED
    if not actions and (is_captured or not free):
        return deed_move(DeedCode.STOP, NONE)
    survey = world.survey
    _survey(position, world)
    best, chosen = _NEVER, deed_move(DeedCode.STOP, NONE)
    if is_captured and not hand and survey.draw_gain > 0:
        chosen = deed_move(DeedCode.DRAW, NONE)
    if not is_captured:
        best = survey.end_worth[here]
        deed, gain = _best_deed(survey, here, used)
        if actions and gain > 0:
            best = gain + _rest(survey, here, actions - 1, free, used | 1 << deed)
            chosen = deed_move(deed, _card_for(world, deed))
        for city in members(LINKS[here]):
            worth = _rest(survey, city, actions - (not free), False, used)
            if worth > best:
                best, chosen = worth, deed_move(DeedCode.DRIVE, city)
    for city in members(hand if is_captured else hand & ~(1 << here) if actions else 0):
        worth = _rest(survey, city, actions - 1, free, used | 1 << DeedCode.REMOTE) - _CARD
        if worth > best:
            best = worth
            chosen = deed_move(DeedCode.ESCAPE if is_captured else DeedCode.DIRECT, city)
    return chosen


@compiled
def _card_for(world: World, deed: int) -> int:
    if deed == DeedCode.SABOTAGE:
        return first(world.secret_hand & CITIES_OF[COLOR_OF[world.hideout]])
    city: int = world.survey.remote_target if deed == DeedCode.REMOTE else world.hideout
    return NONE if deed == DeedCode.DRAW else city


@compiled
def _rest(survey: Survey, city: int, actions: int, free: bool, used: int) -> float:
    """The worth of the best rest of a turn. Two actions are left only after the free drive."""
    if actions == 0:
        return _end(survey, city, free)
    if actions == 1:
        return _last_action(survey, city, free, used)
    deed, gain = _best_deed(survey, city, used)
    best = gain + _last_action(survey, city, False, used | 1 << deed)
    for near in members(LINKS[city]):
        best = max(best, _last_action(survey, near, False, used))
    return best


@compiled
def _last_action(survey: Survey, city: int, free: bool, used: int) -> float:
    best = _best_deed(survey, city, used)[1] + _end(survey, city, free)
    for near in members(LINKS[city]):
        best = max(best, _end(survey, near, free))
        if free:
            best = max(best, _best_deed(survey, near, used)[1] + survey.end_worth[near])
    return best


@compiled
def _end(survey: Survey, city: int, free: bool) -> float:
    best = float(survey.end_worth[city])
    for near in members(LINKS[city] if free else 0):
        best = max(best, survey.end_worth[near])
    return best


@compiled
def _best_deed(survey: Survey, city: int, used: int) -> tuple[int, float]:
    """Of those that leave the pawn where it is. A draw comes before an equal deed."""
    deed, gain = DeedCode.DRAW + 0, float(survey.draw_gain)
    if has(survey.watched, city):
        return deed, gain
    if not has(used, DeedCode.INFECT) and survey.infect_gain[city] > gain:
        deed, gain = DeedCode.INFECT + 0, survey.infect_gain[city]
    if not has(used, DeedCode.SABOTAGE) and has(survey.wreckable, city) and gain < _STATION - _CARD:
        deed, gain = DeedCode.SABOTAGE + 0, _STATION - _CARD
    if not has(used, DeedCode.REMOTE) and survey.remote_target != NONE:
        remote = survey.infect_gain[survey.remote_target] - _CARD
        if remote > gain:
            deed, gain = DeedCode.REMOTE + 0, remote
    return deed, gain


@compiled
def _survey(position: Position, world: World) -> None:
    """What each city is worth to infect, and to end the turn in."""
    survey, hand, open_cities = world.survey, world.secret_hand, ~shielded(position, PURPLE)
    survey.watched, survey.wreckable, survey.remote_target = occupied(position), 0, NONE
    for city in members(position.stations):
        survey.wreckable |= (hand & CITIES_OF[COLOR_OF[city]] != 0) << city
    can_draw = count(hand) < HAND_LIMIT and layer_at(position, 0) != NONE
    survey.draw_gain = _CARD * (1 - 0.12 * count(hand)) * can_draw
    _find_reach(position, survey)
    _weigh_cubes(position, world, open_cities)
    remote = 0.0
    for city in members(hand & open_cities):
        if survey.remote_target == NONE or (
            survey.infect_gain[city] > survey.infect_gain[survey.remote_target]
        ):
            survey.remote_target = city
        remote = max(remote, _later_gain(survey, city) - 1)
    for city in range(CITY_COUNT):
        local = 0.0
        for near in members((LINKS[city] | 1 << city) & ~survey.watched):
            local = max(local, _later_gain(survey, near) + _STATION * has(survey.wreckable, near))
        kept = _CARD * count(hand) + _NEXT_TURN * (local + remote)
        caught = _HUNT[0] if has(survey.watched, city) else _FOUND * survey.hunted[city]
        # Without noise, the team would know which of two equal cities it has gone to.
        noise = 0.1 * fraction(mix(mix(mix(world.seed, NOISE), position.deck), city))
        survey.end_worth[city] = (1 - caught) * kept - caught * _CAPTURE + noise


@compiled
def _later_gain(survey: Survey, city: int) -> float:
    gain: float = min(survey.infect_gain[city], 10) * survey.left_alone[city]
    return gain


@compiled
def _find_reach(position: Position, survey: Survey) -> None:
    seat, share, farthest = position.seat, 1.0, len(_REACH) - 1
    survey.left_alone[:] = 1
    for later in range(position.seats):
        seat = seat_after(position, seat)
        pawn, to_station = position.pawn[seat], FAR
        for station in members(position.stations):
            to_station = min(to_station, DRIVES[pawn, station])
        for city in range(CITY_COUNT):
            moves = min(DRIVES[pawn, city], farthest)
            for station in members(position.stations if to_station + 1 < moves else 0):
                moves = min(moves, to_station + 1 + DRIVES[station, city])
            survey.left_alone[city] *= 1 - _REACH[moves] * share
            if later == 0:
                survey.hunted[city] = _HUNT[moves]
        share *= 0.7


@compiled
def _weigh_cubes(position: Position, world: World, open_cities: int) -> None:
    """A cube is worth more where its card is due, on top of another, and in a short supply."""
    survey, soon = world.survey, float(_SOON)
    gains = survey.infect_gain
    gains[:] = 0
    for city in members(position.infection_discard):
        gains[city] = 0.2
    for layer in range(position.layer_count - 1, -1, -1):
        cards = position.layer[layer] & ~world.secret_hand
        for city in members(cards if soon > 0 else 0):
            gains[city] = min(1, soon / count(cards))
        soon -= count(cards)
    scarcity = 1 + 0.1 * cubes_of(position, PURPLE) + 10 * (position.supply[PURPLE] == 1)
    for city in range(CITY_COUNT):
        cubes, left_alone = cubes_in(position, city, PURPLE), survey.left_alone[city]
        grows = gains[city] * (cubes % 2 == 0) + 0.35 * (cubes > 0)
        gain = scarcity * (1 - 0.55 * (1 - left_alone) + grows * left_alone)
        gains[city] = (gain if position.supply[PURPLE] else _WIN) * has(open_cities, city)
    for city in members(position.cubes[PURPLE, FULL - 1] & open_cities):
        gain = _OUTBREAK * (1 + (2 * position.outbreaks + 1) / FATAL_OUTBREAKS)
        for near in members(LINKS[city]):
            gain += gains[near]
        is_last = position.outbreaks + 1 == FATAL_OUTBREAKS
        runs_out = count(LINKS[city] & open_cities) > position.supply[PURPLE]
        gains[city] = _WIN if is_last or runs_out else gain
