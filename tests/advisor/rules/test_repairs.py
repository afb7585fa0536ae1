"""`set`, `force` and `skip`."""

import pytest

from advisor.rules.player_deck import deck_size, piles_left
from advisor.rules.status import supply
from tests.advisor.rules.table import BLUE, Table, brink, dealt, game

SEVEN = f"{BLUE} lima miami"


def test_repairs_trigger_nothing():
    table = brink("medic containment-specialist", "set disease red cured; set cubes lima red 3")
    table("set pawn medic lima; set pawn containment-specialist lima")
    assert (table.cubes, table.actions) == ({"lima red": 3}, 4)
    assert table("set cubes none").state.diseases["red"] == "cured"


def test_player_cards_come_from_anywhere_and_go_back_to_the_deck():
    table = game("contingency-planner medic", "set hand medic: paris lima; set stored airlift")
    size = deck_size(table("set player-discard: tokyo; set player-removed: forecast").state)
    table("set hand contingency-planner: paris tokyo airlift forecast")
    assert (table.hand("medic"), table.state.player_discard) == ("lima", ())
    assert (table.state.active.stored, deck_size(table.state)) == (None, size)
    assert deck_size(table("set hand medic:").state) == size + 1


def test_infection_cards_come_from_anywhere_and_go_back_to_the_bottom():
    table = game(lines="set infection-discard: paris lima; set infection-top: paris tokyo / osaka")
    assert (table.layers[:2], table.state.infection_discard) == (
        ["paris tokyo", "osaka"],
        ("lima",),
    )
    table("set infection-discard: osaka")
    assert (table.layers[0], len(table.layers), "lima" in table.layers[1]) == (
        "paris tokyo",
        2,
        True,
    )
    assert len(table("set infection-top:").layers) == 1


def test_piles_that_do_not_add_up_are_spread_evenly():
    table = dealt("medic scientist")
    assert piles_left(table("set epidemics 2").state) == (((16, True),) * 3, True)
    assert not piles_left(table("set epidemics 0").state)[1]


def test_the_result_follows_the_board():
    table = game(lines="set outbreaks 8")
    table.refuses("set result none", "board itself")
    assert (table.awaiting, table("set outbreaks 7").awaiting) == ("over", "action")
    assert table("concede; set result none").awaiting == "action"


def test_joining_a_game_in_progress():
    table = Table("game; player medic: ? ? ? ?")
    table.refuses("set turn medic", "two players")
    table("player scientist: ? ? ? ?").refuses("set outbreaks 2", "Finish the set-up")
    table("set turn scientist actions=2; set outbreaks 2")
    assert (table.turn, table.actions, table.cubes) == ("scientist", 2, {})


@pytest.mark.parametrize(
    ("lines", "read", "expected"),
    [
        ("set name scientist name=Ana", lambda s: s.active.name, "Ana"),
        ("set role scientist medic", lambda s: s.active.role, "medic"),
        ("set samples: red purple", lambda s: supply(s, "purple"), 11),
        ("set infection-removed: lima", lambda s: s.infection_removed, ("lima",)),
        ("set used: sample", lambda s: s.turn.used, {"sample"}),
        ("set just-cured red", lambda s: s.turn.just_cured, "red"),
        ("set treated: lima", lambda s: s.turn.treated, {"lima"}),
        ("set mobile-hospital on", lambda s: s.turn.hospital, True),
        ("set may-look on", lambda s: s.turn.may_look, True),
        ("set special-orders field-operative", lambda s: s.turn.ordered_seat, 1),
        ("set travel-ban field-operative", lambda s: s.ban_seat, 1),
        ("set quiet-night on; set step infect", lambda s: s.turn.seat, 1),
        ("set forecast see", lambda s: s.forecast, "see"),
        ("set drawn: epidemic mutation-spreads", lambda s: s.turn.epidemics_due, 1),
        ("set drawn: epidemic; set between-cards on", lambda s: s.turn.between_cards, True),
        ("set infections revealed=1 left=2", lambda s: s.turn.infections_left, 2),
        ("set infections revealed=1 left=1; set bottom-due on", lambda s: s.turn.bottom_due, True),
        ("set step infect; set rate-effect-used on", lambda s: s.turn.rate_effect_used, True),
        ("set strain red; set cubes-lost 4", lambda s: supply(s, "red"), 20),
    ],
)
def test_every_part_has_a_line(lines, read, expected):
    table = brink("scientist field-operative", lines, challenges="virulent,mutation")
    assert read(table.state) == expected


def test_a_forced_line_is_marked_and_says_what_it_broke():
    table = game(lines="force drive tokyo")
    assert (table.line, table.state.active.city, table.actions) == ("force drive tokyo", "tokyo", 3)
    assert table.notes[0].kind == "warning"
    assert "not next to" in table.notes[0].text


def test_a_forced_fifth_action():
    assert game(lines="pass; force drive miami").awaiting == "draw"


def test_a_misshuffled_infection_card():
    table = game(lines="set infection-top: paris lima; draw paris lima; force infect tokyo")
    assert (table.layers[0], table.cubes) == ("lima paris", {"tokyo red": 1})
    assert table("infect lima; force infect paris").actions == 4
    assert (table.turn, table.cubes["paris blue"]) == ("dispatcher", 1)


def test_a_second_epidemic_in_one_pile():
    table = dealt("medic scientist")("force draw epidemic epidemic; epidemic paris; epidemic lima")
    assert (table.state.epidemics, piles_left(table.state)[1]) == (2, True)


@pytest.mark.parametrize("place", ["hand dispatcher", "player-discard"])
def test_a_card_drawn_twice_keeps_the_deck_count(place):
    table = game(lines=f"set {place}: paris")
    size = deck_size(table.state)
    assert table("force draw paris lima").hand("scientist") == "lima paris"
    assert deck_size(table.state) == size - 2


def test_skipping_the_infect_step():
    table = game()
    table.refuses("skip infect", "not drawn yet")
    assert table("draw paris lima; infect paris; skip infect").turn == "dispatcher"
    assert table.notes[0].kind == "warning"


@pytest.mark.parametrize("between", ["", "discard lima"])
def test_skipping_intensify(between):
    table = game(lines=f"set infection-discard: paris; set hand scientist: {SEVEN}")
    table.refuses("skip intensify", "follows the `epidemic` line")
    table(f"draw epidemic osaka; epidemic tokyo; {between}; skip intensify")
    assert (table.state.infection_discard, len(table.layers)) == (("paris", "tokyo"), 1)


def test_a_skipped_discard_waits_for_the_next_card():
    table = game(lines=f"set hand scientist: {SEVEN}")
    table.refuses("skip discard", "Nobody")
    table("draw paris tokyo; skip discard; infect paris tokyo; drive miami; discard lima")
    table("draw osaka cairo; infect osaka cairo; draw delhi manila")
    assert (table.awaiting, len(table.state.active.hand)) == ("discard", 10)
