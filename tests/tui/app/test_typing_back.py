"""Whatever a prompt offers or the screen prints can be typed on the entry line."""

from functools import partial

import pytest

from advisor.notation import canonical
from advisor.record import load
from tests.tables import FIXTURES, game_after
from tui.display.piece_style import PieceStyle
from tui.entry.intents import entries_for
from tui.entry.line import EntryLine
from tui.entry.matching import ranked
from tui.entry.tried_turn import IDEA, tried_turn
from tui.entry.turn import turn_question

STYLE = PieceStyle()


def entered(begin, text):
    line = EntryLine(begin, "en")
    for char in text:
        line.take() if char == "\n" else line.type(char)
    assert line.done, line.problem
    return [canonical(entry) for entry in line.conversation.result]


def at_the_table(state):
    return partial(entries_for, turn_question(state, STYLE))


@pytest.mark.parametrize("name", ["brink", "bioterrorist"])
def test_every_offer_is_found_by_its_label(name):
    for step in load(FIXTURES / "games" / f"{name}.txt").steps[8::9]:
        choices = turn_question(step.state, STYLE).choices
        for choice in choices:
            assert ranked(choices, choice.plain, "en")[0].plain == choice.plain


@pytest.mark.parametrize("name", ["base", "bioterrorist"])
def test_every_printed_line_can_be_typed(name):
    for step in load(FIXTURES / "games" / f"{name}.txt").steps[8:90:2]:
        assert entered(at_the_table(step.before), f"{step.line}\n") == [step.line]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("infect LA tokyo", "infect los-angeles tokyo"),
        ("LA tokyo", "infect los-angeles tokyo"),
        ("infect at Tokyo and New Delhi", "infect tokyo delhi"),
        ("washington lima", "infect washington lima"),
    ],
)
def test_ordinary_words_never_take_a_card(typed, meant):
    assert entered(at_the_table(game_after("draw paris essen").state), f"{typed}\n") == [meant]


def test_several_steps_are_taken_together():
    typed = "go to bogota and treat all\n"
    lines = ["drive miami", "drive bogota", "treat yellow"]
    assert entered(at_the_table(game_after().state), typed) == lines


def test_an_idea_takes_any_line():
    assert entered(partial(tried_turn, IDEA, game_after().state, STYLE), "go miami\n\n") == [
        "drive miami"
    ]
    full = game_after("set hand medic: beijing paris lima essen milan cairo delhi osaka").state
    assert entered(partial(tried_turn, IDEA, full, STYLE), "discard beijing\n\n") == [
        "discard beijing"
    ]
