"""Writing to a plain terminal or a pipe."""

import sys

import orjson

from advisor.notation.tokens import printable
from tui.cli.streams import writing_output


def say(text: str) -> None:
    with writing_output():
        print(_harmless(text), flush=True)


def warn(text: str) -> None:
    print(_harmless(text), file=sys.stderr, flush=True)


def print_json(document: object) -> None:
    """One line of UTF-8, whatever the terminal's own encoding."""
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
    write_bytes(orjson.dumps(document, option=options))


def write_bytes(data: bytes) -> None:
    with writing_output():
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def announce_compile() -> None:
    """Call before using the search: its first start is slow enough to look like a hang."""
    from search.startup.warm_up import is_compiled, warm_up

    if not is_compiled():
        from tui.cli.progress import progress

        warn("Compiling the search for this computer. This takes about a minute, only once.")
        with progress(100) as report:
            warm_up(lambda share: report(int(100 * share), "Compiling"))


def _harmless(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
