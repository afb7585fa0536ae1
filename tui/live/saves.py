"""Opens games for the app and the commands, with `go` understood."""

import sys
from collections.abc import Sequence
from pathlib import Path

from advisor.notation import Go
from advisor.record import Game, RecordError, files, library
from advisor.record.journal import Journal
from advisor.rules.entries import Entry
from advisor.rules.state import State, Step
from tui.cli.output import warn

STANDARD_INPUT = "-"


def router(state: State, go: Go) -> Sequence[Entry]:
    from search.analysis import routes  # networkx is slow to import

    return routes.go(state, go.city, go.via, go.pawn)


def new_game(**meta: str | int) -> Game:
    """A game that is saved in the library from its first entry on."""
    game = Game(router)
    game.set_meta(**meta)
    game.attach(Journal(library.new_path()))
    return game


def open_game(path: Path) -> Game:
    """A game to play on, new if nothing is there. From a transcript, it goes on in the library."""
    if not files.is_transcript(path):
        return files.resume(path, router)
    game = files.load(path, router)
    game.attach(Journal(library.new_path()))
    game.save()
    if not game.save_error:
        game.notices.append(f"{path} is left as it is. The game is saved as {game.path}.")
    return game


def read_bytes(source: Path | str) -> bytes:
    if str(source) == STANDARD_INPUT:
        return files.read_limited(sys.stdin.buffer, source)
    return files.read_bytes(Path(source))


def read_game(source: Path | str) -> Game:
    """A game to look at, from a file or standard input. What was odd goes to standard error."""
    game = files.from_bytes(read_bytes(source), source, router)
    for notice in game.notices:
        warn(notice)
    for index in game.conflicts:
        step = game.steps[index]
        warn(f"{source}: entry {index + 1}, '{step.line}', no longer fits: {step.conflict}")
    return game


def read_position(source: Path | str, set_up: bool = False) -> State:
    """Where a game stands. With `set_up`, a game that has not begun is an error."""
    game = read_game(source)
    if game.state is None:
        raise RecordError(source, "There is no game in it. A transcript starts with: game", 1)
    if set_up and game.state.turn.step is Step.SETUP:
        raise RecordError(source, "The set-up is not complete.", 1)
    return game.state
