"""The folder of saved games."""

import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO, Final

from advisor.record.encodings import to_text
from advisor.record.errors import RecordError, cause
from advisor.record.journal import Journal
from advisor.record.limits import MAX_SAVE_BYTES
from advisor.record.save_format import DECK_ONLY_HEADER, HEADER, Summary, check_header, read_summary

HOME_VARIABLE: Final = "PANDEMIC_ADVISOR_HOME"
SUFFIX: Final = ".jsonl"
_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, kw_only=True)
class SavedGame(Summary):
    path: Path
    modified: datetime
    problem: str | None = None  # why there is no summary


def home() -> Path:
    """Where the program keeps the user's things."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("pandemic-advisor", appauthor=False)


def folder() -> Path:
    return home() / "games"


def new_path() -> Path:
    """An unused place for a game. Nothing that players type has a part in it."""
    return folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{token_hex(3)}{SUFFIX}"


def review_path(path: Path) -> Path:
    """Where the review of the game at `path` may be kept."""
    return path.with_name(f"{path.name}.review")


def is_in_library(path: Path) -> bool:
    return path.resolve().parent == folder().resolve()


def record_path(path: Path) -> Path | None:
    """Where the group's record has the findings of this game, if it is one of the group's."""
    return home() / "record" / f"{path.stem}.findings" if is_in_library(path) else None


def saved_games() -> list[SavedGame]:
    """Every game in the folder, the last played first. Only the ends of each file are read."""
    games = [_saved_game(path) for path in folder().glob(f"*{SUFFIX}")]
    return sorted(games, key=lambda game: (game.modified, game.path.name), reverse=True)


def delete(path: Path) -> None:
    """Removes a game and its review. Raises `GameInUse` while it is open."""
    journal = Journal(path)
    try:
        journal.delete()
        for findings in filter(None, (review_path(path), record_path(path))):
            findings.unlink(missing_ok=True)
    except OSError as error:
        raise RecordError(path, f"Could not delete it: {cause(error)}.") from error
    finally:
        journal.close()


def _saved_game(path: Path) -> SavedGame:
    modified = _EPOCH
    try:
        with path.open("rb") as file:
            status = os.fstat(file.fileno())
            modified = _local_time(status.st_mtime)
            summary = _summary(file, status.st_size, path)
            return SavedGame(**vars(summary), path=path, modified=modified)
    except RecordError as error:
        problem = error.reason
    except OSError as error:
        problem = f"Could not read it: {cause(error)}."
    except ValueError:
        problem = "The end of the file is damaged."
    return SavedGame(path=path, modified=modified, problem=problem)


def _summary(file: BinaryIO, size: int, path: Path) -> Summary:
    if file.readline(256) not in (HEADER, DECK_ONLY_HEADER):  # an editor may have saved it
        file.seek(0)
        text = re.sub("\r\n?", "\n", to_text(file.read(MAX_SAVE_BYTES), path))
        check_header(text.lstrip().partition("\n")[0], path)
        file, size = BytesIO(data := text.encode()), len(data)
    return _last_summary(file, size)


def _local_time(timestamp: float) -> datetime:
    try:
        return datetime.fromtimestamp(timestamp, UTC).astimezone()
    except (OSError, OverflowError, ValueError):  # Windows has no local time before 1970
        return _EPOCH


def _last_summary(file: BinaryIO, size: int) -> Summary:
    """From the last line, or from the one before it if that is torn."""
    window = 4096
    while True:
        file.seek(max(0, size - window))
        lines = file.read(window).rstrip().rsplit(b"\n", 2)[1:]
        for line in reversed(lines):
            try:
                return read_summary(line)
            except ValueError:
                continue
        if len(lines) == 2 or window >= min(size, MAX_SAVE_BYTES):
            raise ValueError("no summary")
        window *= 8
