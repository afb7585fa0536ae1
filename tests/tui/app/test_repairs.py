"""Putting things right."""

from advisor.record import load
from advisor.rules.pieces import Color, Disease
from advisor.rules.reshuffled import likely_on_top
from tests.tables import FIRST_TURN, game_after, lines_of


def test_undo_and_redo_have_no_limit_but_the_set_up(launch):
    app = launch(game_after(*FIRST_TURN), size=(80, 24))
    whole = lines_of(app.game)
    app.type("<ctrl+z>" * 15)
    assert lines_of(app.game) == whole[:1] and "Only the set-up is left" in app.screen
    assert "drive Lima" in app.type("drive lima").screen
    assert lines_of(app.type("<escape>" + "<ctrl+y>" * 11).game) == whole


def test_undo_first_takes_back_a_half_entered_draw(launch):
    app = launch(game_after("pass")).type("par\n<ctrl+z>lim\nosa\n")
    assert lines_of(app.game)[-2:] == ["pass", "draw lima osaka"]


def test_a_changed_entry_replays_the_rest_and_conflicts_are_kept(launch):
    app = launch(game_after(*FIRST_TURN)).type("<ctrl+r>" + "<up>" * 4 + "\n<ctrl+w>chic\n")
    assert lines_of(app.game)[7:] == ["drive chicago", *FIRST_TURN[1:]]
    assert "conflicts: 2" in app.screen and "✗ drive Bogota" in app.screen
    assert "2 conflicts in the history" in app.type("<escape>").screen
    app.type("<ctrl+r>idrive mexico\n")
    assert not app.game.conflicts
    app.type("d")
    assert app.game.conflicts
    app.type("<ctrl+f><escape>")
    assert "force drive bogota" in lines_of(app.game) and not app.game.conflicts


def test_a_wrong_card_is_corrected_by_choosing_or_by_typing(launch):
    app = launch(game_after(*FIRST_TURN)).type("<ctrl+r>\ness\nlond\n")
    assert app.last == "infect london cairo" and "Essen: take off 1 blue cube" in app.screen
    assert app.type("\ninfect london delhi\n").last == "infect london delhi"
    notice = app.type("<escape>").panel("notice")
    assert "Cairo: take off 1 black cube" in notice and "Cubes" not in notice


def test_an_edit_that_breaks_a_rule_waits_for_the_override_key(launch):
    app = launch(game_after(*FIRST_TURN)).type("<ctrl+r>\ness\nbogota\n\n")
    assert app.last == FIRST_TURN[-1] and "That does not fit" in app.screen
    assert app.type("<ctrl+f>").last == "force infect bogota cairo"


def test_another_players_turn_is_handed_over_only_on_request(launch):
    app = launch(game_after("drive miami")).type("<ctrl+r><up>\n<ctrl+w>scientist\n")
    assert "This was in Ana's turn, and here it is Bo's." in app.screen
    app.type("n<ctrl+f><down>\n")
    assert [player.city for player in app.game.state.players] == ["atlanta", "miami"]


def test_a_forgotten_step_is_recorded_and_marked(launch):
    app = launch(game_after(*FIRST_TURN[:-1]), size=(180, 50)).type("skip\n")
    assert app.last == "skip infect" and "! skip infect" in app.panel("log")
    assert "Bo, 4 actions left" in app.screen


def test_the_position_editor(launch):
    app = launch(game_after()).type("<ctrl+e>").click("Cairo").type("2\nlima\n1 red\n")
    assert "Lima holds red, which only an outbreak brings" in app.screen
    app.type("yes\n")
    app.type("pawn\nbo\nessen\nhand\n\nmoscow\nparis\n\nout\n3\n\n")
    assert lines_of(app.game)[7:] == [
        "set cubes cairo black 2",
        "set cubes lima red 1",
        "set pawn scientist essen",
        "set hand medic: airlift beijing riyadh paris",
        "set outbreaks 3",
    ]
    assert "Ana, 4 actions left" in app.screen


def test_catching_up_over_an_epidemic_makes_the_odds_approximate(launch):
    app = launch(game_after()).type("catch\n1\n2\ncu\n\n\n\ncairo\n\nlima\n3\n\n")
    app.type("paris\n\n\nosaka\n\n\n\nclear\nlima\n\n\nbo\n\n\n\n")
    state = app.game.state
    assert (state.epidemics, state.outbreaks, state.active.name) == (1, 2, "Bo")
    assert state.diseases[Color.BLUE] is Disease.CURED and state.stations == {"atlanta", "cairo"}
    assert state.infection_discard == ("lima",) and "bogota" in likely_on_top(state)[0]
    assert "osaka" in state.active.hand and state.players[0].city == "paris"
    assert "Approx." in app.panel("risk") and "Outbreak ~" in app.panel("status")
    assert app.type("<ctrl+z>").last == "first medic"


def test_a_game_that_cannot_be_saved_goes_on_and_can_be_saved_elsewhere(launch, home, tmp_path):
    (home / "games").write_text("a file in the folder's place")
    app = launch().type("pra\n\n\n\n")
    assert "Could not save" in app.panel("notice")
    app.type(f"save\n<ctrl+u>{tmp_path / 'safe.jsonl'}\n\n")
    assert "Could not save" not in app.screen
    assert lines_of(load(tmp_path / "safe.jsonl")) == lines_of(app.game)
