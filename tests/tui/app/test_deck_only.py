"""A deck-only game in the app."""

import pytest

from advisor.record import from_lines, library, load
from tests.tables import FIXTURES, game_after
from tui.app.screens.deck_only import DeckScreen
from tui.app.screens.table import TableScreen
from tui.live import kept_decks


def tracked(*lines):
    return from_lines(["game mode=deck-only players=2 epidemics=4 setup=0", *lines])


def test_a_game_is_set_up_in_four_keys_and_a_card_takes_a_few_letters(launch):
    app = launch().type("inf\n\n\n\n")
    assert app.last == "game mode=deck-only players=4 epidemics=5"
    app.type("lim\ntok\nflag lim\nepi par\n")
    lines = ["infect lima", "infect tokyo", "flag lima", "epidemic paris"]
    assert [step.line for step in load(app.game.path).steps[1:]] == lines
    assert "Lima !!! ■Paris ●Tokyo 67%" in app.panel("odds")
    assert "leaves out" in app.panel("layers")
    assert not app.worker.jobs
    assert "infection deck only" in app.type("home\n").screen


def test_a_refused_card_can_be_forced_and_undone(launch):
    app = launch(tracked("infect lima")).type("lima\n")
    assert "in the infection discard pile" in app.panel("notice")
    assert app.type("<ctrl+f>").last == "force infect lima"
    assert app.type("<ctrl+z>").last == "infect lima"


def test_the_events_and_the_history(launch):
    app = launch(tracked("infect lima cairo", "epidemic paris"))
    assert app.type("res cai\n").last == "play resilient-population cairo"
    assert app.type("forec par lim ess tok mia del\n").last.startswith("order paris lima essen")
    assert app.click("Paris").last == "infect paris"
    assert app.type("quiet\n\n").last == "play one-quiet-night"
    assert "turn 2" in app.type("<ctrl+r>").screen
    assert app.type("d<escape>").last == "infect paris"


def test_a_deck_of_our_own_is_kept_with_its_names_as_text(launch):
    app = launch().type("inf\na new\n[b]Ours\n\nskip\n")
    app.type("edit\nadd a city\n[red]Oz\nred\n2\n")
    assert "●[red]Oz" in app.panel("odds") and "[b]Ours: 50 cards" in app.screen
    assert kept_decks.kept_decks()[0][0].contents["red-oz"] == 2
    assert "[b]Ours: 50 cards" in app.type("home\ninf\n<down>\nskip\n").screen


def test_a_kept_deck_that_cannot_be_read_is_named_with_its_fault(launch):
    path = kept_decks.path_of("Ours")
    path.parent.mkdir(parents=True)
    path.write_text("game mode=deck-only\ndeck add limma 2\n")
    said = "".join(launch().type("inf\n").panel("card").split())
    assert "deck-ours.txt:2:Thefileisdamaged.'limma'isnotacity" in said


def test_catch_up_opens_a_full_game_with_the_same_layers(launch):
    game = tracked("infect lima cairo", "epidemic paris", "infect lima", "flag paris")
    app = launch(game)
    assert "needs the board" in app.type("<ctrl+g>").panel("notice")
    app.type("catch\n\n\n\nmedic\n\nscien\n\n")
    for _ in range(30):
        if isinstance(app.app.screen, DeckScreen):
            app.type("\n")
    state = app.game.state
    assert (state.layers, state.infection_discard) == (game.state.layers, ("lima",))
    assert (state.cubes, state.options.epidemics) == ({("paris", "blue"): 3}, 4)
    assert len(library.saved_games()) == 1


def test_the_screen_follows_an_undo_into_the_other_kind_of_game(launch):
    game = game_after()
    game.enter("game mode=deck-only")
    app = launch(game)
    assert isinstance(app.type("<ctrl+z>").app.screen, TableScreen)
    assert isinstance(app.type("<ctrl+y>").app.screen, DeckScreen)
    assert app.type("lim\n").last == "infect lima"


@pytest.mark.parametrize("size", [(20, 8), (60, 20), (200, 50)])
def test_any_window_and_an_empty_deck_can_be_drawn(launch, size):
    assert "Turn" in launch(load(FIXTURES / "deck-only.txt"), size).screen
    assert "Turn" in launch(tracked("deck clear"), size).type("forec\nepi\n").screen


def test_a_new_kept_deck_needs_a_name(launch):
    app = launch().type("inf\na new\n\n")
    assert app.app.screen.line.question.prompt == "The deck's name"
    app.type("Ours\n\nskip\n")
    assert [deck.deck_name for deck in kept_decks.kept_decks()[0]] == ["Ours"]
