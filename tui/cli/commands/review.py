import shutil
from pathlib import Path
from typing import Annotated, Final

import typer

from advisor.record import Game, RecordError
from advisor.rules.deck_only.state import NEEDS_BOARD, DeckState
from advisor.rules.refusal import Refusal
from search.api.review_document import document
from search.review.findings import Progress, Review
from tui.cli.commands import options
from tui.cli.inline_worker import inline_client
from tui.cli.output import print_json, say, warn
from tui.cli.plain.review import plain
from tui.cli.progress import progress
from tui.cli.sources import STANDARD_INPUT, read_game
from tui.display.piece_style import PieceStyle
from tui.live.review import Reviewer
from tui.report.page import page, write_page
from tui.report.wording import Report
from tui.worker.jobs import Answer, JobFailure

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
    if isinstance(played.state, DeckState):
        raise RecordError(game, NEEDS_BOARD, 1)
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
    answers: list[Answer] = []
    with progress(100) as show:

        def receive(answer: Answer) -> None:
            answers.append(answer)
            if isinstance(answer, Progress):
                show(100 * answer.done // max(answer.total, 1), "Reviewing")

        Reviewer(game, path, inline_client(), receive).start()
    if isinstance(answers[-1], JobFailure):
        raise Refusal(answers[-1].reason)
    assert isinstance(answers[-1], Review)
    return answers[-1]
