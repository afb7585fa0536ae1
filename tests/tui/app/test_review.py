import pytest

from advisor.record import library, load
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from search.review import store
from tests.search.review.games import CURE, GLANCE, NAME, last_turn, reviewed, thrown_away
from tests.search.review.test_grading import CERTAIN_LOSS
from tests.tables import FIRST_TURN, FIXTURES, game_after, lines_of
from tests.tui.app.stand_in import StandIn
from tui.app.review.screen import ReviewScreen
from tui.display.piece_style import PieceStyle
from tui.report.group_record import accuracy_note, group_record
from tui.worker import review_jobs
from tui.worker.review_jobs import Analyse, Retry, review_answers


class Reviewer(StandIn):
    """Reviews for real, and stands in for the advice."""

    def _answers(self, job):
        reviewing = isinstance(job, Analyse | Retry)
        return review_answers(job) if reviewing else super()._answers(job)


@pytest.fixture
def review(launch):
    def start(game, size=(120, 36), worker=None):
        return launch(game, size, worker or Reviewer()).type("review\n")

    return start


def test_the_summary_shows_a_name_that_looks_like_markup_as_text(review):
    app = review(thrown_away())
    assert "Lost when the cards ran out in turn 1" in app.lines[0]
    assert f"1  Turn 1: {NAME}, actions" in app.screen
    assert f"{NAME}: " not in app.screen
    assert f"{NAME}: 0%, with 1 blunder" in app.type("p").screen
    assert f"Turn 1: {NAME}, actions" in app.type("n").screen


def test_the_answer_is_hidden_until_it_is_asked_for(review):
    app = review(thrown_away()).type("n")
    assert "Blunder: " in app.screen
    assert "cure blue" not in app.screen
    assert "Better: cure blue" in app.type(" ").screen
    assert "Better" not in app.type("r").screen


def test_a_retry_passes_or_not_and_leaves_the_game_alone(review):
    game = thrown_away()
    before = lines_of(game)
    app = review(game).type("nrchicago\n\n")
    assert "Your try: drive Chicago › pass" in app.screen
    assert "Not yet. " in app.screen
    assert "Better" not in app.screen
    assert "Passed. " in app.type("rcure\n").screen
    assert lines_of(game) == before


def test_an_event_that_was_held_can_be_retried(review):
    app = review(game_after(*CERTAIN_LOSS, "infect sydney")).type("<end><left>")
    assert "event held" in app.screen
    assert "Not yet. " in app.type("r\n").screen
    assert "Passed. " in app.type("rquiet\n").screen


def test_a_discard_and_a_forecast_order_can_be_retried(review):
    hand = "set hand scientist: paris essen milan london lima tokyo cairo delhi"
    app = review(last_turn("set hand medic:", hand, "discard paris"))
    assert "Passed. " in app.type("nrlima\n").screen
    app.close()

    lines = [line.replace("one-quiet-night", "forecast") for line in CERTAIN_LOSS]
    six = "sydney tokyo osaka seoul taipei manila"
    app = review(game_after(*lines, "play forecast", f"see {six}", f"order {six}"))
    assert "Passed. " in app.type("<end>rtokyo\nosaka\nseoul\ntaipei\nmanila\n\n").screen


@pytest.mark.parametrize("size", [(120, 36), (80, 24), (40, 12)])
def test_stepping_through_the_game(review, size):
    app = review(game_after(*FIRST_TURN), size).type("\n")
    assert "Turn 1: Ana, actions" in app.screen
    assert "The map is after: drive Miami" in app.type("<down>").panel("words")
    assert "draw Paris, Lima" in app.type("<right>").screen
    assert "Only a decision can be retried" in app.type("r").screen
    assert "infect Essen, Cairo" in app.type("<end><right>").screen
    assert "Turning points" in app.type("<escape>").panel("words")
    assert not isinstance(app.type("<escape>").app.screen, ReviewScreen)


def test_hidden_hands_are_not_shown_without_a_warning(launch):
    app = launch(game_after(*FIRST_TURN), worker=Reviewer(), hide_hands=True).type("review\n")
    assert "shows every hand" in app.panel("words")
    assert "Turning points" in app.type("\n").screen


def test_a_click_on_a_turning_point_goes_there(review):
    assert "Played: drive Miami" in review(thrown_away()).click("1  Turn 1").screen


def test_a_branch_is_a_new_game(review):
    game = thrown_away()
    game.save_as(original := library.new_path())
    saved = original.read_bytes()
    app = review(game).type("nb\n")
    assert lines_of(app.game) == lines_of(last_turn())
    assert app.type("cure\n").last == CURE
    assert original.read_bytes() == saved
    assert group_record(library.saved_games(), PieceStyle()).plain.startswith("Won 0 of 1 finished")


def test_the_app_can_deal_a_branch_with_a_terrorist(review, monkeypatch):
    monkeypatch.setattr(review_jobs, "EFFORT", GLANCE)
    whole = load(FIXTURES / "games" / "bioterrorist.txt")
    game = whole.branch(sum(step.turn < 6 for step in whole.steps))
    app = review(game).type("<end>b\n")
    for _ in range(20):
        app.type("\n")
    assert app.game.steps[-1].turn > 7 or awaiting(app.game.state) is Awaiting.OVER


def test_the_review_shows_its_progress_and_can_be_cancelled(review):
    game, worker = game_after(*FIRST_TURN), Reviewer()
    worker.paused = True
    app = review(game, worker=worker)
    while "20%" not in app.screen:
        worker._queue.advance()
        app.settle()
    assert "█░" in app.screen
    app.type("<escape>")
    worker.work()
    app.settle()
    assert not isinstance(app.app.screen, ReviewScreen)
    assert worker.jobs[-1] == Analyse(())
    assert store.fetch(game, None) is None


def test_a_second_look_asks_the_worker_for_nothing(review):
    app = review(thrown_away()).type("<escape>review\n")
    assert "Turning points" in app.screen
    assert sum(isinstance(job, Analyse) for job in app.worker.jobs) == 1


def test_the_page_can_be_written_from_the_app(review, tmp_path):
    app = review(thrown_away()).type(f"w<ctrl+u>{tmp_path}/page.html\n")
    assert "The page is in" in app.screen
    assert "Next mistake" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_past_games_show_the_record_and_accuracy_over_time():
    assert group_record([], PieceStyle()).plain == "No game has been finished yet."
    games = [thrown_away(), last_turn(CURE), last_turn(CURE), last_turn(CURE)]
    games[3].set_meta(**{"practice-seed": 1})
    for number, game in enumerate(games):
        with game:
            game.save_as(path := library.folder() / f"{number}.jsonl")
        if number != 2:
            store.keep(reviewed(game), game, path)
    saved = sorted(library.saved_games(), key=lambda game: game.path)
    assert group_record(saved, PieceStyle()).plain.splitlines() == [
        "Won 2 of 3 finished games.  Latest last: L W W",
        "Accuracy 50% over 2 reviewed games.  Latest last: 0% 100%",
    ]
    assert [accuracy_note(game) for game in saved[:3]] == ["accuracy 0%", "accuracy 100%", ""]
