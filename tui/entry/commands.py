"""What the app can be told to do: by key, by typing its word, or from the palette."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from advisor.rules.state import Step
from tui.live.game import LiveGame
from tui.live.latest_advice import has_choice


@dataclass(frozen=True)
class _Wording:
    word: str
    title: str
    key: str = ""


class Command(_Wording, Enum):
    UNDO = "undo", "Undo the last entry or edit", "ctrl+z"
    REDO = "redo", "Redo", "ctrl+y"
    FORCE = "override", "The table says otherwise: record what was refused", "ctrl+f"
    HISTORY = "history", "Change, insert or delete a past entry", "ctrl+r"
    POSITION = "position", "Edit the position", "ctrl+e"
    CATCH_UP = "catch-up", "Catch up after turns that nobody typed"
    DEAL = "deal", "Turn the next card"
    HINT = "hint", "Give a hint", "ctrl+g"
    THINK = "think", "Think longer", "ctrl+t"
    WHY = "why", "Why this plan? Two plans side by side", "f3"
    IDEA = "idea", "What about our idea?", "ctrl+o"
    ROUTE = "route", "The ways to a city"
    REVEAL = "reveal", "Show what is hidden, until the next entry", "ctrl+k"
    REVIEW = "review", "Review this game"
    EXPORT = "export", "Write the game to a transcript"
    SAVE = "save-as", "Save the game somewhere else"
    PHONES = "phones", "Phones: let everybody join from a browser"
    SETTINGS = "settings", "Settings: level of help, coach, language, theme", "f2"
    HOME = "home", "Leave the game for the home screen"
    HELP = "help", "Help", "f1"
    QUIT = "quit", "Quit", "ctrl+q"

    @property
    def shortcut(self) -> str:
        return self.key.replace("ctrl+", "^").upper()


BY_KEY: Final = {command.key: command for command in Command if command.key}


def applicable(live: LiveGame, can_force: bool) -> list[Command]:
    view = live.view()
    applies = {
        Command.REDO: view.can_redo,
        Command.FORCE: can_force,
        Command.POSITION: view.state.turn.step is not Step.SETUP,
        Command.CATCH_UP: view.in_play and not view.practice,
        Command.DEAL: view.can_deal,
        Command.HINT: view.gives_hints and not view.shows_advice,
        Command.THINK: view.shows_advice,
        Command.WHY: view.shows_advice,
        Command.IDEA: view.gives_hints and has_choice(live.state),
        Command.ROUTE: view.in_play,
        Command.REVEAL: view.hands_hidden or view.revealed,
    }
    return [command for command in Command if applies.get(command, True)]
