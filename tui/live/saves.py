"""Opens games for the app and the commands."""

from pathlib import Path
from typing import Final

from advisor.record import Game, files, library
from advisor.record.journal import Journal
from tui.live.seating import was_served
from tui.live.seats_file import digest
from tui.live.setup import BRANCH

SOURCE: Final = "transcript"  # a key of the `meta` of a game that goes on from one: its fingerprint


def in_library(game: Game) -> Game:
    """The game, saved in the library from now on. An empty one has no file yet."""
    game.attach(Journal(library.new_path()))
    if game.steps:
        game.save()
    return game


def open_game(path: Path) -> Game:
    """A game to play on, new if nothing is there. From a transcript, it goes on in the library."""
    return _copy_of(path, files.load(path)) if files.is_transcript(path) else files.resume(path)


def open_for_table(path: Path) -> Game:
    """The same, but a transcript that phones have played on from leads back to their game."""
    if not files.is_transcript(path):
        return files.resume(path)
    game = files.load(path)
    source = digest(f"{path.resolve()} {game.fingerprint}")[:24]
    for saved in library.saved_games():
        if saved.meta.get(SOURCE) == source and BRANCH not in saved.meta and was_served(saved.path):
            game = files.resume(saved.path)
            game.notices.append(f"The game from {path} goes on. It is saved as {saved.path}.")
            return game
    game.set_meta(**{SOURCE: source})
    return _copy_of(path, game)


def _copy_of(path: Path, game: Game) -> Game:
    if not in_library(game).save_error:
        game.notices.append(f"{path} is left as it is. The game is saved as {game.path}.")
    return game
