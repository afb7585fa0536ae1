from pathlib import Path
from typing import Annotated

import typer

from search.results import MAX_SEED
from tui.cli.commands import options
from tui.cli.output import say, warn


def command(
    folder: Annotated[
        Path, typer.Argument(help="Gets the weights. Run again with the same one to resume.")
    ] = Path("training"),
    games: Annotated[
        int | None,
        typer.Option(
            min=1, max=10**9, help="How many in all; by default, as in the shipped manifest."
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=MAX_SEED, help="By default, that of the shipped manifest."),
    ] = None,
    general: Annotated[
        Path | None,
        typer.Option("--from", help="A trained network: make only its Bio-Terrorist specialist."),
    ] = None,
    further: Annotated[
        Path | None, typer.Option(help="A trained network to train on, in place of a new one.")
    ] = None,
    threads: options.ThreadsOption = None,
) -> None:
    """Train the networks from nothing by self-play, on every edition, team and challenge."""
    from search.mcts.tuning import cores
    from search.training.run import train

    warn("Ctrl-C loses only the games since the last report.")
    for report in train(folder, threads or cores(), seed, games, general, further):
        say(report)
