from pathlib import Path
from typing import Annotated

import typer

from advisor.record import export
from advisor.record.transcripts import write_transcript
from tui.cli.commands.options import GameArgument
from tui.cli.output import write_bytes
from tui.cli.sources import read_game


def command(
    game: GameArgument,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A new file to write instead.")
    ] = None,
) -> None:
    """Write GAME as a transcript, to standard output."""
    if output is None:
        write_bytes(export(read_game(game)).encode())
    else:
        write_transcript(read_game(game), output)
