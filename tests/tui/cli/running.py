"""Runs the program: in this process for speed, or in a fresh one where that is the point."""

import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import orjson

from tests.tables import ROOT
from tui import cli

PROGRAM = [sys.executable, "-m", "tui"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return orjson.loads(self.out)


def run(*arguments, given=()):
    data = given if isinstance(given, bytes) else "".join(f"{line}\n" for line in given).encode()
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    with (
        patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        status = cli.run([str(argument) for argument in arguments])
    out.flush()
    return Ran(status, out.buffer.getvalue().decode(), err.getvalue())


def console(*lines, file=None):
    """The answer to each line."""
    ran = run("console", "--json", *filter(None, [file]), given=lines)
    assert ran.status == 0, ran.err
    answers = [orjson.loads(line) for line in ran.out.split("\n")[:-1]]
    assert len(answers) == sum(bool(line.strip()) for line in lines)
    assert not any("Internal error" in answer.get("error", "") for answer in answers), answers
    return answers


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*PROGRAM, *map(str, arguments)], cwd=ROOT, **pipes, **options)
