"""Turns a file's or a pipe's bytes into text: UTF-8 or UTF-16, with or without a byte-order mark.

Anything else raises `RecordError`, because a guess at a code page would garble names.
"""

import codecs
import re
from collections.abc import Callable, Iterator
from json import detect_encoding

from advisor.notation.words import MAX_LINE
from advisor.record.errors import RecordError
from advisor.record.limits import MAX_TRANSCRIPT_BYTES

NOT_TEXT = "This is not UTF-8 text: save it as UTF-8."


def to_text(data: bytes, source: object) -> str:
    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        raise RecordError(source, NOT_TEXT, len(split_lines(_sound_part(error)))) from error


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\r\n|\r\n|[\r\n\v\x85\u2028\u2029]", text)


def piped_lines(read: Callable[[int], bytes], source: object) -> Iterator[str]:
    """Each line as soon as it is whole. Of an overlong one, enough is kept to refuse it.

    `read` returns whatever has come, without waiting for more.
    """
    chunk = b""
    while len(chunk) < 4 and b"\n" not in chunk and (more := read(MAX_TRANSCRIPT_BYTES)):
        chunk += more
    decoder = codecs.getincrementaldecoder(detect_encoding(chunk))()
    number, rest, after_return = 1, "", False
    while True:
        try:
            text, sound = decoder.decode(chunk, final=not chunk), True
        except UnicodeDecodeError as error:
            text, sound = _sound_part(error), False
        *lines, rest = split_lines(rest + (text.removeprefix("\n") if after_return else text))
        yield from lines
        number, rest = number + len(lines), rest[: MAX_LINE + 1]
        after_return = text.endswith("\r") if text else after_return
        if not sound:
            raise RecordError(source, NOT_TEXT, number)
        if not chunk:
            yield from filter(None, [rest])
            return
        chunk = read(MAX_TRANSCRIPT_BYTES)


def _sound_part(error: UnicodeDecodeError) -> str:
    return error.object[: error.start].decode(error.encoding)
