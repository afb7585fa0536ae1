"""Whether the review flags the plans that really cost games, and only those.

python -m benchmarks.review_grades price FILE [--seed 1000] [--playouts 1000] [--harmless 150]
python -m benchmarks.review_grades grade [FILE]

Pricing is slow, so its results are kept in fixtures/reviews. A plan's cost is the share of paired
whole games of the network alone that it loses and the advisor's plan wins, less the reverse.

The advisor's plan is that of 4,000 iterations, and the playouts' beam is 16 wide, because a
narrower one overlooks exact follow-ups. No setting of the review was chosen with these costs in
view.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any

import orjson

from advisor.notation import canonical, parse
from advisor.record import Game, positions
from advisor.rules.options import Options
from advisor.rules.player_deck import deck_size
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from harness.table_games import detour, firefighting, runner_up
from search import widths
from search.analysis.apply_entries import after
from search.analysis.evaluation import playouts, win_chance
from search.arena.games import Contestant, Deal, play_game
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.results import Budget, Decisions
from search.review import scale
from search.review.findings import Effort
from search.review.grading import judge

KEPT = Path(__file__).parent.parent / "fixtures" / "reviews" / "priced-plans.jsonl"
_HARMLESS = 0.02
_HOPELESS = 0.1
_NEARLY_WON = 0.9  # here almost any plan is harmless, so such games get a band of their own
_HARMLESS_OPEN = "under 2, in an open game"
# The least and most cost, then the least and most that the advisor's plan wins.
_BANDS = {
    _HARMLESS_OPEN: (-1.0, _HARMLESS, 0.0, _NEARLY_WON),
    "under 2, nearly won": (-1.0, _HARMLESS, _NEARLY_WON, 2.0),
    "15 to 25": (0.15, 0.25, 0.0, 2.0),
    "25 or more": (0.25, 2.0, 0.0, 2.0),
}
_WANTED = 30  # plans of each band
_MOST_FROM_ONE = 3  # plans of a band from one position
_TRIED = 8  # alternatives a position
_SCREENING = 200  # playouts, on other cards than those that price
_WIDTH = 16  # a narrower beam overlooks exact follow-ups, and a wider one wins no more games
_CHOOSING = 4000  # iterations for the advisor's plan, since only a plan near the best is harmless
_SLACK = 0.02  # a plan screened this near to a band that is not full is priced


@dataclass(frozen=True)
class PricedPlan:
    made: str
    lines: list[str]
    cost: float
    best_wins: float
    position: dict[str, Any]


def _band(cost: float, wins: float, slack: float = 0.0) -> list[str]:
    return [
        name
        for name, (low, high, fewest, most) in _BANDS.items()
        if low - slack <= cost < high + slack and fewest <= wins < most
    ]


def _may_fit(room: Counter[str], wins: float) -> bool:
    """Whether some cost would put a plan in a band that has room."""
    return any(room[band] for band in _band(0, wins, slack=1))


def _positions(first_seed: int, deck: int) -> Iterator[tuple[int, State]]:
    """The start of one turn from each self-played game."""
    for seed in count(first_seed):
        deal = Deal(Options(epidemics=4 + seed % 2), 2 + seed % 3, seed)
        steps = Game().enter(*play_game(deal, Contestant(Budget(iterations=0))).entries)
        starts = [step.state for step in steps if step.starts_turn]
        late = [s for s in starts if awaiting(s) is Awaiting.ACTION and deck_size(s) <= deck]
        if late:
            yield seed, Random(seed).choice(late)


def _wins(state: State, games: int, seed: int, width: int = widths.QUICK) -> float:
    return fmean(playouts(state, games, seed, width))


def _alternatives(state: State, best: Decisions, rng: Random) -> Iterator[tuple[str, Decisions]]:
    """Without end, each with the way that it was made."""
    yield "firefighting", firefighting(state, rng)
    yield "runner-up", runner_up(state, rng)
    while True:
        yield "detour", detour(state, best, rng)


def _screened(
    state: State, best: Decisions, seed: int, room: Counter[str]
) -> Iterator[tuple[str, Decisions, list[str]]]:
    """Alternatives to the best plan, with the bands that each may fall in."""
    ends = [after(state, best)]
    reference = _wins(ends[0], _SCREENING, 2 * seed)
    if ends[0].result or reference < _HOPELESS or not _may_fit(room, reference):
        return
    for made, plan in islice(_alternatives(state, best, Random(seed)), _TRIED):
        if (end := after(state, plan)) not in ends:
            ends.append(end)
            yield made, plan, _band(reference - _wins(end, _SCREENING, 2 * seed), reference, _SLACK)


def price(first_seed: int, games: int, deck: int, wanted: Counter[str]) -> Iterator[PricedPlan]:
    found: Counter[str] = Counter()
    for seed, state in _positions(first_seed, deck):
        if not (lacking := wanted - found):
            return
        if not _may_fit(lacking, chance := win_chance(state)) or chance < _HOPELESS:
            continue
        budget = Budget(iterations=_CHOOSING, seed=seed, threads=1)
        best = decide(state, budget, Tuning()).plans[0].entries
        room = lacking & Counter(dict.fromkeys(_BANDS, _MOST_FROM_ONE))
        reference = None
        for made, plan, likely in _screened(state, best, seed, room):
            if not any(room[band] for band in likely):
                continue
            reference = reference or _wins(after(state, best), games, 2 * seed + 1, _WIDTH)
            if not _may_fit(room, reference):
                break
            cost = round(reference - _wins(after(state, plan), games, 2 * seed + 1, _WIDTH), 4)
            for band in _band(cost, reference):
                if room[band]:
                    room[band] -= 1
                    found[band] += 1
                    lines = [canonical(entry) for entry in plan]
                    yield PricedPlan(made, lines, cost, reference, positions.encode(state))


def grade(path: Path) -> None:
    plans = [PricedPlan(**orjson.loads(line)) for line in path.read_bytes().splitlines()]
    flagged: dict[str, list[bool]] = {band: [] for band in _BANDS}
    errors = []
    for plan in plans:
        state = positions.decode(plan.position)
        judgement = judge(state, tuple(map(parse, plan.lines)), Effort(needs=0))
        flagged[_band(plan.cost, plan.best_wins)[0]].append(judgement.flagged)
        if plan.cost < _HARMLESS:
            errors.append(scale.lost_by(judgement))
        print(
            f"cost {plan.cost:+.3f} of {plan.best_wins:.2f}, found {judgement.loss:.3f} of "
            f"{judgement.best.win:.3f} ± {judgement.margin:.3f}, {judgement.grade} ({plan.made})"
        )
    decks = [deck_size(positions.decode(plan.position)) for plan in plans]
    print(f"cards left in the deck: {min(decks)} to {max(decks)}, median {median(decks):g}")
    for band, flags in flagged.items():
        print(f"cost {band}: {sum(flags)} of {len(flags)} flagged")
    print(f"harmless plans, 95th percentile: {sorted(errors)[len(errors) * 19 // 20]:.1f} points")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["price", "grade"])
    parser.add_argument("file", type=Path, nargs="?", default=KEPT)
    parser.add_argument("--seed", type=int, default=1000, help="of the first game")
    parser.add_argument("--playouts", type=int, default=1000)
    parser.add_argument("--deck", type=int, default=20, help="the most cards left in a position")
    parser.add_argument("--harmless", type=int, default=150, help="plans, in open games")
    arguments = parser.parse_args()
    if arguments.what == "grade":
        grade(arguments.file)
        return
    wanted = Counter(dict.fromkeys(_BANDS, _WANTED) | {_HARMLESS_OPEN: arguments.harmless})
    with arguments.file.open("xb", buffering=0) as file:
        for plan in price(arguments.seed, arguments.playouts, arguments.deck, wanted):
            file.write(orjson.dumps(plan, option=orjson.OPT_APPEND_NEWLINE))


if __name__ == "__main__":
    main()
