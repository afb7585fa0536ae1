import pytest

from advisor.record import ADVISED
from search.analysis.risk import risk
from search.review.findings import Kind, Lesson
from search.review.habits import habits
from search.review.lessons import diagnose
from search.review.story import Story
from tests.search.review.games import reviewed
from tests.search.review.test_grading import CERTAIN_LOSS
from tests.search.tables import after, entries
from tests.tables import game_after

BLUE = "set hand medic: paris essen milan london"


@pytest.mark.parametrize(
    ("position", "played", "better", "lesson", "text"),
    [
        ([f"{BLUE} madrid"], ["pass"], ["cure blue"], Lesson.CURE, "cures blue"),
        (
            [BLUE, "set hand scientist: atlanta"],
            ["pass"],
            ["take atlanta"],
            Lesson.CURE,
            "brings in Atlanta, which leaves Ana with the cards for the blue cure",
        ),
        (
            [BLUE],
            ["direct paris"],
            ["drive miami"],
            Lesson.CARD,
            "keeps Paris, which leaves Ana 1 card from the blue cure",
        ),
        (
            [],
            ["pass"],
            ["drive miami", "drive bogota", "treat"],
            Lesson.OUTBREAK,
            "does not leave Bogota unguarded with three cubes",
        ),
        ([], ["pass"], ["play airlift lima pawn=medic"], Lesson.EVENT, "plays Airlift"),
        (
            [],
            ["drive miami"],
            ["drive chicago"],
            Lesson.POSITION,
            "leaves Ana in Chicago, not Miami",
        ),
        (
            [],
            ["pass"],
            ["direct moscow", "pass"],
            Lesson.POSITION,
            "leaves Ana in Moscow, not Atlanta",
        ),
    ],
)
def test_each_kind(position, played, better, lesson, text):
    state = game_after(*position).state
    fault = diagnose(state, entries(state, *played), entries(state, *better))
    assert (fault.lesson, str(fault.text)) == (lesson, f"The better plan {text}.")


def test_the_risk_names_the_city_that_would_burst():
    state = game_after("set infection-top: bogota / lima").state
    plans = ["pass"], ["drive miami", "drive bogota", "treat", "pass"]
    risks = tuple(risk(after(state, *plan)) for plan in plans)
    fault = diagnose(state, *(entries(state, *plan) for plan in plans), risks)
    was, now = (each.cities["bogota"].outbreak for each in risks)
    assert fault.lesson is Lesson.OUTBREAK
    assert f"in Bogota from {was:.0%} to {now:.0%}" in str(fault.text)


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
    assert Story(game.steps, reviewed(game)).own_turns == []
