"""Opens games for the app and the commands."""

from pathlib import Path

from advisor.record import Game, files, library
from advisor.record.journal import Journal


def in_library(game: Game) -> Game:
    """The game, saved in the library from now on. An empty one has no file yet."""
    game.attach(Journal(library.new_path()))
    if game.steps:
        game.save()
    return game


def open_game(path: Path) -> Game:
    """A game to play on, new if nothing is there. From a transcript, it goes on in the library."""
    if not files.is_transcript(path):
        return files.resume(path)
    game = in_library(files.load(path))
    if not game.save_error:
        game.notices.append(f"{path} is left as it is. The game is saved as {game.path}.")
    return game
