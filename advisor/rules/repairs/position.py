"""Repairs to the board, the players and the challenges."""

from advisor.rules import cubes, repairs, setup
from advisor.rules.brink import events, virulent
from advisor.rules.pieces import FATAL_OUTBREAKS, STATIONS, Color, Disease
from advisor.rules.powers import Power
from advisor.rules.refusal import Refusal
from advisor.rules.state import Cover, Result, Terrorist
from advisor.rules.status import is_won, supply
from advisor.rules.table import Table, a_city, each_once, plus
from advisor.rules.terrorist import cover
from advisor.words import Fact
from advisor.words.refusals_and_notes.repairs import OnRepairs


def repair(table: Table, entry: repairs.Repair) -> Fact | None:
    """Returns what is now so, or None if the repair is not one of this module's."""
    said = _repair_board(table, entry)
    if said:
        _follow_result(table)
    said = said or _repair_player(table, entry) or _repair_challenge(table, entry)
    for color in table.state.diseases:
        if (lacking := -supply(table.state, color)) > 0:
            raise Refusal(OnRepairs.TOO_MANY_CUBES(n=lacking, color=color))
    return said


def _repair_board(table: Table, entry: repairs.Repair) -> Fact | None:
    match entry:
        case repairs.SetCubes(city, color, count):
            if not 0 <= count <= cubes.FULL:
                raise Refusal(OnRepairs.CUBE_RANGE())
            cubes.set_count(table, a_city(city), table.in_play(color), count)
            return OnRepairs.CUBES(city=city, n=count, color=color)
        case repairs.ClearCubes():
            table.change(cubes={})
            return OnRepairs.NO_CUBES()
        case repairs.SetOutbreaks(count):
            if not 0 <= count <= FATAL_OUTBREAKS:
                raise Refusal(OnRepairs.OUTBREAK_RANGE(n=FATAL_OUTBREAKS))
            table.change(outbreaks=count)
            return OnRepairs.OUTBREAKS(n=count)
        case repairs.SetDisease(color, status):
            cubes.set_disease(table, table.in_play(color), status)
            if color is Color.PURPLE and table.state.terrorist:
                _follow_purple(table, status)
            return OnRepairs.DISEASE(color=color, status=status)
    return None


def _evident_result(table: Table) -> Result | None:
    if table.state.outbreaks == FATAL_OUTBREAKS:
        return Result.LOST_OUTBREAKS
    return Result.WON if is_won(table.state) else None


def _follow_result(table: Table) -> None:
    """A result that can be read off the board follows the board, both ways."""
    if table.state.result in (None, Result.WON, Result.LOST_OUTBREAKS):
        table.change(result=_evident_result(table))


def _follow_purple(table: Table, status: Disease) -> None:
    out = table.terrorist.cover is Cover.OUT
    if status is Disease.ERADICATED and not out:
        cover.eliminate(table)
    elif status is not Disease.ERADICATED and out and table.before.diseases != table.state.diseases:
        _set_terrorist(table, Cover.HIDDEN, ())


def _repair_player(table: Table, entry: repairs.Repair) -> Fact | None:
    match entry:
        case repairs.SetResult(result):
            if result is None and _evident_result(table):
                raise Refusal(OnRepairs.RESULT_ON_BOARD())
            table.change(result=result)
            return OnRepairs.RESULT(result=result) if result else OnRepairs.GOES_ON()
        case repairs.SetStations(cities):
            each_once(map(a_city, cities))
            if len(cities) > STATIONS:
                raise Refusal(OnRepairs.TOO_MANY_STATIONS(n=STATIONS))
            table.change(stations=frozenset(cities))
            return OnRepairs.STATIONS(cities=cities)
        case repairs.SetPawn(role, city):
            seat = table.seat_of(role)
            table.change_player(seat, city=a_city(city))
            if table.state.terrorist:
                cover.after_team_move(table, city)
            return OnRepairs.PAWN(who=table.state.players[seat], city=city)
        case repairs.SetRole(role, new_role):
            seat = table.seat_of(role)
            if new_role is not role:
                events.change_role(table, seat, new_role)
            return OnRepairs.ROLE(role=role, new=new_role)
        case repairs.SetName(role, name):
            setup.check_name(table, name, table.seat_of(role))
            table.change_player(table.seat_of(role), name=name)
            return OnRepairs.NAME(role=role, name=name)
        case repairs.SetSamples(colors):
            seat = table.seat_with(Power.SAMPLE)
            table.change_player(seat, samples=plus(map(table.in_play, colors)))
            return OnRepairs.SAMPLES(colors=colors)
    return None


def _repair_challenge(table: Table, entry: repairs.Repair) -> Fact | None:
    match entry:
        case repairs.SetStrain(color):
            virulent.need_challenge(table.state)
            lost = table.state.cubes_lost if color else 0
            table.change(strain=color and virulent.a_strain(table.state, color), cubes_lost=lost)
            return OnRepairs.STRAIN(color=color)
        case repairs.SetStrainEffects(effects):
            virulent.need_challenge(table.state)
            for effect in effects:
                virulent.check_effect(table, effect)
            table.change(strain_effects=frozenset(effects))
            return OnRepairs.EFFECTS(cards=effects)
        case repairs.SetCubesLost(count):
            virulent.need_challenge(table.state)
            if count < 0 or (count and table.state.strain is None):
                raise Refusal(OnRepairs.NO_STRAIN())
            table.change(cubes_lost=count)
            return OnRepairs.CUBES_LOST(n=count)
        case repairs.SetTerrorist(status, cities):
            _set_terrorist(table, status, cities)
            return OnRepairs.TERRORIST(status=status)
    return None


def _set_terrorist(table: Table, status: Cover, cities: tuple[str, ...]) -> None:
    """What is left of a terrorist turn in progress starts again from the new position."""
    due = table.terrorist.reveal_due and status in (Cover.CAPTURED, Cover.OUT)
    each_once(map(a_city, cities))
    table.change(terrorist=Terrorist(status, reveal_due=due))
    if status is Cover.HIDDEN:
        table.change_terrorist(whereabouts=cover.evenly(cities or cover.unwatched(table.state)))
    elif status is not Cover.OUT:
        if len(cities) != 1:
            raise Refusal(OnRepairs.TERRORIST_WHERE(status=status))
        if status is Cover.SPOTTED:
            cover.need_pawn(table.state, cities[0])
        cover.put_on_board(table, status, cities[0])
