"""This checkout against another in the hardest games, on the same deals, one game each in turn.

python -m benchmarks.two_versions OTHER_CHECKOUT [--games 500] [--rows 0 1] [--seconds 0.05]

Each version plays in a process of its own, on one thread, and only one of them at a time.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Final, NamedTuple

import numpy as np
import orjson

from advisor.dealer import Dealer
from advisor.notation import canonical, parse
from harness.table_games import careless_game
from search.arena import statistics
from search.arena.luck import luck_of
from search.arena.settings import options_from


class Row(NamedTuple):
    game: str
    team: int
    lookahead: bool = False  # the Bio-Terrorist of practice games plays
    first_turn: int = 1  # a casual table has played those before it


ROWS: Final = (
    Row("epidemics=5 events=none", 4),
    Row("epidemics=6", 4),
    Row("epidemics=7 brink=2013", 4),
    Row("brink=2013 challenges=bioterrorist", 3),
    Row("brink=2013 challenges=virulent,bioterrorist", 3),
    Row("brink=2013 challenges=bioterrorist", 3, lookahead=True),
    Row("epidemics=5", 4, first_turn=12),
)
_CASUAL: Final = 0.41  # of its decisions are careless, so that it wins about one game in four
_FIRST_SEED: Final = 30_000
_SEEDS_A_ROW: Final = 10_000
_FEWEST_GAMES: Final = 300  # before the width of an interval is believed
# Only what every version has. A line asks for a game, and a line answers.
_PLAYER: Final = """
import json, sys
from advisor.dealer import Dealer
from advisor.notation import canonical, parse
from search.arena.games import Contestant, Deal, play_game
from search.arena.settings import options_from
from search.results import Budget

play_game(Deal(options_from("epidemics=4"), 4, 0), Contestant(Budget(iterations=24)))
setup = Dealer.setup
for line in sys.stdin:
    game, team, lookahead, seed, seconds, so_far = json.loads(line)
    Dealer.setup = lambda *asked: (*setup(*asked), *map(parse, so_far))
    deal = Deal(options_from(game), team, seed, lookahead=lookahead)
    played = play_game(deal, Contestant(Budget(seconds)))
    won, turns = played.result.name == "WON", len(played.forecasts)
    lines = [*map(canonical, played.entries)]
    print(json.dumps([won, lines, played.seconds / turns]), flush=True)
"""


def _player(checkout: Path) -> Popen[bytes]:
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    command = [sys.executable, "-c", _PLAYER]
    return Popen(command, stdin=PIPE, stdout=PIPE, cwd=checkout, env=environment, bufsize=0)


def _deals(place: int) -> Iterator[tuple[int, list[str]]]:
    """Each seed, with the lines between the set-up and the row's first turn."""
    row = ROWS[place]
    options = options_from(row.game)
    for seed in count(_FIRST_SEED + _SEEDS_A_ROW * place):
        steps = careless_game(seed, options, row.team, _CASUAL, until_turn=row.first_turn).steps
        if not steps[-1].board.result:
            played = steps[len(Dealer(seed).setup(options, row.team)) :]
            yield seed, [canonical(step.entry) for step in played]


def _play(
    player: Popen[bytes], row: Row, seed: int, so_far: list[str], seconds: float
) -> list[float]:
    """The result, the same with the luck taken out, and the seconds that a turn took."""
    assert player.stdin and player.stdout
    asked = [row.game, row.team, row.lookahead, seed, seconds, so_far]
    player.stdin.write(orjson.dumps(asked) + b"\n")
    won, lines, a_turn = orjson.loads(player.stdout.readline())
    return [won, won - luck_of([*map(parse, lines)], seed), a_turn]


def _is_settled(games: list[list[list[float]]], margin: float) -> bool:
    """Stopping by the interval's width, and not by where it lies, favours neither side."""
    gain = statistics.mean([here - there for (_, there, _), (_, here, _) in games])
    return len(games) >= _FEWEST_GAMES and 100 * (gain.high - gain.value) < margin


def _report(row: int, games: list[list[list[float]]]) -> str:
    (won, merit, seconds), (won_here, merit_here, seconds_here) = np.transpose(games, (1, 2, 0))
    gains = (statistics.mean(gain) for gain in (won_here - won, merit_here - merit))
    figures = [
        f"{100 * gain.value:+.1f} ({100 * gain.low:+.1f} to {100 * gain.high:+.1f})"
        for gain in gains
    ]
    return (
        f"Row {row}, `{ROWS[row].game}`, {len(games)} games: {won.mean():.1%} there and "
        f"{won_here.mean():.1%} here, {figures[0]}, or {figures[1]} with the luck taken out. "
        f"A turn took {seconds.mean():.3f} s and {seconds_here.mean():.3f} s."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--games", type=int, default=500, help="in each row")
    parser.add_argument(
        "--margin", type=float, default=0, help="end a row once its gain is known to so many points"
    )
    parser.add_argument("--rows", type=int, nargs="+", default=range(len(ROWS)))
    parser.add_argument("--seconds", type=float, default=0.05, help="for a turn")
    parser.add_argument("--other-seconds", type=float, help="the same by default")
    options = parser.parse_args()
    budgets = options.other_seconds or options.seconds, options.seconds
    with _player(options.other) as other, _player(Path(__file__).parent.parent) as this:
        for row in options.rows:
            games = []
            for seed, so_far in islice(_deals(row), options.games):
                sides = zip((other, this), budgets, strict=True)
                games.append(
                    [_play(each, ROWS[row], seed, so_far, seconds) for each, seconds in sides]
                )
                print(row, seed, games[-1], file=sys.stderr)
                if _is_settled(games, options.margin):
                    break
            print(_report(row, games), flush=True)


if __name__ == "__main__":
    main()
