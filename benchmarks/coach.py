"""The coach on the games of weakened players that none of its settings was chosen on.

python -m benchmarks.coach stakes|match|needs [--games N] [--seed 0] [--kinds held-out]
python -m benchmarks.coach thresholds --kinds fitted --seed 1000000
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import inf
from random import Random
from statistics import median, quantiles

from advisor.rules.options import Options
from advisor.rules.state import Result, State
from advisor.words import Fact, Value
from harness.weak_tables import Table, TakesAdvice, Turn, advice, debating, weak_game, weakened
from search.analysis.risk import risk_after
from search.arena.statistics import win_rate
from search.briefing import brief
from search.coach.claims import THIS_TURN, risk_differences
from search.coach.coach import Coach
from search.coach.evidence import Evidence
from search.coach.goals import deeds
from search.coach.instead import does
from search.coach.needs import FIRM
from search.coach.purposes import NextRound
from search.coach.shunning import best_without
from search.coach.stakes import likely_plans, weigh
from search.coach.story import Story
from search.coach.telling import task
from search.levels.estimate import TableLevel
from search.levels.leanings import leanings_of
from search.levels.plans import own_chance
from search.levels.players import FITTED, HELD_OUT
from search.mcts.advice import compare
from search.mcts.proposals import proposals
from search.mcts.tuning import Tuning
from search.results import Aim, Budget, Gap, Goal, Instead, Need, OwnTurn, Plan, Stake, odds_between
from search.startup.warm_up import warm_up
from search.words import parts
from search.words.coach import Says, Task

_OPTIONS = Options(epidemics=5)
_CASUAL = TableLevel.named("casual")
_STILL_COSTLY = 0.09  # log-odds: half again as much as plans that are called equal may differ
_VERDICTS = {  # the log-odds within which each still reads as true
    Gap.NONE: (-inf, FIRM),
    Gap.SLIGHT: (0.0, 0.4),
    Gap.UNSURE: (0.0, inf),
    Gap.CLEAR: (_STILL_COSTLY, inf),
}
_FRESH = 1 << 20
_SHARES_ADVISED = (0.0, 0.5)  # a weak table and a mixed one
_FREE, _NOT_CRITICAL = 52, 92  # per cent of the turns
_MIXTURES = {f"mixture {n}": each for n, each in enumerate(leanings_of((), _CASUAL).players[::2])}
_KINDS: Mapping[str, Mapping[str, Table]] = {
    "held-out": {name: weakened(weakness) for name, weakness in HELD_OUT.items()},
    "fitted": {name: weakened(weakness) for name, weakness in (_MIXTURES | FITTED).items()},
    "debating": {"debating": debating},
}


def _is_flagged(state: State, own_turns: tuple[OwnTurn, ...]) -> bool:
    return Coach(state, own_turns=own_turns).stakes().kind is not Stake.FREE


def _at_random(share: float, seed: int) -> TakesAdvice:
    chance = Random(f"advice {seed}")
    return lambda *_: chance.random() < share


def _turns(kinds: Mapping[str, Table], seeds: range) -> Iterator[tuple[str, Turn]]:
    for seed in seeds:
        name = list(kinds)[seed % len(kinds)]
        helped = _at_random(_SHARES_ADVISED[seed // len(kinds) % 2], seed)
        game = weak_game(seed, kinds[name], helped, _OPTIONS)
        yield from ((name, turn) for turn in game if isinstance(turn, Turn))


def stakes(kinds: Mapping[str, Table], seeds: range) -> None:
    """A turn's loss is priced by the tree, on futures that did not choose the best plan."""
    rows = []
    for name, (state, played, is_advised, own_turns) in _turns(kinds, seeds):
        odds = points = 0.0
        if not is_advised:
            budget = Budget(iterations=60, seed=_FRESH, threads=1)
            best, own = (p.win for p in compare(state, (advice(state, 40), played), budget))
            odds = min(odds_between(best, own), 3)
            points = own_chance(state, best, _CASUAL) - own_chance(state, own, _CASUAL)
        said = Coach(state, own_turns=own_turns).stakes()
        rows.append((name, said.kind, points, odds, said.points * (not is_advised)))
    for name in (*kinds, "all"):
        mine = [row for row in rows if name in (row[0], "all")]
        flagged = [row for row in mine if row[1] is not Stake.FREE]
        critical = sum(row[1] is Stake.CRITICAL for row in mine)
        points, odds = (sum(r[at] for r in flagged) / sum(r[at] for r in mine) for at in (2, 3))
        foretold = sum(r[4] for r in mine) / sum(r[2] for r in mine)
        print(
            f"{name}: {len(mine)} turns, {len(flagged) / len(mine):.1%} not free "
            f"({critical / len(mine):.0%} critical), which hold {points:.1%} of the points lost "
            f"and {odds:.1%} of the log-odds; {foretold:.0%} of the points were foretold"
        )


def thresholds(kinds: Mapping[str, Table], seeds: range) -> None:
    weighed = []
    for _, (state, _, _, own_turns) in _turns(kinds, seeds):
        leanings = leanings_of(own_turns, _CASUAL)
        weighed.append(weigh(*likely_plans(state, 0, leanings.players), leanings, _CASUAL))
    critical = quantiles((each.weight for each in weighed), n=100)[_NOT_CRITICAL - 1]
    weights = (critical if each.is_decisive else each.weight for each in weighed)
    matters = quantiles(weights, n=100)[_FREE - 1]
    print(f"{len(weighed)} turns: they matter from {matters:.3f}, critical from {critical:.2f}")


def match(kinds: Mapping[str, Table], seeds: range) -> None:
    """Each kind takes the advice at random as often as it did when the turn was not free."""
    total: Counter[str] = Counter()
    for place, (name, table) in enumerate(kinds.items()):
        mine, share, said = seeds[place :: len(kinds)], 0.0, []
        for way in ("by the stakes", "at random"):
            games = [
                list(weak_game(s, table, _at_random(share, s) if share else _is_flagged, _OPTIONS))
                for s in mine
            ]
            advised = [turn.is_advised for game in games for turn in game if isinstance(turn, Turn)]
            won = sum(isinstance(g[-1], State) and g[-1].result is Result.WON for g in games)
            share = sum(advised) / len(advised)
            total[way] += won
            said.append(f"{way} {won} of {len(mine)}, with advice in {share:.0%} of the turns")
        print(f"{name}: {'; '.join(said)}", flush=True)
    for way, won in total.items():
        rate = win_rate(won, len(seeds))
        print(f"{way}: {won / len(seeds):.1%} ({rate.low:.1%} to {rate.high:.1%})")


def _checks(state: State, plan: Plan, need: Need) -> Iterator[tuple[str, bool]]:
    """A need holds if a wider beam and a deeper tree still find it costly to leave out."""
    rivals = [each.entries for each in best_without(state, need.goals, 5, 32) if each.entries]
    budget = Budget(iterations=900, seed=_FRESH, threads=1)
    own, *others = compare(state, [plan.decisions, need.without, *rivals], budget)
    yield "needs", odds_between(own.win, max(each.win for each in others)) >= _STILL_COSTLY
    pair = plan.decisions, need.without
    if (claim := need.consequence) and claim.measure in THIS_TURN:
        risks = (risk_after(state, each) for each in pair)
        yield "consequences", claim in risk_differences(*risks, need.without)
    elif claim:
        evidence = Evidence(state, _FRESH)
        evidence.gather(pair, 64)
        one, other = evidence.paired(*pair, 64, claim.measure, claim.subject)
        yield "consequences", bool((one.mean() - other.mean()) * (claim.own - claim.other) > 0)
    if need.purpose:
        ahead = NextRound(Story.of(state, plan.decisions), 100, _FRESH)
        yield "purposes", ahead.share(need.purpose) >= 0.5


def _is_optional(state: State, plan: Plan, goal: Goal) -> bool:
    rivals = [each.entries for each in best_without(state, [goal], 5, 32) if each.entries]
    budget = Budget(iterations=600, seed=_FRESH, threads=1)
    own, *others = compare(state, [plan.decisions, *rivals], budget)
    return odds_between(own.win, max((each.win for each in others), default=0)) < FIRM


def _spare_deeds(state: State, plan: Plan) -> Iterator[Goal]:
    """Those that the coach has put down to spare actions."""
    said = [part for fact in plan.reasons if fact.words is Says.SPARE for part in parts(fact)]
    for goal in deeds(Story.of(state, plan.decisions)):
        if goal.aim is Aim.TREAT and goal.cards[0] in _cities_treated(said):
            yield replace(goal, count=1)
        elif task(state, [goal], does=True) in said:
            yield goal


def _cities_treated(said: list[Value]) -> list[Value]:
    treats = (each for each in said if isinstance(each, Fact) and each.words is Task.TREAT_ALL)
    return [city for fact in treats for city in parts(fact.values["cities"])]


def _verdict_holds(state: State, plan: Plan, instead: Instead) -> bool:
    """A wide beam looks for better plans with that deed, and a deeper tree prices them."""
    found = (each.entries for each in proposals(state, Tuning(root_width=96, plans=64)))
    rivals = [each for each in found if each and does(Story.of(state, each), instead.goal)]
    budget = Budget(iterations=500, seed=_FRESH, threads=1)
    own, *others = compare(state, [plan.decisions, instead.decisions, *rivals[:3]], budget)
    least, most = _VERDICTS[instead.gap]
    return least <= odds_between(own.win, max(each.win for each in others)) < most


def needs(kinds: Mapping[str, Table], seeds: range, every: int = 3) -> None:
    held: Counter[tuple[str, bool]] = Counter()
    words, doubts, pressing, named = [], 0, 0, 0
    for number, (_, (state, _, _, own_turns)) in list(enumerate(_turns(kinds, seeds)))[::every]:
        budget = Budget(iterations=1200, seed=number, threads=1)
        found = brief(state, budget, own_turns=own_turns, team_plan=False)
        first, *others = found.advice.plans
        words.append(sum(len(str(reason).split()) for reason in first.reasons))
        doubts += any(r.words is Says.MAY_BE_WEAKER for plan in others for r in plan.reasons)
        if found.stakes and found.stakes.kind is not Stake.FREE:
            pressing, named = pressing + 1, named + bool(first.needs)
        for need in first.needs:
            held.update(_checks(state, first, need))
        held.update(
            ("spare deeds", _is_optional(state, first, g)) for g in _spare_deeds(state, first)
        )
        held.update(("verdicts", _verdict_holds(state, first, each)) for each in first.instead)
    for kind in ("needs", "consequences", "purposes", "spare deeds", "verdicts"):
        print(f"{held[kind, True]} of {held[kind, True] + held[kind, False]} {kind} hold")
    print(f"{named} of {pressing} turns that are not free have a need")
    print(f"{len(words)} answers: a median of {median(words)} words, and {max(words)} at most")
    print(f"{doubts} mention the search's doubt, under a later plan")


def main() -> None:
    runs = {
        "stakes": (stakes, 150),
        "match": (match, 600),
        "needs": (needs, 30),
        "thresholds": (thresholds, 204),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=runs)
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kinds", choices=_KINDS, default="held-out", help="tune only on fitted")
    options = parser.parse_args()
    run, games = runs[options.what]
    warm_up()
    seeds = range(options.seed, options.seed + (options.games or games))
    run(_KINDS[options.kinds], seeds)


if __name__ == "__main__":
    main()
