"""A table of phones with no server and no browser, and a worker that answers at once."""

from itertools import count

from advisor.dealer import Dealer
from advisor.record import Game
from advisor.rules.options import Options
from advisor.rules.pieces import Challenge
from tests.tui.app.stand_in import StandIn
from tui.live import saves
from tui.live.game import LiveGame
from tui.live.settings import Settings
from tui.taps.table import SharedTable, Tap
from tui.web.pages import page_for
from tui.worker.client import WorkerClient

HUNT = Options(brink=2013, challenges=frozenset({Challenge.BIOTERRORIST}))
_IDS = count()


class Owner:
    def __init__(self, game=None, worker=None, **settings):
        self.settings = Settings(**settings)
        self.worker = worker or StandIn()
        self.client = WorkerClient(self.worker, lambda news: self.client.hear(news))
        self.live = None
        if game:
            self.open_game(game)

    def adopt(self, settings):
        self.settings = settings
        if self.live:
            self.live.adopt(settings)

    def open_game(self, game, opening=None):
        self.live = LiveGame(game, self.settings, self.client)
        if opening:
            self.live.set_up(opening, seed=7)


def table_for(game=None, **settings):
    return SharedTable(Owner(game, **settings))


def dealt(options, players, seed=1, saved=False):
    game = Game()
    game.enter(*Dealer(seed).setup(options, players))
    return saves.in_library(game) if saved else game


class Thumb:
    """One phone."""

    def __init__(self, table, post=None):
        self.table = table
        self.token = table.seating.admit()
        self.phone = table.seating.phone(self.token)
        table.seating.sit(self.phone, post)
        table.follow()

    @property
    def menu(self):
        return self.table.menu(self.table.context(self.phone))

    @property
    def offered(self):
        return [button.key for button in self.menu.buttons]

    def aim(self, *path):
        return Tap(str(next(_IDS)), self.table.revision(self.phone), path)

    def send(self, *path):
        return self.table.tap(self.phone, self.aim(*path))

    def tap(self, *keys):
        """Each key in turn. All but the last must be accepted."""
        for key in keys:
            receipt = self.send(*self.menu.path, key)
            assert receipt.ok or key is keys[-1], receipt
        return receipt

    @property
    def page(self):
        return "\n".join(page_for(self.table, self.phone).regions.values())

    def type(self, line):
        return self.send("type", f"={line}")

    def wander(self, random):
        """Taps one of the buttons that are offered as possible."""
        menu = self.menu
        if "pass" in self.offered and random.random() < 0.5:  # or the game would take long
            return self.tap("pass")
        asides = menu.asides if random.random() < 0.15 else []
        buttons = [*menu.buttons, *asides, *[menu.default] * bool(menu.default)]
        return self.tap(random.choice(buttons).key) if buttons else None
