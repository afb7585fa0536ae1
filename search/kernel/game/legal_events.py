"""The ways in which an event can be played. The search prunes by passing fewer targets."""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, count, has, members, next_subset, pick
from search.kernel.game.events import VACCINE_CUBES
from search.kernel.game.infection_deck import bottom_layer
from search.kernel.game.legal_powers import marker_sources
from search.kernel.game.moves import (
    MoveKind,
    MoveList,
    cube_at,
    make_move,
    make_play,
    move_with_set,
    offer,
)
from search.kernel.game.pieces import CITY_COUNT, EVERYWHERE, FIRST_EVENT, STATIONS, EventCode
from search.kernel.game.position import (
    Position,
    StepCode,
    can,
    cubes_in,
    is_grounded,
    is_held_back,
    seats_with,
    treatment_cost,
    within_a_drive,
)
from search.kernel.jit import compiled


@compiled
def offer_event(position: Position, moves: MoveList, event: int, cities: int, seats: int) -> None:
    """Offer an event that is held, at a moment when events are allowed."""
    if not is_timely(position, event):
        return
    if event == EventCode.GOVERNMENT_GRANT:
        for city in members(cities & ~position.stations):
            if count(position.stations) < STATIONS:
                offer(moves, make_play(event, city))
            else:
                for source in members(position.stations):
                    offer(moves, make_play(event, city, source))
    elif event == EventCode.RESILIENT_POPULATION:
        for city in members(cities & position.infection_discard):
            offer(moves, make_play(event, city))
    elif event == EventCode.REMOTE_TREATMENT:
        _offer_remote_treatments(position, moves, cities)
    elif event == EventCode.RAPID_VACCINE_DEPLOYMENT:
        _offer_vaccines(position, moves, cities & position.cubes[position.just_cured, 0])
    elif event in (EventCode.AIRLIFT, EventCode.NEW_ASSIGNMENT, EventCode.REEXAMINED_RESEARCH):
        for seat in members(seats):
            for target in members(_targets(position, event, seat, cities)):
                offer(moves, make_play(event, target, seat))
    elif event == EventCode.SPECIAL_ORDERS:
        for seat in members(seats & ~(1 << position.seat)):
            offer(moves, make_play(event, NONE, seat))
    elif event == EventCode.EMERGENCY_CONFERENCE:
        for host in members(seats):
            free = free_to_join(position, host)
            for subset in range(1, 1 << count(free)):
                offer(moves, make_play(event, pick(free, subset), host))
    elif event == EventCode.EMERGENCY_RESPONSE:
        for seat in members(seats):
            for color in members(_responses(position, seat)):
                offer(moves, make_play(event, color - 1, seat))
    elif event == EventCode.LOCAL_INITIATIVE:
        for source in members(marker_sources(position, EVERYWHERE)):
            for city in members(cities & ~position.marked):
                offer(moves, make_play(event, city, source - 1))
    elif event == EventCode.SAMPLE_DELIVERY:
        _offer_deliveries(position, moves, cities, seats)
    else:
        offer(moves, make_play(event))


@compiled
def free_to_join(position: Position, host: int) -> int:
    seats = 0
    for seat in range(position.seats):
        city = position.pawn[seat]
        seats |= (city != position.pawn[host] and not is_held_back(position, city)) << seat
    return seats


@compiled
def _responses(position: Position, seat: int) -> int:
    """The colours to treat in the struck city, each one higher, so that 0 stands for none."""
    city, here = position.struck, position.pawn[seat]
    if city == NONE or (here != city and is_held_back(position, here)):
        return 0
    swept = position.cured if here != city and can(position, seat, Power.CLEAR_CURED) else 0
    colors = 0
    for color in range(position.colors):
        is_left = has(position.cubes[color, 0], city) and not has(swept, color)
        colors |= (is_left and treatment_cost(position, color) == 1) << color + 1
    return colors if colors or here == city else 1


@compiled
def offer_responses(position: Position, moves: MoveList) -> None:
    """The First Responder's, at a moment when events are allowed."""
    if not position.responded:
        for seat in members(seats_with(position, Power.RESPOND)):
            for color in members(_responses(position, seat)):
                offer(moves, make_move(MoveKind.RESPOND, color - 1))


@compiled
def _offer_deliveries(position: Position, moves: MoveList, cards: int, receivers: int) -> None:
    for giver in range(position.seats):
        for receiver in members(receivers & ~(1 << giver)):
            for card in members(position.hand[giver] & cards):
                arguments = card + 1 | receiver + 1 << 9 | giver + 1 << 18
                event = FIRST_EVENT + EventCode.SAMPLE_DELIVERY
                offer(moves, move_with_set(MoveKind.PLAY, event, arguments))


@compiled
def is_timely(position: Position, event: int) -> bool:
    if event in (EventCode.BORROWED_TIME, EventCode.MOBILE_HOSPITAL, EventCode.SPECIAL_ORDERS):
        return position.step == StepCode.ACTIONS
    if event == EventCode.ONE_QUIET_NIGHT:
        return not position.quiet_night
    if event == EventCode.COMMERCIAL_TRAVEL_BAN:
        return position.ban_seat == NONE
    if event == EventCode.RAPID_VACCINE_DEPLOYMENT:
        return position.just_cured != NONE
    if event == EventCode.AIRLIFT:
        return not is_grounded(position)
    if event == EventCode.RESOURCE_PLANNING:
        return position.deck > 0
    if event == EventCode.INFECTION_RUMOR:
        is_next = position.step == StepCode.INFECT and position.revealed == 0
        return is_next and not position.rumor and bottom_layer(position) != NONE
    if event == EventCode.FORECAST:
        return bottom_layer(position) != NONE
    if event == EventCode.REMOTE_TREATMENT and position.old_brink:
        return position.revealed == 0 and position.step != StepCode.TERRORIST
    return True


@compiled
def _targets(position: Position, event: int, seat: int, cities: int) -> int:
    if event == EventCode.AIRLIFT:
        here: int = position.pawn[seat]
        return 0 if is_held_back(position, here) else cities & ~(1 << here)
    if event == EventCode.REEXAMINED_RESEARCH:
        allowed = seat == position.seat or not position.old_brink
        return cities & position.player_discard if allowed else 0
    unused = position.roles
    for other in range(position.seats):
        unused &= ~(1 << position.role[other])
    return unused


@compiled
def _offer_remote_treatments(position: Position, moves: MoveList, cities: int) -> None:
    before, last = moves.length, NONE
    for color in range(position.colors):
        for city in members(position.cubes[color, 0] & cities):
            last = cube = cube_at(city, color)
            if has(position.cubes[color, 1], city):
                offer(moves, make_play(EventCode.REMOTE_TREATMENT, cube, cube))
            for other_color in range(color, position.colors):
                for other_city in members(position.cubes[other_color, 0] & cities):
                    other = cube_at(other_city, other_color)
                    if other > cube:
                        offer(moves, make_play(EventCode.REMOTE_TREATMENT, cube, other))
    if moves.length == before and last != NONE and cities == EVERYWHERE:
        offer(moves, make_play(EventCode.REMOTE_TREATMENT, last))


@compiled
def _offer_vaccines(position: Position, moves: MoveList, cities: int) -> None:
    for size in range(1, VACCINE_CUBES + 1):
        subset = (1 << size) - 1
        while subset < 1 << min(count(cities), CITY_COUNT):
            group = pick(cities, subset)
            if _is_connected(group):
                _offer_doses(position, moves, group)
            subset = next_subset(subset)


@compiled
def _is_connected(group: int) -> bool:
    reached, grown = 0, group & -group
    while grown != reached:
        reached, grown = grown, within_a_drive(grown) & group
    return reached == group


@compiled
def _offer_doses(position: Position, moves: MoveList, group: int) -> None:
    """Every way to take 1 to 3 cubes from each city of the group: the digits of `doses`."""
    for doses in range(3 ** count(group)):
        cubes = taken = 0
        for city in members(group):
            dose = doses % 3 + 1
            doses //= 3
            if dose > cubes_in(position, city, position.just_cured) or taken + dose > VACCINE_CUBES:
                break
            for _ in range(dose):
                cubes |= cube_at(city, position.just_cured) + 1 << 9 * taken
                taken += 1
        else:
            offer_vaccine(moves, cubes)


@compiled
def offer_vaccine(moves: MoveList, cubes: int) -> None:
    card = FIRST_EVENT + EventCode.RAPID_VACCINE_DEPLOYMENT
    offer(moves, move_with_set(MoveKind.PLAY, card, cubes))
