from advisor.record import library
from search.levels.model import Level
from search.review import store
from search.review.analysis import analyse
from search.review.episodes import episodes
from search.review.findings import Progress
from search.review.own_scale import Group
from tests.search.review.games import LIGHT, last_turn, reviewed, thrown_away
from tests.tables import FIRST_TURN, SETUP, game_after
from tui.cli.inline_worker import inline_client
from tui.live.grading import BackgroundGrading
from tui.live.past_games import group_before
from tui.live.settings import Settings


def graded(game, grading=None):
    if grading is None:
        (client := inline_client()).wake()
        grading = BackgroundGrading(game, client, Group(picked=Level.EXPERT), enabled=True)
    grading.move_on()
    grading.use_spare_time()
    return grading


def test_turns_are_graded_as_the_next_begins_and_the_review_has_nothing_left_to_do():
    game = game_after(*FIRST_TURN[:4])
    grading = graded(game)
    assert not grading.known
    game.enter(FIRST_TURN[4])
    known = graded(game, grading).known
    assert known.keys() == {*episodes(game.steps)}
    assert list(analyse(game.steps, LIGHT, known)) == [Progress(0, 0), reviewed(game)]


def test_an_edit_drops_what_it_may_have_changed():
    game = game_after("drive chicago", "pass", *FIRST_TURN[3:])
    grading = graded(game)
    game.change(len(SETUP), "drive miami")
    grading.move_on()
    assert not grading.known
    *_, review = analyse(game.steps, LIGHT, graded(game, grading).known)
    assert review == reviewed(game)


def test_a_finished_game_is_reviewed_unasked_and_counts_for_later_ones():
    paths = [library.folder() / f"{number}.jsonl" for number in range(3)]
    practice = thrown_away()
    practice.set_meta(**{"practice-seed": 1})
    for game, path in zip((thrown_away(), practice, last_turn("pass", "draw")), paths, strict=True):
        with game:
            game.save_as(path)
            graded(game)
        assert store.fetch(game, path) == reviewed(game)
    settings = Settings(level="expert")
    assert [len(group_before(path, settings).games) for path in (*paths, None)] == [0, 1, 1, 2]
    assert group_before(None, settings).picked is Level.EXPERT
