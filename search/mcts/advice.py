"""The advice: the best plans for whatever the team is deciding now."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from advisor.rules.entries import Entry
from advisor.rules.state import State
from search.analysis.apply_entries import after
from search.analysis.calibration import win_chance_of
from search.analysis.risk import risk
from search.kernel.game.position import ResultCode
from search.mcts.halving import halving
from search.mcts.proposals import CandidatePlan, completed, proposals, tidy_plans, until_spotting
from search.mcts.root_search import RootSearch
from search.mcts.tuning import Tuning, cores, expected_iterations
from search.results import Advice, Budget, Plan, Risk

Lines = Sequence[Entry]

PLANS_SHOWN: Final = 3
_DEFAULT: Final = Tuning()


def advise(state: State, budget: Budget, candidates: Sequence[Lines] = ()) -> Advice:
    """The last answer of `think`."""
    return _with_risk(state, decide(state, budget, _DEFAULT, PLANS_SHOWN, candidates), {})


def think(state: State, budget: Budget, candidates: Sequence[Lines] = ()) -> Iterator[Advice]:
    """Better and better advice until the budget is spent. Stop iterating to cancel.

    Each of `candidates` is completed, searched and returned, among the best three or after them.
    """
    risks: dict[tuple[Entry, ...], Risk] = {}
    for advice in _search(state, budget, _DEFAULT, PLANS_SHOWN, candidates, stream=True):
        yield _with_risk(state, advice, risks)


def decide(
    state: State, budget: Budget, tuning: Tuning, shown: int = 1, candidates: Sequence[Lines] = ()
) -> Advice:
    """The advice without its risk figures. For one plan, a lone choice is not searched."""
    return deque(_search(state, budget, tuning, shown, candidates, stream=False), maxlen=1)[0]


def compare(state: State, plans: Sequence[Lines], budget: Budget) -> tuple[Plan, ...]:
    """Price plans on the same futures, in the order given. An unfinished one is completed."""
    started, threads = time.perf_counter(), budget.threads or cores()
    tuning = _DEFAULT.sized(expected_iterations(budget, threads))
    search = RootSearch(state, [completed(state, p, tuning) for p in plans], tuning, budget.seed)
    deque(halving(search, budget, started, len(plans), set()), maxlen=0)
    advice = Advice(tuple(_plan(search, index, 0) for index in range(len(plans))))
    return _with_risk(state, advice, {}).plans


def _search(
    state: State, budget: Budget, tuning: Tuning, shown: int, asked: Sequence[Lines], stream: bool
) -> Iterator[Advice]:
    if state.result:
        yield Advice()
        return
    started, threads = time.perf_counter(), budget.threads or cores()
    tuning = tuning.sized(expected_iterations(budget, threads))
    field, pinned = _field(state, tuning, asked)
    search = RootSearch(state, field, tuning, budget.seed)

    def advice() -> Advice:
        ranking = search.ranking()
        legal = (index for index in ranking if field[index].entries is not None)
        best = [index for _, index in zip(range(shown), legal, strict=False)]
        chosen = [index for index in ranking if index in best or index in pinned]
        plans = tuple(_plan(search, index, chosen[0]) for index in chosen)
        seconds = time.perf_counter() - started
        return Advice(plans or (_carrying_on(search),), search.iterations, seconds, search.depth)

    if field[0].result != ResultCode.WON and (shown > 1 or len(field) > 1):
        for _ in halving(search, budget, started, max(shown, 2), pinned):
            if stream:
                yield advice()
    yield advice()


def _field(
    state: State, tuning: Tuning, asked: Sequence[Lines]
) -> tuple[list[CandidatePlan], set[int]]:
    """The plans to search, and which of them were asked about."""
    field, pinned = proposals(state, tuning), set()
    field += tidy_plans(state, field, tuning)
    for lines in asked:
        plan = completed(state, lines, tuning)
        # The same plan in another order would only be shown twice.
        twins = [at for at, other in enumerate(field) if other.end == plan.end]
        twin = next(
            (at for at in twins if at not in pinned or field[at].entries == plan.entries), None
        )
        if twin is None:
            twin = len(field)
            field.append(plan)
        field[twin] = plan
        pinned.add(twin)
    return field, pinned


def _plan(search: RootSearch, index: int, first: int) -> Plan:
    candidate, score = search.plans[index], search.score(index)
    entries = candidate.entries or ()
    cut = until_spotting(candidate.start, entries)
    result, state = candidate.result, candidate.start

    def in_points(margin: float) -> float:
        return (win_chance_of(score + margin, state) - win_chance_of(score - margin, state)) / 2

    return Plan(
        entries[:cut],
        win_chance_of(score, state)
        if result == ResultCode.OPEN
        else float(result == ResultCode.WON),
        in_points(search.margin(index)),
        in_points(search.margin(index, first)),
        then=entries[cut:],
    )


def _carrying_on(search: RootSearch) -> Plan:
    """For a position so far from the rules that the referee takes none of the kernel's plans."""
    best = search.ranking()[0]
    return Plan((), win_chance_of(search.score(best), search.plans[best].start), 0.0)


def _with_risk(state: State, advice: Advice, known: dict[tuple[Entry, ...], Risk]) -> Advice:
    for plan in advice.plans:
        if plan.entries not in known:
            known[plan.entries] = risk(after(state, plan.entries))
    return replace(advice, plans=tuple(replace(p, risk=known[p.entries]) for p in advice.plans))
