import threading
from dataclasses import replace

import pytest

from advisor.record import load
from advisor.rules.pieces import Challenge
from search.review import analysis, summary
from search.review.analysis import analyse
from search.review.findings import Kind, Progress
from search.review.habits import habits
from tests.search.review.games import CURE, GLANCE, LIGHT, last_turn, reviewed, thrown_away
from tests.tables import FIRST_TURN, FIXTURES, SETUP, game_after


@pytest.mark.parametrize("name", ["2008", "brink", "virulent", "mutation", "bioterrorist"])
def test_every_kind_of_game_adds_up_to_its_result(name):
    game = load(FIXTURES / "games" / f"{name}.txt")
    review = reviewed(game, GLANCE)
    ledger = summary.ledger(review)
    assert review.end == 1
    assert sum(ledger) == pytest.approx(1)
    assert ledger.choices <= 0
    assert bool(ledger.terrorist) is (Challenge.BIOTERRORIST in game.state.options.challenges)
    graded = {m.episode.turn for m in review.moments if m.judgement and m.episode.kind == "actions"}
    assert graded == set(range(1, game.steps[-1].turn + 1))
    marks = [summary.landmarks(game.steps, moment) for moment in review.moments]
    assert sum(each.get("epidemic", 0) for each in marks) == game.state.epidemics
    assert sum(each.get("outbreak", 0) for each in marks) == game.state.outbreaks
    assert sum(each.get("cure", 0) for each in marks) >= 4


def test_a_thrown_game_is_put_down_to_choices():
    review = reviewed(thrown_away())
    assert summary.ledger(review) == pytest.approx((1, -1, 0, 0, 0, 0), abs=0.02)
    assert summary.turning_points(review) == [0]
    assert summary.accuracy(review.moments) < 0.01
    assert summary.accuracy(summary.of_seat(review, 1)) is None
    assert summary.accuracy(reviewed(last_turn(CURE)).moments) == 1


def test_a_repair_is_neither_choice_nor_luck():
    review = reviewed(game_after("pass", "set outbreaks 8"))
    ledger = summary.ledger(review)
    assert (review.end, ledger.luck) == (0, 0)
    assert ledger.repairs == review.moments[1].swing < 0


def test_a_turn_that_nobody_typed_is_not_graded():
    review = reviewed(game_after("set hand medic: moscow", *FIRST_TURN[3:]))
    assert [moment.episode.kind for moment in review.moments] == ["untyped", "draw", "infection"]
    assert summary.accuracy(review.moments) is None
    assert summary.ledger(review).choices == 0


def test_conceding_gives_up_what_was_left():
    review = reviewed(game_after("concede"))
    assert summary.ledger(review).choices == -review.start


def test_a_game_that_has_only_been_set_up():
    review = reviewed(game_after())
    assert review.moments == ()
    assert 0 < review.end == review.start < 1


def test_hidden_hands_can_be_reviewed():
    hidden = ["set hand medic: ? ?", "direct lima", "draw ? ?", "infect essen cairo"]
    review = reviewed(game_after(*hidden, "tell medic: paris", "pass"))
    kinds = [moment.episode.kind for moment in review.moments]
    assert kinds == ["actions", "draw", "infection", Kind.LOOK, "actions"]


def test_a_corrected_game_is_reviewed_as_it_now_stands():
    game = game_after("drive chicago", "pass", *FIRST_TURN[3:])
    game.change(len(SETUP), "drive miami")
    assert reviewed(game) == reviewed(game_after("drive miami", "pass", *FIRST_TURN[3:]))


def test_the_result_does_not_depend_on_the_threads():
    game = game_after(*FIRST_TURN)
    assert reviewed(game, replace(LIGHT, threads=3)) == reviewed(game)


def test_progress_counts_up_and_closing_drops_the_rest(monkeypatch):
    game = game_after(*FIRST_TURN)
    assert list(analyse(game.steps, LIGHT))[:5] == [Progress(done, 5) for done in range(5)]

    begun, gate = [], threading.Semaphore(1)
    monkeypatch.setattr(analysis, "weigh", lambda *_: (begun.append(1), gate.acquire()))
    threads = set(threading.enumerate())
    answers = analyse(game.steps, LIGHT)
    assert [next(answers), next(answers)] == [Progress(0, 5), Progress(1, 5)]
    answers.close()
    gate.release(4)
    for thread in set(threading.enumerate()) - threads:
        thread.join()
    assert len(begun) <= 2


def test_habits():
    game = game_after(
        "set disease red cured",
        "set hand medic: moscow beijing airlift forecast paris lima cairo delhi",
        "discard forecast",
        "direct moscow",
        "direct beijing",
        "draw tokyo osaka",
        "skip infect",
        "pass",
        "concede",
    )
    assert [str(habit.text) for habit in habits(game.steps)] == [
        "On your own, you burnt 2 city cards on flights, 1 of a colour still to be cured.",
        "Never played Forecast and Airlift.",
        "On your own, you left 6 actions unused.",
        "Broke a rule or forgot a step once.",
    ]
