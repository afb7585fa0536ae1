"""The advice: the best plans for whatever the team is deciding now."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Final

from advisor.rules.entries import Entry
from advisor.rules.state import State
from search import widths
from search.analysis.calibration import win_chance_of
from search.analysis.risk import risk_after
from search.kernel.game.position import ResultCode
from search.mcts.finalists import CLEARLY_SAFER, Finalists
from search.mcts.halving import halving, without_halving
from search.mcts.ideas import IDEAS_SHOWN, Field
from search.mcts.memory import SearchMemory
from search.mcts.proposals import (
    PEEK,
    cautious_plans,
    completed,
    peeking_plans,
    proposals,
    tidy_plans,
    until_spotting,
    without_waste,
)
from search.mcts.race import Race
from search.mcts.root_search import RootSearch
from search.mcts.tuning import Tuning, cores, expected_iterations
from search.results import Advice, Budget, Plan, Risk

Lines = Sequence[Entry]

PLANS_SHOWN: Final = IDEAS_SHOWN
_DEFAULT: Final = Tuning()
_COMPARING: Final = Tuning(race_beam=widths.RACE_LINES)
_PROPOSED: Final = 3  # for each place, because many are dominated or the same idea


@dataclass(frozen=True)
class Requests:
    """Plans that the search must look at, besides those that it finds. Each is completed."""

    pinned: Sequence[Lines] = ()  # returned however poor, among the best three or after them
    suggested: Lines = ()  # searched like any other
    standing: Lines | None = None  # an earlier answer's first plan, which an equal does not replace
    memory: SearchMemory | None = None  # of the search before this one


_NOTHING: Final = Requests()


def advise(state: State, budget: Budget, candidates: Sequence[Lines] = ()) -> Advice:
    """The last answer of `think`."""
    return with_risk(state, decide(state, budget, _DEFAULT, PLANS_SHOWN, candidates), {})


def think(state: State, budget: Budget, requests: Requests = _NOTHING) -> Iterator[Advice]:
    """Better and better advice, without its risk figures. Stop iterating to cancel."""
    return _search(state, budget, _DEFAULT, PLANS_SHOWN, requests, stream=True)


def decide(
    state: State, budget: Budget, tuning: Tuning, shown: int = 1, candidates: Sequence[Lines] = ()
) -> Advice:
    """The advice without risk figures. Alternatives are sought only if several are shown."""
    answers = _search(state, budget, tuning, shown, Requests(candidates), stream=False)
    return deque(answers, maxlen=1)[0]


def compare(state: State, plans: Sequence[Lines], budget: Budget) -> tuple[Plan, ...]:
    """Price plans on the same futures, in the order given. An unfinished one is completed."""
    started, threads = time.perf_counter(), budget.threads or cores()
    tuning = _COMPARING.sized(expected_iterations(budget, threads))
    search = RootSearch(state, [completed(state, p, tuning) for p in plans], tuning, budget.seed)
    without_halving(search, budget, started)
    advice = Advice(tuple(_plan(search, index, 0) for index in range(len(plans))))
    return with_risk(state, advice, {}).plans


def with_risk(state: State, advice: Advice, known: dict[tuple[Entry, ...], Risk]) -> Advice:
    for plan in advice.plans:
        if plan.decisions not in known:
            known[plan.decisions] = risk_after(state, plan.decisions)
    return replace(advice, plans=tuple(replace(p, risk=known[p.decisions]) for p in advice.plans))


def _search(
    state: State, budget: Budget, tuning: Tuning, shown: int, requests: Requests, stream: bool
) -> Iterator[Advice]:
    if state.result:
        yield Advice()
        return
    started, threads = time.perf_counter(), budget.threads or cores()
    tuning = tuning.sized(expected_iterations(budget, threads))
    field, pinned, standing = _field(state, tuning, shown, requests)
    search = RootSearch(state, field.plans, tuning, budget.seed, requests.memory)
    finalists = Finalists(search, field.ideas, pinned)
    # A peek's prior is too low, and the first stages go mostly by the priors.
    spared = [at for at, plan in enumerate(field.plans) if at == standing or plan.given == PEEK]

    def surviving(places: int) -> list[int]:
        return sorted({*finalists.surviving(places, shown), *spared})

    def advice() -> Advice:
        chosen = finalists.shown(shown, standing)
        plans = [_plan(search, index, chosen[0]) for index in chosen]
        if shown > 1:
            plans = [
                replace(plan, is_safest=not finalists.has_safer(index))
                for plan, index in zip(plans, chosen, strict=True)
            ]
        seconds = time.perf_counter() - started
        ordered = _reading_downwards(plans) or (_carrying_on(search),)
        return Advice(ordered, search.iterations, seconds, search.depth)

    if field.plans[0].result != ResultCode.WON and (shown > 1 or len(field.plans) > 1):
        for _ in halving(search, budget, started, 2, surviving):
            if stream:
                yield advice()
    yield advice()


def _field(
    state: State, tuning: Tuning, shown: int, requests: Requests
) -> tuple[Field, set[int], int | None]:
    """The plans to search, the places of those that are pinned, and that of the standing one."""
    field = Field(state, tuning)
    found = proposals(state, replace(tuning, plans=_PROPOSED * tuning.plans))
    field.fill(found, tuning.plans, shown)
    best = field.plans[0]
    if best.result == ResultCode.OPEN:
        extras = [*tidy_plans(state, best, tuning), *peeking_plans(state, tuning)]
        extras += Race(state, tuning).plans()
        extras += [plan for plan in found if plan.cured & ~best.cured][:1]
        if shown > 1 and (limit := best.danger - CLEARLY_SAFER) >= 0:
            cautious = cautious_plans(state, best, tuning)
            extras += [plan for plan in cautious if plan.danger <= limit][:1]
        if requests.suggested:
            extras.append(completed(state, requests.suggested, tuning))
        for plan in extras:
            field.admit(plan)
    standing = None
    pinned: set[int] = set()
    for lines in requests.pinned:
        pinned.add(field.insist(completed(state, lines, tuning), pinned))
    if requests.standing is not None:
        standing = field.insist(completed(state, requests.standing, tuning), pinned)
    return field, pinned, standing


def _plan(search: RootSearch, index: int, first: int) -> Plan:
    plan = search.priced(index, first)
    found = search.plans[index]
    if found.result == ResultCode.WON and not found.given:
        plan = replace(plan, entries=without_waste(found.start, plan.entries))
    cut = until_spotting(found.start, plan.entries)
    return replace(plan, entries=plan.entries[:cut], then=plan.entries[cut:])


def _reading_downwards(plans: list[Plan]) -> tuple[Plan, ...]:
    """The first plan shares one estimate with the equals that it was preferred to."""
    ahead = [plan for plan in plans if plan.win >= plans[0].win]
    win = fmean(plan.win for plan in ahead) if ahead else 0.0
    return tuple(replace(plan, win=win if plan in ahead else min(plan.win, win)) for plan in plans)


def _carrying_on(search: RootSearch) -> Plan:
    """For a position so far from the rules that the referee takes none of the kernel's plans."""
    best = search.ranking()[0]
    return Plan((), win_chance_of(search.score(best), search.plans[best].start), 0.0)
