"""Turns a file's or a pipe's bytes into text: UTF-8 or UTF-16, with or without a byte-order mark.

Anything else is refused, because a guess at a code page would garble names.
"""

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import chain
from json import detect_encoding

from advisor.notation.tokens import MAX_LINE
from advisor.record.errors import RecordError
from advisor.record.limits import MAX_TRANSCRIPT_BYTES

NOT_TEXT = "This is not UTF-8 text: save it as UTF-8."
UNREADABLE = "\ufffd"


def to_text(data: bytes, source: object) -> str:
    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding)
        raise RecordError(source, NOT_TEXT, len(split_lines(before))) from error


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\r\n|\r\n|[\r\n\v\x85\u2028\u2029]", text)


def piped_lines(read: Callable[[int], bytes]) -> Iterator[str]:
    """Each line as soon as it is whole. Of an overlong one, enough is kept to refuse it.

    `read` returns whatever has come, without waiting for more. Bytes that are not text become
    `UNREADABLE`, so that their line can be refused while the pipe goes on.
    """
    chunk = b""
    while len(chunk) < 4 and b"\n" not in chunk and (more := read(MAX_TRANSCRIPT_BYTES)):
        chunk += more
    chunks = chain([chunk], iter(lambda: read(MAX_TRANSCRIPT_BYTES), b""))
    rest, after_return = "", False
    for text in codecs.iterdecode(chunks, detect_encoding(chunk), "replace"):
        *lines, rest = split_lines(rest + (text.removeprefix("\n") if after_return else text))
        yield from lines
        rest, after_return = rest[: MAX_LINE + 1], text.endswith("\r")
    yield from filter(None, [rest])
