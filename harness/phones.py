"""What the tests and the benchmarks use for phones: a browser, and the `serve` command."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import orjson
from playwright.sync_api import Browser, Page, sync_playwright

LOOPBACK: Final = "127.0.0.1"
PHONE: Final = {"width": 360, "height": 740}
NO_BROWSER: Final = "no Chromium is on the PATH: install it, as `.ci/run` does where it can"
_NAMES: Final = ("chromium", "chromium-browser", "google-chrome")
_FLAGS: Final = (
    *("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"),
    *("--disable-component-update", "--no-proxy-server"),
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
)


def chromium() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=_FLAGS)


def open_phone(browser: Browser, url: str, script: str = "", **options: object) -> Page:
    """Each has cookies of its own. The `script` runs before the page's."""
    page = browser.new_context(**{"viewport": PHONE, "has_touch": True, **options}).new_page()
    if script:
        page.add_init_script(script)
    page.goto(url)
    return page


@contextmanager
def serving(*arguments: object, port: int = 0) -> Iterator[tuple[subprocess.Popen[bytes], str]]:
    """The `serve` command, and its address."""
    command = [
        sys.executable,
        "-m",
        "tui",
        "serve",
        "--json",
        f"--host={LOOPBACK}",
        f"--port={port}",
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, *map(str, arguments)], **pipes) as server:
        try:
            line = server.stdout.readline()
            assert line, server.stderr.read()
            yield server, orjson.loads(line)["url"]
        finally:
            server.terminate()
