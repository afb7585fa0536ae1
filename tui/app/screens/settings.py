"""The settings. Each applies as soon as it is chosen."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final, NamedTuple

from advisor.notation.names import LANGUAGES
from search.levels.model import SIMULATED, shipped_fit
from tui.app.screens.form import FormScreen
from tui.display.palettes import PALETTES
from tui.entry.help_level import LEVELS
from tui.entry.questions import Choice, Dialogue, menu
from tui.live.settings import THINKING_TIMES, Settings


class _Setting(NamedTuple):
    title: str
    values: Mapping[Any, str]
    about: str


_SETTINGS: Final = {
    "help": _Setting(
        "Level of help",
        {level: name for level, (name, _) in LEVELS.items()},
        "At the first four, F5 shows the plan at any time.",
    ),
    "coach": _Setting(
        "Warn of costly moves",
        {False: "Only at the levels that do", True: "At every level"},
        "The coach speaks while your own moves can still be taken back.",
    ),
    "hide_hands": _Setting(
        "Hands",
        {False: "Shown", True: "Hidden"},
        "Plans name cards, so with hidden hands they wait for F5. ^K shows the hands for a moment.",
    ),
    "language": _Setting("Names", LANGUAGES, "The language of city, role and event names."),
    "theme": _Setting(
        "Theme", {name: name.capitalize() for name in PALETTES}, "Plain uses no colour at all."
    ),
    "seconds": _Setting(
        "Thinking time",
        {seconds: f"{seconds} s" for seconds in THINKING_TIMES},
        "How long the advice goes on improving. ^T always gives it longer.",
    ),
    "level": _Setting(
        "Your level",
        {"": "Not picked"}
        | {
            level: f"{level.capitalize()}: wins about {wins:.0%} with 5 Epidemics"
            for level, wins in shipped_fit().reference_wins.items()
        },
        "It sets your chance on your own, until your games have shown your level. " + SIMULATED,
    ),
}


class SettingsScreen(FormScreen):
    TITLE_TEXT = "Settings"
    _last: str | None = None

    def begin(self) -> None:
        settings, last = self.advisor.settings, self._last
        self.start_dialogue(lambda: _change(settings, last), self._adopt)

    def _adopt(self, change: tuple[str, Settings]) -> None:
        self._last, settings = change
        self.remark = self.advisor.adopt(settings) or ""
        self.begin()


def _change(settings: Settings, last: str | None) -> Dialogue[tuple[str, Settings]]:
    names = [
        Choice(name, setting.title, note=setting.values[getattr(settings, name)])
        for name, setting in _SETTINGS.items()
    ]
    name = yield from menu("Change", names, last)
    title, values, about = _SETTINGS[name]
    choices = [Choice(value, label) for value, label in values.items()]
    value = yield from menu(title, choices, getattr(settings, name), [about])
    return name, replace(settings, **{name: value})
