"""The `pandemic-advisor` program. It imports only the command that was asked for."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, Final, NoReturn

from tui.cli.streams import prepare_streams, writing_output

PROGRAM: Final = "pandemic-advisor"
BAD_INPUT: Final = 2
INTERRUPTED: Final = 130

COMMANDS: Final = {
    "play": "Follow a game in the full-screen app (the default).",
    "serve": "Let the table play from its phones, without the app.",
    "show": "Print a game's position.",
    "risk": "Print what can go wrong this turn and this round.",
    "advise": "Print the best plans, with their reasons.",
    "review": "Find the decisions that mattered in a game.",
    "drill": "Practise your own mistakes, and puzzles, on the map.",
    "console": "Follow a game line by line: for screen readers and other programs.",
    "games": "List the saved games.",
    "export": "Write a game as a transcript.",
    "check-log": "Check the Bio-Terrorist's secret log against a finished game.",
    "arena": "Measure the advisor's win rate by self-play.",
    "bench": "Measure the advisor's speed.",
    "train": "Train the advisor's network by self-play.",
}
"""Each is the function `command` in its module of `tui.cli.commands`."""


def main() -> NoReturn:
    prepare_streams()
    try:
        status = run(sys.argv[1:])
        with writing_output():
            sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        status = 0 if isinstance(error, BrokenPipeError) else BAD_INPUT
        if status:
            with suppress(OSError):
                _fail(f"{PROGRAM}: {error}")
        for stream in (sys.stdout, sys.stderr):  # Python flushes as it ends, and would complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # or Python, as it ends, would spend up to half a second collecting Numba's objects
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Runs a command line, and returns its exit status."""
    name, *rest = arguments or ["play"]
    if name in ("-h", "--help", "help"):
        if rest and rest[0] in COMMANDS:
            return _run_command(rest[0], ["--help"])
        print(_help())
        return 0
    if name in ("-V", "--version"):
        from importlib.metadata import version

        print(PROGRAM, version(PROGRAM))
        return 0
    if name not in COMMANDS:
        from difflib import get_close_matches

        hints = [f" Did you mean {close}?" for close in get_close_matches(name, COMMANDS, n=1)]
        return _fail(f"{PROGRAM}: {name!r} is not a command.{''.join(hints)} See {PROGRAM} --help")
    return _run_command(name, rest)


def _run_command(name: str, arguments: list[str]) -> int:
    import typer

    from advisor.record import RecordError

    module = import_module(f"tui.cli.commands.{name.replace('-', '_')}")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(context_settings={"help_option_names": ["-h", "--help"]})(module.command)
    usage_error: Any = typer.BadParameter.__base__  # which Typer does not export
    try:
        command = typer.main.get_command(app)
        return command.main(arguments, f"{PROGRAM} {name}", standalone_mode=False) or 0
    except usage_error as error:  # it may quote a file's name, so Typer must not print it
        error.show(message := io.StringIO())
        return _fail(message.getvalue().rstrip())
    except typer.Abort as error:
        return _fail(f"{PROGRAM}: {error.__cause__!r}")
    except RecordError as error:
        return _fail(str(error))
    except SystemExit as ending:
        if isinstance(ending.__context__, BrokenPipeError):  # Typer would make it a failure
            raise ending.__context__ from None
        return ending.code if isinstance(ending.code, int) else _fail(str(ending.code))


def _fail(message: str) -> int:
    from tui.cli.output import warn

    warn(message)
    return BAD_INPUT


def _help() -> str:
    commands = "\n".join(f"  {name:<10} {summary}" for name, summary in COMMANDS.items())
    return (
        f"Usage: {PROGRAM} [COMMAND] [OPTIONS]\n\n"
        "An unofficial companion for the board game Pandemic.\n\n"
        f"Commands:\n{commands}\n\n"
        "Options:\n"
        "  -h, --help     Show this, or after a command its options.\n"
        "  -V, --version  Show the version."
    )
