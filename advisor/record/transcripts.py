"""Transcripts: a game as lines of the notation, the way people keep them."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from advisor.notation import NotationError, canonical, parse
from advisor.notation.tokens import MAX_LINE, fold, printable, split
from advisor.record.atomic import write_atomically
from advisor.record.encodings import NOT_TEXT
from advisor.record.errors import RecordError, cause, located
from advisor.record.game import Game
from advisor.record.limits import MAX_ENTRIES
from advisor.record.restoring import lines_to_reach
from advisor.record.steps import GameStep
from advisor.rules.entries import NewGame
from advisor.rules.refusal import Refusal

_LIST_MARKER: Final = re.compile(
    r"""^[\s\ufeff\u200b]*
    (?: (?: [-*+>•◦▪■●○‣⁃·–—\uf0b7]     # a bullet
          | \[[ xX]\]                   # a tick box
          | [(\[]? \d{1,6} [.):\]]?     # a number
          | [a-z][.)](?=\s)             # a letter
        ) \s* )*""",
    re.VERBOSE,
)
_COUNT_OR_NUMBER: Final = re.compile(r"\s*([23])\s+tr", re.IGNORECASE)
_RULER: Final = re.compile(r"```.*|[-=_*~\s\x1a]*")
_MARKS: Final = re.compile(r"#\s*\[([a-z, -]+)\]\s*$")
_MAX_TITLE_LINES: Final = 10


def from_lines(lines: Iterable[str], source: object = "transcript") -> Game:
    """The game that the lines tell, in memory. Raises `RecordError` at the first bad one."""
    numbered = list(numbered_entries(lines, source))
    game = Game()
    title = _title_length([line for _, line in numbered[: _MAX_TITLE_LINES + 1]])
    for number, line in numbered[:title]:
        game.notices.append(located(source, f"Taken as a title: {line[:60]}", number))
    for number, line in numbered[title:]:
        had_game = bool(game.steps)
        try:
            steps = _enter(game, line)
        except (NotationError, Refusal) as error:
            raise RecordError(source, str(error), number) from error
        if had_game and steps and steps[0].before is None:
            game.notices.append(located(source, "Another game starts here.", number))
    return game


def numbered_entries(lines: Iterable[str], source: object) -> Iterator[tuple[int, str]]:
    """Each line that says something, without its bullet or number."""
    found, in_list = 0, False
    for number, raw in enumerate(lines, 1):
        if len(raw) > MAX_LINE:
            raise RecordError(source, f"The line is longer than {MAX_LINE:,} characters.", number)
        if _RULER.fullmatch(raw.strip()):
            continue
        line = _unwrapped(_LIST_MARKER.sub("", raw).strip()) or raw
        if "\0" in line:
            raise RecordError(source, NOT_TEXT, number)
        if not in_list and (count := _COUNT_OR_NUMBER.match(raw)):
            forms = f"write `{count[1]}. treat` to number the line, or `treat x{count[1]}`"
            raise RecordError(source, f"The {count[1]} can be read in two ways: {forms}.", number)
        if split(line):
            found, in_list = found + 1, raw.lstrip()[:1].isdigit()
            if found > MAX_ENTRIES:
                raise RecordError(
                    source, f"A game can have at most {MAX_ENTRIES:,} entries.", number
                )
            yield number, line


def _unwrapped(line: str) -> str:
    """Spreadsheets put a whole line in quotes, and Markdown in backticks."""
    if whole := re.fullmatch(r'"((?:[^"]|"")*)"[,;\s]*|`([^`]*)`|“([^“”]*)”', line):
        return whole[whole.lastindex or 0].replace('""', '"')
    return line


def _title_length(lines: list[str]) -> int:
    """How many lines before the `game` line are not meant as entries."""
    for index, line in enumerate(lines):
        try:
            return index if isinstance(parse(line), NewGame) else 0
        except NotationError:
            if re.search(r"\w ?= ?\w|^(?:player|infected) .*:", fold(line)):
                return 0  # a mistyped entry deserves its error
    return 0


def _enter(game: Game, line: str) -> tuple[GameStep, ...]:
    typed = split(line)
    words = [word.folded for word in typed]
    if words == ["undo"]:
        game.undo()
        return ()
    if words == ["redo"]:
        game.redo()
        return ()
    if "\ufffd" in "".join(words) and not any(word.is_key for word in typed):
        raise NotationError("Some letters of this line are unreadable. Save the file as UTF-8.")
    marks = _MARKS.search(line)
    return game.enter(line, marks=marks[1].replace(",", " ").split() if marks else ())


def export(game: Game) -> str:
    """A transcript that reads back to the same position. Conflicts stay, as comments."""
    lines: list[str] = []
    turn = 0
    for step in game.steps:
        if step.turn != turn:
            turn = step.turn
            lines += ["", f"# Turn {turn}"]
        if step.conflict:
            lines.append(printable(f"# {step.line}  <- no longer fits: {step.conflict}"))
        else:
            marks = ", ".join(sorted(step.marks))
            lines.append(step.line + (printable(f"  # [{marks}]") if marks else ""))
        if step.drift:
            lines.append("# The saved position differs here from what today's rules give:")
            lines += map(canonical, lines_to_reach(step))
    return "".join(f"{line}\n" for line in lines)


def write_transcript(game: Game, path: Path) -> str:
    """To a new file, whole or not at all. Returns what to tell the players."""
    try:
        if os.path.lexists(path):
            raise RecordError(path, "There is a file of that name already. Choose another.")
        write_atomically(path, export(game).encode())
    except OSError as error:
        raise RecordError(path, f"Could not write it: {cause(error)}.") from error
    return printable(f"The transcript is in {path.resolve()}.")
