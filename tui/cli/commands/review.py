import shutil
from pathlib import Path
from shlex import quote
from typing import Annotated, Final

import typer

from search.api.review_document import document
from tui.cli.commands import options
from tui.cli.output import print_json, say, warn
from tui.cli.plain.review import plain
from tui.cli.reviewing import group_of, reviewed
from tui.cli.sources import STANDARD_INPUT, read_game
from tui.display.piece_style import PieceStyle
from tui.live.terrorist import revealed_log
from tui.report.page import page, write_page
from tui.report.wording import Report

_WIDEST: Final = 100


def command(
    game: options.GameArgument,
    as_json: options.JsonOption = False,
    html: Annotated[
        Path | None, typer.Option("--html", metavar="FILE", help="Also write a page to share.")
    ] = None,
    by_player: Annotated[
        bool, typer.Option("--by-player", help="Give each player's accuracy too.")
    ] = False,
    level: options.LevelOption = None,
) -> None:
    """Find the decisions that mattered in GAME, and tell them from luck. Ctrl+C cancels."""
    played = read_game(game)
    review, group = reviewed(played, game), group_of(game, level)
    report = Report(
        played.steps, review, PieceStyle().at(played.state), group, revealed_log(played)
    )
    if html:
        warn(write_page(page(report, by_player), html))
    if as_json:
        print_json(document(played.steps, review, by_player, group))
    else:
        width = min(shutil.get_terminal_size().columns, _WIDEST)
        say(plain(report, width, by_player, "GAME" if game == STANDARD_INPUT else quote(game)))
