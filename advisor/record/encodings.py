"""Turns the bytes of a file or a pipe into text."""

import codecs
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from itertools import chain
from json import detect_encoding
from typing import BinaryIO, NamedTuple, cast

from advisor.notation.words import MAX_LINE
from advisor.record.errors import RecordError
from advisor.record.limits import MAX_TRANSCRIPT_BYTES


def to_text(data: bytes, source: object) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark. Anything else raises `RecordError`."""
    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        raise RecordError(source, "This is not UTF-8 text: save it as UTF-8.", line) from error


class Decoded(NamedTuple):
    text: str
    code_page: str | None = None  # set when it had to be guessed


def decode(data: bytes) -> Decoded:
    """Sound Unicode is never guessed at: the library would misread a UTF-8 name such as 李."""
    try:
        return Decoded(data.decode(detect_encoding(data)))
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes  # slow to import

    best = from_bytes(data, cp_isolation=["cp1252", "cp1250"], threshold=1).best()
    if best is None:
        return Decoded(data.decode(detect_encoding(data), "replace"))
    return Decoded(str(best), best.encoding)


def piped_lines(pipe: BinaryIO, notify: Callable[[str], object]) -> Iterator[str]:
    """Each line as soon as it is whole. Of an overlong one, enough is kept to refuse it."""
    read = cast(BufferedIOBase, pipe).read1  # whatever has come, without waiting for more
    chunks: Iterator[bytes] = iter(lambda: read(MAX_TRANSCRIPT_BYTES), b"")
    start = next(chunks, b"")
    chunks = chain([start], chunks)
    if (encoding := detect_encoding(start)) != "utf-8":
        # In UTF-16 the byte of a line end can be half of a letter.
        chunks = map(str.encode, codecs.iterdecode(chunks, encoding, "replace"))
    rest = b""
    for chunk in chain(chunks, [b"\n"]):
        whole, _, rest = (rest + chunk).replace(b"\r", b"\n").rpartition(b"\n")
        rest = rest[: 4 * (MAX_LINE + 1)]
        text, code_page = decode(whole)
        for line in filter(None, text.split("\n")):
            if code_page and not line.isascii():
                notify(f"The input is not UTF-8; as {code_page}, this reads: {line[:MAX_LINE]}")
            yield line
