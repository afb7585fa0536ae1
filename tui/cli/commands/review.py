import shutil
import sys
from pathlib import Path
from typing import Annotated, Final

import typer
from rich import progress
from rich.console import Console

from advisor.record import Game, RecordError
from advisor.rules.refusal import Refusal
from search.api.review_document import document
from search.review import store
from search.review.episodes import beginning
from search.review.findings import Progress, Review
from tui.cli.commands import options
from tui.cli.output import announce_compile, print_json, say, warn
from tui.cli.plain.review import plain
from tui.display.piece_style import PieceStyle
from tui.live.saves import STANDARD_INPUT, read_game
from tui.report.page import page, write_page
from tui.report.wording import Report
from tui.worker import review_jobs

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
) -> None:
    """Find the decisions that mattered in GAME, and tell them from luck. Ctrl+C cancels."""
    played = read_game(game)
    try:
        review = _reviewed(played, None if game == STANDARD_INPUT else Path(game))
    except Refusal as refusal:
        raise RecordError(game, str(refusal), 1) from refusal
    report = Report(played.steps, review, PieceStyle().at(played.state))
    if html:
        warn(write_page(page(report, by_player), html))
    if as_json:
        print_json(document(played.steps, review, by_player))
    else:
        say(plain(report, min(shutil.get_terminal_size().columns, _WIDEST), by_player))


def _reviewed(game: Game, path: Path | None) -> Review:
    beginning(game.steps)
    if kept := store.fetch(game, path):
        return kept
    announce_compile()
    columns = (
        progress.TextColumn("Reviewing"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
    )
    quiet = not sys.stderr.isatty()
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, disable=quiet
    ) as bar:
        task = bar.add_task("", total=None)
        for answer in review_jobs.review_answers(review_jobs.Analyse(tuple(game.steps))):
            if isinstance(answer, Progress):
                bar.update(task, completed=answer.done, total=answer.total)
    assert isinstance(answer, Review)
    store.keep(answer, game, path)
    return answer
