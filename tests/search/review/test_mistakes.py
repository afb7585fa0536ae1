import pytest

from advisor.record import ADVISED, load
from advisor.rules.board import CITIES
from search.results import Plan
from search.review.findings import Kind, Lesson
from search.review.habits import habits
from search.review.mistakes import diagnose
from search.review.story import Story
from tests.search.review.games import LIGHT, last_turn, reviewed
from tests.search.review.test_grading import CERTAIN_LOSS
from tests.search.tables import entries
from tests.tables import FIXTURES, game_after

NEXT_TURN_WINS = CERTAIN_LOSS[1:6]
BURSTING = [
    "set hand medic: moscow",
    *NEXT_TURN_WINS,
    "set cubes miami yellow 3",
    "set infection-top: miami / lima",
]
ONE_CARD_SHORT = [
    f"set player-discard: {' '.join(CITIES)}",
    "set hand scientist: paris essen milan london lima tokyo cairo delhi",
]


def told(state, better, worse):
    plans = Plan(entries(state, *better), 0.99, 0), Plan(entries(state, *worse), 0.01, 0)
    fault, reasons = diagnose(state, *plans, LIGHT)
    return fault.lesson, " ".join(map(str, (fault.text, *reasons)))


def test_the_kind_of_a_mistake_is_its_cause_and_not_a_card_spent_on_the_way():
    better, worse = ["drive miami", "pass"], ["direct moscow", "pass"]
    lesson, text = told(game_after(*BURSTING).state, better, worse)
    assert lesson is Lesson.OUTBREAK and "Moscow" not in text


def test_a_lesson_names_the_city_whose_risk_it_quotes():
    state = load(FIXTURES / "faults" / "two-dangers.txt").state
    better = ["direct chicago", "drive mexico-city", "treat yellow", "drive bogota"]
    _, text = told(state, better, ["drive st-petersburg", "treat", "treat", "drive moscow"])
    assert "Mexico City's outbreak risk this turn is 27%" in text and "Lima" not in text


def test_a_quiet_night_and_holding_it_are_compared_over_the_same_turn():
    lesson, text = told(game_after(*CERTAIN_LOSS).state, ["play one-quiet-night"], [])
    assert lesson is Lesson.EVENT
    assert text.startswith("What was needed: play One Quiet Night")
    assert "the risk of losing this turn is 100%" in text and text.endswith("against 0%.")


def test_an_event_that_can_still_be_played_in_time_has_not_been_missed():
    state = game_after(*BURSTING, "set hand medic: moscow one-quiet-night").state
    _, text = told(state, ["play one-quiet-night", "pass"], ["pass"])
    assert "One Quiet Night" not in text


@pytest.mark.parametrize(
    ("position", "better", "worse", "lesson", "text"),
    [
        ([], ["cure blue"], ["pass"], Lesson.CURE, "win now, by curing blue"),
        (ONE_CARD_SHORT, ["discard lima"], ["discard paris"], Lesson.CARD, "4 blue cards"),
    ],
)
def test_what_was_needed(position, better, worse, lesson, text):
    found = told(last_turn(*position).state, better, worse)
    assert found[0] is lesson and text in found[1]


def test_an_event_that_was_held_is_not_billed_to_whoever_discarded():
    lines = [
        "set hand medic: delhi tokyo osaka seoul taipei manila cairo",
        "set hand scientist: paris essen milan london one-quiet-night",
        *CERTAIN_LOSS[2:],
    ]
    game = game_after(*lines, "discard tokyo", "discard osaka", "infect sydney")
    review = reviewed(game)
    [mistake] = [m for m in review.moments if m.flagged and m.episode.kind is not Kind.ACTIONS]
    assert Story(game.steps, review).title(mistake) == "Turn 1: Bo, event held"


def test_an_event_that_was_played_and_retrieved_was_not_never_played():
    game = game_after("set role medic contingency-planner", "play airlift lima pawn=scientist")
    game.enter("retrieve airlift", "concede")
    assert habits(game.steps) == []


def test_what_was_advised_is_no_habit_and_no_loss():
    game = game_after()
    game.enter("drive miami", "drive bogota", "treat", "direct moscow", marks=[ADVISED])
    assert habits(game.steps) == []
    [moment] = reviewed(game).moments
    assert moment.flagged or moment.swing == 0
    assert Story(game.steps, reviewed(game)).own_decisions == []
