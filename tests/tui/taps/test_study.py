"""The review and the drills, with several phones at one table."""

from advisor.record import library
from search.drills.progress import progress_path
from search.review import store
from tests.search.review.games import reviewed, thrown_away
from tests.search.review.test_grading import CERTAIN_LOSS
from tests.tables import FIRST_TURN, game_after
from tests.tui.app.test_review import Reviewer
from tests.tui.taps.phones import Thumb, table_for
from tui.live.seating import Bystander
from tui.web.pages import page_for


def shown(thumb):
    return "".join(page_for(thumb.table, thumb.phone).regions.values())


def thumbs(game, *posts, worker=None):
    table = table_for(game, worker=worker or Reviewer())
    return [Thumb(table, post) for post in posts]


def opened(thumb, *topics):
    for topic in topics:
        thumb.send(topic)
        shown(thumb)
    return thumb


def cure(thumb):
    thumb.tap(next(key for key in thumb.offered if key.startswith("cure")))


def saved(game):
    with game:
        game.save_as(path := library.new_path())
    store.keep(reviewed(game), game, path)


def test_each_phone_has_its_own_place_in_the_review_and_comes_back_to_it():
    ana, bo = (opened(each, "review") for each in thumbs(thrown_away(), 0, 1))
    ana.send("look", "1")
    assert "Turn 1: &lt;b&gt;[red]x, draw" in shown(ana)
    assert "You lost in turn 1" in shown(bo)
    bo.send("look", "0 better")
    assert "Blunder: " in shown(bo) and "Blunder: " not in shown(ana)
    assert "Too few cards are left" in shown(opened(ana, "now", "review"))


def test_the_review_leads_to_a_drill_of_its_mistake_with_hints():
    [ana] = (opened(each, "review", "drill") for each in thumbs(thrown_away(), 0))
    assert "From turn 1 of this game" in shown(ana) and "0 due" in shown(ana)
    assert "Look at the" in shown(opened(ana, "clue"))
    cure(ana)
    assert "Solved, with a hint." in shown(ana) and "1 of 1 solved" in shown(ana)
    assert "Better" not in shown(ana)
    ana.tap("Next puzzle")
    assert "Easy puzzle" in shown(ana)


def test_one_phone_disturbs_no_try_of_another_and_a_watcher_changes_no_progress():
    saved(thrown_away())
    posts = 0, 1, Bystander.WATCHER
    ana, bo, watcher = (opened(each, "drill") for each in thumbs(game_after(*FIRST_TURN), *posts))
    assert "From turn 1 of your game of " in shown(ana)
    ana.tap(next(key for key in ana.offered if "miami" in key.lower()))
    begun = ana.menu.path
    opened(bo, "skip", "review")
    assert "win now" in shown(opened(watcher, "answer"))
    opened(watcher, "skip")
    assert not progress_path().exists()
    assert ana.menu.path == begun and "From turn 1 of your game of " in shown(ana)


def test_two_tries_at_once_are_both_weighed_and_the_puzzle_counts_once():
    saved(thrown_away())
    worker = Reviewer()
    ana, bo = (opened(each, "drill") for each in thumbs(game_after(), 0, 1, worker=worker))
    worker.paused = True
    cure(ana), cure(bo)
    assert "Weighing" in shown(ana) and "Weighing" in shown(bo)
    worker.paused = False
    worker.work()
    assert "Solved" in shown(ana) and "Solved" in shown(bo)
    once = progress_path().read_bytes()
    assert once.count(b'"due"') == 1 and b'"stability":2.3065' in once
    for thumb in (ana, bo):
        thumb.tap("Next puzzle")
    assert ana.table.context(ana.phone).drill.puzzle == bo.table.context(bo.phone).drill.puzzle


def test_an_answer_can_have_several_events():
    two = "set hand medic: one-quiet-night government-grant"
    game = game_after(two, *CERTAIN_LOSS[1:], "infect sydney")
    [ana] = (opened(each, "review", "drill") for each in thumbs(game, 0))
    ana.tap(next(key for key in ana.offered if "Grant" in key), "paris")
    ana.tap(next(key for key in ana.offered if "Quiet" in key))
    lines = ana.table.context(ana.phone).drill.attempt.played.lines
    assert lines == ("play government-grant paris", "play one-quiet-night")
    assert "Solved" in shown(ana)
