"""What about our idea? A turn that the players propose, priced beside the advisor's.

Half of the time finds the advisor's plan, and half tries both on the same new futures. One is
called better only by over two points, and by more than both sampling errors together.
"""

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
from search.analysis.risk import risk
from search.briefing.builder import gathering, seconds_of
from search.briefing.evidence import Evidence
from search.briefing.parts import Verdict
from search.briefing.reasons import explain, is_too_close
from search.mcts.advice import advise, compare
from search.results import LEAST_LOSS, Budget, Plan
from search.words.plans import Idea, Rival

_OVERTIME: Final = 0.25  # of the budget, for the outlooks


def judge_idea(state: State, entries: Sequence[Entry], budget: Budget, outlooks: bool) -> Verdict:
    entered = _resolved(state, entries)
    # The comparison meets fresh futures: those that chose the advisor's plan would flatter it.
    seconds, iterations = seconds_of(budget), budget.iterations
    half = replace(
        budget, seconds=seconds and seconds / 2, iterations=iterations and iterations // 2
    )
    best = advise(state, half).plans[0]
    advised, idea = compare(state, (best.decisions, entered), replace(half, seed=budget.seed + 1))
    # The verdict and the reasons call the same gaps too close.
    doubt = max(idea.gap_margin, idea.margin + advised.margin, LEAST_LOSS)
    evidence = Evidence(state, budget.seed + 1)
    if outlooks:
        plans = advised.decisions, idea.decisions
        deque(gathering(evidence, plans, budget, _OVERTIME * (seconds or 0)), maxlen=0)
    priced = advised, replace(idea, gap_margin=doubt)
    advised, told = explain(state, risk(state), priced, None, evidence, Rival.ADVISED())
    verdict = _verdict(state, told, advised)
    return Verdict(replace(told, gap_margin=idea.gap_margin), advised, entered, verdict)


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


def _verdict(state: State, idea: Plan, advised: Plan) -> Fact:
    if after(state, idea.decisions) == after(state, advised.decisions):
        return Idea.SAME(own=idea.win)
    call = Idea.BETTER if idea.win > advised.win else Idea.WORSE
    return (Idea.TOO_CLOSE if is_too_close(advised, idea) else call)(
        own=idea.win, other=advised.win
    )
