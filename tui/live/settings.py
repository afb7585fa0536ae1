"""What the app remembers from one launch to the next."""

from collections.abc import Callable, Container, Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, Final

import orjson

from advisor.notation.names import LANGUAGES
from advisor.notation.tokens import MAX_NAME, tidy_name
from advisor.record import library
from advisor.record.small_files import PartlyDamaged, Store
from advisor.rules.names import listing
from search.levels.model import Level

THINKING_TIMES: Final = (1, 2, 5, 10)
THEMES: Final = ("dark", "light", "colour-blind", "plain")


class HelpLevel(StrEnum):
    ADVICE = "advice"
    QUIET = "quiet"
    HINTS = "hints"
    COMPARE = "compare"
    RISK = "risk"
    RECORD = "record"

    @property
    def advises(self) -> bool:
        return self not in (HelpLevel.RISK, HelpLevel.RECORD)


@dataclass(frozen=True)
class Settings:
    help: HelpLevel = HelpLevel.ADVICE
    coach: bool = False
    hide_hands: bool = False
    language: str = "en"
    theme: str = "dark"
    seconds: int = 2
    level: str = ""  # that a new group picks, until its games say otherwise
    last_game: str = "game"  # the last `game` line, which the next set-up starts from
    owned: str = ""  # the group's boxes, as a `game` line; empty until the set-up has asked
    last_names: str = ""  # of its players, one a line
    asks_help: bool = False  # the next set-up does; true for a new group

    @property
    def checks_moves(self) -> bool:
        return self.coach or self.help in (HelpLevel.QUIET, HelpLevel.COMPARE)


NEW_GROUP: Final = Settings(asks_help=True)
_ALLOWED: Final[Mapping[str, Container[object]]] = {
    "help": tuple(HelpLevel),
    "level": ("", *Level),
    "language": LANGUAGES,
    "theme": THEMES,
    "seconds": THINKING_TIMES,
}


def settings_path() -> Path:
    return library.home() / "settings.json"


class SettingsFile(Store[Settings]):
    """`settings` are this program's. What another one changes applies from the next launch."""

    after_damage = "Lost settings are reset, and hands are hidden unless the file says otherwise."

    def __init__(self) -> None:
        super().__init__(settings_path())
        self.settings = NEW_GROUP
        self.settings = self.read()

    def adopt(self, settings: Settings) -> str | None:
        """Saves those that differ. Returns what the players should know, if anything."""
        before, self.settings = asdict(self.settings), settings
        changed = {name: new for name, new in asdict(settings).items() if new != before[name]}
        self.change(lambda kept: replace(kept, **changed))
        return self.take_notice() or None

    def empty(self) -> Settings:
        return self.settings

    def lost(self) -> Settings:
        return replace(self.settings, hide_hands=True)

    def parse(self, text: str) -> Settings:
        stored, defaults = orjson.loads(text), asdict(Settings())
        sound: dict[str, Any] = {
            name: type(defaults[name])(value)
            for name, value in stored.items()
            if name in defaults and type(value) is _stored_type(defaults[name])
            if value in _ALLOWED.get(name, (value,))
        }
        if names := sound.get("last_names"):
            tidy = (tidy_name(name[:MAX_NAME]) for name in names.splitlines())
            sound["last_names"] = "\n".join(filter(None, tidy))
        if odd := [f"'{name[:40]}'" for name in stored if name not in sound]:
            why = f"It makes no sense at {listing(odd[:5])}."
            raise PartlyDamaged(replace(self.lost(), **sound), why)
        return Settings(**sound)

    def dump(self, value: Settings) -> bytes:
        return orjson.dumps(asdict(value), option=orjson.OPT_INDENT_2)


def _stored_type(default: object) -> type:
    return str if isinstance(default, str) else type(default)


def load_settings(tell: Callable[[str], object] = id) -> Settings:
    """For a command that changes none. `tell` is given what is wrong with the file."""
    file = SettingsFile()
    if notice := file.take_notice():
        tell(notice)
    return file.settings


def save_settings(settings: Settings) -> None:
    SettingsFile().adopt(settings)
