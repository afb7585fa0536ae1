"""Entering a turn."""

import pytest

from advisor.notation import canonical, parse
from advisor.record import ADVISED, load
from advisor.rules.board import CITIES
from search.briefing import Tip, TipMoment
from search.words.plans import Ahead
from tests.tables import FIRST_TURN, game_after, lines_of
from tests.tui.app.stand_in import StandIn
from tui.app.screens.help import LINES
from tui.display.piece_style import PieceStyle
from tui.entry.reading import read_line
from tui.live.settings import HelpLevel

BEFORE_INFECT = FIRST_TURN[:-1]


def test_first_letters_enter_a_whole_turn(launch):
    app = launch(game_after(), help=HelpLevel.RISK)
    assert "Ana, 4 actions left" in app.screen
    app.type("bog\nt\np\npar\nlim\nes\n")
    assert "Infection card 2 of 2" in app.screen
    app.type("cai\n")
    assert lines_of(app.game)[7:] == [
        *("drive miami", "drive bogota", "treat yellow", "pass", "draw paris lima"),
        *("infect essen", "infect cairo"),
    ]
    assert "Essen +1■ (to 1) Cairo +1◆ (now 1)" in app.panel("notice")
    assert not any(step.marks for step in app.game.steps)


def test_a_misshuffled_miami_never_turns_into_milan(launch):
    app = launch(game_after(*BEFORE_INFECT, "set infection-top: milan essen"))
    app.type("mi")
    assert app.lines[-1].split()[:2] == ["▶■Milan", "(▲Miami)"]
    app.type("a")
    assert "▶▲Miami" in app.lines[-1] and "not at the top" in app.lines[-1]
    app.type("\n")
    assert app.last.startswith("set") and "The table says otherwise" in app.screen
    app.type("<ctrl+f><tab><tab><tab>")
    assert app.last == "force infect miami"
    assert "! force infect Miami" in app.panel("log")


def test_a_misspelt_word_gets_a_suggestion_and_is_not_taken(launch):
    app = launch(game_after(*BEFORE_INFECT)).type("pairs\n")
    assert "paris?" in app.screen.lower()
    assert app.last == "draw paris lima"
    assert "▶infect Paris" in app.screen and app.type("\n").last == "infect paris"


def test_an_epidemic_says_what_to_place_and_to_shuffle(launch):
    app = launch(game_after("pass")).type("e\npar\nlim\n")
    assert "Lima +3▲ (now 3)" in app.panel("notice")
    assert "shuffle the infection discard pile" in app.panel("notice")
    app.type("bog\n")
    notice = app.panel("notice")
    assert "Outbreaks in Bogota and Lima!" in notice and "Mexico City +2▲ (now 3)" in notice


def test_a_long_chain_leaves_the_plan_in_view_on_a_small_screen(launch):
    full = [f"set cubes {city} black 3" for city in ("cairo", "istanbul", "baghdad")]
    app = launch(game_after(*full, *BEFORE_INFECT, "infect essen"), size=(80, 24)).type("cai\n")
    assert "Tehran +1◆" in app.screen and "to win" in app.screen
    assert "Hands" in app.type("<escape>").screen and "Cubes" not in app.screen
    assert all(f"{CITIES[city].name} " in app.screen for city, _ in app.game.state.cubes)


def test_one_key_takes_the_plan_and_another_its_next_action(launch):
    app = launch(game_after())
    plan = app.app.screen.live.view().plan.entries
    assert app.type("  ").last == "first medic" and app.app.screen.line.text == canonical(plan[0])
    app.type("\n")
    assert app.game.steps[-1].entry == plan[0] and "begun" in app.panel("advice")
    app.type("\n")
    assert tuple(step.entry for step in app.game.steps[7:]) == plan
    assert all(step.marks == {ADVISED} for step in app.game.steps[7:])


def test_a_begun_plan_stays_and_a_better_one_is_announced(launch):
    app = launch(game_after())
    rest = app.app.screen.live.view().advice.shortlist.plans[2].entries[1:]
    first = app.worker.plans
    app.worker.plans = lambda state: [plan for plan in first(state) if plan != rest][:2]
    app.type("3 \n")
    assert app.app.screen.live.view().plan.entries == rest
    assert "better!" in app.panel("advice")


def test_a_stray_space_changes_nothing_that_follows_it(launch):
    app = launch(game_after()).type(" moscow\n")
    assert app.last == "direct moscow" and not app.game.steps[-1].marks
    assert app.type(" <ctrl+z>").last == "direct moscow" and not app.app.screen.line.text
    assert app.type("2 cubes").app.screen.line.text == "2 cubes"


def test_a_line_that_starts_with_a_number_enters_no_plan(launch):
    assert launch(game_after()).type("2 cubes on Lima\n").last == "first medic"


def test_the_advice_follows_what_the_players_do_instead(launch):
    app = launch(game_after()).type("moscow\n")
    assert app.last == "direct moscow" and not app.game.steps[-1].marks
    assert "Petersburg" in app.panel("advice") and "begun" not in app.panel("advice")


def test_the_team_plan_goes_on_from_the_selected_plan(launch):
    plans = [(parse("drive miami"), parse("pass")), (parse("pass"),)]
    app = launch(game_after(), size=(180, 50), worker=StandIn(lambda state: plans))
    assert "after 2 decisions" in app.panel("team")
    assert "after 1 decisions" in app.type("<down>").panel("team")


def test_cities_and_cards_can_be_clicked(launch):
    app = launch(game_after()).click("Chicago")
    assert app.last == "drive chicago"
    assert app.click("Moscow", below=19).game.state.active.city == "chicago"
    assert "direct Moscow" in app.lines[-1]
    assert app.click("direct Moscow", below=35).last == "direct moscow"
    app.type("pass\n").click("Paris").click("Lima")
    assert app.last == "draw paris lima"


def test_go_asks_before_it_spends_a_card_and_route_lists_the_ways(launch):
    app = launch(game_after()).type("go tehran\n")
    assert "Which way to Tehran?" in app.screen and app.last == "first medic"
    app.type("\n")
    assert lines_of(app.game)[-2:] == ["direct moscow", "drive tehran"]
    app.type("route seoul pawn=scientist\n")
    assert "4 actions, no card" in app.screen and "not this turn" in app.screen
    assert app.type("\n").last == "drive tehran"


@pytest.mark.parametrize("still_weighing", [False, True])
def test_escape_drops_our_idea(launch, still_weighing):
    app = launch(game_after())
    app.worker.paused = still_weighing
    app.type("<ctrl+o>mos\nteh\n\n<escape>")
    app.worker.work()
    app.settle()
    assert "our idea" not in app.panel("advice")
    app.type("\n")
    assert app.game.steps[-1].marks == {"advised"}


def test_our_idea_is_priced_without_being_recorded(launch):
    app = launch(game_after())
    app.worker.paused = True
    assert "Weighing your idea" in app.type("<ctrl+o>mos\nteh\n\n\n").panel("advice")
    app.worker.work()
    app.settle()
    advice = app.panel("advice")
    assert (
        "55%, our idea" in advice
        and "64%, better!" in advice
        and "a little worse" in app.panel("coach")
    )
    assert app.last == "first medic"
    app.type("\n")
    assert app.last == "drive tehran" and not app.game.steps[-1].marks


def test_an_idea_ends_with_the_turn(launch):
    app = launch(game_after("set hand medic: one-quiet-night", *BEFORE_INFECT))
    assert "our idea" in app.type("<ctrl+o>quiet\n").panel("advice")


def test_a_flight_that_would_lose_a_cure_is_questioned(launch):
    black = "algiers baghdad cairo chennai delhi istanbul karachi mumbai"
    app = launch(game_after(f"set player-discard: {black}")).type("direct mos\n")
    assert "black cannot be cured" in app.screen
    assert app.type("\n").last.startswith("set")
    assert app.type("direct mos\ny\n").last == "direct moscow"


def test_event_advice_comes_ahead_of_time(launch):
    worker = StandIn()
    text = (
        "If the draw brings an Epidemic, stop before shuffling: Resilient Population should help."
    )
    play, condition = parse("play resilient lima"), Ahead.IF(epidemic=True)
    fact = Ahead.STOP(condition=condition, shuffle=True, event=play.event, often=True, city=None)
    worker.tips = (Tip(fact, TipMoment.BEFORE_INTENSIFY, play, True, 1.0),)
    assert text in launch(game_after("pass"), size=(80, 24), worker=worker).panel("notice")


def test_an_unannounced_card_is_named_when_it_is_played(launch):
    app = launch(game_after("pass")).type("?\nlim\n")
    assert app.last == "draw ? lima"
    assert app.type("quiet\n").last == "play one-quiet-night by=medic"


def test_each_entry_is_on_disk_at_once(launch, tmp_path):
    game = game_after()
    game.save_as(tmp_path / "game.jsonl")
    launch(game).type("chi\n")
    assert lines_of(load(tmp_path / "game.jsonl"))[-1] == "drive chicago"


def test_the_lines_in_the_help_can_be_entered():
    for example, _ in LINES:
        assert read_line(game_after().state, PieceStyle(), example).choices[0].fill is None


def test_the_palette_and_the_help_open_from_the_table(launch):
    app = launch(game_after("pass")).type("<f1>")
    assert "Put the plan's next action on the line" in app.screen
    app.type("<escape><ctrl+p>undo")
    app.run(app.app.workers.wait_for_complete())
    app.run(app.pilot.pause(0.4))
    assert app.type("\n").last == "first medic"
