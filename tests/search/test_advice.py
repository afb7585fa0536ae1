from contextlib import closing
from itertools import islice, pairwise
from queue import SimpleQueue

import numpy as np
import pytest

from advisor.dealer import FixedDeal
from advisor.rules.audit import audit
from advisor.rules.board import CITIES
from advisor.rules.boxes import BASE
from advisor.rules.entries import Discard, Draw, Order
from advisor.rules.options import Options
from advisor.rules.pieces import EPIDEMIC
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Result
from advisor.rules.status import awaiting
from search.analysis.apply_entries import after as play
from search.analysis.evaluation import chance_before_cards, playouts
from search.arena.games import Contestant, Deal, play_game
from search.kernel.workspace import workspace
from search.mcts.advice import advise, compare, think
from search.results import Budget
from tests.search.tables import after, cured, entries, lines_of, table
from tests.tables import game_after

QUICK = Budget(iterations=60, threads=1)
LATE = ["set epidemics 5"]


def figures(advice):
    return [(lines_of(plan.entries), plan.win, plan.margin) for plan in advice.plans]


def test_a_turn_gets_three_plans_that_differ_and_fill_the_action_step():
    state = game_after().state
    plans = advise(state, QUICK).plans
    ends = [play(state, plan.entries) for plan in plans]
    assert [awaiting(end) for end in ends] == [Awaiting.DRAW] * 3
    assert all(one != other for one, other in pairwise([*ends, ends[0]]))
    assert all(0 < later.win <= plan.win < 1 for plan, later in pairwise(plans))


def test_an_iteration_budget_repeats_exactly():
    state, budget = game_after().state, Budget(iterations=150, seed=4, threads=1)
    first = advise(state, budget)
    advise(after(state, "drive miami"), QUICK)  # leaves other things in the working memory
    assert figures(advise(state, budget)) == figures(first)
    assert figures(advise(state, Budget(iterations=150, seed=5, threads=1))) != figures(first)


@pytest.mark.parametrize("game", ["", "brink=2013 challenges=virulent,bioterrorist"])
def test_nothing_that_an_earlier_search_left_behind_changes_the_advice(game, monkeypatch):
    state = table("medic atlanta: forecast paris", "scientist atlanta: airlift lima", game=game)
    monkeypatch.setattr("search.kernel.workspace._free_workspaces", SimpleQueue())
    clean = figures(advise(state, QUICK)), playouts(state, 8), chance_before_cards(state)
    with workspace() as memory:
        for record in (memory.tree, memory.future):
            record.base.view(np.uint8)[:] = 1
    assert (figures(advise(state, QUICK)), playouts(state, 8), chance_before_cards(state)) == clean


def test_play_is_the_same_on_two_decks_until_a_card_that_differs_is_turned():
    """The arena is where the search comes nearest to a hidden deck."""
    hands = [list(CITIES)[seat::12][:2] for seat in range(4)]
    cards = [city for city in (*CITIES, *BASE.events) if not any(city in hand for hand in hands)]
    roles, infections = BASE.roles[:4], list(CITIES)[::5] + list(CITIES)
    infections = list(dict.fromkeys(infections))

    def played(cards, infections):
        deck = [card for pile in range(5) for card in (*cards[9 * pile :][:9], EPIDEMIC)]
        fixed = FixedDeal(roles, hands, deck, infections)
        return play_game(
            Deal(Options(), roles, 3, fixed), Contestant(Budget(iterations=20))
        ).entries

    # Two turns' cards are the same, and all that lies beneath them is in the opposite order.
    first = played(cards, infections)
    second = played(cards[:4] + cards[:3:-1], infections[:13] + infections[:12:-1])
    third_draw = [at for at, entry in enumerate(first) if isinstance(entry, Draw)][2]
    assert first[:third_draw] == second[:third_draw]
    assert first[third_draw] != second[third_draw]


def test_thinking_ends_with_its_budget():
    answers = list(think(game_after().state, Budget(iterations=400, threads=1)))
    assert len(answers) >= 5
    assert 400 <= answers[-1].iterations < 500


@pytest.mark.parametrize("threads", [1, 2])
def test_thinking_streams_more_and_more_thought(threads):
    # The budget is far from spent, so however the threads are scheduled, answers must keep coming.
    with closing(think(game_after().state, Budget(iterations=10**5, threads=threads))) as thinking:
        answers = list(islice(thinking, 3))
    first, second, third = (answer.iterations for answer in answers)
    assert 0 < first < second < third < 10**5
    assert answers[-1].plans[0].margin > 0


def test_a_plan_that_was_asked_about_is_completed_and_kept():
    state = game_after().state
    waste = entries(state, "direct moscow", "direct beijing")
    plans = advise(state, QUICK, [waste]).plans
    (kept,) = [plan for plan in plans if plan.entries[:2] == waste]
    assert awaiting(play(state, kept.entries)) is Awaiting.DRAW


def test_plans_are_compared_in_the_order_given_on_the_same_futures():
    state = game_after().state
    idle, busy = entries(state, "pass"), entries(state, "drive miami", "drive bogota", "treat")
    first, second, again = compare(state, [idle, busy, idle], QUICK)
    assert second.win > first.win == again.win
    assert again.gap_margin == pytest.approx(0, abs=1e-6)


def test_an_illegal_plan_cannot_be_compared():
    state = game_after().state
    with pytest.raises(Refusal):
        compare(after(state, "pass"), [entries(state, "drive miami")], QUICK)


def test_a_discard_is_advised_alone_and_spares_the_cure():
    hand = "paris london madrid essen lima tokyo cairo"
    state = table("researcher atlanta: miami", f"medic atlanta: {hand}")
    plans = advise(after(state, "give miami to=medic"), QUICK).plans
    assert all(len(plan.entries) == 1 and isinstance(plan.entries[0], Discard) for plan in plans)
    assert CITIES[plans[0].entries[0].card].color != "blue"


def test_a_cure_is_paid_without_the_card_that_is_needed_next():
    state = table(
        "scientist atlanta: atlanta paris london madrid essen",
        "medic lima",
        then=[
            "set outbreaks 7",
            "set cubes khartoum yellow 3",
            "set infection-top: khartoum",
            *LATE,
        ],
    )
    cure = entries(state, "cure blue cards=atlanta,essen,london,paris")
    wasteful, thrifty = compare(
        state, [cure, entries(state, "cure blue cards=essen,london,madrid,paris")], QUICK
    )
    assert wasteful.win < thrifty.win
    # Curing can wait a turn at almost no cost, and it takes some thought to see that cost.
    end = play(state, advise(state, Budget(iterations=1500, threads=1)).plans[0].entries)
    assert end.diseases["blue"] != "active"
    assert end.cubes.get(("khartoum", "yellow"), 0) < 3


def test_the_forecast_order_holds_back_the_outbreak():
    state = after(
        table("medic atlanta: forecast", "scientist atlanta", then=["set cubes lima yellow 3"]),
        "draw paris essen",
        "play forecast",
        "see lima tokyo cairo delhi milan miami",
    )
    (order,) = advise(state, QUICK).plans[0].entries
    assert isinstance(order, Order)
    assert order.cards.index("lima") >= 2


@pytest.mark.parametrize(
    "lines", [["pass"], ["draw epidemic paris"], ["draw lima paris", "infect essen"]]
)
def test_carrying_on_is_a_plan_with_no_lines(lines):
    state = after(table("medic atlanta", "scientist atlanta"), *lines)
    (plan,) = advise(state, QUICK).plans
    assert plan.entries == ()
    assert 0 < plan.win < 1


def test_a_finished_game_has_no_plans():
    assert advise(game_after("concede").state, QUICK).plans == ()


def test_a_win_is_taken_by_the_shortest_way():
    state = table(
        "scientist chicago: tokyo osaka seoul taipei lima",
        "medic paris",
        then=[*cured("blue", "yellow", "black"), "set cubes chicago blue 3"],
    )
    (plan,) = advise(state, QUICK).plans
    assert (len(plan.entries), plan.win) == (2, 1)
    assert play(state, plan.entries).result is Result.WON


def test_a_lost_cause_still_lives_as_long_as_it_can():
    blue = [city for city, place in CITIES.items() if place.color == "blue"]
    state = table(
        "medic miami",
        "scientist lagos",
        then=[
            "set player-discard: " + " ".join(blue),
            *("set outbreaks 7", "set cubes lima yellow 3", "set infection-top: lima", *LATE),
        ],
    )
    assert advise(state, QUICK).plans[0].risk.loss == 0


def test_a_lost_cause_treats_cubes_and_spends_no_card():
    blue = [city for city, place in CITIES.items() if place.color == "blue"]
    state = table(
        "medic miami: tokyo cairo",
        "scientist lagos: delhi",
        then=["set player-discard: " + " ".join(blue), "set cubes bogota yellow 2", *LATE],
    )
    end = play(state, advise(state, QUICK).plans[0].entries)
    assert not end.cubes
    assert end.active.hand == state.active.hand


def test_a_game_that_is_all_but_won_is_ended_next_turn_with_no_card_wasted():
    state = table(
        "medic paris: lima cairo airlift",
        "scientist atlanta: tokyo osaka seoul taipei",
        then=cured("blue", "yellow", "black"),
    )
    end = play(state, advise(state, Budget(iterations=2000, threads=1)).plans[0].entries)
    assert end.active.hand == state.active.hand
    assert end.players[1] == state.players[1]


def test_unannounced_cards_are_sampled_and_never_spent():
    state = table("medic atlanta: ? ? ? paris", "scientist atlanta: ? ?")
    for plan in advise(state, QUICK).plans:
        assert play(state, plan.entries).active.hand.count("?") == 3


def test_a_plan_stops_where_it_might_spot_the_terrorist():
    state = table(
        "medic atlanta",
        "scientist atlanta",
        then=["set cubes bogota yellow 3"],
        game="brink=2013 challenges=bioterrorist",
    )
    plan = advise(state, QUICK).plans[0]
    assert plan.entries[-1].city in state.terrorist.whereabouts
    assert len(plan.entries) == 1
    assert awaiting(play(state, plan.entries + plan.then)) is Awaiting.DRAW


@pytest.mark.parametrize(
    "repairs",
    [
        ["set hand medic: " + " ".join([*CITIES, *BASE.events])],
        ["set hand medic: " + " ".join(list(CITIES)[:12]), "skip discard"],
        ["set hand medic: ? ? ? ? ? ? ? ? ?"],
        ["set stations:", "set turn medic actions=9"],
        ["set infection-discard: " + " ".join(CITIES)],
        ["set infection-top: " + " / ".join(CITIES)],
        [f"set cubes {city} {color} 2" for city in list(CITIES)[:7] for color in ("red", "black")],
    ],
)
def test_a_position_that_play_could_not_reach_still_gets_legal_advice(repairs):
    state = game_after(*repairs).state
    plans = advise(state, QUICK).plans
    assert plans
    for plan in plans:
        audit(play(state, plan.entries))
    assert all(0 <= plan.win <= 1 and 0 <= plan.risk.loss <= 1 for plan in plans)
