from pathlib import Path
from typing import Annotated, Final

import typer

from tui.cli.commands import options
from tui.cli.output import say, warn

SHIPPED_GAMES: Final = 610_000


def command(
    folder: Annotated[
        Path, typer.Argument(help="Gets weights.npz. Run again with the same one to resume.")
    ] = Path("training"),
    games: Annotated[
        int, typer.Option(min=1, max=10**9, help="How many in all, resumed ones included.")
    ] = SHIPPED_GAMES,
    threads: options.ThreadsOption = None,
) -> None:
    """Train the network from nothing by self-play, on every edition, team and challenge."""
    from search.kernel.network.storage import WeightsError
    from search.mcts.tuning import cores
    from search.training.trainer import Trainer

    try:
        trainer = Trainer(folder, threads or cores())
        warn(
            f"{trainer.played:,} games played so far. Ctrl-C loses only those since the last line."
        )
        for win_rate in trainer.train(games):
            say(f"{trainer.played:,} of {games:,} games, {win_rate:.1%} of the latest won")
    except WeightsError as error:
        raise typer.BadParameter(str(error)) from error
    say(f"The weights are in {folder / 'weights.npz'}")
