"""The live game by itself, as a front end other than the app would use it."""

import subprocess
import sys
from dataclasses import replace

import pytest

from advisor.record import Game, from_lines, library, load
from advisor.rules.entries import Pass
from advisor.rules.options import Options
from advisor.rules.pieces import Challenge
from advisor.rules.refusal import Refusal
from tests.tables import FIRST_TURN, ROOT, SETUP, game_after, lines_of
from tests.tui.app.stand_in import StandIn
from tui.display.palettes import PALETTES
from tui.live import saves
from tui.live.game import LiveGame
from tui.live.settings import THEMES, HelpLevel, Settings
from tui.live.setup import GameSetup
from tui.live.visibility import WATCHED, Audience
from tui.worker.client import WorkerClient

ANA, BO = 0, 1


def live_game(game, worker=None, **settings):
    client = WorkerClient(worker or StandIn(), lambda message: client.hear(message))
    return LiveGame(game, Settings(**settings), client)


def refusal(live, line, viewer):
    with pytest.raises(Refusal) as caught:
        live.enter(line, viewer=viewer)
    return str(caught.value), caught.value.can_force


def test_it_loads_no_terminal_library():
    script = "import sys, tui.live.game; sys.exit(bool({'rich', 'textual'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_the_settings_know_every_theme():
    assert set(THEMES) == set(PALETTES)


def test_each_change_has_a_new_revision_and_is_on_disk_when_subscribers_hear_of_it():
    with saves.in_library(game_after()) as game:
        live, heard = live_game(game, help=HelpLevel.RECORD), []
        first = live.revision
        stop = live.subscribe(lambda: heard.append((live.revision, lines_of(load(game.path))[7:])))
        live.enter("drive miami")
        refusal(live, "drive lima", ANA)
        live.change(7, "drive chicago")
        live.undo()
        stop()
        live.redo()
    lines = [["drive miami"], ["drive chicago"], ["drive miami"]]
    assert heard == list(enumerate(lines, first + 1))


def test_no_revision_comes_round_again_after_a_restart():
    live = live_game(game_after())
    live.enter("drive miami")
    assert live_game(live.game).revision > live.revision


def test_subscribers_hear_of_advice_that_comes_later():
    worker = StandIn()
    worker.paused = True
    live, plans = live_game(game_after(), worker), []
    live.subscribe(lambda: plans.append(live.view().plan))
    worker.work()
    assert plans[-1].entries


def test_the_set_up_cannot_be_taken_away():
    live = live_game(from_lines(SETUP[:1]))
    for take_away in (live.undo, lambda: live.delete(0)):
        with pytest.raises(Refusal, match="Only the set-up is left"):
            take_away()
        assert lines_of(live.game) == SETUP[:1]


def test_a_practice_game_deals_the_same_cards_after_an_undo_and_plays_the_terrorist():
    options = Options(brink=2013, challenges=frozenset({Challenge.BIOTERRORIST}))
    with saves.in_library(Game()) as game:
        live = live_game(game, help=HelpLevel.RECORD)
        live.set_up(GameSetup(options, 2), seed=3)
        with pytest.raises(Refusal, match="No card is due"):
            live.deal()
        live.enter("pass")
        drawn = live.deal()
        live.undo()
        assert live.deal() == drawn
        while live.view().can_deal:
            live.deal()
        assert lines_of(game)[-1] == "terrorist done"
    assert library.saved_games()[0].meta == {"practice-seed": 3}


def closed_game(hand, drawn):
    """Only what Bo holds and draws differs."""
    setup = [line.replace("tehran kolkata", hand) for line in SETUP]
    lines = [*setup, *FIRST_TURN, "pass", f"draw {drawn}", "infect osaka tokyo"]
    return live_game(from_lines(lines), StandIn(lambda state: [(Pass(),)]), hide_hands=True)


@pytest.mark.parametrize("viewer", [ANA, Audience.SCREEN, Audience.WATCHER, Audience.TERRORIST])
def test_nothing_that_a_viewer_is_given_depends_on_a_hidden_hand(viewer):
    given = []
    for live in (
        closed_game("tehran kolkata", "milan forecast"),
        closed_game("seoul miami", "delhi osaka"),
    ):
        live.hint(viewer)
        errors = [refusal(live, f"direct {city}", viewer) for city in ("tehran", "seoul", "delhi")]
        view = replace(live.view(viewer), revision=0)
        undone = live.undo(viewer), live.undo(viewer)
        live.delete(7)
        assert live.view(viewer).conflicts
        given.append((view, errors, undone, live.view(viewer).steps))
    assert given[0] == given[1]
    assert given[0][0].state.players[BO].hand == ("?",) * 6
    assert not any("has not been drawn" in text for text, _ in given[0][1])


def test_a_seat_sees_its_own_cards_and_everybody_does_at_the_end():
    live = closed_game("tehran kolkata", "milan forecast")
    view = live.view(BO)
    assert "forecast" in view.state.players[BO].hand and set(view.state.players[ANA].hand) == {"?"}
    draws = [step.line for step in view.steps if step.line.startswith("draw")]
    assert draws == ["draw ? ?", "draw milan forecast"]
    live.enter("concede")
    assert live.view(Audience.TERRORIST).hands_hidden and live.view().sealed
    live.open_hands()
    assert live.view(Audience.TERRORIST).state == live.state


def test_what_the_shared_screen_asks_to_see_goes_to_nobody_else():
    live = live_game(game_after(), hide_hands=True)
    live.reveal()
    assert live.view().plan and "moscow" in live.view().state.players[ANA].hand
    for viewer in (BO, Audience.WATCHER, Audience.TERRORIST):
        assert "moscow" not in live.view(viewer).state.players[ANA].hand
        assert viewer == BO or not live.view(viewer).plan


def test_a_plan_stops_before_a_card_that_the_seat_cannot_see():
    plan = live_game(game_after()).preview("drive miami", "direct moscow", "pass")
    live = live_game(game_after(), StandIn(lambda state: [plan]), hide_hands=True)
    live.hint(ANA)
    assert live.view(ANA).plan.entries == plan and not live.view().plan
    live.hint(BO)
    advice = live.view(BO).advice
    assert advice.shortlist.selected.entries == plan[:1] and advice.team_plan is None
    assert str(advice.lines[0]) == "Ask Ana, whose cards the plan needs next."


def test_the_terrorist_learns_nothing_from_a_peek_and_a_seat_does():
    views = []
    for cards in ("essen cairo tokyo lagos delhi osaka", "lima milan paris miami seoul taipei"):
        peek = "set hand medic: forecast", "play forecast", f"see {cards}", f"order {cards}"
        game = from_lines(["game brink=2013 challenges=bioterrorist", *SETUP[1:], *peek])
        game.set_meta(**{WATCHED: 1})
        live = live_game(game)
        assert live.view(BO).state.layers[0].cards == (cards.split()[0],)
        assert live.view(BO).advice.risk
        views.append(
            [replace(live.view(v), revision=0) for v in (Audience.TERRORIST, Audience.SCREEN)]
        )
    assert views[0] == views[1]
