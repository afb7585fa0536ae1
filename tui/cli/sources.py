"""Reads the GAME argument of a command: a file, or standard input."""

import sys
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from advisor.record import Game, RecordError, files
from advisor.record.encodings import piped_lines
from advisor.rules.deck_only.state import board_in_play
from advisor.rules.refusal import Refusal
from advisor.rules.state import AnyState, State
from tui.cli.output import warn

STANDARD_INPUT = "-"


def read_bytes(source: Path | str) -> bytes:
    if str(source) == STANDARD_INPUT:
        return files.read_limited(sys.stdin.buffer, source)
    return files.read_bytes(Path(source))


def piped() -> Iterator[str]:
    return piped_lines(cast(BufferedIOBase, sys.stdin.buffer).read1)


def read_game(source: Path | str) -> Game:
    """A game to look at, from a file or standard input. What was odd goes to standard error."""
    game = files.from_bytes(read_bytes(source), source)
    for notice in game.notices:
        warn(notice)
    for index in game.conflicts:
        step = game.steps[index]
        warn(f"{source}: entry {index + 1}, '{step.line}', no longer fits: {step.conflict}")
    return game


def position_of(game: Game, source: Path | str) -> AnyState:
    if game.state is None:
        raise RecordError(source, "There is no game in it. A transcript starts with: game", 1)
    return game.state


def board_of(game: Game, source: Path | str) -> State:
    try:
        return board_in_play(position_of(game, source))
    except Refusal as refusal:
        raise RecordError(source, str(refusal), 1) from None
