"""What the app remembers from one launch to the next."""

from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Final

import orjson

from advisor.notation.names import LANGUAGES
from advisor.record import library
from advisor.record.atomic import write_atomically
from search.levels.model import Level

THINKING_TIMES: Final = (1, 2, 5, 10)
THEMES: Final = ("dark", "light", "colour-blind", "plain")


class HelpLevel(StrEnum):
    RECORD = "record"
    RISK = "risk"
    HINTS = "hints"
    ADVICE = "advice"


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
    last_names: str = ""  # of its players, one a line


_ALLOWED: Final[Mapping[str, Container[object]]] = {
    "help": tuple(HelpLevel),
    "level": ("", *Level),
    "language": LANGUAGES,
    "theme": THEMES,
    "seconds": THINKING_TIMES,
}


def settings_path() -> Path:
    return library.home() / "settings.json"


def load_settings() -> Settings:
    """Whatever is missing or makes no sense keeps its default."""
    try:
        stored = orjson.loads(settings_path().read_bytes())
    except (OSError, orjson.JSONDecodeError):
        stored = None
    values: dict[str, Any] = asdict(Settings())
    for name, value in stored.items() if isinstance(stored, dict) else ():
        same_kind = name in values and isinstance(values[name], type(value))
        if same_kind and value in _ALLOWED.get(name, (value,)):
            values[name] = type(values[name])(value)
    return Settings(**values)


def save_settings(settings: Settings) -> None:
    """Raises `OSError`."""
    path = settings_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, orjson.dumps(asdict(settings), option=orjson.OPT_INDENT_2))
