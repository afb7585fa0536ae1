import sys
from pathlib import Path
from typing import Annotated

import typer

from advisor.record import RecordError, export
from advisor.record.atomic import write_atomically
from advisor.record.errors import cause
from tui.cli.commands.options import GameArgument
from tui.live.saves import read_game


def command(
    game: GameArgument,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A new file to write instead.")
    ] = None,
) -> None:
    """Write GAME as a transcript, to standard output."""
    transcript = export(read_game(game)).encode()
    if output is None:
        sys.stdout.buffer.write(transcript)
        return
    try:
        if output.exists():
            raise RecordError(output, "There is a file of that name already. Choose another.")
        write_atomically(output, transcript)
    except OSError as error:
        raise RecordError(output, f"Could not write it: {cause(error)}.") from error
