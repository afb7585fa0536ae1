"""Whether the table's own chance and its level hold for players that the fit never saw.

python -m benchmarks.levels [--games 300] [--threads 1]

Each table's level is estimated from three games, as the app would, and the chance is then shown at
the start of every turn of a fourth.
"""

import argparse
import math
from random import Random
from statistics import fmean, stdev

from search.analysis.calibration import Horizon
from search.levels.estimate import TableLevel, level_expected, level_shown
from search.levels.fitting import evidence_of, play_tables, shipped_odds
from search.levels.model import Level, Standing
from search.levels.players import HELD_OUT, TracedGame

_SHARES = (0.3, 0.55, 0.8, 1.0)
_PLACES = {level: place for place, level in enumerate(Level)}


def _standing(game: TracedGame, score: float, deck: int, acting: bool) -> Standing:
    odds = shipped_odds(score, Horizon.of(game.start)._replace(deck=deck))
    return Standing(1 / (1 + math.exp(-odds)), deck, acting)


def _luck(game: TracedGame, level: TableLevel) -> float:
    """All that the table's chance did between its decisions. It should average zero."""
    rows = game.decisions[["acting", "deck", "best", "played"]].tolist()
    before = [level.chance(_standing(game, best, deck, True)) for _, deck, best, _ in rows]
    after = [level.chance(_standing(game, end, deck, not a)) for a, deck, _, end in rows]
    return game.won + sum(before[1:]) - sum(after)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="for each table")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    tables = play_tables(HELD_OUT, _SHARES, arguments.games, Random(1), 0, arguments.threads)
    names = [f"{kind}, in {share:.0%} of turns" for kind in HELD_OUT for share in _SHARES]
    shown: list[tuple[float, float, bool]] = []
    near, covered, luck, weaker = [], [], [], []
    for name, table in zip(names, tables, strict=True):
        evidence = [evidence_of(game) for game in table]
        truth = level_shown(evidence)
        assert truth is not None
        print(f"{name}: won {fmean(game.won for game in table):.0%}, {truth.name}")
        for number, game in enumerate(table):
            level = level_expected([evidence[number - back] for back in (3, 2, 1)])
            near.append(abs(_PLACES[level.name] - _PLACES[truth.name]) <= 1)
            covered.append(_PLACES[level.low] <= _PLACES[truth.name] <= _PLACES[level.high])
            turns = game.decisions[game.decisions["acting"]][["deck", "best"]].tolist()
            for deck, best in turns:
                standing = _standing(game, best, deck, True)
                shown.append((level.chance(standing), standing.win, game.won))
            if truth.name in (Level.BEGINNER, Level.CASUAL, Level.REGULAR):
                weaker += shown[-len(turns) :]
            luck.append(_luck(game, level))
    for fifth in range(5):
        rows = [row for row in shown if min(int(5 * row[0]), 4) == fifth]
        own, _, won = (fmean(column) for column in zip(*rows, strict=True))
        print(f"fifth {fifth + 1}: shown {own:.1%}, won {won:.1%}, in {len(rows)} turns")
    for column, whose in enumerate(("table", "advisor")):
        every, weak = (fmean((r[column] - r[2]) ** 2 for r in rows) for rows in (shown, weaker))
        print(f"Brier score of the {whose}'s chance: {every:.3f}, and {weak:.3f} below expert")
    margin = 1.96 * stdev(luck) / len(luck) ** 0.5
    print(f"luck at the table's level: {100 * fmean(luck):+.1f} ± {100 * margin:.1f} points a game")
    print(f"three games, of {len(near)}: within one level {fmean(near):.1%}", end=", ")
    print(f"inside the interval {fmean(covered):.1%}")


if __name__ == "__main__":
    main()
