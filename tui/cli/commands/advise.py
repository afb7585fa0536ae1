from typing import Annotated

import typer

from search.results import Budget
from tui.cli import answers
from tui.cli.commands import options
from tui.cli.reviewing import group_of
from tui.cli.sources import board_of, read_game


def command(
    game: options.GameArgument,
    seconds: options.SecondsOption = None,
    iterations: options.IterationsOption = None,
    seed: options.SeedOption = 0,
    threads: options.ThreadsOption = None,
    team_plan: Annotated[
        bool, typer.Option(help="Also schedule the coming turns, and give tips on events.")
    ] = True,
    level: options.LevelOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Print the best plans for what is being decided in GAME. It thinks for 2 s by default."""
    played = read_game(game)
    board_of(played, game)  # refuses a game without a board
    budget = Budget(seconds, iterations, seed, threads)
    table = group_of(game, level).level()
    found = answers.brief(played, budget, None, team_plan, table)
    answers.advice(found, own=level is not None).print(as_json)
