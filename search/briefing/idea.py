"""What about our idea? A turn that the players propose, priced beside the advisor's."""

from collections.abc import Sequence
from dataclasses import replace

from advisor.notation import canonical
from advisor.rules import entries as lines
from advisor.rules.entries import Entry
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import State, Step
from advisor.rules.timing import waiting_for
from search.analysis.risk import risk
from search.briefing.builder import seconds_of
from search.briefing.parts import Verdict
from search.briefing.reasons import explain, is_too_close, position_after, risk_this_turn
from search.mcts.advice import advise, compare
from search.results import Budget, Plan
from search.wording import percent


def judge_idea(state: State, entries: Sequence[Entry], budget: Budget) -> Verdict:
    entered = _resolved(state, entries)
    # The comparison meets fresh futures: those that chose the advisor's plan would flatter it.
    seconds, iterations = seconds_of(budget), budget.iterations
    half = replace(
        budget, seconds=seconds and seconds / 2, iterations=iterations and iterations // 2
    )
    best = advise(state, half).plans[0]
    priced = compare(
        state, ((*best.entries, *best.then), entered), replace(half, seed=budget.seed + 1)
    )
    advised, idea = explain(state, risk(state), priced, first="the advisor's plan")
    return Verdict(idea, advised, entered, _verdict(state, idea, advised))


def _resolved(state: State, entries: Sequence[Entry]) -> tuple[Entry, ...]:
    if state.result or state.turn.step is Step.SETUP:
        raise Refusal(waiting_for(state))
    seat, resolved = state.turn.seat, []
    for entry in entries:
        if not isinstance(entry, lines.DECISIONS):
            raise Refusal(
                f"An idea holds only actions, events and discards, not `{canonical(entry)}`."
            )
        if state.turn.seat != seat:
            raise Refusal(f"An idea covers one turn, and `{canonical(entry)}` is in the next.")
        state, entry, _ = apply(state, entry)
        resolved.append(entry)
    return tuple(resolved)


def _verdict(state: State, idea: Plan, advised: Plan) -> str:
    if position_after(state, idea) == position_after(state, advised):
        return f"Your idea comes to the same as the advisor's plan: {percent(idea.win)} to win."
    if is_too_close(advised, idea):
        call = "Too close to call"
    else:
        call = (
            "Your idea looks better" if idea.win > advised.win else "The advisor's plan is better"
        )
    text = f"{call}: your idea wins {percent(idea.win)}, the advisor's {percent(advised.win)}."
    own, other = (risk_this_turn(state, position_after(state, p), p) for p in (idea, advised))
    if own and other:
        risks = percent(own.outbreak), percent(other.outbreak)
        text += f" This turn's outbreak risk is {risks[0]} against {risks[1]}."
    return text
