"""The phrases of fixtures/phrases, and the positions that they are typed in."""

from functools import cache

from advisor.notation import NotationError
from advisor.record import from_lines
from advisor.rules.refusal import Refusal
from tests.tables import FIXTURES


def _sections(name):
    sections = {}
    for line in (FIXTURES / "phrases" / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = sections.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return sections


def phrases(name):
    """The position, the phrase, the lines that it means, and whether it is read."""
    return [
        (position, typed.removeprefix("refused: "), meant.split("; "), typed[:9] != "refused: ")
        for position, lines in _sections(name).items()
        for typed, _, meant in (line.rpartition(" -> ") for line in lines)
    ]


@cache
def _start(position):
    positions = _sections("positions")
    table = position.rpartition(": ")[0] or "start"
    lines = [*positions[table], *positions[position]]
    return from_lines(lines)


def game_in(position):
    return _start(position).branch()


def recorded(position, *lines):
    """The canonical lines that these add, or None if they are refused."""
    try:
        return [step.line for step in game_in(position).enter(*lines)]
    except (NotationError, Refusal):
        return None
