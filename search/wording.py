"""Small pieces of English that the advisor's sentences share."""

import re
from collections.abc import Mapping

from advisor.rules.names import city_name, role_name
from advisor.rules.pieces import Role
from advisor.rules.state import State


def the(role: Role) -> str:
    return f"the {role_name(role)}"


def percent(chance: float) -> str:
    """Whole percents, but never 0% or 100% for what is not certain."""
    if 1e-9 < chance <= 0.005:
        return "under 1%"
    if 0.995 <= chance < 1 - 1e-9:
        return "over 99%"
    return f"{chance:.0%}"


def capital(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}"


def sentence(text: str) -> str:
    """For a text that does not begin with a player's name, whose spelling is the player's own."""
    return f"{capital(text)}."


def plan_name(place: int) -> str:
    return f"plan {place + 1}"


def renumbered(text: str, places: Mapping[int, int]) -> str:
    """For plans that are shown in other places than the search's. `places` maps old to new."""

    def moved(found: re.Match[str]) -> str:
        place = places.get(int(found[1]) - 1)
        return "another plan" if place is None else plan_name(place)

    return re.sub(r"\bplan (\d)", moved, text)


def for_edition(state: State, text: str) -> str:
    """The 2008 board has Toronto in Montreal's place."""
    return text.replace(city_name("montreal"), city_name("montreal", state.options.edition))


def when(offset: int) -> str:
    """A turn by its distance from the one in progress, whoever's it is."""
    return {0: "this turn", 1: "next turn"}.get(offset, f"in {offset} turns")
