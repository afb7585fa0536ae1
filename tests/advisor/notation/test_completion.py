import re
from random import Random

import pytest

from advisor.notation.completion import complete
from advisor.record import load
from harness.random_lines import random_line
from tests.tables import FIXTURES, game_after


def offered(text, *before, language="en"):
    """The possible lines, and the others."""
    completion = complete(text, game_after(*before).state, language)
    lines = [(text[: completion.start] + c.word, c.possible) for c in completion.candidates]
    assert lines == sorted(lines, key=lambda line: not line[1])
    return [line for line, ok in lines if ok], [line for line, ok in lines if not ok]


@pytest.mark.parametrize(
    ("text", "before", "possible"),
    [
        ("drive ", [], ["drive chicago", "drive washington", "drive miami"]),
        ("drive mi", [], ["drive miami"]),
        ("direct ", [], ["direct moscow", "direct riyadh", "direct beijing"]),
        ("play ", [], ["play airlift"]),
        ("air", [], ["play airlift"]),
        ("play airlift lima b", [], ["play airlift lima pawn=scientist"]),
        (
            "play airlift lima pawn=",
            [],
            [f"play airlift lima pawn={r}" for r in ("medic", "scientist")],
        ),
        ("treat ", ["set pawn medic bogota"], ["treat yellow"]),
        ("mos", ["pass"], []),
        ("ep", ["pass"], ["draw epidemic"]),
        ("draw epidemic ep", ["pass"], []),
        ("mu", ["draw paris epidemic", "epidemic lima"], ["infect mumbai"]),
        ("lima li", ["draw paris epidemic", "epidemic lima"], []),
        ("lima ", ["set infection-top: lima / cairo", "draw paris essen"], ["lima cairo"]),
        ("set pawn ana san f", [], ["set pawn ana san-francisco"]),
    ],
)
def test_what_is_possible_comes_first(text, before, possible):
    assert offered(text, *before)[0] == possible


def test_a_card_that_should_be_elsewhere_is_still_offered():
    assert offered("infect mi", "set infection-top: milan", "draw paris lima") == (
        ["infect milan"],
        ["infect miami"],
    )


def test_labels_are_the_tables_own_names():
    state = game_after().state
    assert complete("direct pek", state, "hu").candidates[0].label == "Peking"
    assert complete("give lima to=a", state).candidates[0].label == "Ana (Medic)"
    assert complete("give ", state).usage == "give CITY to=ROLE"


def test_any_text_can_be_completed():
    random, state = Random(2), game_after().state
    for _ in range(300):
        line = random_line(random)
        text = line[: random.randint(0, len(line))]
        assert 0 <= complete(text, random.choice([state, None])).start <= len(text)


@pytest.mark.parametrize("name", ["brink", "mutation", "bioterrorist"])
def test_every_word_of_a_real_game_is_offered_as_possible(name):
    for step in load(FIXTURES / "games" / f"{name}.txt").steps[1:]:
        if step.line.startswith("log "):
            continue
        for word in re.finditer(r"[a-z][a-z-]+(?![a-z=-])", step.line):
            completion = complete(step.line[: word.start() + 2], step.before)
            lines = [
                step.line[: completion.start] + c.word for c in completion.candidates if c.possible
            ]
            assert step.line[: word.end()] in lines, step.line
