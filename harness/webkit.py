"""WebKit, the engine of every browser on an iPhone, from Debian's webkit2gtk-driver under Xvfb."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

import httpx

from harness.phones import LOOPBACK, PHONE

MISSING: Final = "no WebKit is there: install Debian's webkit2gtk-driver and xvfb"
_SECONDS: Final = 120  # for any one step, on the busiest computer
_CALL: Final = """const [argument, done] = arguments;
Promise.resolve().then(() => (%s)(argument))
  .then((value) => done({ value }), (error) => done({ error: String(error) }));"""


def mini_browser() -> Path | None:
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        return None
    return next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


class WebKitPage:
    """As much of Playwright's page as the tests' taps need, over WebDriver."""

    def __init__(self, driver: httpx.Client) -> None:
        options = {"binary": str(mini_browser()), "args": ["--automation"]}
        wanted = {"webkitgtk:browserOptions": options, "timeouts": {"script": _SECONDS * 1000}}
        self._driver, self._session = driver, "/session"
        self._session += "/" + self._post("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self._post("/window/rect", width=PHONE["width"], height=PHONE["height"] + 40)

    def goto(self, url: str) -> None:
        self._post("/url", url=url)

    def evaluate(self, function: str, argument: object = None) -> Any:
        answer = self._post("/execute/async", script=_CALL % function, args=[argument])
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    def wait_for_function(self, test: str, arg: object = None) -> None:
        pause = "await new Promise((done) => setTimeout(done, 10))"
        self.evaluate(f"async (value) => {{ while (!({test})(value)) {pause}; }}", arg)

    def click(self, selector: str) -> None:
        """With the pointer, so that it lands on whatever is there."""
        (element,) = self._post("/element", using="css selector", value=selector).values()
        self._post(f"/element/{element}/click")

    def close(self) -> None:
        with suppress(httpx.HTTPError):
            self._driver.delete(self._session)

    def _post(self, path: str, **body: object) -> Any:
        answer = self._driver.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]


@contextmanager
def _running(*command: str, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit() -> Iterator[WebKitPage]:
    with ExitStack() as stack:
        screen = ("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24")
        display = stack.enter_context(_running(*screen, stdout=subprocess.PIPE)).stdout.readline()
        with socket.create_server((LOOPBACK, 0)) as free:
            port = free.getsockname()[1]
        home = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "DISPLAY": f":{int(display)}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
            "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
        }
        driver = ("WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}")
        stack.enter_context(_running(*driver, env=environment, stdout=subprocess.DEVNULL))
        address = f"http://{LOOPBACK}:{port}"
        client = stack.enter_context(
            httpx.Client(base_url=address, timeout=_SECONDS, trust_env=False)
        )
        for _ in range(_SECONDS * 10):
            with suppress(httpx.ConnectError):
                client.get("/status")
                break
            time.sleep(0.1)
        stack.callback((page := WebKitPage(client)).close)
        yield page
