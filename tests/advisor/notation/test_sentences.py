from random import Random

import pytest

from advisor.notation import NotationError
from advisor.record import from_lines, load
from advisor.rules.refusal import Refusal
from tests.advisor.notation.phrases import game_in, phrases, recorded
from tests.tables import FIXTURES, SETUP, game_after, lines_of

PHRASES = [*phrases("first"), *phrases("second"), *phrases("third"), *phrases("fourth")]
DOUBTS = (
    "not never don't maybe will should could if or no wait sorry later next actually um ... ? -"
)


@pytest.mark.parametrize(
    ("position", "typed", "meant", "is_read"), PHRASES, ids=[p[1] for p in PHRASES]
)
def test_a_phrase_is_read_as_it_was_meant_or_refused(position, typed, meant, is_read):
    assert (expected := recorded(position, *meant))
    assert recorded(position, typed) == (expected if is_read else None)


def test_a_word_of_doubt_anywhere_in_a_line_keeps_it_out():
    random = Random(1)
    for position, typed, *_ in (phrase for phrase in PHRASES if phrase[-1]):
        words = typed.split()
        words.insert(random.randint(0, len(words)), random.choice(DOUBTS.split()))
        assert recorded(position, " ".join(words)) is None, words


@pytest.mark.parametrize(
    ("position", "typed", "reason"),
    [
        ("medic in Atlanta", "treat blue in Chicago", "in Atlanta, not in Chicago"),
        ("medic in Atlanta", "drive from Miami to Washington", "not in Miami"),
        ("medic in Atlanta", "Ben treats", "for Anna to do now, not Ben"),
        ("medic in Atlanta", "fly to Lagos", "needs the Lagos card"),
        ("medic in Atlanta", "direct paris with tokyo", "does not pay"),
        ("medic in Atlanta", "remove the station", "'station'"),
        ("medic in Atlanta", "pass, game", "has to start its line"),
        ("researcher in Cairo", "fly to Madrid", "direct madrid or charter madrid"),
        ("researcher in Cairo", "give up", "not a city"),
        ("infecting", "infect Lima x2", "'x2'"),
        ("infecting", "Lima is next", "'next'"),
        ("drawing", "draw 3 cards: paris essen", "count does not fit"),
        ("researcher in Cairo", "treat to 1", "'to'"),
        ("medic in Atlanta", "drive chicago and back", "'back'"),
        ("drawing", "no epidemic", "'no' is not"),
        ("drawing", "drew Essen, no", "'no'"),
        ("drawing", "drew Paris and Essen from the infection deck", "'from'"),
        ("drawing", "Paris, Essen, Milan", "'Milan'"),
        ("infecting", "London gets a cube from Paris", "'a'"),
        ("medic in Atlanta", "discard Paris to fly to Tokyo", "does not pay"),
        ("medic in Atlanta", "use Paris to build", "in Atlanta, not in Paris"),
        ("medic in Atlanta", "Miami -> Bogota", "not in Miami"),
        ("medic in Atlanta", "treat blue, Chicago", "Chicago"),
        ("researcher in Cairo", "treat all but one", "'but'"),
        ("researcher in Cairo", "treat both cubes", "3 cubes"),
        ("infecting", "drive miami", "skip infect"),
        ("infecting", "Ben treats", "skip infect"),
        ("infecting", "pass", "skip infect"),
        ("fourth table: infecting", "delhi outbreaks", "not an infection card"),
        ("fourth table: Scientist in Beijing", "treat and again", "again"),
    ],
)
def test_what_is_not_so_or_not_clear_is_refused(position, typed, reason):
    with pytest.raises((NotationError, Refusal), match=reason):
        game_in(position).enter(typed)


@pytest.mark.parametrize(
    "typed", ["Lima got infected", "infected was Lima", "infection card is Lima"]
)
def test_is_and_was_in_a_sentence_are_not_cities(typed):
    assert recorded("infecting", typed) == ["infect lima"]


@pytest.mark.parametrize(
    ("position", "typed", "meant"),
    [
        (
            "medic in Atlanta",
            "atlanta->chicago → montreal, pass",
            "drive chicago; drive montreal; pass",
        ),
        ("medic in Atlanta", "use Paris to fly there, then pass", "direct paris; pass"),
        ("researcher in Cairo", "clear 1 cube", "treat black"),
        ("events", "send Ben to Lima using the airlift", "play airlift lima pawn=researcher"),
        ("events", "pass, build in Lima with the grant", "pass; play government-grant lima"),
    ],
)
def test_an_idiom_is_read_among_other_steps(position, typed, meant):
    assert recorded(position, typed) == meant.split("; ")


def test_a_cube_that_the_field_operative_takes_may_be_a_sample():
    lines = ("set role medic field-operative", "take a cube")
    assert recorded("medic in Atlanta", lines[0])
    assert recorded("medic in Atlanta", *lines) is None


def test_me_is_not_mexico_city():
    lines = ("set pawn scientist miami", "bring Ben to me")
    assert "mexico-city" not in str(recorded("fourth table: Dispatcher", *lines))


def test_a_count_of_cubes_is_one_action_for_the_medic():
    game = game_after("set cubes atlanta blue 3")
    assert [step.line for step in game.enter("remove 3 cubes")] == ["treat blue"]
    game.undo()
    with pytest.raises(Refusal, match="all of the 3 cubes"):
        game.enter("remove a cube")


def test_several_steps_are_one_undo_and_all_or_nothing():
    game = game_after()
    with pytest.raises(Refusal):
        game.enter("drive miami, drive bogota, build")
    assert lines_of(game) == SETUP
    assert len(game.enter("dri mia; dri bog; tr; draw paris lima; ess cai")) == 5
    game.undo()
    assert lines_of(game) == SETUP


@pytest.mark.parametrize(
    "infections",
    [
        "; ".join(SETUP[3:6]),
        " ".join(SETUP[3:6]),
        "infected 3: bog mum sha, 2: bue che hon, 1: mex st ho chi",
        "infect bog mum sha bue che hon mex st ho chi",
    ],
)
def test_the_set_up_fits_on_few_lines(infections):
    assert lines_of(from_lines([SETUP[0], "; ".join(SETUP[1:3]), infections])) == SETUP[:6]


def test_a_misdeal_at_the_first_seat_is_forced_once():
    game = from_lines(["game", "force player medic: ? ? ? ? ?", "player scientist: ? ? ? ?"])
    assert len(game.enter(*SETUP[3:6])) == 3


def test_the_terrorists_moves_can_be_told_in_the_prompts_words():
    steps = load(FIXTURES / "games" / "bioterrorist.txt").steps
    place = next(place for place, step in enumerate(steps) if step.line == "terrorist draw")
    game = from_lines(step.line for step in steps[:place])
    for typed in ("draws a card", "The Bio-Terrorist draws a card"):
        assert [step.line for step in game.preview(typed)] == ["terrorist draw"]


@pytest.mark.parametrize("remark", ["is in", "is now in", "was in", "in", "at", "is at"])
def test_a_remark_about_a_player_is_no_card(remark):
    game = game_in("infecting")
    with pytest.raises(NotationError, match=r"fit here|is not"):
        game.enter(f"{game.state.active.role} {remark} Essen")
