"""Real servers on the loopback address, each on a thread of its own."""

import asyncio
import contextvars
import threading
from concurrent.futures import Future

import httpx
import pytest

from harness import phones
from tests.tui.app.stand_in import StandIn
from tests.tui.taps.phones import Owner
from tui.app.app import AdvisorApp
from tui.app.screens.phones import HOST_VARIABLE
from tui.web.server import PhoneServer


class Served:
    """`owner` is an async context manager that gives the server."""

    def __init__(self, owner):
        started = Future()

        async def run():
            try:
                async with owner as self.server:
                    self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
                    self.url, self.table = self.server.urls[0], self.server.table
                    self.origin = self.url.rpartition("/")[0]
                    self._context = contextvars.copy_context()  # which names the active app
                    started.set_result(None)
                    await self._stop.wait()
            except Exception as error:
                started.done() or started.set_exception(error)
                raise

        self._thread = threading.Thread(target=asyncio.run, args=(run(),))
        self._thread.start()
        started.result()

    def call(self, function):
        async def on_the_loop():
            return self._context.run(function)

        return asyncio.run_coroutine_threadsafe(on_the_loop(), self._loop).result()

    def wait(self, coroutine_function):
        asyncio.run_coroutine_threadsafe(coroutine_function(), self._loop).result()

    def client(self, join=True):
        headers = {"origin": self.origin}
        client = httpx.Client(base_url=self.origin, headers=headers, trust_env=False, verify=False)
        if join:
            client.get(self.url)
        return client

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join()


class Alone:
    def __init__(self, game, port, settings):
        self._game, self._port, self._settings = game, port, settings

    async def __aenter__(self):
        owner = Owner(self._game, **self._settings)
        self._server = PhoneServer(owner, phones.LOOPBACK, self._port)
        return self._server

    async def __aexit__(self, *_):
        await self._server.stop()


class InTheApp:
    """The app, with Phones chosen on its home screen."""

    def __init__(self, worker):
        self._worker = worker

    async def __aenter__(self):
        app = AdvisorApp(self._worker or StandIn())
        self._test = app.run_test(size=(80, 24))
        pilot = await self._test.__aenter__()
        assert app.phones is None
        await pilot.press(*"phones", "enter")
        return app.phones

    async def __aexit__(self, *_):
        await self._test.__aexit__(None, None, None)


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv(HOST_VARIABLE, phones.LOOPBACK)
    monkeypatch.setattr("tui.web.server.USUAL_PORT", 0)
    started = []

    def start(game=None, port=0, in_app=False, **settings):
        owner = InTheApp(settings.get("worker")) if in_app else Alone(game, port, settings)
        started.append(Served(owner))
        return started[-1]

    yield start
    for served in started:
        served.stop()


@pytest.fixture(scope="module")
def browser():
    if not phones.chromium():
        pytest.skip(phones.NO_BROWSER)
    with phones.browser() as browser:
        yield browser


@pytest.fixture
def phone(browser):
    """Opens a page. Any error in a script, or a breach of the page's policy, fails the test."""
    errors = []

    def open_page(url, **options):
        page = phones.open_phone(browser, url, **options)
        page.on("pageerror", errors.append)
        page.on("console", lambda said: "Policy" in said.text and errors.append(said.text))
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert errors == []
