"""The app's set-up and catch-up, when something happens in the middle of them."""

from tests.tables import game_after
from tests.tui.app.test_home import CITIES, HANDS
from tui.live import saves


def test_the_wizard_goes_on_after_a_restart(launch, home):
    launch().type(f"\n\n\n2\n{HANDS}").close()
    app = launch().type("\n")
    assert "Your last set-up is not finished" in app.screen
    app.type(f"\n\n{CITIES}medic\n")
    assert app.game.state == game_after().state and not (home / "drafts.json").exists()


def test_it_can_start_anew(launch, home):
    launch().type("\n\n\n2\n").close()
    assert "Which boxes do you own?" in launch().type("\nstart\n").screen
    assert not (home / "drafts.json").exists()


REST_OF_A_CATCH_UP = "\n" * 18


def test_a_catch_up_keeps_its_answers_when_a_phone_enters_something(launch, home):
    app = launch(game_after()).type("catch\n\n2\n")

    async def tap():
        app.app.screen.live.enter("drive miami")

    app.run(tap())
    assert "Blue is" in app.type("").screen
    state = app.type(REST_OF_A_CATCH_UP).game.state
    assert (state.outbreaks, state.active.city, state.turn.actions_left) == (2, "miami", 3)
    assert not (home / "drafts.json").exists()


def test_a_catch_up_goes_on_after_a_restart(launch):
    launch(saves.in_library(game_after())).type("catch\n\n2\n").close()
    app = launch().type("resume\ncatch\n")
    assert "Your last catch-up is not finished" in app.screen
    assert app.type(f"\n{REST_OF_A_CATCH_UP}").game.state.outbreaks == 2
