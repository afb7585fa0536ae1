"""Cubes coming and going: outbreaks, eradication and the end of the game (B8 to B10)."""

from collections import deque
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.names import card_name, counted
from advisor.rules.notes import Note, NoteKind
from advisor.rules.pieces import FATAL_OUTBREAKS, City, Color, Disease, StrainEffect
from advisor.rules.state import Result
from advisor.rules.status import (
    TerroristResult,
    afflicts,
    is_won,
    on_board,
    shield,
    supply,
    terrorist_result,
)
from advisor.rules.table import Table
from advisor.rules.terrorist import cover

FULL: Final = 3


def set_count(table: Table, city: City, color: Color, count: int) -> None:
    cubes = {**table.state.cubes, (city, color): count}
    if not count:
        del cubes[city, color]
    table.change(cubes=cubes)


def add(table: Table, city: City, color: Color, count: int) -> None:
    """B8.2: place cubes, and follow the chain of outbreaks if they do not fit."""
    if table.state.result or not _overflows(table, city, color, count):
        return
    queue, chain = deque([city]), {city}
    while queue and not table.state.result:
        source = queue.popleft()
        _count_outbreak(table, source, color)
        for neighbour in CITIES[source].links:
            if table.state.result:
                return
            if neighbour not in chain and _overflows(table, neighbour, color, 1):
                queue.append(neighbour)
                chain.add(neighbour)


def top_up(table: Table, color: Color, exactly: int, card: str) -> None:
    """One more cube for every city that has exactly this many."""
    cities = [city for city in CITIES if table.state.cubes.get((city, color)) == exactly]
    having = f"exactly {counted(exactly, f'{color} cube')}"
    if cities:
        table.say(f"{card}: every city with {having} gets another.")
    else:
        table.say(f"{card}: no effect, no city has {having}.", NoteKind.NO_EFFECT)
    for city in cities:
        add(table, city, color, 1)


def _overflows(table: Table, city: City, color: Color, count: int) -> bool:
    """Place the cubes that fit, and tell whether the city has an outbreak."""
    if reason := shield(table.state, city, color):
        table.say(f"{card_name(city)}: no cube, {reason}.", NoteKind.NO_EFFECT, city)
        return False
    present = table.state.cubes.get((city, color), 0)
    wanted = min(count, FULL - present)
    placed = min(wanted, supply(table.state, color))
    if placed:
        place(table, city, color, placed)
    if placed < wanted:
        reason = f"{card_name(city)} needs a {color} cube and none is left"
        end_game(table, Result.LOST_CUBES, f"The game is lost: {reason}.")
        return False
    return present + count > FULL


def place(table: Table, city: City, color: Color, count: int) -> None:
    total = table.state.cubes.get((city, color), 0) + count
    set_count(table, city, color, total)
    text = f"{card_name(city)}: place {counted(count, f'{color} cube')}, making {total}."
    table.notes.append(Note(text, NoteKind.PLACE, city, color, count))


def _count_outbreak(table: Table, city: City, color: Color) -> None:
    slippery = afflicts(table.state, StrainEffect.SLIPPERY_SLOPE, color)
    outbreaks = min(FATAL_OUTBREAKS, table.state.outbreaks + 1 + slippery)
    table.change(outbreaks=outbreaks)
    twice = ", counting twice for Slippery Slope" if slippery else ""
    text = f"Outbreak of {color} in {card_name(city)}{twice}: the marker goes to {outbreaks}."
    table.notes.append(Note(text, NoteKind.OUTBREAK, city, color))
    if outbreaks == FATAL_OUTBREAKS:
        end_game(table, Result.LOST_OUTBREAKS, "The game is lost: that was the eighth outbreak.")
    elif color is Color.PURPLE and table.state.terrorist:
        remove(table, city, color, FULL - 1, "the outbreak flares out")  # BT10


def remove(table: Table, city: City, color: Color, count: int, why: str) -> None:
    """Take cubes off the board, which may eradicate the disease or win the game."""
    left = table.state.cubes[city, color] - count
    set_count(table, city, color, left)
    text = f"{card_name(city)}: remove {counted(count, f'{color} cube')}, leaving {left} ({why})."
    table.notes.append(Note(text, NoteKind.REMOVE, city, color, count))
    if not left:
        check_eradication(table, color)
        if color is Color.PURPLE:
            check_win(table)


def set_disease(table: Table, color: Color, status: Disease) -> None:
    table.change(diseases={**table.state.diseases, color: status})


def check_eradication(table: Table, color: Color) -> None:
    """B9.2"""
    if table.state.diseases[color] is not Disease.CURED or on_board(table.state, color):
        return
    set_disease(table, color, Disease.ERADICATED)
    table.notes.append(Note(f"{color.title()} is eradicated.", NoteKind.CURE, color=color))
    if color is Color.PURPLE and table.state.terrorist:
        cover.eliminate(table)


def check_win(table: Table) -> None:
    if not table.state.result and is_won(table.state):
        end_game(table, Result.WON, "The game is won!")


def end_game(table: Table, result: Result, text: str) -> None:
    table.change(result=result)
    if verdict := terrorist_result(table.state):
        text += f" The Bio-Terrorist {'wins' if verdict is TerroristResult.WON else 'loses'}."
    table.say(text, NoteKind.RESULT)
