from types import SimpleNamespace

import pytest

from harness.mixed_games import positions
from harness.plan_faults import are_twins, has_dominated
from search.analysis.apply_entries import after as play
from search.kernel.game.moves import MoveKind
from search.kernel.packing import number_of, pack
from search.mcts.advice import advise, decide
from search.mcts.finalists import Finalists
from search.mcts.ideas import Field
from search.mcts.proposals import CandidatePlan, cautious_plans, completed, proposals, without_waste
from search.mcts.tuning import Tuning
from search.results import Budget
from tests.search.tables import after, cured, entries, lines_of, table

NARROW = Tuning().sized(60)
QUICK = Budget(iterations=60, threads=1)
CAIRO_IS_NEXT = ["set cubes cairo black 3", "set infection-top: cairo lima tokyo paris"]


def found_by_the_kernel(state, *lines):
    """As the beam would propose a turn of the first seat's moves and a pass."""
    moves = []
    for kind, *city in map(str.split, lines):
        place = (number_of(city[0]) + 1) << 6 | 1 << 13 if city else 0
        moves.append(MoveKind[kind.upper()] | place)
    return CandidatePlan(state, (), tuple(moves), pack(after(state, *lines)), 0.5, hash(lines))


@pytest.mark.parametrize(
    ("lines", "better"),
    [
        (["drive chicago", "pass"], ["drive chicago", "treat blue", "treat blue", "pass"]),
        (["direct washington", "pass"], ["drive washington", "pass"]),
        (
            ["drive washington", "drive new-york", "drive washington", "drive montreal"],
            ["drive chicago", "treat blue", "treat blue", "drive montreal"],
        ),
    ],
)
def test_a_plan_that_wastes_an_action_or_a_card_gives_way_to_one_that_does_not(lines, better):
    state = table("scientist atlanta: washington", "medic lima", then=["set cubes chicago blue 2"])
    if "direct" in lines[0]:
        state = after(state, "set cubes chicago blue 0")
    field = Field(state, NARROW)
    field.admit(found_by_the_kernel(state, *lines))
    assert [lines_of(plan.entries) for plan in field.plans] == [better]


@pytest.mark.parametrize(("hand", "is_treated"), [("chicago", False), ("chicago lima", True)])
def test_a_purple_cube_is_left_only_if_the_cure_depends_on_it(hand, is_treated):
    cubes = [f"set cubes {city} purple 1" for city in ("chicago", "lima")]
    game = "brink=2013 challenges=mutation"
    state = table(f"scientist atlanta: {hand}", "medic paris", then=cubes, game=game)
    field = Field(state, NARROW)
    field.admit(found_by_the_kernel(state, "drive chicago", "pass"))
    assert ("treat purple" in lines_of(field.plans[0].entries)) == is_treated


def test_no_card_is_discarded_before_an_event_that_makes_room_by_itself():
    hand = "paris london lima tokyo cairo forecast"
    state = after(table(f"medic lima: {hand}", "scientist lima"), "draw essen milan")
    with_event = set()
    for plan in proposals(state, Tuning(root_width=64, plans=64)):
        if "play forecast" in lines_of(plan.entries):
            (field := Field(state, NARROW)).admit(plan)
            with_event.add((len(plan.entries), *lines_of(field.plans[0].entries)))
    assert with_event == {(1, "play forecast"), (2, "play forecast")}


def test_keeping_resilient_population_does_not_dominate_playing_it():
    then = ["set cubes paris blue 3", "set infection-discard: paris"]
    state = table("medic lima: resilient-population", "scientist lima", then=then)
    plans = advise(after(state, "draw epidemic essen", "epidemic tokyo"), QUICK).plans
    assert sorted(len(plan.entries) for plan in plans) == [0, 1]


def test_games_of_mixed_skill_show_no_twins_and_no_dominated_plan():
    sizes = set()
    for state in list(positions())[::25]:
        plans = decide(state, QUICK, Tuning(), shown=3).plans
        assert not are_twins(state, plans) and not has_dominated(state, plans)
        sizes.add(len(plans))
    assert max(sizes) == 3


def test_a_discard_among_spare_cards_is_no_choice():
    hand = "paris london madrid essen milan chicago atlanta washington"
    state = table(f"medic lima: {hand}", "scientist lima", then=cured("blue"))
    assert len(advise(state, QUICK).plans) == 1


def test_a_cure_and_a_way_to_stop_the_outbreak_are_on_show_whichever_is_first():
    state = table(
        "scientist istanbul: paris london madrid essen",
        "medic lima",
        then=[*CAIRO_IS_NEXT, "set stations: tehran"],
    )
    plans = advise(state, QUICK).plans
    assert any(play(state, plan.entries).diseases["blue"] != "active" for plan in plans)
    assert min(plan.risk.outbreak for plan in plans) < 0.25


def test_all_plans_of_an_infect_step_have_the_risk_of_that_step():
    state = table("medic lima: one-quiet-night", "scientist lima", then=CAIRO_IS_NEXT)
    plans = advise(after(state, "draw essen milan"), QUICK).plans
    assert {len(plan.entries): plan.risk.outbreak for plan in plans} == {0: 0.5, 1: 0}


@pytest.mark.parametrize(
    ("turns", "gap", "margin", "standing", "first"),
    [
        (["pass", "treat; pass"], 0.005, 0.01, None, 1),  # safer
        (["pass", "treat; pass"], 0.005, 0.002, None, 0),  # the search tells them apart
        (["pass", "treat; pass"], 0.05, 0.1, None, 0),  # too much to give up
        (["direct lagos; pass", "drive riyadh; pass"], 0.002, 0.01, None, 1),  # keeps a card
        (["treat; pass", "treat; drive riyadh; pass"], 0.008, 0.01, 1, 1),
        (["treat; pass", "treat; drive riyadh; pass"], 0.008, 0.005, 1, 0),
    ],
)
def test_the_first_among_equals(turns, gap, margin, standing, first):
    state = table("medic cairo: lagos", "scientist lima", then=CAIRO_IS_NEXT)
    search = SimpleNamespace(
        plans=[completed(state, entries(state, *turn.split(";")), NARROW) for turn in turns],
        ranking=lambda: [0, 1],
        score=lambda index: 0.4 - gap * index,
        margin=lambda *_: margin,
    )
    assert Finalists(search, "ab", set()).shown(3, standing) == [first, 1 - first]
    assert Finalists(search, "ab", set()).shown(1, standing) == [first]


def test_a_tidy_plan_keeps_cards_for_a_cure_and_spends_an_event_only_on_danger():
    def tidier(state, *turns):
        plans = [completed(state, entries(state, *filter(None, [turn])), NARROW) for turn in turns]
        return max(zip(plans, turns, strict=True), key=lambda each: each[0].tidiness)[1]

    hand = "cairo paris essen london madrid milan lima tokyo"
    full = table(f"medic lima: {hand}", "scientist lima", then=cured("black"))
    assert tidier(full, "discard tokyo", "discard cairo") == "discard cairo"
    for top, turn in (("cairo lima", "play one-quiet-night"), ("paris lima", "")):
        then = ["set cubes cairo black 3", f"set infection-top: {top}", "draw essen milan"]
        state = table("medic lima: one-quiet-night", "scientist lima", then=then)
        assert tidier(state, "play one-quiet-night", "") == turn


def test_a_walk_to_the_city_in_danger_is_among_the_cautious_plans():
    then = ["set cubes beijing red 3", "set infection-top: beijing", "set epidemics 5"]
    state, tuning = table("scientist manila", "medic lima", then=then), Tuning().sized(0)
    idle = completed(state, entries(state, "pass"), tuning)
    walks = [lines_of(plan.entries) for plan in cautious_plans(state, idle, tuning)]
    assert any(walk[2:] == ["drive beijing", "treat red"] for walk in walks)


def test_a_winning_plan_has_no_needless_step():
    seats = "scientist atlanta: cairo delhi tehran moscow", "medic lima"
    state = table(*seats, then=["set cubes atlanta blue 1", *cured("blue", "yellow", "red")])
    wasteful = entries(state, "treat", "cure")
    assert without_waste(state, wasteful) == wasteful[1:]
