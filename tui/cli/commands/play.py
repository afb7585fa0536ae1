import sys
from pathlib import Path
from typing import Annotated

import typer

from advisor.record import RecordError, load
from tui.cli.sources import STANDARD_INPUT


def command(
    game: Annotated[
        Path | None,
        typer.Argument(metavar="[GAME]", help="A saved game or a transcript to go on with."),
    ] = None,
) -> None:
    """Follow a game in the full-screen app."""
    if None in (sys.__stdin__, sys.__stdout__, sys.__stderr__):
        raise SystemExit("The app needs a terminal, but a standard stream is closed.")
    if game is not None and str(game) == STANDARD_INPUT:
        raise RecordError(game, "The app needs the keyboard, so give it a file.")
    if game is not None:
        load(game)  # a bad file is better said here than on a closing screen

    from tui.app import run

    run(game)
