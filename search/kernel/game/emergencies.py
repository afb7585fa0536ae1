"""The Emergency Events. Each function that places cubes returns the cities that had an outbreak."""

from search.kernel.bits import NONE, has, members
from search.kernel.game.cubes import add_cubes
from search.kernel.game.infection_deck import refill, turn_over
from search.kernel.game.pieces import CITIES_OF, CITY_COUNT, COLOR_OF, FULL, EmergencyCode
from search.kernel.game.position import Position, ResultCode
from search.kernel.jit import compiled

_LASTING = (
    1 << EmergencyCode.CDC_PLANES_GROUNDED
    | 1 << EmergencyCode.LIMITED_OPTIONS
    | 1 << EmergencyCode.TIME_RUNS_OUT
)
_WAITING = 1 << EmergencyCode.CONTAINMENT_FAILURE | 1 << EmergencyCode.WIDESPREAD_PANIC
_NEED_A_CARD = 1 << EmergencyCode.DISEASE_HOT_SPOT | 1 << EmergencyCode.PATIENT_ZERO


@compiled
def queue_emergency(position: Position, emergency: int) -> None:
    place = 0
    while position.emergencies_due >> place:
        place += 4
    position.emergencies_due |= emergency + 1 << place


@compiled
def _next_due(position: Position) -> int:
    return (position.emergencies_due & 15) - 1


@compiled
def resolve_due(position: Position) -> int:
    """Those that need no card, up to the first that does."""
    burst = 0
    while position.emergencies_due and not has(_NEED_A_CARD, _next_due(position)):
        if position.draw_due or position.result != ResultCode.OPEN:
            break
        burst |= _resolve(position, NONE)
    return burst


@compiled
def turn_bottom(position: Position, card: int) -> int:
    refill(position)
    turn_over(position, card)
    position.between_cards = False
    return _resolve(position, card) if card < CITY_COUNT else 0


@compiled
def _resolve(position: Position, city: int) -> int:
    emergency, burst = _next_due(position), 0
    position.emergencies_due >>= 4
    position.between_cards = True
    position.emergencies = position.emergencies & ~_LASTING | 1 << emergency & (_LASTING | _WAITING)
    if position.patient_zero != NONE:
        position.infection_discard |= 1 << position.patient_zero
        position.patient_zero = NONE
    if emergency == EmergencyCode.DISEASE_HOT_SPOT:
        burst = add_cubes(position, city, COLOR_OF[city], FULL)
    elif emergency == EmergencyCode.PATIENT_ZERO:
        position.infection_discard &= ~(1 << city)
        position.patient_zero = city
    elif emergency == EmergencyCode.DISEASE_ZONES_EXPAND:
        burst = _expand_zones(position)
    elif emergency == EmergencyCode.LOGISTICS_FAILURE:
        position.second_step = True
    elif emergency == EmergencyCode.SANITATION_BREAKDOWN:
        position.rate_advanced = True
    elif emergency == EmergencyCode.TIME_RUNS_OUT:
        position.draw_due, position.between_cards = True, False
    position.worn = 0
    return burst


@compiled
def _expand_zones(position: Position) -> int:
    cubes, burst = position.cubes, 0
    before = (cubes[0, 0], cubes[1, 0], cubes[2, 0], cubes[3, 0])
    for city in members(before[0] | before[1] | before[2] | before[3]):
        for color in range(4):
            if has(before[color] & ~CITIES_OF[color], city):
                burst |= add_cubes(position, city, color, 1)
    return burst


@compiled
def infect_patient_zero(position: Position) -> int:
    """As an infect step begins. A cube that lands brings an eradicated disease back."""
    if position.patient_zero == NONE:
        return 0
    color = COLOR_OF[position.patient_zero]
    was_gone = position.eradicated & 1 << color
    position.eradicated &= ~was_gone
    burst = add_cubes(position, position.patient_zero, color, 1)
    position.worn = 0
    if position.cubes[color, 0] == 0:
        position.eradicated |= was_gone
    return burst
