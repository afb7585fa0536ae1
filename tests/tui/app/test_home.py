"""The home screen, the wizard, and the games that they lead to."""

from pathlib import Path

from advisor.record import library, load
from advisor.rules.options import Options
from advisor.rules.pieces import Challenge
from tests.tables import FIRST_TURN, SETUP, game_after, lines_of
from tui.entry.setup import how_to_build
from tui.live.visibility import WATCHED

HANDS = "med\nAna\nmos riy bei air\nsci\nBo\nteh,kol,jak,was\n"
CITIES = "bog mum sha buenos\nchen hong\nmex\nst\nho c\n"


def save(game):
    game.save_as(library.new_path())
    path = game.path
    game.close()
    return path


def test_the_wizard_sets_up_a_game_and_tells_how_to_build_the_piles(launch):
    app = launch(size=(80, 24)).type(f"\n\n\n2\n{HANDS}")
    assert "5 piles: 9, 9, 9, 9 and 9 cards" in app.screen
    app.type(f"\n{CITIES}ana\n")
    assert app.game.state == game_after().state
    assert load(app.game.path).state == app.game.state


def test_the_wizard_goes_back_and_takes_no_card_twice(launch):
    app = launch().type("\n\n\n2\nsci\n<escape>med\n\npar\npar")
    assert "already entered" in app.screen
    assert "card 2 of 4" in app.type("\n").screen
    assert "Medic: card 1 of 4" in app.type("<backspace>").screen


def test_the_wizard_asks_whether_the_terrorist_can_see_and_remembers_the_box(launch):
    app = launch().type("\nfirst edition with on\n\nvirulent strain and b\n7\n2\n")
    assert "Can the Bio-Terrorist see this screen?" in app.screen
    app.type(f"\n{HANDS}ours\n<ctrl+u>9 9 9 9 9 4 4\n{CITIES}\n")
    challenges = frozenset({Challenge.VIRULENT, Challenge.BIOTERRORIST})
    piles = (9, 9, 9, 9, 9, 4, 4)
    assert app.game.state.options == Options(2008, 7, 2009, challenges, piles=piles)
    assert app.game.meta[WATCHED] and "Toronto" in app.screen and "hidden" in app.panel("hands")
    assert "▶First edition with On the Brink" in app.type("home\nnew\n").screen


def test_the_piles_of_a_mutation_game():
    options = Options(epidemics=6, brink=2013, challenges=frozenset({Challenge.MUTATION}))
    steps = " ".join(how_to_build(options, 5))
    assert "three Mutation events" in steps and "9, 9, 9, 8, 8 and 8 cards" in steps


def test_joining_a_game_asks_only_for_what_is_on_the_table(launch):
    app = launch().type("join\n\n\n2\nmed\n\nsci\n\n")
    app.type("\n1\n\n\n\n\n\nlima\n3\n\ncairo\nparis essen\n\n\n?\n\n\n\nlima\n\n\nsci\n\n2\n\n")
    state = app.game.state
    assert [(p.city, p.hand) for p in state.players] == [
        ("cairo", ("essen", "paris")),
        ("atlanta", ("?",)),
    ]
    assert list(state.cubes.values()) == [3] and state.infection_discard == ("lima",)
    assert "Scientist, 2 actions left" in app.screen


def test_a_practice_game_is_played_to_its_end_with_enter_alone(launch):
    app = launch(size=(80, 24)).type("pra\npandemic with on the brink (\n\nbio\n\n\n")
    for _ in range(200):
        if not app.game.state.result:
            app.type("\n")
    assert app.game.state.result and "terrorist done" in lines_of(app.game)
    assert "The game is over" in app.screen


def test_resume_goes_on_with_the_last_unfinished_game(launch):
    path = save(game_after(*FIRST_TURN))
    save(game_after("concede"))
    app = launch()
    assert "turn 2 · Ana, Bo" in app.screen
    app.type("\nchi\nhome\n\n")
    assert app.game.path == path and app.last == "drive chicago"


def test_a_game_open_elsewhere_is_refused_with_the_reason(launch):
    with game_after() as game:
        game.save_as(library.new_path())
        app = launch(game.path)
        assert "another" in app.screen.lower() and "What now?" in app.screen


def test_a_transcript_is_opened_as_a_copy(launch, tmp_path):
    path = tmp_path / "ours.txt"
    path.write_text("\n".join(SETUP))
    app = launch(path).type("chi\n")
    assert app.game.path.parent == library.folder() and path.read_text() == "\n".join(SETUP)


def test_past_games_can_be_exported_and_deleted(launch, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a long path would wrap the message
    save(game_after("concede"))
    app = launch().type("past\n")
    assert "conceded · Ana, Bo" in app.screen
    target = Path("out.txt")
    app.type(f"\nexp\n<ctrl+u>{target}\n")
    assert load(target).state == game_after("concede").state
    assert "that name already" in app.type(f"\nexp\n<ctrl+u>{target}\n").screen
    app.type("\ndel\ndel\n")
    assert not library.saved_games()
