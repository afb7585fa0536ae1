"""Many games, on every core, by one contestant or by two on identical deals."""

import multiprocessing
import signal
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import partial

import numpy as np

from advisor.rules.state import Result
from search.arena import statistics
from search.arena.games import Contestant, Deal, PlayedGame, play_game
from search.arena.luck import luck_after
from search.arena.statistics import Estimate
from search.startup.warm_up import warm_up


@dataclass
class Scorecard:
    """One contestant's games so far."""

    results: Counter[Result] = field(default_factory=Counter)
    forecasts: list[tuple[Sequence[float], bool]] = field(default_factory=list)
    merits: list[float] = field(default_factory=list)
    seconds: float = 0.0
    turns: int = 0
    depth: int = 0

    def add(self, game: PlayedGame) -> None:
        self.results[game.result] += 1
        self.forecasts.append((game.forecasts, game.result is Result.WON))
        self.merits.append(game.merit)
        self.seconds += game.seconds
        self.turns += len(game.forecasts)
        self.depth = max(self.depth, game.depth)

    @property
    def win_rate(self) -> Estimate:
        return statistics.win_rate(self.results[Result.WON], self.results.total())

    @property
    def without_luck(self) -> Estimate:
        return Estimate(*np.clip(astuple(statistics.mean(self.merits)), 0, 1).tolist())


@dataclass
class Standing:
    records: tuple[Scorecard, ...]
    differences: list[int] = field(default_factory=list)  # 1 where only the second one won

    def add(self, games: Sequence[PlayedGame]) -> None:
        for record, game in zip(self.records, games, strict=True):
            record.add(game)
        first, last = (game.result is Result.WON for game in (games[0], games[-1]))
        self.differences.append(last - first)

    @property
    def deals(self) -> int:
        return len(self.differences)

    @property
    def difference(self) -> Estimate:
        return statistics.mean(self.differences)

    @property
    def difference_without_luck(self) -> Estimate:
        return statistics.mean(self._gains())

    def verdict(self, gain: float) -> bool | None:
        return statistics.sequential_verdict(self._gains(), gain)

    def _gains(self) -> np.ndarray:
        return np.subtract(self.records[-1].merits, self.records[0].merits)


def play_deals(
    deals: Iterable[Deal],
    contestants: Sequence[Contestant],
    processes: int,
    with_luck: bool = True,
) -> Iterator[tuple[Deal, list[PlayedGame]]]:
    """In the order of the deals, so that stopping early favours no short games."""
    play = partial(_play_deal, contestants, with_luck)
    if processes == 1:
        warm_up()
        yield from map(play, deals)
        return
    with multiprocessing.get_context("spawn").Pool(processes, _start_worker) as pool:
        yield from pool.imap(play, deals)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    warm_up()


def _play_deal(
    contestants: Sequence[Contestant], with_luck: bool, deal: Deal
) -> tuple[Deal, list[PlayedGame]]:
    games = [play_game(deal, contestant) for contestant in contestants]
    if not with_luck or deal.fixed:  # which is no fair sample of what could have come
        return deal, games
    return deal, [*map(partial(_with_luck, deal), games, contestants)]


def _with_luck(deal: Deal, game: PlayedGame, contestant: Contestant) -> PlayedGame:
    places = [turn.place for turn in game.turns]
    lucks = luck_after(places, game.entries, deal.seed, contestant.tuning.weights)
    turns = (turn._replace(luck=luck) for turn, luck in zip(game.turns, lucks, strict=True))
    return replace(game, turns=tuple(turns))
