from search.results import Budget
from tui.cli import answers
from tui.cli.commands import options
from tui.live.saves import read_position


def command(
    game: options.GameArgument,
    seconds: options.SecondsOption = None,
    iterations: options.IterationsOption = None,
    seed: options.SeedOption = 0,
    threads: options.ThreadsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Print the best plans for what is being decided in GAME. It thinks for 2 s by default."""
    state = read_position(game, set_up=True)
    answers.advise(state, Budget(seconds, iterations, seed, threads)).print(as_json)
