from typing import Annotated

import typer

from advisor.notation import NotationError, parse
from advisor.record import Game, RecordError
from advisor.record.encodings import split_lines, to_text
from advisor.record.transcripts import numbered_entries
from advisor.rules.entries import Entry, Force, LogStart, LogTurn, unforced
from advisor.rules.notes import NoteKind
from advisor.rules.refusal import Refusal
from tui.cli.answers import Response
from tui.cli.commands.options import GameArgument, JsonOption
from tui.cli.sources import read_bytes, read_game


def command(
    game: GameArgument,
    log: Annotated[
        str | None, typer.Argument(metavar="[LOG]", help="The log lines, if GAME lacks them.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check the Bio-Terrorist's secret log against a finished GAME, and list every fault."""
    record = read_game(game)
    if log is not None:
        for number, line in numbered_entries(split_lines(to_text(read_bytes(log), log)), log):
            try:
                _add(record, parse(line))
            except (NotationError, Refusal) as error:
                raise RecordError(log, str(error), number) from error
    starts = [
        i for i, step in enumerate(record.steps) if isinstance(unforced(step.entry), LogStart)
    ]
    if not starts:
        raise RecordError(log or game, "There is no log. It begins: log start CITY: CARD CARD", 1)

    steps = [step for step in record.steps[starts[-1] :] if _is_log(step.entry)]
    notes = [(turn, note) for turn, step in enumerate(steps) for note in step.notes]
    faults = [(turn, note.text) for turn, note in notes if note.kind is NoteKind.WARNING]
    verdicts = [note.text for _, note in notes if note.kind is NoteKind.RESULT]
    document = {
        "complete": bool(verdicts),
        "faults": [{"turn": turn, "text": text} for turn, text in faults],
    }
    lines = [f"Turn {turn}: {text}" if turn else f"Start: {text}" for turn, text in faults]
    Response(document, "\n".join(lines + (verdicts or ["The log ends before the game."]))).print(
        as_json
    )


def _add(game: Game, entry: Entry) -> None:
    """A line that breaks a rule is taken all the same, so that the rest is checked too."""
    if not _is_log(entry):
        raise NotationError("A log has only `log start` and `log turn` lines.")
    try:
        game.enter(entry)
    except Refusal as refusal:
        if not refusal.can_force:
            raise
        game.enter(Force(entry))


def _is_log(entry: Entry) -> bool:
    return isinstance(unforced(entry), LogStart | LogTurn)
