"""The entry line records what was meant, and only at Enter."""

from functools import partial

import pytest

from advisor.notation import canonical
from advisor.record import from_lines, load
from advisor.rules.options import Options
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from harness import typing_check
from tests.tables import FIXTURES, game_after
from tui.display.piece_style import PieceStyle
from tui.entry import deck_only
from tui.entry.intents import entries_for
from tui.entry.line import EntryLine
from tui.entry.setup import Start, wizard
from tui.entry.turn import turn_question

STYLE = PieceStyle()
HARD = typing_check.cases(FIXTURES / "phrases" / "hard-lines.json")
GAMES = {case["at"]: game for game, case in HARD}
REMARKS = [
    (position, remark)
    for row in (FIXTURES / "phrases" / "remarks.txt").read_text(encoding="utf-8").splitlines()[1:]
    for positions, _, remarks in [row.partition(": ")]
    for position in positions.split()
    for remark in remarks.split(" | ")
]


def press(line, keys):
    for key in keys:
        line.take() if key == "\n" else line.type(key)
    return line


def result(line):
    assert line.done, line.problem
    return [canonical(entry) for entry in line.conversation.result]


def in_deck_only():
    state = from_lines(["game mode=deck-only setup=0"]).state
    return EntryLine(partial(entries_for, deck_only.question(state, STYLE)), "en")


def at_the_table(state):
    return EntryLine(partial(entries_for, turn_question(state, STYLE)), "en")


def at_the_first_seat():
    return press(EntryLine(lambda: wizard(Start.NEW, Options(), STYLE, False), "en"), "\n\n2\n")


@pytest.mark.parametrize("way", typing_check.WAYS.values(), ids=typing_check.WAYS)
@pytest.mark.parametrize(("game", "case"), HARD, ids=[case["typed"] for _, case in HARD])
def test_a_hard_line_records_what_was_meant_or_nothing(game, case, way):
    allowed = ["accepted"] if case.get("accept") else ["accepted", "refused", "kept out"]
    assert typing_check.verdict(game, case, way)[0] in allowed


@pytest.mark.parametrize("way", [typing_check.by_parser, partial(typing_check.by_keys, paste=True)])
def test_no_blind_line_is_misread(way):
    blind = typing_check.cases(FIXTURES / "phrases" / "blind-lines.json")
    verdicts = [(typing_check.verdict(game, case, way)[0], case["typed"]) for game, case in blind]
    assert [typed for verdict, typed in verdicts if verdict == "misread"] == []


@pytest.mark.parametrize("way", [typing_check.by_parser, partial(typing_check.by_keys, paste=True)])
def test_remarks_questions_and_slips_record_nothing(way):
    cases = [(at, {"typed": remark, "meant": []}) for at, remark in REMARKS]
    verdicts = [(at, c["typed"], *typing_check.verdict(GAMES[at], c, way)) for at, c in cases]
    assert [found for found in verdicts if found[2] != "kept out"] == []


def test_three_flags_are_three_flags():
    line = press(in_deck_only(), "flag baghdad kinshasa chicago\n")
    assert result(line) == ["flag baghdad kinshasa chicago"]


@pytest.mark.parametrize("typed", ["no epidemic", "baghdad has 3 cubes", "Paris no wait Essen"])
def test_a_remark_turns_no_card_in_deck_only(typed):
    assert not press(in_deck_only(), f"{typed}\n").conversation.answers


def test_an_offer_is_taken_by_a_key_of_its_own():
    line = press(in_deck_only(), "infect Buenos Aries\n")
    assert not line.done and "'Buenos Aries' is not a city" in line.problem
    assert result(press(line, "\n")) == ["infect buenos-aires"]


def test_a_game_without_epidemics_is_refused():
    line = press(in_deck_only(), "game mode=deck-only epidemics=0\n")
    assert not line.offered and "epidemics=0" in line.problem


@pytest.mark.parametrize(
    ("typed", "role"),
    [
        ("ops", "operations-expert"),
        ("ops expert", "operations-expert"),
        ("QS", "quarantine-specialist"),
        ("scietnist\n", "scientist"),
    ],
)
def test_the_set_up_knows_short_and_misspelt_roles(typed, role):
    assert press(at_the_first_seat(), f"{typed}\n").conversation.answers[-1].value == role


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("sao paolo\n", []),
        ("sao paolo\n\n", ["sao-paulo"]),
        ("par lim, new york ", []),
        ("par lim, new york ?\n", ["paris", "lima", "new-york", "?"]),
        ("paris sao paolo\n\n", ["paris", "sao-paulo"]),
        ("paris no essen\n", []),
        ("par par\n", []),
        ("par lim ess tok mia\n", []),
    ],
)
def test_a_hand_is_taken_whole_at_enter_or_not_at_all(typed, cards):
    line = press(at_the_first_seat(), "med\n\n")
    before = len(line.conversation.answers)
    assert [choice.value for choice in press(line, typed).conversation.answers[before:]] == cards


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("spotted in Algiers", "terrorist spotted algiers"),
        ("infects cairo", "terrorist infect cairo"),
    ],
)
def test_the_terrorists_question_takes_its_own_words(typed, meant):
    steps = load(FIXTURES / "games" / "bioterrorist.txt").steps
    state = next(step.state for step in steps if awaiting(step.state) is Awaiting.TERRORIST)
    assert result(press(at_the_table(state), f"{typed}\n")) == [meant]


def test_letters_do_not_choose_between_two_colours():
    state = game_after("set cubes atlanta blue 1", "set cubes atlanta red 1").state
    assert result(press(at_the_table(state), "tr r\n")) == ["treat red"]
    assert result(press(at_the_table(state), "treat\n")) == ["treat"]  # the referee asks which


@pytest.mark.parametrize("city", ["atlanta", "london", "seoul"])
def test_a_verbs_letter_never_moves_a_pawn(city):
    state = game_after(f"set pawn medic {city}").state
    assert result(press(at_the_table(state), "p\n")) == ["pass"]
    for letter in "tbc":
        line = press(at_the_table(state), f"{letter}\n")
        assert not line.conversation.answers or result(line)[0] in ("treat", "build", "cure")


def test_the_first_games_letters_work():
    state = game_after("drive washington").state
    assert result(press(at_the_table(state), "newy\n")) == ["drive new-york"]


@pytest.mark.parametrize("typed", ["game", "game epidemics=4"])
def test_a_game_line_does_not_wipe_out_the_game(typed):
    assert not press(at_the_table(game_after().state), f"{typed}\n\n").conversation.answers


@pytest.mark.parametrize("word", ["no", "to", "is", "on", "Bo"])
def test_a_small_word_or_a_name_is_not_completed_to_a_card(word):
    line = press(at_the_table(game_after("pass").state), f"mia {word}\n\n")
    assert (line.text, line.conversation.answers) == (f"mia {word}", [])


@pytest.mark.parametrize("typed", ["moscow no", "epidemic no", "flag lima then moscow"])
def test_a_second_enter_does_not_take_a_denial_or_a_line_of_two_meanings(typed):
    assert not press(in_deck_only(), f"{typed}\n\n").conversation.answers


def test_a_semicolon_ends_a_decks_name():
    line = press(in_deck_only(), "deck name Friday; moscow\n")
    assert result(line) == ["deck name Friday", "infect moscow"]
