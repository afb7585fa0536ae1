"""What about our idea? A turn that the players propose, priced beside the advisor's.

One search finds the advisor's plan, and another tries both on the same new futures. One is
called better only by over two points, and by more than both sampling errors together.
"""

import math
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from advisor.notation import canonical
from advisor.rules import entries as lines
from advisor.rules.entries import Entry
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import State, Step
from advisor.rules.timing import waiting_for
from advisor.words import Fact
from search.analysis.apply_entries import after, turn_has_passed
from search.briefing.builder import for_needs, playing_on, seconds_of
from search.briefing.parts import Verdict
from search.coach.coach import Coach
from search.levels.estimate import TableLevel
from search.levels.plans import plans_at
from search.mcts.advice import advise, compare
from search.results import LEAST_LOSS, Budget, Gap, Need, Plan, gap_between
from search.words.plans import Idea

# Shares of the budget
_EACH: Final = 0.38
_FOR_THE_NEED: Final = 0.1
_FUTURES: Final = 16  # for its consequence


def judge_idea(
    state: State, entries: Sequence[Entry], budget: Budget, level: TableLevel
) -> Verdict:
    entered, seconds = _resolved(state, entries), seconds_of(budget)
    until = time.monotonic() + (seconds or math.inf)
    # The comparison meets fresh futures: those that chose the advisor's plan would flatter it.
    part = replace(budget, seconds=seconds).share(_EACH)
    best = advise(state, part).plans[0]
    advised, idea = compare(state, (best.decisions, entered), replace(part, seed=budget.seed + 1))
    doubt = max(idea.gap_margin, idea.margin + advised.margin, LEAST_LOSS)
    idea = replace(idea, gap=gap_between(advised, idea, doubt))
    coach, missed = Coach(state, budget.seed + 1, level), None
    if idea.gap is Gap.CLEAR:
        pricing = for_needs(budget, seconds and seconds * _FOR_THE_NEED)
        missed = coach.missed(
            advised.decisions, idea.decisions, pricing, _FUTURES * (budget.iterations != 0)
        )
    deque(playing_on(coach, (advised, idea), budget, until), maxlen=0)
    advised, idea = plans_at(state, coach.tell((advised, idea)), level)
    return Verdict(idea, advised, entered, _verdict(state, idea, advised, doubt, missed), missed)


def _resolved(state: State, entries: Sequence[Entry]) -> tuple[Entry, ...]:
    if state.result or state.turn.step is Step.SETUP:
        raise Refusal(waiting_for(state))
    start, resolved = state, []
    for entry in entries:
        if not isinstance(entry, lines.DECISIONS):
            raise Refusal(Idea.NO_DECISION(line=canonical(entry)))
        if turn_has_passed(start, state):
            raise Refusal(Idea.NEXT_TURN(line=canonical(entry)))
        state, entry, _ = apply(state, entry)
        resolved.append(entry)
    return tuple(resolved)


def _verdict(state: State, idea: Plan, advised: Plan, doubt: float, missed: Need | None) -> Fact:
    if after(state, idea.decisions) == after(state, advised.decisions):
        return Idea.SAME()
    if idea.win - advised.win > doubt:
        return Idea.BETTER()
    if idea.gap is Gap.CLEAR:
        return Idea.WORSE(
            does=missed.deed if missed else None, why=missed.why if missed else None
        ).on(state)
    return {Gap.NONE: Idea.AS_GOOD(), Gap.SLIGHT: Idea.NEARLY()}.get(
        idea.gap or Gap.NONE, Idea.TOO_CLOSE()
    )
