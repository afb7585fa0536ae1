"""Cubes coming and going: outbreaks, eradication and the end of the game (B8 to B10)."""

from collections import deque
from typing import Final

from advisor.rules import running
from advisor.rules.board import CITIES
from advisor.rules.notes import Note, NoteKind
from advisor.rules.pieces import (
    FATAL_OUTBREAKS,
    Card,
    City,
    Color,
    Disease,
    Emergency,
    Event,
    StrainEffect,
)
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
from advisor.words import Fact
from advisor.words.refusals_and_notes.boxes import OnEmergency, OnQuarantine, OnRunning
from advisor.words.refusals_and_notes.infection import OnCubes
from advisor.words.refusals_and_notes.terrorist import OnTerrorist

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
    if running.end(table, Event.ADVANCE_TEAM):
        table.say(OnRunning.IGNORED(city=city), NoteKind.NO_EFFECT)
        return
    doubled = _strikes(table, Emergency.CONTAINMENT_FAILURE)
    doubled |= afflicts(table.state, StrainEffect.HIGHLY_CONTAGIOUS, color)
    queue, chain = deque([city]), {city}
    while queue and not table.state.result:
        source = queue.popleft()
        _count_outbreak(table, source, color)
        spread = 2 if doubled and source == city else 1
        for neighbour in CITIES[source].links:
            if table.state.result:
                return
            if neighbour in chain or not _overflows(table, neighbour, color, spread):
                continue
            if Event.INFECTION_ZONE_BAN in table.state.running:
                table.say(OnRunning.NO_CHAIN(city=neighbour), NoteKind.NO_EFFECT)
            else:
                queue.append(neighbour)
                chain.add(neighbour)


def _strikes(table: Table, card: Emergency) -> bool:
    """Whether this Emergency Event was waiting for an outbreak, which spends it."""
    if card not in table.state.emergencies:
        return False
    table.change(emergencies=table.state.emergencies - {card})
    table.say(OnEmergency.STRIKES(card=card))
    return True


def set_quarantine(table: Table, city: City, count: int) -> None:
    markers = {**table.state.quarantines, city: count}
    table.change(quarantines={place: left for place, left in markers.items() if left})


def _absorbs(table: Table, city: City) -> bool:
    """A33: a marker is worn once by a card, and keeps out all that the card brings."""
    if city in table.worn:
        return True
    if not (count := table.state.quarantines.get(city)):
        return False
    table.worn.add(city)
    set_quarantine(table, city, count - 1)
    table.say(OnQuarantine.ABSORBS(city=city, left=count - 1), NoteKind.NO_EFFECT)
    return True


def top_up(table: Table, color: Color, exactly: int, card: Card) -> None:
    """One more cube for every city that has exactly this many."""
    cities = [city for city in CITIES if table.state.cubes.get((city, color)) == exactly]
    if cities:
        table.say(OnCubes.TOP_UP(card=card, n=exactly, color=color))
    else:
        table.say(OnCubes.NO_TOP_UP(card=card, n=exactly, color=color), NoteKind.NO_EFFECT)
    for city in cities:
        add(table, city, color, 1)


def _overflows(table: Table, city: City, color: Color, count: int) -> bool:
    """Place the cubes that fit, and tell whether the city has an outbreak."""
    if reason := shield(table.state, city, color):
        table.say(OnCubes.SHIELDED(city=city, reason=reason), NoteKind.NO_EFFECT)
        return False
    if _absorbs(table, city):
        return False
    present = table.state.cubes.get((city, color), 0)
    wanted = min(count, FULL - present)
    placed = min(wanted, supply(table.state, color))
    if placed:
        place(table, city, color, placed)
    if placed < wanted:
        end_game(table, Result.LOST_CUBES, OnCubes.OUT_OF_CUBES(city=city, color=color))
        return False
    return present + count > FULL


def place(table: Table, city: City, color: Color, count: int) -> None:
    total = table.state.cubes.get((city, color), 0) + count
    set_count(table, city, color, total)
    fact = OnCubes.PLACE(city=city, n=count, color=color, total=total)
    table.notes.append(Note(fact, NoteKind.PLACE, city, color, count))


def _count_outbreak(table: Table, city: City, color: Color) -> None:
    slippery = afflicts(table.state, StrainEffect.SLIPPERY_SLOPE, color)
    panic = _strikes(table, Emergency.WIDESPREAD_PANIC)
    outbreaks = min(FATAL_OUTBREAKS, table.state.outbreaks + 1 + slippery + panic)
    table.change(outbreaks=outbreaks)
    fact = OnCubes.OUTBREAK(color=color, city=city, twice=slippery, n=outbreaks)
    table.notes.append(Note(fact, NoteKind.OUTBREAK, city, color))
    if outbreaks == FATAL_OUTBREAKS:
        end_game(table, Result.LOST_OUTBREAKS, OnCubes.LAST_OUTBREAK())
    elif color is Color.PURPLE and table.state.terrorist:
        remove(table, city, color, FULL - 1, OnTerrorist.FLARES_OUT())  # BT10


def remove(table: Table, city: City, color: Color, count: int, why: Fact | Card) -> None:
    """Take cubes off the board, which may eradicate the disease or win the game."""
    left = table.state.cubes[city, color] - count
    set_count(table, city, color, left)
    fact = OnCubes.REMOVE(city=city, n=count, color=color, left=left, why=why)
    table.notes.append(Note(fact, NoteKind.REMOVE, city, color, count))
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
    table.say(OnCubes.ERADICATED(color=color), NoteKind.CURE)
    if color is Color.PURPLE and table.state.terrorist:
        cover.eliminate(table)


def check_win(table: Table) -> None:
    if not table.state.result and is_won(table.state):
        end_game(table, Result.WON, OnCubes.WON())


def end_game(table: Table, result: Result, fact: Fact) -> None:
    table.change(result=result)
    if verdict := terrorist_result(table.state):
        fact = OnTerrorist.RESULT(result=fact, wins=verdict is TerroristResult.WON)
    table.say(fact, NoteKind.RESULT)
