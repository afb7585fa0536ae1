from tui.cli import answers
from tui.cli.commands.options import GameArgument, JsonOption
from tui.cli.sources import position_of, read_game


def command(game: GameArgument, as_json: JsonOption = False) -> None:
    """Print the position that GAME has reached."""
    answers.show(position_of(read_game(game), game)).print(as_json)
