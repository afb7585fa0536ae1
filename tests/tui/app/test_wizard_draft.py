"""The app's set-up, when the program is closed in the middle of it."""

from tests.tables import game_after
from tests.tui.app.test_home import CITIES, HANDS


def test_the_wizard_goes_on_after_a_restart(launch, home):
    launch().type(f"\n\n\n2\n{HANDS}").close()
    app = launch().type("\n")
    assert "Your last set-up is not finished" in app.screen
    app.type(f"\n\n{CITIES}medic\n")
    assert app.game.state == game_after().state and not (home / "drafts.json").exists()


def test_it_can_start_anew(launch, home):
    launch().type("\n\n\n2\n").close()
    assert "Which game?" in launch().type("\nstart\n").screen
    assert not (home / "drafts.json").exists()
