"""Feeds a game anything at all, and checks what must hold whatever it is fed.

The property tests do this for a moment, and benchmarks/fuzz.py for minutes.
"""

from random import Random

import orjson

from advisor.documents import position_document
from advisor.notation import NotationError, canonical, parse
from advisor.notation.completion import complete
from advisor.record import Game, RecordError, export, from_lines, positions
from advisor.record.files import from_bytes
from advisor.rules.audit import audit
from advisor.rules.legal import legal_entries
from advisor.rules.refusal import Refusal
from advisor.rules.state import Step
from harness.random_games import VARIANTS, random_game
from harness.random_lines import mangled, random_line
from tui.cli.plain.position import position_text

_ODD_VALUES = [None, True, -1, 0, 1, 7, 10**12, 0.5, "", "lima", "medic", "\x1b", [], [[]], {}]


def check_state(state):
    audit(state)
    orjson.dumps(position_document(state), option=orjson.OPT_NON_STR_KEYS)
    assert "\x1b" not in position_text(state)
    assert positions.decode(orjson.loads(orjson.dumps(positions.encode(state)))) == state


def play_anything(random: Random, count: int, game: Game | None = None) -> int:
    """Tries `count` lines and edits from a random moment of a random game; returns the accepted."""
    game = game or Game()
    played = [entry for entry, _ in random_game(random.choice(VARIANTS), random)]
    game.enter(*played[: random.randint(1, len(played))])
    accepted = 0
    for _ in range(count):
        before = list(game.steps)
        try:
            _try_something(random, game)
        except (NotationError, Refusal) as error:
            assert str(error)
            assert list(game.steps) == before
        else:
            accepted += 1
            if game.state:
                check_state(game.state)
    for step in game.steps:
        assert parse(step.line) == step.entry
        assert step.conflict or parse(step.line, step.before) == step.entry
    assert from_lines(export(game).splitlines()).state == game.state
    return accepted


def _try_something(random, game):
    state, index = game.state, random.randint(0, len(game.steps))
    players = state.players if state else ()
    likely = {word for p in players for word in (p.role, p.city, *p.hand)}
    line = random_line(random, likely)
    if "game " in line and random.random() < 0.8:
        line = "pass"
    roll = random.random()
    if roll < 0.1 and state and (legal := legal_entries(state)):
        line = canonical(random.choice(legal))
    if roll < 0.95:
        complete(line[: random.randint(0, len(line))], state)
        game.enter(line)
    else:
        edits = [lambda: game.change(index, line), lambda: game.insert(index, line)]
        random.choice([*edits, lambda: game.delete(index), game.undo, game.redo])()


def spoil(random: Random, saved: bytes) -> bytes:
    """A saved game with some bytes, lines or values changed."""
    lines = saved.splitlines(keepends=True)
    del lines[random.randint(15, len(lines)) :]
    rich = [index for index, line in enumerate(lines) if b'"position"' in line]
    for _ in range(random.randint(1, 2)):
        index = random.choice(rich) if random.random() < 0.5 else random.randrange(len(lines))
        line, roll = lines[index], random.random()
        if roll < 0.1:
            lines[index] = random.choice([b"", line * 2, random.choice(lines), line[:-9]])
        elif roll < 0.2 and line:
            place = random.randrange(len(line))
            lines[index] = line[:place] + random.randbytes(2) + line[place + 1 :]
        elif line in saved and line.endswith(b"}\n") and line.count(b"\n") == 1:
            lines[index] = _respelt(random, line)
    return b"".join(lines)


def _respelt(random, line):
    document = orjson.loads(line)
    holder, key = random.choice(places := list(_places(document)))
    other, other_key = random.choice(places)
    value = holder[key]
    choices = [random.choice(_ODD_VALUES), orjson.loads(orjson.dumps(other[other_key]))]
    if isinstance(value, str):
        choices += [random_line(random), mangled(random, value)]
    elif isinstance(value, int):
        choices += [value + 1, value - 1]
    holder[key] = random.choice(choices)
    if isinstance(holder[key], str):
        holder[key] = holder[key].encode(errors="replace").decode()
    if random.random() < 0.15:
        del holder[key]
    return orjson.dumps(document) + b"\n"


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def open_anything(data: bytes) -> Game | None:
    """Any bytes open as a sound game, or are refused."""
    try:
        game = from_bytes(data, "file")
    except RecordError:
        return None
    for step in game.steps:
        if step.drift or step is game.steps[-1]:
            check_state(step.state)
            if step.state.turn.step is not Step.SETUP:
                legal_entries(step.state)
    export(game)
    return game
