from tui.cli import answers
from tui.cli.commands.options import GameArgument, JsonOption
from tui.cli.sources import read_position


def command(game: GameArgument, as_json: JsonOption = False) -> None:
    """Print what can go wrong in GAME if nobody acts: this turn, and over the coming round."""
    answers.risk(read_position(game, set_up=True)).print(as_json)
