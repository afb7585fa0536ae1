"""The question that stands between the end of a game and its secrets."""

from typing import Final

from tui.entry.questions import Choice, Dialogue, menu

IS_IT_OVER: Final = "Is the game really over?"
WHAT_OPENS: Final = "Everybody will then see every hand, and whatever else was secret."


def is_over() -> Dialogue[bool]:
    """The harmless answer comes first, for whoever holds Enter down."""
    choices = [Choice(False, "No, keep everything hidden"), Choice(True, "Yes, it is over")]
    return menu(IS_IT_OVER, choices, guide=[WHAT_OPENS])
