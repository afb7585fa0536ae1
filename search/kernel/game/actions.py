"""What each action does."""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, has, members
from search.kernel.game.cubes import check_progress, lift, remove_cubes, secret_cards
from search.kernel.game.hands import pay
from search.kernel.game.moves import MoveKind, argument, is_travel, kind_of, rest_of, subject_of
from search.kernel.game.pieces import FIRST_EVENT, FULL, EventCode
from search.kernel.game.position import (
    AbilityCode,
    CoverCode,
    Position,
    can,
    occupied,
    seats_with,
    treatment_cost,
)
from search.kernel.game.running import stop_running
from search.kernel.jit import compiled

SAMPLES_FOR_CURE = 3


@compiled
def take_action(position: Position, move: int) -> None:
    kind, subject, seat = kind_of(move), subject_of(move), position.seat
    city = position.pawn[seat]
    position.struck, position.responded = NONE, False
    if kind != MoveKind.ESCORT and (kind != MoveKind.CONSULT or position.old_brink):
        position.actions -= 1
    if is_travel(kind):
        _travel(position, move)
    elif kind == MoveKind.BUILD:
        if not can(position, seat, Power.BUILD_FREE):
            pay(position, seat, 1 << city)
        build_station(position, city, subject)
    elif kind == MoveKind.TREAT:
        position.actions -= treatment_cost(position, subject) - 1
        treat(position, seat, city, subject)
    elif kind in (MoveKind.GIVE, MoveKind.TAKE, MoveKind.CONSULT):
        position.hand[seat] ^= 1 << subject
        position.hand[argument(move, 0)] ^= 1 << subject
        position.used |= (kind == MoveKind.CONSULT) << AbilityCode.CONSULT
        if kind == MoveKind.GIVE and can(position, seat, Power.LIAISE):
            is_plain = subject == city and position.pawn[argument(move, 0)] == city
            position.used |= (not is_plain) << AbilityCode.LIAISE
    elif kind in (MoveKind.CURE, MoveKind.CURE_WITH_SAMPLES):
        if kind == MoveKind.CURE_WITH_SAMPLES:
            return_samples(position, subject, SAMPLES_FOR_CURE)
        pay(position, seat, rest_of(move))
        _cure(position, subject)
    elif kind == MoveKind.RETRIEVE:
        _retrieve(position, subject)
    elif kind == MoveKind.SAMPLE:
        position.samples[subject] += lift(position, city, subject, 1)
        position.used |= 1 << AbilityCode.SAMPLE
        check_progress(position, subject)
    elif kind == MoveKind.CAPTURE:
        position.cover = CoverCode.CAPTURED
        position.reveal_due = secret_cards(position) > 0
    elif kind == MoveKind.TREAT_AFAR:
        _treat_afar(position, argument(move, 0), subject, argument(move, 1))
    elif kind == MoveKind.QUARANTINE:
        pay(position, seat, _only(argument(move, 0)))
        put_marker(position, subject, argument(move, 1))
    else:
        position.actions = 0


@compiled
def _only(city: int) -> int:
    return 1 << city + 1 >> 1


@compiled
def _travel(position: Position, move: int) -> None:
    kind, city, mover, extra = kind_of(move), subject_of(move), argument(move, 0), argument(move, 1)
    seat = position.seat
    if kind == MoveKind.DIRECT and not can(position, seat, Power.KEEP_FLIGHT_CARD):
        pay(position, seat, 1 << city)
    elif kind == MoveKind.CHARTER:
        pay(position, seat, 1 << position.pawn[mover])
    elif kind == MoveKind.OPS_FLIGHT:
        pay(position, seat, 1 << extra)
        position.used |= 1 << AbilityCode.OPS_FLIGHT
    elif kind == MoveKind.ESCORT:
        position.used |= 1 << AbilityCode.ESCORT
    arrive(position, mover, city)
    if kind == MoveKind.DRIVE and extra != NONE:
        _remove_treated(position, city, extra, 1)
    elif kind == MoveKind.PILOT and extra != NONE:
        arrive(position, extra, city)


@compiled
def arrive(position: Position, seat: int, city: int) -> None:
    position.pawn[seat] = city
    if position.cover == CoverCode.SPOTTED and not has(occupied(position), position.spotted_in):
        position.cover, position.spotted_in = CoverCode.HIDDEN, NONE
    if can(position, seat, Power.CLEAR_CURED):
        sweep_cured(position, city)
    if can(position, seat, Power.CONTAIN):
        for color in range(position.colors):
            if has(position.cubes[color, 1], city):
                remove_cubes(position, city, color, 1)
    if can(position, seat, Power.KEEP_QUARANTINES):
        position.fresh |= position.marked & 1 << city


@compiled
def sweep_cured(position: Position, city: int) -> None:
    """The Medic's free removal."""
    for color in members(position.cured):
        if has(position.cubes[color, 0], city):
            remove_cubes(position, city, color, FULL)


@compiled
def build_station(position: Position, city: int, source: int) -> None:
    position.stations |= 1 << city
    if source != NONE:
        position.stations &= ~(1 << source)


@compiled
def put_marker(position: Position, city: int, source: int) -> None:
    position.marked = position.marked & ~_only(source) | 1 << city
    position.fresh = position.fresh & ~_only(source) | 1 << city


@compiled
def treat(position: Position, seat: int, city: int, color: int) -> None:
    thorough = can(position, seat, Power.TREAT_ALL) or has(position.cured, color)
    cubes = FULL if thorough else 1 + has(position.running, EventCode.IMPROVED_SANITATION)
    _remove_treated(position, city, color, cubes)


@compiled
def _treat_afar(position: Position, city: int, color: int, card: int) -> None:
    """A cube that is taken for a card, or because it is cured, is no treatment."""
    seat = position.seat
    unshown = can(position, seat, Power.REMOVE_CURED) and not has(position.hand[seat], city)
    if card != NONE or unshown:
        pay(position, seat, _only(card))
        remove_cubes(position, city, color, 1)
    else:
        position.actions -= treatment_cost(position, color) - 1
        treat(position, seat, city, color)


@compiled
def respond(position: Position, seat: int, color: int) -> None:
    """The pawn goes to the last Epidemic's city, and treats."""
    if position.pawn[seat] != position.struck:
        arrive(position, seat, position.struck)
    if color != NONE:
        treat(position, seat, position.struck, color)


@compiled
def _remove_treated(position: Position, city: int, color: int, cubes: int) -> None:
    position.treated |= (color == position.strain) << city
    remove_cubes(position, city, color, cubes)


@compiled
def _cure(position: Position, color: int) -> None:
    position.cured |= 1 << color
    position.just_cured = color
    stop_running(position, EventCode.SEQUENCING_BREAKTHROUGH)
    for seat in members(seats_with(position, Power.CLEAR_CURED)):
        sweep_cured(position, position.pawn[seat])
    check_progress(position, color)


@compiled
def _retrieve(position: Position, card: int) -> None:
    if card < FIRST_EVENT:
        position.player_discard &= ~(1 << card)
        position.hand[position.seat] |= 1 << card
        position.used |= 1 << AbilityCode.ARCHIVE
    else:
        position.event_discard &= ~(1 << card - FIRST_EVENT)
        position.stored = card


@compiled
def return_samples(position: Position, color: int, cubes: int) -> None:
    position.samples[color] -= cubes
    position.supply[color] += cubes
