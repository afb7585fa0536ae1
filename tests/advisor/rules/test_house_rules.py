"""The set-up with more boxes or house rules, and whole games of each."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from advisor.dealer import Dealer
from advisor.notation import NotationError, canonical, parse
from advisor.record import from_lines, load, positions, resume
from advisor.record.restoring import lines_to_reach
from advisor.record.steps import GameStep
from advisor.routes import go, routes
from advisor.rules.audit import audit
from advisor.rules.doubts import doubts
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import SetTurnNumber
from harness.random_games import BOX_VARIANTS, random_game
from search.analysis.apply_entries import opening
from tests.advisor.rules.table import NINE, Table, boxed, dealt, game


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("boxes=lab", "needs On the Brink"),
        ("brink=2013 challenges=panic", "needs In the Lab"),
        ("challenges=emergencies", "needs State of Emergency"),
        ("brink=2013 boxes=lab challenges=panic,bioterrorist", "never combine"),
        ("brink=2013 boxes=emergency challenges=quarantines,bioterrorist", "do not allow"),
        ("seats=7", "1 to 6"),
        ("edition=2008 seats=6", "5 roles, which are too few for 6"),
        ("boxes=emergency event-count=12", "11 events"),
        ("actions=0", "1 to 6"),
        ("hand-limit=2", "3 to 12"),
    ],
)
def test_forbidden_games(options, reason):
    Table().refuses(f"game {options}", reason)


@pytest.mark.parametrize("name", ["lab", "solo", "team", "virulent,superbug", "Hinterlands"])
def test_what_is_left_out_is_refused_by_name(name):
    with pytest.raises(NotationError, match=f"(?i){name.split(',')[-1]}.* is left out"):
        parse(f"game boxes=lab challenges={name}")


@pytest.mark.parametrize(
    "boxes", ["edition=2008", "edition=2008 boxes=emergency", "", "brink=2013 boxes=lab"]
)
def test_any_team_and_number_of_events_is_dealt_or_refused_with_the_reason(boxes):
    dealt_games = 0
    for seats, players, events in product((None, 1, 6), range(8), (None, 0, 5, 24)):
        options = replace(parse(f"game {boxes}").options, seats=seats, event_count=events)
        with suppress(Refusal):
            state = opening(Dealer(players).setup(options, players))
            audit(state)
            assert (
                len(options.roles) > len(state.players)
                or "new-assignment" not in options.event_pool
            )
            dealt_games += 1
    assert dealt_games >= 18


def test_roles_come_with_their_box():
    Table("game").refuses("player pilot: ? ?", "boxes=lab")
    Table("game boxes=emergency").refuses("player colonel: ? ?", "only with Quarantines")
    assert (
        dealt("medic pharmacist scientist", "boxes=emergency").state.options.events_in_game(3) == 6
    )


def test_six_seats():
    """A34"""
    roles = "medic scientist dispatcher researcher operations-expert contingency-planner"
    assert len(dealt(roles, "seats=6 epidemics=3").state.players) == 6
    Table("game seats=6; player medic: ? ?; player scientist: ? ?").refuses(
        "infected 3: lima", "6 seats"
    )


def test_one_seat_counts_its_turns():
    setup = ["game seats=1", "player medic: one-quiet-night ? ? ? ?", *NINE.split(";")]
    played = from_lines([*setup, "play one-quiet-night", "draw paris lima", "drive miami"])
    assert played.steps[-1].turn == 2


def test_another_start_hand_limit_and_number_of_actions():
    table = game("generalist archivist", options="brink=2013 start=cairo hand-limit=3 actions=2")
    assert (table.state.stations, table.player("archivist").city) == ({"cairo"}, "cairo")
    assert table.actions == 3
    assert table("set hand archivist: lima paris essen milan").awaiting == "action"
    assert table("set hand generalist: lima paris essen milan").awaiting == "discard"


def test_routes_know_the_new_moves():
    assert [*map(canonical, go(boxed("pilot medic").state, "london"))] == ["pilot london"]
    table = boxed("first-responder medic", "set stations: cairo")
    assert [*map(canonical, go(table.state, "cairo"))] == ["rush cairo"]
    lines = "set hand scientist: cairo airlift; set emergencies: cdc-planes-grounded"
    table = boxed(lines=lines, challenges="emergencies")
    assert [route.cards for route in routes(table.state, "cairo")] == [()]
    lines = "set strain blue; set strain-effects: government-interference resistant-to-treatment"
    table = boxed(lines=f"{lines}; set cubes atlanta blue 1", challenges="virulent,quarantines")
    assert routes(table.state, "miami")[0].actions == 3
    assert routes(table("quarantine").state, "miami")[0].actions == 1


def test_a_saved_position_is_restored_by_set_lines():
    table = boxed(
        lines="set quarantine lima 1; set patient-zero cairo", challenges="quarantines,emergencies"
    )
    before = state = table.state
    table("set quarantine lima 0; set quarantine paris 2; set patient-zero tokyo; set struck essen")
    table("set running advance-team scientist; set player-top: lima epidemic; set responded on")
    table("set emergencies: widespread-panic; set rate-advanced on")
    for line in lines_to_reach(GameStep(SetTurnNumber(2), before, table.state)):
        state = apply(state, line).state
    assert state == table.state


@pytest.mark.parametrize("variant", range(len(BOX_VARIANTS)))
def test_a_random_game_is_sound_and_can_be_typed_and_saved(variant, tmp_path):
    before, lines = None, []
    for entry, state in random_game(BOX_VARIANTS[variant], random.Random(100 + variant)):
        audit(state)
        assert parse(canonical(entry)) == parse(canonical(entry), before) == entry
        assert positions.decode(positions.encode(state)) == state
        assert state.result or not list(doubts(state))
        before = state
        lines.append(canonical(entry))
    with resume(tmp_path / "game.jsonl") as saved:
        for line in lines:
            saved.enter(line)
    again = load(tmp_path / "game.jsonl")
    assert (again.state, again.notices, again.conflicts) == (state, [], [])
