"""Terminals, networks, systems and browsers that differ from the usual."""

import asyncio
import re
import threading
from contextlib import suppress
from importlib.resources import files

import httpx
import numpy as np
import pytest
import zxingcpp
from playwright.sync_api import Error, expect
from rich.text import Text

from tests.tables import FIRST_TURN, game_after
from tests.tui.web.test_browser import tap, tap_city
from tui.web import addresses, awake
from tui.web.qr_code import qr_rows

URL = "http://192.168.100.117:4848/abcdefghjkmnpq"
WIDTH, HEIGHT = 8, 18  # of a cell, in pixels


def drawn(rows, above, below):
    """As a terminal draws it whose glyphs leave that many pixels of each row to the background."""
    picture = np.full(((len(rows) + 2) * HEIGHT, (len(rows[0]) + 4) * WIDTH), 30, np.uint8)
    middle = (above + HEIGHT - below) // 2
    for y, row in enumerate(rows, 1):
        for span in row.spans:
            for x in range(span.start, span.end):
                cell = picture[y * HEIGHT :, (x + 2) * WIDTH :][:HEIGHT, :WIDTH]
                cell[:] = span.style.bgcolor.get_truecolor().red
                half = {" ": (0, 0), "▀": (above, middle), "▄": (middle, HEIGHT - below)}
                cell[slice(*half[row.plain[x]])] = span.style.color.get_truecolor().red
    return picture


def scanned(picture):
    """By a camera that comes closer."""
    for step in (3, 2, 1):
        height, width = (size // step for size in picture.shape)
        pixels = picture[: height * step, : width * step].reshape(height, step, width, step)
        for found in zxingcpp.read_barcodes(pixels.mean((1, 3)).astype(np.uint8)):
            return found.text
    return None


@pytest.mark.parametrize("gaps", [(0, 0), (4, 0), (6, 0), (3, 1), (2, 2), (1, 3)])
@pytest.mark.parametrize("front_end", ["app", "serve"])
def test_the_code_decodes_with_gaps_between_the_rows(gaps, front_end):
    rows = [row.text if front_end == "app" else Text.from_ansi(row.ansi) for row in qr_rows(URL)]
    assert scanned(drawn(rows, *gaps)) == URL


def with_adapters(monkeypatch, **found):
    adapters = [
        addresses.ifaddr.Adapter(name, name, [addresses.ifaddr.IP(address, 24, name)])
        for name, address in {"lo": "127.0.0.1", **found}.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize("wifi", ["en0", "wlp3s0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
@pytest.mark.parametrize("address", ["172.20.10.2", "10.0.0.7", "192.168.178.20"])
def test_the_wi_fi_comes_first_and_a_cable_next(monkeypatch, wifi, address):
    virtual = ["bridge100", "wg0", "lxdbr0", "TAP-Windows Adapter V9", "docker0", "utun4"]
    virtual += ["Microsoft Wi-Fi Direct Virtual Adapter", "tailscale0"]
    others = {name: f"192.168.1.{number}" for number, name in enumerate(virtual, 1)}
    with_adapters(monkeypatch, **others, eth0="172.16.0.9", **{wifi: address})
    assert [each.ip for each in addresses.own_addresses()][:2] == [address, "172.16.0.9"]


@pytest.mark.parametrize("found", [{}, {"docker0": "172.17.0.1"}, {"wlan0": "169.254.3.3"}])
def test_it_says_when_there_is_no_network(serve, monkeypatch, found):
    server = serve().server
    server.address = addresses.EVERYWHERE  # only for what it says: it listens on the loopback
    with_adapters(monkeypatch, **found)
    assert "no Wi-Fi" in server.network_trouble
    with_adapters(monkeypatch, wlan0="10.0.0.7")
    assert not server.network_trouble and server.urls[0].startswith("http://10.0.0.7:")


def test_the_help_names_androids_two_traps():
    assert "mobile data" in addresses.TROUBLE and "Nearby devices" in addresses.TROUBLE


def test_the_laptop_stays_awake_for_as_long_as_it_serves(serve, monkeypatch):
    import wakepy

    served = serve()
    served.server.awake.settled.wait()
    assert not served.server.awake.failed and wakepy.modecount() == 1
    served.stop()
    assert wakepy.modecount() == 0
    monkeypatch.setattr(wakepy.keep, "running", lambda **_: 1 / 0)
    (refused := awake.StayAwake()).settled.wait()
    assert refused.failed


@pytest.mark.parametrize("closes_listener", [False, True])
def test_it_listens_on_after_a_reset_during_the_accept(serve, monkeypatch, closes_listener):
    accept, failures = asyncio.SelectorEventLoop.sock_accept, [ConnectionResetError(64, "gone")]

    async def as_on_windows(loop, listener):
        if failures:
            closes_listener and listener.close()
            raise failures.pop()
        ready.set()
        return await accept(loop, listener)

    ready = threading.Event()
    monkeypatch.setattr(asyncio.SelectorEventLoop, "sock_accept", as_on_windows)
    served = serve(game_after())
    assert ready.wait(60) and served.client().get("/").status_code == 200


def test_safari_goes_on_where_the_scanner_was_and_another_device_does_not(serve):
    served = serve(game_after(), hide_hands=True)
    scanner, safari = served.client(join=False), served.client(join=False)
    page = scanner.get(served.url).headers["location"]
    for path in (["now", "M Medic (Ana)"], ["now", "M Medic (Ana)", "Yes, that is me"]):
        scanner.post("/tap", json={"id": str(len(path)), "revision": "", "path": path})
    assert "you ·" in safari.get(page).text
    assert "you ·" in safari.get(served.url, follow_redirects=True).text  # a new scan
    assert "you ·" in scanner.get("/").text and len(served.table.seating.phones) == 1
    (phone,) = served.table.seating.phones.values()
    phone.address = "the phone's own"
    assert httpx.get(served.origin + page, trust_env=False).status_code == 403


def test_no_style_needs_more_than_ios_15_0():
    too_new = r"color-mix\(|:has\(|\d[dsl]v[hw]\b|@container|@layer|light-dark\(|subgrid|^\s*&"
    for sheet in (files("tui.web") / "static").iterdir():
        if sheet.name.endswith(".css"):
            assert not re.findall(too_new, sheet.read_text("utf-8"), re.MULTILINE), sheet.name


@pytest.mark.slow
@pytest.mark.parametrize("storage", ["null", "(() => { throw Error('blocked'); })()"])
def test_it_plays_without_storage_or_cookies(serve, phone, storage):
    served = serve(game_after(*FIRST_TURN[:4]))
    script = f"Object.defineProperty(window, 'localStorage', {{ get: () => {storage} }})"
    page = phone(served.url, script=script)
    page.context.clear_cookies()
    tap(page, "Medic", "More", "Light or dark", "Play")
    tap_city(page, "essen")
    expect(page.locator("#ask h2")).to_have_text("Infection card 2 of 2")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.slow
def test_tabs_do_not_push_each_other_out_and_a_hidden_one_lets_go(serve, phone, monkeypatch):
    monkeypatch.setattr("tui.web.streams.PER_PHONE", 2)
    served = serve(game_after())
    first = phone(served.url)
    tap(first, "Medic")
    for _ in range(2):
        (last := first.context.new_page()).goto(served.url)
        last.wait_for_function("() => shown.status")
    expect(first.locator("#elsewhere")).to_be_visible()
    assert first.evaluate("source.readyState === source.CLOSED")
    last.evaluate(
        """() => { Object.defineProperty(document, "hidden", { value: true });
          document.dispatchEvent(new Event("visibilitychange")); }"""
    )
    assert last.evaluate("source.readyState === source.CLOSED")
    first.click("#elsewhere")
    expect(first.locator("#elsewhere")).to_be_hidden(timeout=30_000)
    tap(first, "Play the plan")
    expect(first.locator("#ask h2")).to_contain_text("draws")


_IN_VIEW = """([selector, frame, inset]) => {
  const { left, right, top, bottom } = document.querySelector(frame).getBoundingClientRect();
  const boxes = [...document.querySelectorAll(selector)].map((e) => e.getBoundingClientRect());
  const clear = (box) => box.left >= left + inset && box.right <= right - inset;
  const shown = boxes.filter((box) => box.width);
  return [shown.filter((b) => clear(b) && b.top >= top && b.bottom <= bottom).length, shown.length];
}"""


@pytest.mark.slow
def test_sideways_all_the_cards_clear_the_notch_and_a_tablet_has_the_whole_map(serve, phone):
    page = phone(serve(game_after(*FIRST_TURN[:4])).url, viewport={"width": 844, "height": 390})
    screen = page.context.new_cdp_session(page)
    tap(page, "Medic")
    with suppress(Error):  # an older Chromium has no notch
        screen.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47}})
        assert page.evaluate(_IN_VIEW, ["nav button, #dock button", "body", 47]) == [6, 6]
        screen.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
    assert page.evaluate(_IN_VIEW, ["#ask > div > .grid button", "#ask", 0]) == [39, 39]
    for size in ({"width": 1024, "height": 768}, {"width": 768, "height": 1024}):
        page.set_viewport_size(size)
        page.evaluate("followPawn(true)")
        assert page.evaluate(_IN_VIEW, [".city use:first-child", "#world", 0]) == [48, 48]
        world, zoom = (page.locator(part).bounding_box() for part in ("#world", ".zoom"))
        assert world["x"] + world["width"] <= zoom["x"]


def test_the_pages_that_turn_a_phone_away_are_styled(serve):
    served = serve(game_after())
    served.call(lambda: served.table.lock(True))
    stranger = served.client(join=False)
    for url, words in (("/", "scan the code"), (served.url, "locked")):
        page = stranger.get(url).text
        assert words in page and 'href="/app.css"' in page and "width=device-width" in page
    assert stranger.get("/app.css").status_code == 200
