"""The app must not take the game over, nor give a secret away."""

import pytest

from advisor.record import from_lines
from tests.tables import FIRST_TURN, SETUP, game_after
from tui.live.settings import HelpLevel, Settings, load_settings, settings_path
from tui.live.visibility import WATCHED
from tui.worker.jobs import Advise, Assess


def terrorist_game(*lines):
    return from_lines(["game brink=2013 challenges=bioterrorist", *SETUP[1:], *lines])


@pytest.mark.parametrize(
    ("level", "jobs"),
    [
        (HelpLevel.RECORD, []),
        (HelpLevel.RISK, [Assess]),
        (HelpLevel.COMPARE, [Advise, Assess]),
        (HelpLevel.HINTS, [Advise, Assess]),
        (HelpLevel.QUIET, [Advise, Assess]),
        (HelpLevel.ADVICE, [Advise, Assess]),
    ],
)
def test_each_level_shows_and_computes_only_so_much(launch, level, jobs):
    app = launch(game_after(), help=level)
    assert list(map(type, app.worker.jobs)) == jobs
    assert ("Any outbreak" in app.screen) == (Assess in jobs)
    assert ("o win" in app.screen) == (level is HelpLevel.ADVICE)
    assert ("o win" in app.type("<f5>").screen) == (Advise in jobs)


def test_the_first_set_up_asks_how_much_help_and_no_later_one_does(launch, new_group):
    app = launch().type("practice\n")
    assert "How much help do you want?" in app.screen
    app.type("hints\n\n\n\n")
    assert app.app.screen.live.settings.help is HelpLevel.HINTS is load_settings().help
    assert "Look at the black cubes." in app.type("<ctrl+g>").panel("coach")
    app.close()
    assert "How much help" not in launch().type("practice\n").screen


def test_the_coach_speaks_only_before_a_costly_mistake(launch):
    app = launch(game_after(), help=HelpLevel.RECORD, coach=True)
    app.worker.idea_win = 0.61
    assert "Coach" not in app.type("chi\n").screen
    app.worker.idea_win = 0.40
    assert "that is costly" in app.type("atl\n").panel("notice")
    assert [len(job.entries) for job in app.worker.jobs] == [1, 2]
    assert "Coach" not in app.type("<ctrl+z>").screen


def test_hidden_hands_are_nowhere_on_screen_until_asked_for(launch):
    app = launch(game_after(*FIRST_TURN), size=(180, 50), hide_hands=True)
    shown = "".join(
        app.panel(name) for name in ("hands", "advice", "team", "log", "notice", "prompt")
    )
    assert "6 cards" in shown
    assert not any(card in shown for card in ("Moscow", "Tehran", "Airlift", "Paris", "Lima"))
    assert "Paris" not in app.type("<ctrl+r>").panel("entries")
    assert "Paris" in app.type("<escape><ctrl+k>").panel("hands")
    assert "Paris" not in app.type("chi\n").panel("hands")


def test_a_watching_terrorist_learns_nothing_from_a_peek(launch):
    cards = "essen cairo tokyo lagos delhi osaka"
    game = terrorist_game(
        "set hand medic: forecast", "play forecast", f"see {cards}", f"order {cards}"
    )
    game.set_meta(**{WATCHED: 1})
    app = launch(game, size=(180, 50)).type("pass\n?\n?\n")
    shown = "".join(app.panel(name) for name in ("risk", "decks", "log", "prompt", "notice"))
    assert "Essen" not in shown and "Osaka" not in shown and "%" not in app.screen
    assert "Essen" in app.type("<ctrl+k>").panel("decks")


def test_a_quiet_terrorist_turn_is_one_key_and_clues_show_on_the_map(launch):
    app = launch(terrorist_game(*FIRST_TURN)).type("\n")
    assert app.last == "terrorist done" and "could be anywhere" in app.screen
    app.type("pass\nosa\ntok\nlag\ndel\ninf\nsanti\n\n")
    assert "Santiago" in app.panel("decks")
    assert "?" in "".join(app.lines[15:19]) and "✚" in app.lines[18]


def test_settings_apply_at_once_and_are_remembered(launch):
    app = launch(game_after()).type("<f2>names\nmag\ntheme\nlight\n<escape>")
    assert "Peking" in app.screen and "Légifuvar" in app.screen
    assert not app.app.current_theme.dark
    assert app.type("moszk\n").last == "direct moscow"
    assert load_settings() == Settings(language="hu", theme="light")


def test_damaged_settings_are_reported_and_hide_the_hands(launch):
    settings_path().write_text('{\n  "theme": "light",\n')
    app = launch(game_after())
    assert "damaged" in app.screen and "settings.json.damaged-1" in app.screen
    assert app.type("\n").app.screen.hands_hidden


def test_no_color_is_honoured(launch, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    app = launch(game_after())
    segments = [s for strip in app.app.screen._compositor.render_strips() for s in strip]
    colors = {color for s in segments if s.style for color in (s.style.color, s.style.bgcolor)}
    assert all(color is None or color.is_default for color in colors)
    assert any(s.style.reverse for s in segments if s.text.startswith("▶1"))


def test_a_name_with_markup_stays_text(launch):
    app = launch(game_after('set name medic name="<b>[red]x"'), size=(180, 50)).type("chi\n")
    assert all("<b>[red]x" in app.panel(name) for name in ("status", "hands", "log", "prompt"))
    assert "<b>[red]x" in app.type("<ctrl+r>").screen


@pytest.mark.parametrize("way", ["\n", "<ctrl+k>"])
def test_the_end_of_a_game_shows_no_hand_until_the_table_confirms_it(launch, way):
    app = launch(game_after("concede"), hide_hands=True)
    app.type(f"{way}\n")
    assert "Riyadh" not in app.panel("hands") and app.app.live.sealed
    app.type(f"{way}<down>\n")
    assert app.app.live.opened
