from tui.cli import answers
from tui.cli.commands.options import GameArgument, JsonOption
from tui.cli.sources import read_position


def command(game: GameArgument, as_json: JsonOption = False) -> None:
    """Print the position that GAME has reached."""
    answers.show(read_position(game)).print(as_json)
