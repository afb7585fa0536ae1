"""Repairs to the board, the players and the challenges."""

from advisor.rules import cubes, repairs, setup
from advisor.rules.brink import events, virulent
from advisor.rules.names import card_name, card_names, counted, listing, player_name, role_name
from advisor.rules.pieces import FATAL_OUTBREAKS, STATIONS, Color, Disease, Role
from advisor.rules.refusal import Refusal
from advisor.rules.state import Cover, Result, Terrorist
from advisor.rules.status import is_won, supply
from advisor.rules.table import Table, a_city, each_once, plus
from advisor.rules.terrorist import cover


def repair(table: Table, entry: repairs.Repair) -> str | None:
    """Returns what is now so, or None if the repair is not one of this module's."""
    said = _repair_board(table, entry)
    if said:
        _follow_result(table)
    said = said or _repair_player(table, entry) or _repair_challenge(table, entry)
    for color in table.state.diseases:
        if (lacking := -supply(table.state, color)) > 0:
            raise Refusal(f"That takes {counted(lacking, f'{color} cube')} more than there are.")
    return said


def _repair_board(table: Table, entry: repairs.Repair) -> str | None:
    match entry:
        case repairs.SetCubes(city, color, count):
            if not 0 <= count <= cubes.FULL:
                raise Refusal("A city holds 0 to 3 cubes of a colour.")
            cubes.set_count(table, a_city(city), table.in_play(color), count)
            return f"{card_name(city)} has {counted(count, f'{color} cube')}"
        case repairs.ClearCubes():
            table.change(cubes={})
            return "the board has no cubes"
        case repairs.SetOutbreaks(count):
            if not 0 <= count <= FATAL_OUTBREAKS:
                raise Refusal(f"The outbreak marker runs from 0 to {FATAL_OUTBREAKS}.")
            table.change(outbreaks=count)
            return f"the outbreak marker is on {count}"
        case repairs.SetDisease(color, status):
            cubes.set_disease(table, table.in_play(color), status)
            if color is Color.PURPLE and table.state.terrorist:
                _follow_purple(table, status)
            return f"{color} is {status}"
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


def _repair_player(table: Table, entry: repairs.Repair) -> str | None:
    match entry:
        case repairs.SetResult(result):
            if result is None and _evident_result(table):
                raise Refusal("The board itself ends the game: repair the outbreaks or the cures.")
            table.change(result=result)
            return f"the result is {result}" if result else "the game goes on"
        case repairs.SetStations(cities):
            each_once(map(a_city, cities))
            if len(cities) > STATIONS:
                raise Refusal(f"There are only {STATIONS} research stations.")
            table.change(stations=frozenset(cities))
            return f"research stations stand in {card_names(cities) if cities else 'no city'}"
        case repairs.SetPawn(role, city):
            seat = table.seat_of(role)
            table.change_player(seat, city=a_city(city))
            if table.state.terrorist:
                cover.after_team_move(table, city)
            return f"{player_name(table.state.players[seat])} is in {card_name(city)}"
        case repairs.SetRole(role, new_role):
            seat = table.seat_of(role)
            if new_role is not role:
                events.change_role(table, seat, new_role)
            return f"the {role_name(role)} is now the {role_name(new_role)}"
        case repairs.SetName(role, name):
            setup.check_name(table, name, table.seat_of(role))
            table.change_player(table.seat_of(role), name=name)
            return f"the {role_name(role)} is played by {name or 'nobody named'}"
        case repairs.SetSamples(colors):
            seat = table.seat_of(Role.FIELD_OPERATIVE)
            table.change_player(seat, samples=plus(map(table.in_play, colors)))
            return f"the samples are {listing(colors) if colors else 'gone'}"
    return None


def _repair_challenge(table: Table, entry: repairs.Repair) -> str | None:
    match entry:
        case repairs.SetStrain(color):
            virulent.need_challenge(table.state)
            lost = table.state.cubes_lost if color else 0
            table.change(strain=color and virulent.a_strain(color), cubes_lost=lost)
            return f"the Virulent Strain is {color or 'not known yet'}"
        case repairs.SetStrainEffects(effects):
            virulent.need_challenge(table.state)
            table.change(strain_effects=frozenset(effects))
            return f"of the Virulent Strain cards, the table has seen {card_names(effects)}"
        case repairs.SetCubesLost(count):
            virulent.need_challenge(table.state)
            if count < 0 or (count and table.state.strain is None):
                raise Refusal(
                    "Only cubes of the strain are lost, and the strain must be set first."
                )
            table.change(cubes_lost=count)
            return f"the strain has lost {counted(count, 'cube')}"
        case repairs.SetTerrorist(status, cities):
            _set_terrorist(table, status, cities)
            return f"the Bio-Terrorist is {status}"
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
            raise Refusal(f"Name the one city where the Bio-Terrorist is {status}.")
        if status is Cover.SPOTTED:
            cover.need_pawn(table.state, cities[0])
        cover.put_on_board(table, status, cities[0])
