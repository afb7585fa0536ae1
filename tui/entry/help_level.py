"""The question of how much help a group wants."""

from collections.abc import Mapping
from typing import Final

from tui.entry.questions import Choice, Dialogue, menu
from tui.live.settings import HelpLevel

LEVELS: Final[Mapping[HelpLevel, tuple[str, str]]] = {
    HelpLevel.ADVICE: ("Show the plan", "with what the turn needs, and why"),
    HelpLevel.QUIET: ("Speak only when it matters", "before a big turn, and after a costly move"),
    HelpLevel.HINTS: ("Hints, one step at a time", "when you ask for them"),
    HelpLevel.COMPARE: ("We choose first, then compare", "the advisor comments on each turn"),
    HelpLevel.RISK: ("Only the risk", "the odds of Epidemics and outbreaks"),
    HelpLevel.RECORD: ("Only record", "and review the game afterwards"),
}


def choose_help(now: HelpLevel) -> Dialogue[HelpLevel]:
    choices = [Choice(level, name, note=note) for level, (name, note) in LEVELS.items()]
    guide = ["You can change this at any time. At the first four, the plan is always at hand."]
    return menu("How much help do you want?", choices, now, guide)
