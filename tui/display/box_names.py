"""The names of the boxes and the challenges."""

from typing import Final

from advisor.rules.names import listing
from advisor.rules.options import Expansion, Options
from advisor.rules.pieces import Challenge

_EXPANSIONS: Final = {Expansion.LAB: "In the Lab", Expansion.EMERGENCY: "State of Emergency"}
_CHALLENGES: Final = {
    Challenge.VIRULENT: "Virulent Strain",
    Challenge.MUTATION: "Mutation",
    Challenge.BIOTERRORIST: "Bio-Terrorist",
    Challenge.PANIC: "Worldwide Panic",
    Challenge.QUARANTINES: "Quarantines",
    Challenge.EMERGENCIES: "Emergency Events",
}


def box_names(options: Options) -> list[str]:
    later = [name for box, name in _EXPANSIONS.items() if box in options.expansions]
    return ["On the Brink"] * bool(options.brink) + later


def challenge_names(challenges: frozenset[Challenge]) -> str:
    return listing([name for each, name in _CHALLENGES.items() if each in challenges])
