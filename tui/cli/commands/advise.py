from typing import Annotated

import typer

from search.results import Budget
from tui.cli import answers
from tui.cli.commands import options
from tui.cli.sources import read_position


def command(
    game: options.GameArgument,
    seconds: options.SecondsOption = None,
    iterations: options.IterationsOption = None,
    seed: options.SeedOption = 0,
    threads: options.ThreadsOption = None,
    team_plan: Annotated[
        bool, typer.Option(help="Also schedule the coming turns, and give tips on events.")
    ] = True,
    as_json: options.JsonOption = False,
) -> None:
    """Print the best plans for what is being decided in GAME. It thinks for 2 s by default."""
    state = read_position(game, set_up=True)
    budget = Budget(seconds, iterations, seed, threads)
    answers.advice(answers.brief(state, budget, None, team_plan)).print(as_json)
