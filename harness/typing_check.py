"""Types lines at positions, and reports which are misread, refused and accepted.

    python -m harness.typing_check fixtures/phrases/hard-lines.json

The file has `positions`, each a list of lines, and `lines`. One of those has `at`, `typed` and
`meant`: what it may record, with `; ` between entries. With `accept`, it must not be refused.
Every line goes through the parser, and key by key through the app's entry line, with one Enter.
"""

import sys
from collections import Counter
from functools import partial
from pathlib import Path

import orjson

from advisor.notation import NotationError
from advisor.record import from_lines
from advisor.rules.deck_only.state import DeckState
from advisor.rules.refusal import Refusal
from tui.display.piece_style import PieceStyle
from tui.entry import deck_only
from tui.entry.calling import Command, FrontEnd, Games
from tui.entry.commands import known, or_command
from tui.entry.line import EntryLine
from tui.entry.turn import turn_question

_COMMANDS = known(FrontEnd.APP, Games.FULL)


def by_parser(game, typed):
    return game.preview(typed)


def by_keys(game, typed, paste=False):
    state, style = game.state, PieceStyle().at(game.state)
    asking = deck_only.question if isinstance(state, DeckState) else turn_question
    line = EntryLine(partial(or_command, asking(state, style), _COMMANDS), "en")
    for keys in [typed] if paste else typed:
        line.paste(keys) if paste else line.type(keys)
        assert not line.conversation.answers, f"{typed!r} was taken before Enter"
    line.take()
    intent = line.conversation.result if line.done else ()
    return () if isinstance(intent, Command) else game.preview(*intent)


WAYS = {"parser": by_parser, "keys": by_keys}


def verdict(game, case, way):
    """`accepted`, `misread`, or for nothing recorded `refused` or `kept out`; and the entries."""
    try:
        steps = way(game, case["typed"])
    except (NotationError, Refusal):
        steps = ()
    got = "; ".join(step.line for step in steps)
    if not steps:
        return "refused" if case["meant"] else "kept out", got
    meant = any(got == line or _leads_to(game, line) == steps[-1].state for line in case["meant"])
    return "accepted" if meant else "misread", got


def _leads_to(game, line):
    try:
        return game.preview(line)[-1].state
    except (NotationError, Refusal):
        return None


def cases(path):
    """Each line of the file, with the game that it is typed in."""
    data = orjson.loads(Path(path).read_bytes())
    games = {name: from_lines(lines) for name, lines in data["positions"].items()}
    return [(games[case["at"]], case) for case in data["lines"]]


def main(path):
    failed = False
    for name, way in WAYS.items():
        counts = Counter()
        for game, case in cases(path):
            found, got = verdict(game, case, way)
            counts[found] += 1
            fails = found == "misread" or (found == "refused" and case.get("accept", False))
            failed |= fails
            if found in ("misread", "refused"):
                print(
                    f"{name}: {found}{'!' * fails} at {case['at']}: {case['typed']}",
                    got,
                    sep=" -> " * bool(got),
                )
        print(
            f"{name}:",
            ", ".join(f"{counts[k]} {k}" for k in ("misread", "refused", "accepted", "kept out")),
        )
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
