"""What each level of help gives, to each screen and seat."""

from dataclasses import replace

import pytest

from advisor.record import from_lines
from search.results import Aim, Goal, Need, Stake, Stakes
from search.words.coach import Because, Task
from tests.search.tables import said
from tests.tables import FIRST_TURN, SETUP, game_after
from tests.tui.app.stand_in import HINTS, REASONS, StandIn
from tests.tui.live.test_game import ANA, BO, live_game
from tui.display.advice import chance, chance_label
from tui.display.piece_style import PieceStyle
from tui.display.story import table_tasks
from tui.live.settings import HelpLevel
from tui.live.visibility import WATCHED, Audience


def need(goal, task, why=None):
    return Need((goal,), 0.5, 0.64, 0.52, (), True, task, task, why=why)


TREAT = need(
    Goal(Aim.TREAT, ("cairo",), "black"),
    Task.TREAT(does=False, clears=False, color=None, cities=["cairo"]),
    Because.CUBES(city=None, cubes=3, color=None, draw=None),
)
HOLD = need(Goal(Aim.HOLD, ("airlift",)), Task.HOLD(does=False, event="airlift"))


def at(help_level, stake=Stake.MATTERS, needs=(TREAT,), game=None, plans=None, **settings):
    worker = StandIn(plans)
    worker.stakes, worker.needs = Stakes(stake, 0.04), needs
    return live_game(game or game_after(), worker, help=help_level, **settings), worker


def heard(view):
    return said([*filter(None, [view.advice.headline]), *view.advice.lines])


@pytest.mark.parametrize(
    ("level", "stake", "expected"),
    [
        (HelpLevel.ADVICE, Stake.MATTERS, ("This turn matters", *said(REASONS))),
        (HelpLevel.QUIET, Stake.CRITICAL, ("Critical turn", "Treat Cairo, which has 3 cubes.")),
        (HelpLevel.QUIET, Stake.FREE, ()),
        (HelpLevel.HINTS, Stake.MATTERS, ("This turn matters",)),
        (HelpLevel.COMPARE, Stake.FREE, ("Easy to get right",)),
        (HelpLevel.RISK, Stake.CRITICAL, ()),
        (HelpLevel.RECORD, Stake.CRITICAL, ()),
    ],
)
def test_each_level_says_only_so_much_and_the_plan_is_one_step_away(level, stake, expected):
    live, _ = at(level, stake)
    assert heard(live.view()) == expected
    assert bool(live.view().plan) == (level is HelpLevel.ADVICE)
    live.show_plans()
    assert bool(live.view().plan) == level.advises


def test_hints_come_one_at_a_time_and_then_the_plan():
    live, _ = at(HelpLevel.HINTS)
    for count in (1, 2):
        live.hint()
        assert live.view().advice.lines == HINTS[:count] and not live.view().plan
    live.hint()
    assert live.view().plan
    live.enter(*FIRST_TURN)
    assert not live.view().advice.lines and not live.view().plan


def test_a_table_that_chooses_first_is_compared_once_its_actions_are_over():
    live, worker = at(HelpLevel.COMPARE)
    worker.idea_win = 0.63
    live.enter("drive chicago")
    assert live.view().advice.coach is None
    live.enter("pass")
    advice = live.view().advice
    assert str(advice.coach) == "Coach: Your idea is a little worse." and advice.better.entries


def test_a_quiet_coach_speaks_after_costly_moves_in_a_free_turn_too():
    live, worker = at(HelpLevel.QUIET, Stake.FREE)
    worker.idea_win = 0.63
    live.enter("drive chicago")
    assert live.view().advice.coach is None
    worker.idea_win = 0.3
    live.enter("pass")
    assert "costly" in str(live.view().advice.coach)
    live.undo()
    assert live.view().advice.coach is None


def test_one_chance_is_shown_and_its_label_says_which():
    for level, field, label in (
        (HelpLevel.ADVICE, "win", "to win with advice"),
        (HelpLevel.HINTS, "team_win", "to win on your own"),
    ):
        live, _ = at(level)
        live.show_plans()
        view = live.view()
        assert view.plan.team_win < view.plan.win
        assert chance(view, view.plan) == getattr(view.plan, field)
        assert str(chance_label(view)) == label


def test_the_level_stays_as_it_is_however_the_table_plays():
    live, worker = at(HelpLevel.ADVICE, level="expert")
    live.enter(*FIRST_TURN, "pass", "draw milan forecast", "infect osaka tokyo")
    assert {job.level for job in worker.jobs if hasattr(job, "level")} == {live.advice.level}


def test_an_entered_plan_stays_as_a_list_of_what_to_move_until_the_next_card():
    live, _ = at(HelpLevel.ADVICE)
    lines = "play airlift moscow pawn=medic", "build", "drive tehran", "pass"
    live.enter("set hand medic: moscow airlift", "set cubes tehran black 2")
    live.enter(*lines[:3], "treat", marks=["advised"])
    assert "Tehran: take off 2 black cubes (now 0)." in tasks(live)
    live.enter("pass", marks=["advised"])
    listed = tasks(live)
    assert "Moscow: put a research station." in listed and "pawn goes to Tehran." in listed
    assert "take out Airlift and Moscow" in listed and "discard pile" not in listed
    live.enter("draw lima osaka")
    assert "pawn" not in tasks(live)


def tasks(live):
    return " ".join(part.plain for part in table_tasks(live.view(), PieceStyle()))


def test_each_phone_has_its_own_selection_and_idea():
    live, _ = at(HelpLevel.ADVICE)
    one, two = ({"viewer": Audience.WATCHER, "desk": key} for key in "12")
    first = live.view(**one).plan
    live.select(2, **two)
    assert live.view(**one).plan == first != live.view(**two).plan
    live.weigh("drive miami", "pass", **two)
    live.select(0, **two)
    live.select(1, **two)
    live.select(0, **two)
    ideas = live.view(**two).advice.shortlist
    assert ideas.own and ideas.marks(ideas.selected.entries) == ()
    assert live.view(**one).plan == first and not live.view(**one).advice.shortlist.own
    live.drop_idea(**two)
    assert live.view(**two).plan == first


def test_two_ideas_at_once_both_get_their_verdict():
    live, worker = at(HelpLevel.ADVICE)
    worker.paused = True
    for desk, city in enumerate(("miami", "chicago")):
        live.weigh(f"drive {city}", "pass", desk=desk)
    worker.work()
    assert [live.view(desk=desk).plan.entries[0].city for desk in (0, 1)] == ["miami", "chicago"]


def asking_for_a_card():
    game = game_after("set hand scientist: atlanta airlift", "set hand medic: lima")
    takes = [live_game(game).preview("take atlanta", line) for line in ("pass", "drive miami")]
    return at(
        HelpLevel.ADVICE, needs=(TREAT, HOLD), game=game, plans=lambda _: takes, hide_hands=True
    )


def test_with_closed_hands_a_seat_is_told_the_stakes_its_needs_and_whom_to_ask():
    live, _ = asking_for_a_card()
    view = live.view(ANA)
    assert heard(view) == (
        "This turn matters",
        "Treat Cairo, which has 3 cubes.",
        "Ask Bo for a blue card.",
    )
    assert [str(plan.title) for plan in view.advice.shortlist.plans] == ["Ask Bo"]
    assert "Keep Airlift for later." in heard(live.view(BO)) and live.view(BO).plan
    assert "irlift" not in repr(replace(view.advice, risk=None))


def test_a_screen_that_the_terrorist_can_see_says_nothing_unasked():
    game = from_lines(["game brink=2013 challenges=bioterrorist", *SETUP[1:]])
    game.set_meta(**{WATCHED: 1})
    live, _ = at(HelpLevel.QUIET, game=game)
    assert heard(live.view(BO))
    for viewer in (Audience.SCREEN, Audience.WATCHER, Audience.TERRORIST):
        assert not heard(live.view(viewer))
