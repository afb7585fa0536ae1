"""Made-up looks at one turn and the next decision, so that no network has a say."""

from dataclasses import replace

import pytest

from search.review import account, scale, summary
from search.review.episodes import episodes
from search.review.findings import Grade, Judgement, Kind, Praise, Priced, Weighing
from search.words.lessons import Needed
from tests.tables import FIRST_TURN, game_after

STEPS = game_after("set hand medic:", *FIRST_TURN[:2], "pass", *FIRST_TURN[3:], "pass").steps
EPISODES = [each for each in episodes(STEPS) if each.kind is not Kind.HELD]


def looks(first, draw, infection, second):
    """A decision is its best and its played chance. Cards also have their error."""
    found = []
    for episode, figures in zip(EPISODES, (first, draw, infection, second), strict=True):
        plans = (Priced((), win) for win in figures[1::-1])
        judgement = Judgement(Grade.GOOD, *plans) if episode.kind is Kind.ACTIONS else None
        found.append(Weighing(episode, *figures, judgement=judgement))
    return found


def settled(found):
    return account.settled(STEPS, found, found[-1].after)


def test_each_position_has_one_value_and_a_cost_stays_as_it_was_found():
    found = looks((0.7, 0.5), (0.45, 0.52, 3), (0.52, 0.5, 1), (0.62, 0.62))
    review = settled(found)
    assert [m.before.win for m in review.moments] == summary.chances(review)[:-1]
    assert summary.ledger(review).unexplained == pytest.approx(0)
    assert summary.points(review.moments[0]) == round(scale.change(0.7, 0.5))
    assert 0.5 < review.moments[0].win < 0.57
    assert account.doubtful(found, 0.62) == []


def test_known_cards_bring_no_luck_whatever_the_values_around_them():
    review = settled(looks((0.5, 0.5), (0.4, 0.4, 0), (0.4, 0.4, 0), (0.56, 0.56)))
    assert summary.chances(review) == pytest.approx([0.56] * 5)


def test_a_game_that_is_lost_for_certain_does_not_come_back_to_life():
    decision, draw, *_ = looks((0.02, 0.02), (0.02, 0, 0), (0, 0, 0), (0, 0))
    review = account.settled(STEPS, [decision, draw], 0.0)
    assert [(moment.before.win, moment.win) for moment in review.moments] == [(0, 0), (0, 0)]


def test_what_harmless_cards_cannot_account_for_is_not_called_luck():
    found = looks((0.1, 0.1), (0.03, 0.03, 1), (0.03, 0.03, 0), (0.97, 0.97))
    assert account.doubtful(found, 0.97) == found[:3]
    review = settled([replace(each, deeper=each) for each in found])
    assert summary.ledger(review).luck < 0.03 and review.start > 0.94


def test_a_fall_that_neither_the_cards_nor_the_errors_account_for_is_unexplained():
    found = looks((0.9, 0.9), (0.9, 0.9, 1), (0.9, 0.9, 0), (0.1, 0.1))
    ledger = summary.ledger(settled([replace(each, deeper=each) for each in found]))
    assert ledger.luck > -0.05 and ledger.unexplained < -0.5


def test_a_deeper_look_is_taken_only_where_neighbours_disagree():
    deep = looks((0.95, 0.92), (0, 0.9, 4), (0, 0.96, 2), (0.97, 0.97))
    for chance, start in ((0.1, 0.95), (0.96, 0.97)):
        first = looks((chance, chance), (0.03, 0.03, 1), (0.03, 0.03, 0), (0.97, 0.97))
        found = [replace(one, deeper=other) for one, other in zip(first, deep, strict=True)]
        assert account.doubtful(found, 0.97) == []
        assert settled(found).start == pytest.approx(start, abs=0.012)
        assert summary.ledger(settled(found)).unexplained == pytest.approx(0)


def test_a_certain_win_stays_certain():
    review = settled(looks((1.0, 0.3), (0.3, 0.3, 5), (0.3, 0.3, 5), (0.2, 0.2)))
    assert (review.start, review.moments[0].win) == (1.0, 0.3)


@pytest.mark.parametrize(("least", "grade"), [(0.0, Grade.EXCELLENT), (5.0, Grade.GOOD)])
def test_praise_is_only_for_what_a_table_of_this_level_would_miss(least, grade):
    first, *rest = looks((0.5, 0.5), (0.5, 0.5, 1), (0.5, 0.5, 1), (0.5, 0.5))
    praised = {"obvious": Priced((), 0.3), "praise": Praise(Needed.SURVIVE(), least)}
    first = replace(first, judgement=replace(first.judgement, grade=Grade.EXCELLENT, **praised))
    moment = settled([first, *rest]).moments[0]
    assert (moment.judgement.grade, summary.points(moment)) == (grade, 0)
