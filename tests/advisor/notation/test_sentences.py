from random import Random

import pytest

from advisor.notation import NotationError
from advisor.notation.everyday import FILLERS, LINKS
from advisor.record import from_lines, load
from advisor.rules.refusal import Refusal
from tests.advisor.notation.phrases import game_in, phrases, recorded
from tests.tables import FIXTURES, SETUP, game_after, lines_of

PHRASES = [*phrases("first"), *phrases("second"), *phrases("third"), *phrases("fourth")]
REFUSED = {
    "chicago then montreal",
    "operations expert drives to Sao Paolo",
    "discarding moscow from Anna's hand",
    "drvie to washington",
    "one step to Mexico",
    "researcher gave both Atlanta and Tokyo to the sci",
    "Dev joins Ben in Cairo",
    "dev pulls cara to his city",
    "traet black",
    "ben treats chicago down to 1",
    "turned in 4 black cards",
    "cure black keeping Moscow",
    "planner picks airlift back up from the discard pile",
    "draws Kinshasa, Khartum",
    "two epidemics!!",
    "paris then milan",
    "Anna is now in Essen",
    "going to madird",
    "treat blue, london is clean now",
    "use the airlift card to move me to manila",
    "took one red off, two left",
    "treat beijing down to 1",
    "station to station to cairo",
    "discard four blacks to cure",
    "cure black, keeping essen",
    "Anna pulls the scientist over to her city",
    "I jump to Ben",
    "drive to miami and build for free",
    "take lagos out of the infection discard with resilient population",
    "draws gov grant & BA",
    "drew two cards, shangai and seoul",
    "end of turn, drew milan and moscow",
    "epidmic paris",
    "outbreak in Manila!",
    "manila (outbreak) and delhi",
    "infect bogota, now at 2",
    "infect step: delhi and bejing",
    "let go of paris",
}


@pytest.mark.parametrize(("position", "typed", "meant"), PHRASES, ids=[p[1] for p in PHRASES])
def test_a_phrase_is_read_as_it_was_meant_or_refused(position, typed, meant):
    assert (expected := recorded(position, *meant))
    assert recorded(position, typed) == (None if typed in REFUSED else expected)


@pytest.mark.parametrize("name", ["base", "brink", "mutation", "bioterrorist"])
def test_filler_words_never_change_what_a_line_records(name):
    random, fillers, tried, accepted = Random(name), sorted(FILLERS - LINKS), 0, 0
    played, game = load(FIXTURES / "games" / f"{name}.txt"), from_lines([])
    for step in played.steps:
        for _ in range(4 * bool(step.before)):
            words = step.line.split()
            for _ in range(random.randint(1, 2)):
                filler = random.choice(random.choice([fillers, ["at", "to", "in", "the", "and"]]))
                words.insert(random.randint(1, len(words)), filler)
            if "name=" in step.line:
                continue  # any word can be part of a name
            tried += 1
            try:
                steps = game.preview(" ".join(words))
            except (NotationError, Refusal):
                continue
            assert [each.line for each in steps] == [step.line], words
            accepted += 1
        game.enter(step.entry)
    assert accepted > 0.8 * tried


@pytest.mark.parametrize(
    ("position", "typed", "reason"),
    [
        ("medic in Atlanta", "treat blue in Chicago", "in Atlanta, not in Chicago"),
        ("medic in Atlanta", "drive from Miami to Washington", "not in Miami"),
        ("medic in Atlanta", "Ben treats", "for Anna to do now, not Ben"),
        ("medic in Atlanta", "fly to Lagos", "needs the Lagos card"),
        ("medic in Atlanta", "direct paris with tokyo", "does not pay"),
        ("medic in Atlanta", "remove the station", "not a colour"),
        ("medic in Atlanta", "pass, game", "has to start its line"),
        ("researcher in Cairo", "fly to Madrid", "direct madrid or charter madrid"),
        ("researcher in Cairo", "give up", "not a city"),
        ("infecting", "infect Lima x2", "count does not fit"),
        ("infecting", "Lima is next", "an ordinary word or istanbul"),
        ("drawing", "draw one card: paris essen", "count does not fit"),
        ("researcher in Cairo", "treat to 1", "not a colour"),
        ("medic in Atlanta", "drive chicago and back", "one word too many"),
        ("drawing", "no epidemic", "'no' is not"),
        ("drawing", "drew Essen, no", "'no' is not"),
        ("drawing", "drew one epidemic", "A draw is two cards"),
        ("drawing", "epidemic, Seoul", "No Epidemic is waiting"),
        ("drawing", "drew Paris and Essen from the infection deck", "not a player card"),
        ("infecting", "London gets a cube from Paris", "not an infection card"),
        ("medic in Atlanta", "discard Paris to fly to Tokyo", "does not pay"),
        ("medic in Atlanta", "use Paris to build", "in Atlanta, not in Paris"),
        ("medic in Atlanta", "Miami -> Bogota", "not in Miami"),
        ("researcher in Cairo", "treat all but one", "not a colour"),
        ("events", "Ben flies to Lima with Airlift", "does not hold"),
        ("infecting", "drive miami", "skip infect"),
        ("infecting", "Ben treats", "skip infect"),
        ("infecting", "pass", "skip infect"),
        ("fourth table: infecting", "delhi outbreaks", "not an infection card"),
        ("fourth table: infecting", "beijing outbreaks, then seoul", "not an infection card"),
        ("fourth table: infecting", "add a cube to seoul", "not a word"),
        ("fourth table: infecting", "bogota gets a red", "not an infection card"),
        ("fourth table: Medic in London", "jump to milan", "Milan"),
        ("fourth table: Scientist in Beijing", "treat and again", "again"),
    ],
)
def test_what_is_not_so_or_not_clear_is_refused(position, typed, reason):
    with pytest.raises((NotationError, Refusal), match=reason):
        game_in(position).enter(typed)


@pytest.mark.parametrize("typed", ["Lima was infected", "infected was Lima", "next card is Lima"])
def test_is_and_was_in_a_sentence_are_not_cities(typed):
    assert recorded("infecting", typed) == ["infect lima"]


@pytest.mark.parametrize(
    ("position", "typed", "meant"),
    [
        ("medic in Atlanta", "atl -> chic → mon, pass", "drive chicago; drive montreal; pass"),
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
    with pytest.raises(NotationError, match="remark"):
        game.enter(f"{game.state.active.role} {remark} Essen")
