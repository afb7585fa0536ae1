"""The Bio-Terrorist on a phone: the secret log, and what the table is told."""

from random import Random

import pytest

from advisor.record import from_lines
from advisor.rules.entries import Deed, LogStart, LogTurn, SecretAction
from advisor.rules.refusal import Refusal
from advisor.rules.state import Step
from tests.tables import SETUP, lines_of
from tests.tui.taps.phones import HUNT, Thumb, dealt, table_for
from tui.display.piece_style import PieceStyle
from tui.display.secret_log import log_lines
from tui.live import saves
from tui.live.seating import Bystander
from tui.live.settings import HelpLevel
from tui.live.terrorist import LOG, SecretPlay, revealed_log
from tui.live.visibility import Audience

TEAM_TURN = "pass; draw ? ?; infect essen cairo"


def hunt(city="madrid", saved=False):
    game = from_lines(["game brink=2013 challenges=bioterrorist", *SETUP[1:]])
    table = table_for(saves.in_library(game) if saved else game, help=HelpLevel.RECORD)
    team, terrorist = Thumb(table, Bystander.TABLE), Thumb(table, Bystander.TERRORIST)
    terrorist.tap("lima", "tokyo", city)
    return table.host.live, team, terrorist


def secret(live):
    found = live.secret_play.standing().secret
    return found.city, found.hand


def signs(live):
    return [line.removeprefix("terrorist ") for line in lines_of(live.game) if "terrorist " in line]


def test_the_table_is_told_the_public_signs_and_nothing_else():
    live, team, terrorist = hunt()
    team.type(TEAM_TURN)
    before = live.revision
    assert terrorist.tap("drive to Paris").message == "The table sees nothing of that."
    assert live.revision == before
    terrorist.tap("infect here", "draw a card", "osaka")
    assert not terrorist.offered
    terrorist.tap("End the turn")
    assert signs(live) == ["infect paris", "draw", "done"]
    assert secret(live) == ("paris", ("lima", "osaka", "tokyo"))


def test_illegal_moves_are_refused():
    live, team, terrorist = hunt()
    play = live.secret_play
    with pytest.raises(Refusal, match="team's turn"):
        play.act(SecretAction(Deed.DRIVE, "paris"))
    team.type(TEAM_TURN)
    for action, why in [
        (SecretAction(Deed.DRIVE, "tokyo"), "not next to"),
        (SecretAction(Deed.DIRECT, "osaka"), "not in the hand"),
        (SecretAction(Deed.DRAW, "essen"), "cannot be the top card"),
    ]:
        with pytest.raises(Refusal, match=why):
            play.act(action)
    assert not terrorist.send("now", "drive to Tokyo").ok
    assert not terrorist.send("undo").ok and not team.type("terrorist done").ok
    assert (signs(live), secret(live)) == ([], ("madrid", ("lima", "tokyo")))


def test_a_walk_stops_where_the_terrorist_is_spotted_and_a_capture_shows_the_hand():
    live, team, _ = hunt("miami")
    team.type("go bogota")
    assert lines_of(live.game)[-2:] == ["drive miami", "terrorist spotted miami"]
    team.tap("capture")
    assert signs(live)[-1] == "reveals lima tokyo" and secret(live) == ("miami", ())
    team.send("undo")
    team.send("undo")
    assert signs(live) == [] and secret(live) == ("miami", ("lima", "tokyo"))


def test_the_secret_follows_undo_redo_and_taking_back():
    live, team, terrorist = hunt()
    team.type(TEAM_TURN)
    terrorist.tap("drive to Paris", "fly to Lima", "drive to Santiago", "End the turn")
    live.undo(Audience.PROGRAM)
    live.undo(Audience.PROGRAM)
    assert secret(live) == ("paris", ("lima", "tokyo"))
    live.redo(Audience.PROGRAM)
    assert secret(live) == ("santiago", ("tokyo",))
    for city in ("lima", "paris", "madrid"):
        assert terrorist.send("take-back").ok and secret(live)[0] == city
    assert signs(live) == []


def test_only_the_terrorist_takes_a_secret_move_back_or_brings_it_back():
    live, team, terrorist = hunt()
    team.type(TEAM_TURN)
    terrorist.tap("drive to Paris", "infect here", "End the turn")
    for left in (["infect paris", "done"], ["infect paris"]):
        assert "only that phone" in team.send("undo").message and signs(live) == left
        with pytest.raises(Refusal, match="only that phone"):
            live.undo()
        assert terrorist.send("take-back").ok
    assert "only that phone" in team.send("redo").message
    assert (signs(live), secret(live)[0]) == ([], "paris")


def test_the_terrorist_sets_up_while_the_team_enters():
    table = table_for(from_lines(["game brink=2013 challenges=bioterrorist", *SETUP[1:]]))
    team, terrorist = Thumb(table, 0), Thumb(table, Bystander.TERRORIST)
    for mine, theirs in [("lima", "drive Miami"), ("tokyo", "drive Bogota"), ("madrid", "pass")]:
        aimed = terrorist.aim(*terrorist.menu.path, mine)
        team.tap(theirs)
        assert table.tap(terrorist.phone, aimed).ok
    assert secret(table.host.live) == ("madrid", ("lima", "tokyo"))


def test_a_correction_in_mid_turn_keeps_the_turn_in_the_log():
    live, team, terrorist = hunt()
    team.type(TEAM_TURN)
    terrorist.tap("drive to Paris", "infect here")
    terrorist.send("secret")
    terrorist.tap("lima", "osaka", "paris")
    assert "infect here" not in terrorist.offered
    terrorist.tap("fly to Osaka", "End the turn")
    lines = log_lines(SecretPlay(live.game).standing().turns, PieceStyle())
    assert [line.plain for line in lines][1:] == [
        "Turn 1: drive to Paris › infect here",
        "Stated anew: in Paris with ▲Lima ●Osaka",
        "Turn 1: fly to Osaka",
    ]


def test_no_list_or_refusal_tells_the_terrorist_of_a_forecast():
    def seen(*cards):
        live, team, terrorist = hunt()
        order = " ".join(("essen", "cairo", *cards))
        live.enter("set hand medic: forecast", "play forecast", f"see {order}", f"order {order}")
        team.type(TEAM_TURN)
        menus = [terrorist.tap("draw a card"), terrorist.offered, terrorist.send("now")]
        menus += [terrorist.send("secret"), terrorist.offered, terrorist.send("now")]
        return [*menus, terrorist.tap("draw a card", "osaka"), terrorist.offered]

    assert seen("osaka", "milan", "delhi", "lagos") == seen("seoul", "paris", "miami", "manila")


def test_a_second_tap_on_an_old_screen_moves_nothing():
    live, team, terrorist = hunt()
    team.type(TEAM_TURN)
    late = terrorist.aim("now", "drive to London")
    terrorist.tap("drive to Paris")
    assert not terrorist.table.tap(terrorist.phone, late).ok and secret(live)[0] == "paris"


def test_the_secret_survives_a_restart_and_a_crash_before_its_sign():
    live, team, terrorist = hunt(saved=True)
    team.type(TEAM_TURN)
    terrorist.tap("drive to Paris")
    live.secret_play.act(SecretAction(Deed.DIRECT, "lima"))  # logged, but never shown
    path = live.game.path
    live.game.close()
    with saves.open_game(path) as game:
        assert secret(table_for(game).host.live) == ("paris", ("lima", "tokyo"))
        assert "paris" not in "".join(lines_of(game))


@pytest.mark.parametrize("log", ["", "{", "[1]", '[[null, [["drive", "atlantis"]]]]', 5])
def test_a_damaged_log_is_asked_for_again(log):
    live, team, terrorist = hunt()
    live.game.set_meta(**{LOG: log})
    assert team.type("drive miami").ok and terrorist.menu.prompt == "Your infection card 1 of 2"


def test_a_card_that_the_table_turns_up_is_asked_for_again_and_the_table_is_not_told():
    _, team, terrorist = hunt()
    assert team.type("pass; draw ? ?; infect lima") == (True, "")
    assert "somewhere else" in terrorist.menu.guide[0].plain
    terrorist.tap("osaka", "tokyo", "madrid")
    assert terrorist.menu.prompt == "It is the team's turn"


def test_a_suggestion_is_made_only_on_request_and_can_be_taken():
    live, team, terrorist = hunt()
    team.type(TEAM_TURN)
    assert live.secret_play.suggest() in live.secret_play.legal()
    terrorist.send("suggest")
    assert not live.secret_play.standing().turns[-1].actions
    while terrorist.menu.path != ("now",):
        terrorist.tap(terrorist.offered[0])
    assert len(live.secret_play.standing().turns[-1].actions) == 1


@pytest.mark.parametrize("seed", range(2))
def test_the_log_of_a_random_game_passes_the_check_of_paper_logs(seed):
    table, random = table_for(dealt(HUNT, 2, seed), help=HelpLevel.RECORD), Random(seed)
    team, terrorist = Thumb(table, Bystander.TABLE), Thumb(table, Bystander.TERRORIST)
    live = table.host.live
    while not live.state.result:
        assert revealed_log(live.game) == ()
        standing = live.secret_play.standing()
        if standing.secret is None or live.state.turn.step is Step.TERRORIST:
            assert terrorist.wander(random).ok
        elif not (set(team.offered) & set(standing.secret.hand) and _turning(team)):
            team.wander(random).ok or team.send("now")
        else:  # the real deck cannot turn up a card that is in the hand
            team.tap(random.choice(sorted(set(team.offered) - set(standing.secret.hand))))
    turns = revealed_log(live.game)
    log = [LogTurn(turn.actions) for turn in turns if turn.actions or turn is not turns[-1]]
    steps = live.game.enter(LogStart(turns[0].start.city, turns[0].start.hand), *log)
    assert steps[-1].notes[-1].text == "The log is complete: the Bio-Terrorist kept the rules."


def _turning(team):
    return any(word in team.menu.prompt for word in ("nfection card", "Epidemic", "from the top"))
