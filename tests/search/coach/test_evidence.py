import pytest

from search.analysis.counting import turn_number
from search.analysis.risk import risk
from search.api.documents import plan as document
from search.briefing import brief
from search.coach.coach import Coach
from search.coach.evidence import Evidence
from search.coach.telling import effect
from search.mcts.playouts import round_risks
from search.results import Budget, Measure
from tests.search.tables import after, cured, entries, table
from tests.tables import game_after

BLACK = "algiers baghdad delhi tehran"
FUTURES = 24


def gathered(state, *turns, threads=1):
    evidence, plans = Evidence(state, 0), [entries(state, *turn.split(";")) for turn in turns]
    evidence.gather(plans, FUTURES, threads)
    return evidence, plans


def test_the_same_plan_meets_the_same_futures_on_any_number_of_threads():
    state = table(f"scientist atlanta: {BLACK}", "medic lima", then=cured("blue", "yellow"))
    (one, (plan,)), (two, _) = (gathered(state, "cure; pass", threads=n) for n in (1, 2))
    outlook = one.outlook(plan, FUTURES)
    assert outlook == two.outlook(plan, FUTURES)
    assert outlook.next_cure_turn == outlook.cure_turns["black"] == turn_number(state)
    assert outlook.cure_turns["red"] > outlook.turn and outlook.horizon == 4
    assert not list(one.differences(plan, plan, FUTURES))


def test_a_consequence_is_what_the_futures_show():
    state = table(f"scientist atlanta: {BLACK}", "medic lima", then=cured("blue", "yellow"))
    best, own = entries(state, "cure", "pass"), entries(state, "pass")
    claim = Coach(state).missed(best, own, Budget(iterations=40, threads=1), FUTURES).consequence
    assert (claim.measure, claim.subject, claim.rival) == (Measure.CURE_TURN, "black", own)
    turns = round(claim.other - claim.own)
    assert turns >= 2 and str(effect(claim)) == f"black is cured about {turns} turns later"


def test_a_quiet_night_does_not_move_the_horizon():
    state = table(
        "medic lima: one-quiet-night",
        f"scientist atlanta: {BLACK}",
        then=[*cured("blue", "yellow", "red"), "draw essen milan"],
    )
    evidence, (quiet,) = gathered(state, "play one-quiet-night")
    evidence.gather([()], FUTURES)
    for plan in (quiet, ()):
        outlook = evidence.outlook(plan, FUTURES)
        assert (outlook.next_cure_turn, outlook.losses) == (outlook.turn + 1, {})
        assert (outlook.next_turns[0].role, outlook.next_turns[0].cured) == (
            "scientist",
            ("black",),
        )


def test_turns_are_numbered_as_the_record_numbers_them():
    game = game_after("pass", "draw lima essen", "infect milan", "infect tokyo", "pass")
    assert [turn_number(step.before) for step in game.steps[-5:]] == [1, 1, 1, 1, 2]


@pytest.mark.parametrize(("iterations", "futures"), [(0, 0), (200, 5)])
def test_the_document_names_the_horizon(iterations, futures):
    budget = Budget(iterations=iterations, threads=1)
    plan = brief(game_after().state, budget, team_plan=False).advice.plans[0]
    outlook = document(plan)["outlook"]
    assert outlook["futures"] == futures
    assert (outlook["outbreaks"] is None) == (outlook["horizon_turns"] is None) == (not futures)


def test_a_round_that_is_lost_if_nobody_acts_is_not_lost_with_sensible_play():
    then = ["set outbreaks 7", "set epidemics 5", "set cubes cairo black 3"]
    state = table("medic algiers", "scientist lima", then=[*then, "set infection-top: cairo"])
    assert risk(state, turns=2).loss == 1
    playing = next(round_risks(state))
    assert (playing.loss, playing.cities["cairo"].drawn) == (0, 1)
    assert next(round_risks(after(state, "pass"))).loss == 1
