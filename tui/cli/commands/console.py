import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from advisor.record import Game
from advisor.record.encodings import NOT_TEXT, UNREADABLE
from tui.cli.answers import Response
from tui.cli.console import Console
from tui.cli.leaving import leave, saving_when_terminated
from tui.cli.output import say, warn
from tui.cli.plain.position import prompt
from tui.cli.sources import STANDARD_INPUT, piped
from tui.live import saves
from tui.live.open_games import OpenGames
from tui.live.settings import load_settings


def command(
    game: Annotated[
        Path | None,
        typer.Argument(metavar="[GAME]", help="Where to save; a game that is there is resumed."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Answer each line in JSON.")] = False,
) -> None:
    """Follow a game line by line. Without GAME, nothing is saved."""
    interactive = sys.stdin.isatty() and not as_json
    games = OpenGames()
    with _open(game) as record, saving_when_terminated(games):
        for notice in filter(None, [*record.notices, record.save_error]):
            warn(notice)
        console = Console(record, None if as_json else load_settings(warn))
        if interactive:
            say(f"Type help for the commands.\n{prompt(record.state)}")
        games.play(console.live)
        lines = _typed() if interactive else piped()
        try:
            for number, line in enumerate(lines, 1):
                if UNREADABLE in line:
                    error = f"Line {number}: {NOT_TEXT}"
                    Response({"ok": False, "error": error}, f"Refused: {error}").print(as_json)
                elif line.strip():
                    console.answer(line).print(as_json)
                if console.finished:
                    break
        finally:  # at a terminal, somebody is still there after Ctrl+C or Ctrl+D
            asks = console.finished and not as_json
            leave(games, _typed() if interactive else lines if asks else iter(()))


def _open(path: Path | None) -> Game:
    if path is None or str(path) == STANDARD_INPUT:
        return Game()
    return saves.open_game(path)


def _typed() -> Iterator[str]:
    with suppress(ImportError):  # Windows has its own line editing
        import readline  # noqa: F401
    with suppress(EOFError):
        while True:
            yield input("> ")
