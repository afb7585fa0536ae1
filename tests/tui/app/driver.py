"""Drives the app by keys and clicks, and reads its screen."""

import asyncio
import re

from textual import events
from textual.keys import _character_to_key

from advisor.dealer import Dealer
from advisor.record import Game
from advisor.rules.options import Options
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from tests.tui.app.stand_in import StandIn, rough_plans
from tui.app.app import AdvisorApp
from tui.live.settings import Settings, save_settings


class Driver:
    def __init__(self, start=None, size=(120, 36), worker=None, **settings):
        if settings:
            save_settings(Settings(**settings))
        self.worker = worker or StandIn()
        self.app = AdvisorApp(self.worker, start)
        self.pressed = 0
        self._runner = asyncio.Runner()
        self._test = self.app.run_test(size=size)
        self.pilot = self._runner.run(self._test.__aenter__())
        self.settle()

    def close(self):
        if self._test:
            test, self._test = self._test, None
            with self._runner:
                self._runner.run(test.__aexit__(None, None, None))

    def run(self, coroutine):
        return self._runner.run(coroutine)

    def settle(self):
        for _ in range(3):
            self.run(self.pilot.pause(0))

    def type(self, keys):
        """Letters as they are, a newline for Enter, and other keys as in `<ctrl+z>`."""

        async def press():
            for name, char in re.findall(r"<([a-z0-9+]+)>|(.)", keys, re.DOTALL):
                name = "enter" if char == "\n" else name
                key = events.Key(name, None) if name else events.Key(_character_to_key(char), char)
                self.app.post_message(key)
                self.pressed += 1
                if name:
                    await self.pilot._wait_for_screen()
                    await self.pilot._wait_for_screen()

        self.run(press())
        self.settle()
        return self

    def click(self, text, below=0):
        """Clicks the first place where the screen shows `text`."""
        rows = list(enumerate(self.lines))[below:]
        x, y = next((line.index(text), y) for y, line in rows if text in line)
        self.run(self.pilot.click(offset=(x + 1, y)))
        self.settle()
        return self

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    def panel(self, name):
        """The text of a panel, as one line."""
        text_panel = self.app.screen.query_one(f"#{name}")
        return " ".join(text_panel.text.split()) if text_panel.display else ""

    @property
    def game(self):
        return self.app.screen.game

    @property
    def last(self):
        return self.game.steps[-1].line


def played(turns, seed=1, players=4, **options):
    """A game after some turns of rough play."""
    game, dealer = Game(), Dealer(seed)
    game.enter(*dealer.setup(Options(**options), players))
    while not game.state.result and game.steps[-1].next_turn <= turns:
        deciding = awaiting(game.state) in (Awaiting.ACTION, Awaiting.DISCARD)
        if deciding and not dealer.is_due(game.state):
            game.enter(rough_plans(game.state)[0][0])
        else:
            game.enter(dealer.deal(game.state))
    return game
