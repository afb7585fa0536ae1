"""Opens saved games and transcripts. What a file is, its contents say and not its name."""

import re
from contextlib import suppress
from json import detect_encoding
from pathlib import Path
from typing import BinaryIO, Final

import orjson

from advisor.notation.tokens import printable
from advisor.record import save_format
from advisor.record.encodings import split_lines, to_text
from advisor.record.errors import RecordError, cause, located
from advisor.record.game import Game
from advisor.record.journal import Journal
from advisor.record.limits import MAX_SAVE_BYTES, MAX_TRANSCRIPT_BYTES
from advisor.record.save_format import Contents
from advisor.record.transcripts import from_lines

CLOSED: Final = "closed-hands"  # a key of a game's `meta`: it overrides the settings
_CUT: Final = (
    "The end of the file is missing, and the game is opened up to there. "
    "Its hands are hidden, in case they were closed."
)
# Any one will do, so that a save with a damaged first line is not read as a transcript.
_SIGNS_OF_A_SAVE: Final = re.compile(rf'^\s*{{|"{save_format.FORMAT}","version"|{{"n":1,"')


def load(path: Path | str) -> Game:
    """A saved game or a transcript, in memory. The file is left alone."""
    return from_bytes(read_bytes(Path(path)), path)


def from_bytes(data: bytes, source: object) -> Game:
    if is_save(data):
        return _game(_contents(data, source))
    return from_lines(split_lines(to_text(data, source)), source)


def resume(path: Path) -> Game:
    """A game that saves every change to `path`, where there is a saved game or nothing yet.

    Raises `GameInUse` if another program has it. If the file cannot be written, the game opens all
    the same, with a `save_error`.
    """
    _is_file(path)  # before a lock is put beside a folder or a device
    journal = Journal(path)
    try:
        trouble = _try_lock(journal)
        data = read_bytes(path) if _is_file(path) else b""
        contents = _contents(data, path) if data else Contents()
        game = _game(contents)
    except BaseException:
        journal.close()
        raise
    headers = (save_format.HEADER, save_format.DECK_ONLY_HEADER)
    sound = data.startswith(headers) and data.endswith(b"\n") and not contents.notices
    try:
        if contents.damaged:
            game.notices.append(printable(f"The original is kept as {journal.keep_original()}."))
        journal.follow(len(data), contents.lines if sound else None)
    except OSError as error:
        trouble = error  # the journal will try again before it writes
    game.attach(journal, trouble)
    if contents.damaged and not trouble:
        game.save()  # or the next opening would make another copy
    return game


def is_save(start: bytes) -> bool:
    """Whether a file that starts so is a saved game rather than a transcript."""
    text = start[:256].decode(detect_encoding(start), "replace")
    return any(map(_SIGNS_OF_A_SAVE.search, (text, start[:256].decode("latin-1"))))


def is_transcript(path: Path) -> bool:
    return _is_file(path) and bool(data := read_bytes(path)) and not is_save(data)


def read_limited(file: BinaryIO, source: object) -> bytes:
    """All of a game's bytes, without reading far past the limit."""
    data = file.read(MAX_TRANSCRIPT_BYTES + 1)
    kind, limit = "transcript", MAX_TRANSCRIPT_BYTES
    if is_save(data):
        kind, limit = "saved game", MAX_SAVE_BYTES
        data += file.read(limit + 1 - len(data))
    if len(data) > limit:
        raise RecordError(source, f"A {kind} can be at most {limit >> 20} MB.", 1)
    return data


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_limited(file, path)
    except OSError as error:
        raise RecordError(path, f"Could not read it: {cause(error)}.") from error


def _is_file(path: Path) -> bool:
    """False if nothing is there. Saving replaces the file, so nothing else will do."""
    try:
        if path.exists() and not path.is_file():
            raise RecordError(path, "A game can be saved only to an ordinary file.")
        return path.exists()
    except OSError as error:
        raise RecordError(path, f"Could not read it: {cause(error)}.") from error


def _try_lock(journal: Journal) -> OSError | None:
    try:
        journal.lock()
    except OSError as error:
        return error
    return None


def _contents(data: bytes, source: object) -> Contents:
    try:
        text = to_text(data, source)
    except RecordError:
        # A crash can tear a letter in two, or leave stray bytes. That is damage to one line.
        text = data.decode(detect_encoding(data), "replace")
        if not save_format.read(text, source).notices:
            raise
        text = text.replace("\ufffd", "\0")  # which JSON refuses
    contents = save_format.read(text, source)
    _recover_facts(contents, text, source)
    return contents


def _recover_facts(contents: Contents, text: str, source: object) -> None:
    """Of lines that were written at once, only the last says whether hands are closed."""
    lines = [line for line in re.split("[\r\n]", text) if line.strip()]
    if not contents.lines or "summary" in orjson.loads(lines[contents.lines]):
        return
    for line in lines[contents.lines + 1 :]:
        with suppress(ValueError):
            contents.meta = save_format.read_summary(line.encode()).meta
            return
    contents.meta = {**contents.meta, CLOSED: 1}
    contents.notices = [*contents.notices * contents.damaged, located(source, _CUT)]
    contents.damaged = True


def _game(contents: Contents) -> Game:
    game = Game(contents.history)
    game.set_meta(**contents.meta)
    game.notices += contents.notices
    if drifts := [step.turn for step in game.steps if step.drift]:
        game.notices.append(
            f"Today's rules differ from the saved game in turn {drifts[0]}. "
            "The saved positions are kept."
        )
    return game
