"""However a game is started again, its phones find their places."""

import re
import socket
from contextlib import ExitStack

import pytest

from advisor.record import library
from tests.tables import FIXTURES, SETUP, game_after, lines_of
from tests.tui.taps.phones import Thumb, table_for
from tests.tui.web.test_guards import tap
from tui.cli.commands.serve import _open
from tui.live import saves
from tui.live.seating import Bystander, Seating
from tui.web import connections


def seated_and_stopped(serve, *lines):
    """A game that Ana's phone was playing, at a locked table."""
    with saves.in_library(game_after(*lines)) as game:
        served = serve(game)
        client = served.client()
        tap(client, "now", "M Medic (Ana)")
        served.call(lambda: served.table.lock(True))
        served.stop()
        return game.path, served, client


def is_seated(client):
    return "you ·" in client.get("/").text


@pytest.mark.parametrize("scans_again", [False, True])
def test_the_apps_phones_and_then_resume(serve, monkeypatch, scans_again):
    path, first, client = seated_and_stopped(serve)
    monkeypatch.setattr("tui.web.server.USUAL_PORT", first.server.port)
    again = serve(in_app=True)
    waiting = client.get("/")
    assert waiting.status_code == 403 and 'http-equiv="refresh"' in waiting.text
    if scans_again:
        client.get(again.url)
    app = again.table.host
    again.call(lambda: app.open_path(path))
    assert is_seated(client) and again.table.seating.locked
    assert again.server.urls == [first.url] and len(again.table.seating.phones) == 1
    again.call(app.go_home)
    assert not is_seated(client)
    again.call(lambda: app.open_path(path))
    assert is_seated(client)


def test_the_apps_resume_alone_serves_again_unless_that_was_stopped(serve):
    path, _, client = seated_and_stopped(serve)
    again = serve(in_app=True)
    app = again.table.host
    again.wait(app.stop_phones)
    again.call(lambda: app.open_path(path))
    assert is_seated(client)
    again.call(lambda: app.phones.table.seating.listen(None))
    again.wait(app.stop_phones)
    again.call(app.go_home)
    again.call(lambda: app.open_path(path))
    assert app.phones is None


def test_serving_a_transcript_again_is_the_same_game_until_it_changes(tmp_path):
    (transcript := tmp_path / "game.txt").write_text("\n".join(SETUP))
    with _open(transcript) as game:
        Thumb(table_for(game), 0).tap("pass")
    with _open(transcript) as game:
        assert lines_of(game)[-1] == "pass" and len(library.saved_games()) == 1
    with _open(FIXTURES / "example.txt"):
        transcript.write_text("\n".join([*SETUP, "drive miami"]))
    with _open(transcript) as game:
        assert lines_of(game)[-1] == "drive miami"


def test_plain_serve_opens_a_finished_game_and_a_second_one_a_table_of_its_own():
    with saves.in_library(game_after("concede")) as game:
        thumb, path = Thumb(table_for(game), 0), game.path
    with _open(None) as game:
        assert game.path == path and _open(None) is None
        thumb.table = table_for(game)
        thumb.phone = thumb.table.seating.phone(thumb.token)
        assert "Review the game" in thumb.page and "Next game" in thumb.page


def test_two_servers_without_a_game_have_two_secrets_and_each_keeps_its_own(serve):
    one, two = serve(), serve()
    client, secret = one.client(), one.table.seating.secret
    assert secret != two.table.seating.secret
    assert client.get(f"{two.origin}/{secret}", headers={"origin": two.origin}).status_code == 403
    one.stop()
    assert serve(port=one.server.port).url == one.url and client.get("/").status_code == 200


def test_the_same_seats_begin_the_next_game_and_the_last_one_keeps_no_live_secret():
    table = table_for(saves.in_library(game_after("concede")), hide_hands=True)
    last = table.host.live.game
    ana, bo, tablet = Thumb(table, 0), Thumb(table, 1), Thumb(table, Bystander.TABLE)
    table.host.live.open_hands()
    ana.send("next")
    ana.tap("R Researcher", "S Scientist", "Built like that", "lima", "paris", "cairo", "delhi")
    ana.tap("osaka", "essen", "miami", "milan", "tokyo", "S Scientist (Bo)")
    assert lines_of(table.host.live.game)[:3] == [
        SETUP[0],
        "player researcher name=Ana: ? ? ? ?",
        "player scientist name=Bo: ? ? ? ?",
    ]
    assert [thumb.phone.post for thumb in (ana, bo, tablet)] == [0, 1, Bystander.TABLE]
    assert bo.menu.prompt.startswith("Your card 1")
    earlier = Seating(last.path)
    assert earlier.secret != table.seating.secret and earlier.phone(bo.token).post == 1


def test_the_next_practice_game_is_one_tap():
    ana = Thumb(table := table_for())
    ana.tap("Practice game", "Pandemic (2013 or later)", "4 Epidemics", "2 players")
    ana.tap("Open: everybody sees every hand", "The whole table")
    ana.type("concede")
    assert ana.send("next").ok and table.host.live.view().in_play and "pass" in ana.offered


def test_idle_connections_shut_no_phone_out_and_time_out(serve, monkeypatch):
    monkeypatch.setattr(connections, "STRANGER_SECONDS", 1.0)
    served = serve(game_after())
    client, address = served.client(), (served.server.address, served.server.port)
    tap(client, "now", "M Medic (Ana)")
    with ExitStack() as stack:
        stream = stack.enter_context(client.stream("GET", "/events")).iter_lines()
        next(stream)
        idle = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(300)]
        idle[-1].sendall(b"GET / HT")
        assert tap(client, "now", "pass").json()["ok"]
        assert any(re.search("Ana draws", line) for line in stream)
        for connection in idle:
            try:
                assert connection.recv(1) == b""
            except ConnectionResetError:
                continue
