"""The advice on games of mixed skill: twins, dominated plans, and its claims on fresh futures.

python -m benchmarks.advice [--iterations 400] [--futures 48] [--fresh 64] [--every 1]
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from advisor.notation import canonical
from advisor.rules.state import State
from harness.mixed_games import positions
from harness.plan_faults import are_twins, has_dominated
from search.analysis.risk import risk, risk_after
from search.briefing.evidence import Evidence
from search.briefing.reasons import explain, is_too_close
from search.briefing.reasons.claims import THIS_TURN
from search.mcts.advice import advise, compare
from search.results import Budget, Claim, Measure, Plan

_FRESH_SEEDS = 1 << 20
_RISK_FIELDS = dict(zip(THIS_TURN, ("loss", "outbreak", "expected_outbreaks"), strict=True))


def checked(
    state: State, plans: Sequence[Plan], budget: Budget, futures: int
) -> Iterator[tuple[Claim, bool]]:
    """Whether each claim's difference has the same sign on futures that it has not seen.

    Two plans may each quote the same difference. It is checked once.
    """
    fresh = replace(budget, seed=budget.seed + _FRESH_SEEDS)
    evidence, seen = Evidence(state, fresh.seed), set()
    for plan in plans:
        for claim in plan.claims:
            pair = plan.decisions, claim.rival
            if (key := (frozenset(pair), claim.measure, claim.subject)) in seen:
                continue
            seen.add(key)
            if claim.measure is Measure.WIN:
                own, other = (each.win for each in compare(state, pair, fresh))
            elif field := _RISK_FIELDS.get(claim.measure):
                own, other = (getattr(risk_after(state, each), field) for each in pair)
            else:
                evidence.gather(pair, futures)
                figures = evidence.paired(*pair, futures, claim.measure, claim.subject)
                own, other = (each.mean() for each in figures)
            yield claim, (own - other) * (claim.own - claim.other) > 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=400)
    parser.add_argument("--futures", type=int, default=48, help="behind the claims")
    parser.add_argument("--fresh", type=int, default=64, help="futures to check them on")
    parser.add_argument("--every", type=int, default=1, help="check every Nth position's claims")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    held: Counter[tuple[Measure, bool]] = Counter()
    order = list(enumerate(positions()))
    random.Random(0).shuffle(order)  # so that a run that is cut short is a fair sample
    for seed, state in order:
        budget = Budget(iterations=options.iterations, seed=seed, threads=1)
        plans = advise(state, budget).plans
        tally["answers"] += 1
        for fault, test in (("twins", are_twins), ("a dominated plan", has_dominated)):
            tally[f"with {fault}"] += (is_found := test(state, plans))
            if is_found:
                print(seed, fault, [[*map(canonical, p.decisions)] for p in plans], file=sys.stderr)
        if seed % options.every or len(plans) < 2:
            continue
        evidence = Evidence(state, seed)
        evidence.gather([plan.decisions for plan in plans], options.futures)
        plans = explain(state, risk(state), plans, evidence=evidence)
        has_gain = any(c.is_gain and c.measure is not Measure.WIN for c in plans[0].claims)
        tie = is_too_close(*plans[:2])
        tally[f"first plans {'too close to call' if tie else 'ahead'}"] += 1
        tally["of those ahead, with a measured gain"] += has_gain and not tie
        held.update((c.measure, holds) for c, holds in checked(state, plans, budget, options.fresh))
        print(f"{seed}: {dict(tally)}, {_share(held)}", file=sys.stderr)
    print(*(f"{count:5} {name}" for name, count in tally.items()), sep="\n")
    for measure in Measure:
        print(f"{measure}: {_share(Counter({k: n for k, n in held.items() if k[0] is measure}))}")
    print(f"all: {_share(held)}")


def _share(held: Counter[tuple[Measure, bool]]) -> str:
    return f"{sum(n for (_, holds), n in held.items() if holds)} of {held.total()} claims hold"


if __name__ == "__main__":
    main()
