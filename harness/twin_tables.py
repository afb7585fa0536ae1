"""Two tables of phones that differ only in a secret, and get the same random taps.

The *insiders* may know the secret, and the *outsiders* try whatever a phone can. All that an
outsider is sent must be the same at both tables. A game is given up for the next only where the
manual lets a secret out: an insider shows it, the Bio-Terrorist is spotted, or an entry is refused
over a hidden card and everybody is told so.
"""

import os
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from advisor.record import Game, from_lines, library
from advisor.rules.board import CITIES
from advisor.rules.state import Step
from tui.live import saves
from tui.live.game import LiveGame
from tui.live.seating import Bystander, Post
from tui.live.settings import HelpLevel, Settings
from tui.live.visibility import CLOSED
from tui.taps.table import SharedTable, Tap
from tui.taps.topics import applicable, topic_of
from tui.web.pages import page_for
from tui.worker.client import WorkerClient
from tui.worker.jobs import Health

TERRORIST, TABLE, WATCHER = Bystander
_BOARD = [
    "infected 3: bogota mumbai shanghai",
    "infected 2: buenos-aires chennai hong-kong",
    "infected 1: mexico-city st-petersburg ho-chi-minh-city",
    "first medic",
]
_PLAYERS = ["player medic name=Ana: ? ? ? ?", "player scientist name=Bo: ? ? ? ?"]
_HUNT = "game brink=2013 challenges=bioterrorist"
_TWINS = {"paris": "tokyo", "lima": "cairo", "lagos": "milan", "osaka": "delhi"}
_TWINS |= {second: first for first, second in _TWINS.items()}
_MENTION = re.compile("|".join(_TWINS), re.IGNORECASE)
_SECRET_LINE = re.compile(r"^((?:force )?(?:tell \w+:|draw|see|order|set hand \w+:)) .*")
_OWN_CODE = re.compile(r"\d{4}(?=\. It works once)")  # which is random
_LEFT_OUT = ("help", "new", "drill")  # the advice may depend on any hand; the others leave the game
_NEVER_OFFERED = ("review", "secret", "take-back", "suggest", "hand-over", "catch-up", "next")
_TYPED = ("concede", "pass", "discard essen", "set turn scientist", "terrorist done", "skip infect")


class Scenario(NamedTuple):
    game: str
    closed: bool
    insiders: tuple[Post, ...]  # the secret is the first one's
    outsiders: tuple[Post | None, ...]
    forecast: bool = False


SCENARIOS = {
    "a closed hand": Scenario("game", True, (0,), (1, TABLE, None)),
    "the secret log, closed hands": Scenario(_HUNT, True, (TERRORIST,), (0, 1, WATCHER)),
    "the secret log, open hands": Scenario(_HUNT, False, (TERRORIST,), (0, TABLE, None)),
    "a Forecast, closed hands": Scenario(_HUNT, True, (0, 1), (TERRORIST, WATCHER), True),
    "a Forecast, open hands": Scenario(_HUNT, False, (0, 1), (TERRORIST,), True),
}


class _Silent:
    def start(self, listener: Callable[[Health], object]) -> None:
        listener(Health.READY)

    def send(self, request: object) -> None:
        pass


class _Table:
    """One of the two, and its host. Its phones are known by number."""

    def __init__(self, home: Path, scenario: Scenario, worker: Callable[[], object]) -> None:
        self.home, self._worker, self._taps, self._starts = home, worker, count(), count(1)
        self.settings = Settings(help=HelpLevel.RISK)
        self.tokens: list[str] = []
        self.recent: deque[object] = deque(maxlen=6)  # taps, for the report of a leak
        self.spent_code = "none yet"
        self.guesses = 0  # that everybody has been told of
        with self.active():
            game = from_lines([scenario.game, *_PLAYERS, *_BOARD])
            game.set_meta(**{CLOSED: int(scenario.closed)})
            self._open(saves.in_library(game))
            for post in (*scenario.insiders, *scenario.outsiders):
                self.tokens.append(self.shared.seating.admit())
                self.shared.seating.sit(self.phone(-1), post)
            self.shared.follow()

    @contextmanager
    def active(self) -> Iterator[None]:
        before, os.environ[library.HOME_VARIABLE] = (
            os.environ[library.HOME_VARIABLE],
            str(self.home),
        )
        try:
            yield
        finally:
            os.environ[library.HOME_VARIABLE] = before

    def _open(self, game: Game) -> None:
        self.client = WorkerClient(self._worker(), lambda news: self.client.hear(news))
        self.live = LiveGame(game, self.settings, self.client)
        self.live.revision = next(self._starts) * 10_000  # or it would follow the clock
        self.shared = SharedTable(self)
        self.shared.tell_laptop = self._hear

    def _hear(self, news: str) -> None:
        self.guesses += "hidden cards" in news

    def restart(self) -> None:
        posts, path = self.posts, self.live.game.path
        with self.active():
            self.live.game.close()
            self._open(saves.open_game(path))
        assert self.posts == posts, "a phone has lost its place"

    @property
    def posts(self) -> list[Post | None]:
        return [self.phone(number).post for number in range(len(self.tokens))]

    @property
    def public_lines(self) -> list[str]:
        return [_SECRET_LINE.sub(r"\1", step.line) for step in self.live.game.steps]

    def phone(self, number: int):
        return self.shared.seating.phone(self.tokens[number])

    def menu(self, number: int):
        with self.active():
            return self.shared.menu(self.shared.context(self.phone(number)))

    def keys(self, number: int) -> list[str]:
        menu = self.menu(number)
        buttons = [*menu.buttons, *[menu.default] * bool(menu.default)]
        return [button.key for button in buttons if not button.spent]

    def send(self, number: int, *path: str):
        with self.active():
            phone = self.phone(number)
            self.recent.append((phone.post, path))
            return self.shared.tap(phone, Tap(str(next(self._taps)), self.revision(number), path))

    def tap(self, number: int, *keys: str) -> None:
        for key in keys:
            self.send(number, *self.menu(number).path, key)

    def revision(self, number: int) -> str:
        return self.shared.revision(self.phone(number))

    def sent(self, number: int) -> dict[str, str]:
        with self.active():
            page = page_for(self.shared, self.phone(number))
        regions = {**page.regions, "told": _OWN_CODE.sub("", page.regions["told"])}
        return {"page": page.name, "revision": self.revision(number), **regions}

    def hand_over(self, number: int, by_laptop: bool) -> None:
        """The insider goes on with another phone."""
        post, seating = self.phone(number).post, self.shared.seating
        with self.active():
            if by_laptop:
                self.shared.free(post)
            else:
                self.send(number, "hand-over", "Show a code")
            if post not in seating.codes:
                self.shared.seating.sit(self.phone(number), post)
                return
            self.spent_code, self.tokens[number] = seating.codes[post].digits, seating.admit()
        self.tap(number, self.keys(number)[self.shared.posts().index(post)], f"={self.spent_code}")
        assert self.phone(number).post == post


class _Twins:
    def __init__(self, folder: Path, scenario: Scenario, random: Random, worker, tally) -> None:
        self.scenario, self.random, self.tally = scenario, random, tally
        self.tables = self.one, self.two = [_Table(folder / n, scenario, worker) for n in "12"]
        self.outsiders = range(len(scenario.insiders), len(self.one.tokens))
        self._give_secrets()

    def _give_secrets(self) -> None:
        scenario = self.scenario
        for table, own, far in zip(
            self.tables,
            (("paris", "lima"), ("tokyo", "cairo")),
            (("karachi", "seoul", "manila", "sydney"), ("taipei", "tehran", "algiers", "moscow")),
            strict=True,
        ):
            if scenario.insiders[0] is TERRORIST:
                table.tap(0, *own, far[0])
                continue
            hand = " ".join((*own, "london", "forecast"))
            assert table.send(0, "type", f"=tell medic: {hand}").ok
            if scenario.forecast:
                table.tap(self.outsiders[0], "jakarta", "riyadh", "bangkok")
                cards = " ".join(("essen", "madrid", *far))
                for line in ("play forecast", f"see {cards}", f"order {cards}", "pass; draw ? ?"):
                    assert table.send(0, "type", f"={line}").ok
                assert table.send(0, "type", "=infect essen madrid").ok

    def step(self) -> bool:
        """Tells whether the secret must still hold."""
        chance = self.random.random()
        by_insider = 0.05 <= chance < 0.4
        if chance < 0.03:
            self.tally["restarts"] += 1
            for table in self.tables:
                table.restart()
        elif chance < 0.05:
            self._hand_over()
        elif by_insider:
            self._insider(self.random.randrange(len(self.scenario.insiders)))
        else:
            answers = self._outsider(self.random.choice(self.outsiders))
            if self.one.guesses != self.two.guesses:
                return False
            if self._is_spotted():
                return False
            assert answers[0] == answers[1], answers
        if by_insider and self.one.public_lines != self.two.public_lines:
            return False
        if by_insider and self.one.guesses != self.two.guesses:
            return False
        self.tally["pages after the end"] += self.one.live.state.result is not None
        for number in self.outsiders:
            first, second = self.one.sent(number), self.two.sent(number)
            leaks = {
                name: (html, second[name]) for name, html in first.items() if html != second[name]
            }
            assert not leaks, (self.one.phone(number).post, self.one.recent, leaks)
            self.tally["pages compared"] += 1
        return True

    def _is_spotted(self) -> bool:
        lines = (step.line for table in self.tables for step in table.live.game.steps[-2:])
        return any(line.startswith("terrorist spotted") for line in lines)

    def _both(self, number: int, *path: str) -> list[object]:
        before, count = self.one.posts, len(self.one.live.game.steps)
        answers = [table.send(number, *path) for table in self.tables]
        self.tally["changes of place"] += self.one.posts != before
        self.tally["undos"] += len(self.one.live.game.steps) < count
        self.tally["entries"] += len(self.one.live.game.steps) > count
        return answers

    def _hand_over(self) -> None:
        if self.one.phone(0).post == self.scenario.insiders[0]:
            by_laptop = self.random.random() < 0.5
            self.tally["hand-overs"] += 1
            for table in self.tables:
                table.hand_over(0, by_laptop)

    def _outsider(self, number: int) -> list[object]:
        random, menu = self.random, self.one.menu(number)
        chance, phone = random.random(), self.one.phone(number)
        if menu.text is not None and "code" in menu.prompt and chance < 0.5:
            self.tally["codes tried"] += 1
            return [table.send(number, *menu.path, f"={table.spent_code}") for table in self.tables]
        keys = self.one.keys(number)
        if chance > 0.9:
            keys = [button.key for button in (*menu.asides, *menu.others)]
        keys = [key for key in keys if not _MENTION.search(key)]
        if keys and chance > 0.35:
            key = "pass" if "pass" in keys and random.random() < 0.6 else random.choice(keys)
            return self._both(number, *menu.path, key)
        if len(menu.path) > 1 and chance < 0.35:
            self._both(number, "cancel")
            return self._both(number, *random.choice([("cancel", "Throw them away"), ("now",)]))
        with self.one.active():
            offered = applicable(self.one.shared.context(phone)).keys() - _LEFT_OUT
        topics = [topic for topic in offered if topic_of(topic).then not in _LEFT_OUT]
        paths = [("undo",), ("place",), ("place",), ("type", f"={random.choice(_TYPED)}")]
        paths += [(random.choice(sorted(topics)),)] * 3 + [(random.choice(_NEVER_OFFERED),)]
        path = random.choice(paths)
        return self._both(number, *(("now",) if path == ("next",) and "next" in topics else path))

    def _insider(self, number: int) -> None:
        random, menu, state = self.random, self.one.menu(number), self.one.live.state
        post, own = self.one.phone(number).post, self.scenario.insiders[number]
        if post != own or (self.scenario.closed and random.random() < 0.05):
            place = self.one.shared.posts().index(own if post != own else WATCHER)
            self._both(number, "place")
            self._both(number, "place", self.one.keys(number)[place])
            if len(self.one.menu(number).path) > 1:
                self._both(number, "place", *self.one.menu(number).path[1:], "Yes, that is me")
        elif own is TERRORIST:
            self._terrorist(number)
        elif state.result or random.random() < 0.1:
            self._both(number, "undo")
            if self.one.menu(number).path == ("undo",):
                self._both(number, "undo", "Undo it")
        elif keys := [key for key in self.one.keys(number) if key in self.two.keys(number)]:
            is_drawing = "draws" in menu.prompt and state.turn.seat == own
            secret = [key for key in keys if key in _TWINS and _TWINS[key] in keys]
            if number == 0 and secret and (is_drawing or menu.prompt.startswith("Your card")):
                self.tally["secret taps"] += 1
                self.one.tap(number, key := random.choice(secret))
                self.two.tap(number, _TWINS[key])
            elif keys := [key for key in keys if not _MENTION.search(key)]:
                key = "pass" if "pass" in keys else random.choice(keys)
                for table in self.tables:
                    table.tap(number, key)

    def _terrorist(self, number: int) -> None:
        """Whatever the table does not see is chosen anew for each."""
        random, chance = self.random, self.random.random()
        on_turn = self.one.live.state.turn.step is Step.TERRORIST and not self.one.live.state.result
        can_draw = all("draw a card" in table.keys(number) for table in self.tables)
        for table in self.tables:
            secret = table.live.secret_play.standing().secret
            drives = [key for key in table.keys(number) if key.startswith("drive")]
            if not on_turn and random.random() < 0.3:
                table.send(number, "secret", *secret.hand, random.choice(CITIES[secret.city].links))
            elif on_turn and chance < 0.35 and drives:
                table.tap(number, random.choice(drives))
            elif on_turn and 0.35 <= chance < 0.6 and can_draw:
                table.tap(number, "draw a card")
                cards = table.keys(number)
                table.tap(number, random.choice([c for c in cards if c in _TWINS] or cards))
            elif on_turn and chance >= 0.6:
                table.send(number, *(("take-back",) if chance < 0.7 else ("now", "End the turn")))
            table.send(number, "now")
        self.tally["secret taps"] += 1


def compare_twins(
    scenario: str, folder: Path, seed: int, steps: int, worker: Callable[[], object] = _Silent
) -> Counter[str]:
    """Raises `AssertionError` at a leak. Returns what has been tried."""
    random, tally, twins = Random(seed), Counter[str](), None
    for step in range(steps):
        if twins is None:
            twins = _Twins(folder / str(step), SCENARIOS[scenario], random, worker, tally)
            tally["games"] += 1
        if not twins.step() or step % 300 == 299 or step == steps - 1:
            for table in twins.tables:
                table.live.game.close()
            twins = None
    return tally
