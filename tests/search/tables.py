"""Positions for tests, from a few words."""

from advisor.notation import canonical, parse
from advisor.record import from_lines
from advisor.rules.referee import apply


def table(*seats, then=(), game=""):
    """A seat is "ROLE CITY: CARD ...". The first is about to act, on a board without cubes."""
    lines = [f"game {game}"]
    later = []
    for seat in seats:
        place, _, hand = seat.partition(":")
        role, city = place.split()
        lines.append(f"force player {role}:")
        later += [f"set pawn {role} {city}", f"set hand {role}: {hand}"]
    lines.append(f"set turn {seats[0].split()[0]}")
    return from_lines([*lines, *later, *then]).state


def cured(*colors):
    return [f"set disease {color} cured" for color in colors]


def entries(state, *lines):
    found = []
    for line in lines:
        state, entry, _ = apply(state, parse(line, state))
        found.append(entry)
    return tuple(found)


def after(state, *lines):
    for entry in entries(state, *lines):
        state = apply(state, entry).state
    return state


def lines_of(entries):
    return [canonical(entry) for entry in entries]


def said(facts):
    return tuple(map(str, facts))
