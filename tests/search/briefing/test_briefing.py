import pickle
from dataclasses import replace

import pytest

from advisor.notation import parse
from advisor.rules.entries import Play
from advisor.rules.pieces import Event
from advisor.rules.refusal import Refusal
from search.briefing import TipMoment, brief, judge, planning_team, stream, tips
from search.results import Advice, Budget, Plan
from search.schedule.planner import plan_team
from search.words import when
from tests.search.tables import after, cured, entries, lines_of, table

SHORT = Budget(iterations=40, threads=1)
BLACK = "algiers baghdad delhi"


def appointment(*then):
    seats = ("medic khartoum: cairo", f"scientist riyadh: {BLACK}")
    return table(*seats, then=["set stations: istanbul", "set cubes lagos yellow 2", *then])


def timeless(briefing):
    return replace(briefing, advice=replace(briefing.advice, seconds=0.0))


def test_an_iteration_budget_repeats_exactly_streamed_or_not():
    state = appointment()
    *early, last = stream(state, SHORT)
    assert timeless(last) == timeless(brief(state, SHORT))
    assert last.final and early and not early[0].final and early[1].stakes == last.stakes
    assert pickle.loads(pickle.dumps(last)) == last


def test_a_team_plan_always_begins_with_the_first_plan():
    briefings = list(stream(appointment(), Budget(seconds=0.3, threads=1)))
    assert briefings[0].team_plan is None  # the first plan does not wait for it
    assert briefings[-1].team_plan is not None
    for briefing in briefings:
        assert all(1 <= len(plan.reasons) <= 3 for plan in briefing.advice.plans)
        if briefing.team_plan is not None:
            assert briefing.team_plan.after == briefing.advice.plans[0].entries


def test_a_win_from_the_cards_in_hand_is_announced():
    counting = brief(appointment(*cured("blue", "yellow", "red")), SHORT).counting
    assert (
        str(counting.notes[0]) == f"A win {when(counting.wins_in - 1)} needs no card from the deck."
    )


def test_the_turn_that_the_last_team_plan_promised_enters_the_search(monkeypatch):
    state, suggested = appointment("set player-discard: tokyo osaka seoul miami"), []
    previous = plan_team(state, entries(state, "drive cairo", "pass"))
    state = after(state, "drive cairo", "pass", "draw lima paris", "infect essen", "infect milan")

    def think(state, budget, requests):
        suggested.extend(lines_of(requests.suggested))
        yield Advice((Plan(entries(state, "pass"), 0.5, 0.0),))

    monkeypatch.setattr("search.briefing.builder.think", think)
    brief(state, SHORT, previous)
    assert suggested[:2] == ["drive cairo", "take cairo from=medic"]


def test_the_search_is_given_all_of_the_budget_that_the_coach_does_not_need(monkeypatch):
    given = []

    def think(state, budget, requests):
        given.append(budget.seconds)
        yield Advice((Plan(entries(state, "pass"), 0.5, 0.0),))

    monkeypatch.setattr("search.briefing.builder.think", think)
    brief(appointment(), Budget(seconds=100, iterations=0, threads=1))
    assert given[0] > 95


def test_a_team_plan_for_another_plan_is_solved_without_holding_up_its_caller():
    state = appointment()
    fixed = entries(state, "drive cairo", "pass")
    *waits, last = planning_team(state, fixed)
    assert last == plan_team(state, fixed) and not any(waits)


def test_a_pinned_plan_is_priced_however_poor():
    state = appointment()
    pinned = entries(state, "direct cairo", "drive khartoum", "pass")
    *_, last = stream(state, SHORT, None, [pinned])
    assert pinned in [plan.entries for plan in last.advice.plans]


def test_a_finished_game_has_no_plans():
    (briefing,) = stream(after(appointment(), "concede"), SHORT)
    assert briefing.final and briefing.advice.plans == ()


def test_an_idea_is_priced_beside_the_advice():
    seats = (f"scientist atlanta: {BLACK} cairo", "medic lima")
    then = [*cured("blue", "yellow", "red"), "set outbreaks 7", "set cubes paris blue 3"]
    state = table(*seats, then=[*then, "set infection-top: paris"])
    verdict = judge(state, entries(state, "direct cairo", "pass"), SHORT)
    assert verdict.advised.win == 1 > verdict.idea.win
    assert str(verdict.text).startswith("The advisor's plan is better: it wins now")
    assert str(verdict.idea.reasons[-1]).startswith("The risk of losing this turn is")
    assert "the advisor's plan too" in str(judge(state, entries(state, "cure"), SHORT).text)


def test_an_idea_within_the_errors_on_show_is_too_close_to_call(monkeypatch):
    state = appointment()
    lines = entries(state, "pass"), entries(state, "drive lagos", "pass")
    priced = Plan(lines[0], 0.7, 0.02), Plan(lines[1], 0.67, 0.02, gap_margin=0.003)
    monkeypatch.setattr("search.briefing.idea.compare", lambda *_: priced)
    verdict = judge(state, lines[1], SHORT)
    assert "too close to call" in str(verdict.text) and verdict.idea.gap == "unsure"


def test_an_unfinished_idea_is_completed():
    state = appointment()
    verdict = judge(state, [parse("drive lagos")], SHORT)
    assert lines_of(verdict.idea.entries)[0] == "drive lagos"
    assert after(state, *lines_of(verdict.idea.entries)).turn.actions_left == 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [("drive tokyo", "not next to"), ("draw lima paris", "only actions, events and discards")],
)
def test_an_idea_that_cannot_be_played_is_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        judge(appointment(), [parse(line)], SHORT)


def about_to_draw(event):
    then = ["set cubes paris blue 3", "set infection-discard: paris"]
    return after(table(f"medic lima: {event}", "scientist lima", then=then), "pass")


def searching(monkeypatch, wants):
    """A search that plays what `wants` gives for a position, whatever the weights think."""

    def decide(state, *_):
        return Advice((Plan(wants(state), 0.7, 0.0), Plan((), 0.6, 0.0)))

    monkeypatch.setattr(tips, "decide", decide)


def test_resilient_population_is_called_before_the_shuffle(monkeypatch):
    play = Play(Event.RESILIENT_POPULATION, "paris")
    searching(monkeypatch, lambda state: (play,) if state.before_intensify else ())
    (tip,) = tips.tips_for(about_to_draw("resilient-population"), Plan((), 0.5, 0.0), 0, None)
    assert str(tip.text) == (
        "If the draw brings an Epidemic, stop before shuffling: Resilient Population should help, "
        "probably for Paris."
    )
    assert (tip.moment, tip.epidemic, tip.share) == (TipMoment.BEFORE_INTENSIFY, True, 1)


def test_an_event_that_is_wanted_whatever_is_drawn_has_no_if(monkeypatch):
    searching(monkeypatch, lambda _: (Play(Event.ONE_QUIET_NIGHT),))
    (tip,) = tips.tips_for(about_to_draw("one-quiet-night"), Plan((), 0.5, 0.0), 0, None)
    assert str(tip.text) == "Stop before the infection cards: One Quiet Night should help."


def test_the_search_stops_the_table_when_only_an_event_saves_the_game():
    state = after(
        about_to_draw("one-quiet-night"),
        "set outbreaks 7",
        *cured("black", "red", "yellow"),
        "set hand scientist: paris essen milan london",
        "set pawn scientist atlanta",
    )
    (tip,) = tips.tips_for(state, Plan((), 0.5, 0.0), 0, None)
    assert tip.play.event is Event.ONE_QUIET_NIGHT
    assert tip.epidemic in (True, None)
