"""Asking where a file should go."""

from datetime import datetime
from pathlib import Path

from tui.entry.questions import Dialogue, free_text


def ask_path(prompt: str, name: str) -> Dialogue[Path | None]:
    typed = yield from free_text(prompt, name, ["A plain name goes in the current folder."])
    return typed_path(typed) if typed else None


def typed_path(typed: str) -> Path:
    try:
        return Path(typed).expanduser()
    except RuntimeError:  # a `~` that names nobody
        return Path(typed)


def export_dialogue(when: datetime) -> Dialogue[Path | None]:
    return ask_path("Write the transcript to", f"pandemic-{when:%Y-%m-%d-%H%M}.txt")
