import sys
from pathlib import Path
from typing import Annotated

import typer

from advisor.notation.tokens import printable
from advisor.record import RecordError
from search.drills.puzzles import mistakes
from search.review.findings import Lesson
from tui.cli.reviewing import reviewed
from tui.cli.sources import STANDARD_INPUT, read_game


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="A game whose mistakes come first."),
    ] = None,
    kind: Annotated[
        Lesson | None, typer.Option(case_sensitive=False, help="Only this kind of mistake.")
    ] = None,
) -> None:
    """Practise your own mistakes on the map, and then the puzzles that come with the program."""
    if game == STANDARD_INPUT:
        raise RecordError(game, "A drill needs the keyboard, so give it a file.")
    played = None if game is None else read_game(game)
    if not has_terminal():
        raise SystemExit("A drill needs a terminal.")
    first = []
    if game is not None and played is not None:
        review = reviewed(played, game)
        first = list(mistakes(played.steps, review, printable(Path(game).name)))

    from tui.app import run

    run(lambda app: app.drill(first, kind))
