"""What the table reads about the plans, and when."""

from dataclasses import replace

import pytest

from advisor.notation import parse
from advisor.record import from_lines
from advisor.rules.board import CITIES
from advisor.rules.pieces import Color, Role
from advisor.words.refusals_and_notes.lines import OnLines
from search.analysis.counting import Counting
from search.briefing import Briefing
from search.results import Advice, Claim, Gap, LikelyTurn, Measure, Outlook, Plan, Risk
from search.words.plans import Title
from tests.tables import SETUP, game_after
from tests.tui.app.stand_in import REASONS, StandIn
from tui.app.screens import table
from tui.live.practice import SEED
from tui.live.settings import HelpLevel, load_settings
from tui.worker.jobs import Advise

SMALL = 80, 24
NORTH, SOUTH = (parse("drive chicago"), parse("pass")), (parse("drive miami"), parse("pass"))


def risk(outbreaks=0.0, loss=0.0):
    return Risk(0.2, min(outbreaks, 1), outbreaks, loss, {}, exact=True)


def outlook(cure):
    turns = (LikelyTurn(1, Role.SCIENTIST, "essen", 0.6, treated=("essen",)),)
    return Outlook(80, 1, 4, 1.2, 20.0, cure, {Color.RED: cure}, {}, 3.0, 2.0, turns)


def told(launch, *plans, **options):
    return tell(launch(game_after(), **options), *plans)


def tell(app, *plans):
    app.app.screen.live.advice.take(
        Briefing(Advice(plans, seconds=9), Counting({}, ()), "casual", final=True)
    )
    app.app.screen.live.notify()
    app.settle()
    return app


def going(city):
    return Title.WHOLE(main=Title.GO(city=city), extra=None)


def two_plans():
    sooner = Claim(Measure.CURE_TURN, 7.5, 9.5, SOUTH, "red")
    first = Plan(NORTH, 0.8, 0.01, risk=risk(1.0), title=going("montreal"), outlook=outlook(7.5))
    second = Plan(SOUTH, 0.7, 0.01, risk=risk(2.0), title=going("lima"), outlook=outlook(9.5))
    return replace(first, differences=(sooner,)), second


def test_the_other_plans_share_one_line_by_what_their_titles_need(launch):
    long = tuple(map(parse, ["drive chicago", "drive los-angeles", "drive sydney", "drive manila"]))
    first = Plan(long, 0.8, 0.01, risk=risk(), title=going("manila"))
    others = (
        replace(first, entries=entries, title=going(city), gap=Gap.NONE)
        for entries, city in ((NORTH, "lima"), (SOUTH, "johannesburg"))
    )
    app = told(launch, first, *others, size=SMALL)
    assert "As good: 2 Go to Lima  3 Go to Johannesburg" in app.screen


def test_why_sets_two_plans_side_by_side_and_marks_what_is_beyond_the_error(launch):
    app = told(launch, *two_plans(), size=SMALL).type("why\n")
    assert "Red is cured in turn 7.5 ✓ 9.5" in app.panel("why")
    assert "Outbreaks 1.2 1.2" in app.panel("why")
    assert "probably treats Essen and ends there." in app.type("<tab>").panel("why")
    assert "›2" in next(line for line in app.lines if line.startswith(" Essen"))
    assert "Go to Montreal" in app.type("<escape>").panel("advice")


def test_outbreaks_that_are_certain_either_way_are_counted(launch):
    shown = told(launch, *two_plans()).panel("advice")
    assert "Go to Montreal outbreaks 1.0" in shown and "Go to Lima outbreaks 2.0" in shown


LONGEST = [
    "Leave the Quarantine Specialist in Ho Chi Minh City, so that the Operations Expert can get "
    "Johannesburg from the Contingency Planner in 3 turns.",
    "Treat St. Petersburg or San Francisco; otherwise San Francisco's outbreak risk this turn "
    "is 33%.",
    "The price: it gives up Buenos Aires, though the Containment Specialist is one short of red.",
]


def test_a_small_screen_keeps_the_hands_and_the_whole_title(launch):
    first, second = two_plans()
    title = Title.WHOLE(
        main=Title.TREAT(cities=["johannesburg", "st-petersburg"], more=0), extra=None
    )
    shown = told(launch, replace(first, title=title, reasons=REASONS), second, size=SMALL).screen
    assert "Hands" in shown and "Treat Johannesburg and St. Petersburg" in shown


def test_a_long_plan_is_never_cut_off(launch):
    flights = ("direct moscow", "play airlift riyadh pawn=medic", "charter johannesburg")
    plan = tuple(map(parse, (*flights, "drive khartoum", "direct beijing")))
    first, second = two_plans()
    app = told(launch, replace(first, entries=plan, reasons=REASONS * 2), second, size=SMALL)
    assert "direct Beijing" in app.screen


@pytest.mark.parametrize("size", [SMALL, (100, 30), (120, 36), (180, 50)])
def test_the_longest_reasons_the_plan_and_every_cube_are_on_the_screen(launch, size):
    first, second = two_plans()
    reasons = tuple(OnLines.AS_TYPED(words=each) for each in LONGEST)
    app = told(launch, replace(first, reasons=reasons), second, size=size)
    x, y, width, height = app.app.screen.query_one("#coach").region
    words = " ".join(" ".join(line[x : x + width] for line in app.lines[y : y + height]).split())
    shown = " ".join(app.screen.split())
    assert all(each in words for each in LONGEST) and "drive Chicago › pass" in shown
    assert "o win with advice" in shown
    if size == SMALL:
        assert all(f"{CITIES[city].name} " in shown for city, _ in app.game.state.cubes)


def test_thinking_longer_names_the_plan_that_stands(launch):
    app = told(launch, *two_plans()).type("<ctrl+t>")
    assert [job.standing for job in app.worker.jobs if isinstance(job, Advise)] == [None, NORTH]


def test_risk_only_opens_on_the_risk_and_says_what_each_figure_assumes(launch):
    app = launch(game_after(), size=SMALL, help=HelpLevel.RISK)
    assert "this turn round no action good play" in app.panel("risk")
    assert "if nobody acts" in app.panel("status")


def test_the_coach_speaks_of_a_fall_that_the_review_would_flag(launch):
    worker = StandIn()
    worker.best_win, worker.idea_win = 0.97, 0.89
    app = launch(game_after(), worker=worker, help=HelpLevel.RECORD, coach=True).type("chi\n")
    assert "Coach: that is costly. ^Z takes your moves back." in app.panel("notice")


@pytest.mark.parametrize("is_advised", [True, False])
def test_the_shuffle_waits_for_resilient_population(launch, is_advised):
    game = from_lines([*SETUP, "set hand medic: resilient-population", "draw epidemic essen"])
    play = parse("play resilient-population osaka")
    worker = StandIn(lambda state: [(play,) if is_advised and state.before_intensify else ()])
    app = launch(game, worker=worker).type("epidemic osaka\n")
    assert ("Do not shuffle yet" in app.panel("notice")) == is_advised
    assert ("Intensify: shuffle" in app.panel("notice")) != is_advised
    if is_advised:
        assert "Intensify: shuffle" in app.type("\n").panel("notice")


@pytest.fixture
def slow_to_react(launch, monkeypatch):
    monkeypatch.setattr(table, "REACTION_SECONDS", 3600)
    return launch


def test_an_enter_that_was_meant_for_the_plan_before_records_nothing(slow_to_react):
    app = slow_to_react(game_after(), worker=StandIn(lambda _: [NORTH]))
    tell(app, Plan(SOUTH, 0.8, 0.01)).type("\n")
    assert (app.last, "advice changed" in app.panel("notice")) == (SETUP[-1], True)
    assert app.type("\n").game.state.active.city == "miami"


@pytest.mark.parametrize(("keys", "city"), [("\n", "chicago"), ("2\n", "miami")])
def test_enter_takes_at_once_a_plan_that_stands_or_is_chosen(slow_to_react, keys, city):
    app = slow_to_react(game_after(), worker=StandIn(lambda _: [NORTH]))
    tell(app, *two_plans()).type(keys)
    assert app.game.state.active.city == city


def test_an_enter_that_was_meant_to_deal_plays_no_event(slow_to_react):
    game = game_after("pass")
    game.meta[SEED] = 7
    app = tell(slow_to_react(game), Plan((parse("play airlift medic lima"),), 0.8, 0.01))
    assert app.type("\n").last == "pass"
    assert app.type("\n").game.state.players[0].city == "lima"


def test_an_enter_that_was_meant_for_an_event_deals_no_card(slow_to_react):
    game = game_after("pass")
    game.meta[SEED] = 7
    app = tell(slow_to_react(game), Plan((parse("play airlift medic lima"),), 0.8, 0.01))
    app.type("\n")
    assert tell(app, Plan((), 0.8, 0.01)).type("\n").last == "pass"
    assert app.type("\n").last.startswith("draw")


def test_a_practice_game_can_choose_its_roles_and_is_offered_the_last_names(launch):
    app = launch(last_names="Ana\nBo")
    app.type("practice\n\n\nchoose\n2\nmed\n")
    assert "Enter keeps Ana" in app.screen
    app.type("\nsci\nCy\n")
    players = [(player.role, player.name) for player in app.game.state.players]
    assert players == [("medic", "Ana"), ("scientist", "Cy")]
    assert load_settings().last_names == "Ana\nCy"
