"""Nobody else gets in."""

import re
from contextlib import ExitStack

import httpx
import orjson
import pytest

from advisor.record import load
from harness.phones import serving
from tests.tables import FIXTURES, game_after, lines_of
from tests.tui.cli.running import run
from tui.live.settings import HelpLevel, Settings, save_settings
from tui.web import guards, streams
from tui.web.routes import MAX_BODY

PAGES = ("/", "/events", "/known", "/?phone=", "/nothing")


def tap(client, *path, **options):
    revision = re.search(r'data-revision="([^"]*)"', client.get("/").text)[1]
    sent = {"id": "/".join(path), "revision": revision, "path": path}
    return client.post("/tap", json=sent, **options)


def test_without_the_secret_there_is_no_page_stream_or_entry(serve):
    served = serve(game_after())
    stranger = served.client(join=False)
    answers = [stranger.get(page) for page in (*PAGES, served.url[:-1], f"{served.url}x", "/%ff")]
    answers.append(stranger.post("/tap", json={"id": "1", "revision": "", "path": ["undo"]}))
    stranger.cookies.update(dict.fromkeys(served.client().cookies, "guess"))
    answers.append(stranger.get("/"))
    assert {(answer.status_code, "Medic" in answer.text) for answer in answers} == {(403, False)}


def test_the_secret_becomes_a_cookie_and_leaves_the_address(serve):
    served = serve(game_after())
    client = served.client(join=False)
    answer = client.get(served.url.upper().replace("HTTP", "http"))  # as a keyboard may have it
    assert answer.status_code == 303 and answer.headers["location"].startswith("/?phone=")
    assert served.table.seating.secret not in answer.headers["location"]
    assert re.search("HttpOnly.*SameSite", answer.headers["set-cookie"])
    page = client.get("/")
    assert served.table.seating.secret not in page.text
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert "unsafe" not in page.headers["content-security-policy"]
    served.call(lambda: served.table.lock(True))
    assert "locked" in served.client(join=False).get(served.url).text


def test_another_host_or_origin_is_refused(serve):
    served = serve(game_after())
    client = served.client()
    assert tap(client, "now", "Just watching").json()["ok"]
    for host in ("table.invalid", f"table.invalid:{served.server.port}", "127.0.0.1:1", ""):
        assert client.get("/", headers={"host": host}).status_code == 400
    for origin in ("http://table.invalid", "null", "http://127.0.0.1:1", ""):
        assert tap(client, "place", headers={"origin": origin}).status_code == 403


def test_a_phone_can_name_no_file(serve):
    client = serve(game_after()).client()
    paths = ("/static/app.js", "/app.js/../routes.py", "/%2e%2e/pyproject.toml", "/review")
    assert {client.get(path).status_code for path in paths} == {404}
    tap(client, "now", "The whole table")
    assert not any(tap(client, "type", f"={line}").json()["ok"] for line in ("save x", "export"))


def test_a_bad_or_oversized_tap_gets_a_clear_answer(serve):
    client = serve(game_after()).client()
    bad = [b"", b"\xff", b"[]", b'{"id": 1}', b'{"id": "1", "revision": "", "path": [[]]}']
    bad += [b"[" * 5000, orjson.dumps({"id": "1", "revision": "", "path": [""] * 501})]
    assert {client.post("/tap", content=body).status_code for body in bad} == {400}
    assert client.post("/tap", content=b" " * (MAX_BODY + 1)).status_code == 413
    assert client.post("/tap", content=iter([b" " * MAX_BODY] * 2)).status_code == 413
    tap(client, "now", "The whole table")
    for path in (["x"], ["now", "x"], ["undo", "x"], ["plan", "=go lima"], ["plan", "="]):
        assert not tap(client, *path).json()["ok"], path


def test_the_rate_is_limited_for_each_sender(serve, monkeypatch):
    monkeypatch.setattr(guards, "BURST", 5)
    monkeypatch.setattr(guards, "PER_SECOND", 0)
    served = serve(game_after())
    hasty, calm, stranger = served.client(), served.client(), served.client(join=False)
    assert [hasty.get("/app.js").status_code for _ in range(6)] == [200] * 5 + [429]
    assert [stranger.get("/guess").status_code for _ in range(4)] == [403] * 3 + [429]
    assert calm.get("/app.js").status_code == 200


def test_the_streams_are_limited_and_a_shut_out_phone_loses_its_own(serve, monkeypatch):
    monkeypatch.setattr(streams, "PER_PHONE", 2)
    monkeypatch.setattr(streams, "IN_ALL", 2)
    served = serve(game_after())
    client, other = served.client(), served.client()
    with ExitStack() as stack:
        opened = []
        for _ in range(3):
            opened.append(stack.enter_context(client.stream("GET", "/events")).iter_lines())
            assert "Who are you?" in next(opened[-1])
        assert [line for line in opened[0] if '"' in line] == ['data: {"replaced":true}']
        assert other.get("/events").status_code == 429
        served.call(lambda: served.table.lock(True))
        assert not any(line.startswith('data: {"') for line in opened[2])


@pytest.mark.slow
def test_the_command_serves_obeys_and_goes_on_after_a_kill(home):
    save_settings(Settings(help=HelpLevel.RECORD))
    with serving(FIXTURES / "example.txt") as (server, url):
        origin = url.rpartition("/")[0]
        client = httpx.Client(base_url=origin, headers={"origin": origin}, trust_env=False)
        client.get(url)
        assert (
            tap(client, "now", "M Medic").json()["ok"] and tap(client, "now", "pass").json()["ok"]
        )
        server.kill()
    (path,) = (home / "games").glob("*.jsonl")
    assert lines_of(load(path))[-1] == "pass"
    with serving(port=client.base_url.port) as (server, again):
        assert again == url and "Medic draws" in client.get("/").text
        output, said = server.communicate(b"seats\nfree 1\nlock\nquit\n")
    assert (server.returncode, output) == (0, b"")
    others = ["2. The Scientist: no phone", "3. The whole table: no phone", "4. Watching: no phone"]
    assert said.decode().splitlines()[1:] == [
        *("1. The Medic: out of touch", *others, "Phones can join."),
        *("1. The Medic: no phone", *others, "Phones can join."),
        *("1. The Medic: no phone", *others, "The table is locked."),
    ]


def test_the_command_says_why_it_cannot_start(serve, tmp_path):
    save_settings(Settings(help=HelpLevel.RECORD))
    port = str(serve().server.port)
    taken = run("serve", "--host", "127.0.0.1", "--port", port)
    assert taken.status == 2 and "Could not listen on 127.0.0.1" in taken.err
    missing = run("serve", "--host", "127.0.0.1", str(tmp_path / "typo.jsonl"))
    assert missing.status == 2 and "no such file" in missing.err
