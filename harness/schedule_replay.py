"""A team plan played through the referee, without any of the code that made it."""

from dataclasses import replace

from advisor.rules.entries import Cure
from advisor.rules.pieces import Event
from advisor.rules.referee import apply
from advisor.rules.repairs import SetRunning, SetTurn
from advisor.rules.state import Result, State
from search.analysis.counting import turns_to_come
from search.schedule.timeline import TeamPlan


def next_turn(state: State, seat: int) -> State:
    """The turn of `seat`, after draws and infections that change nothing."""
    for event, until in state.running.items():
        if until == seat and event is not Event.SEQUENCING_BREAKTHROUGH:
            state = apply(state, SetRunning(event, None)).state
    return apply(replace(state, forecast=None), SetTurn(state.players[seat].role)).state


def replay_plan(state: State, plan: TeamPlan) -> None:
    """Raises unless the referee takes every step, and the plan's cures and win come true."""
    first_seat, last_turn = state.turn.seat, turns_to_come(state).stop - 1
    cures = []
    turns = [(0, plan.after), *((turn.offset, turn.entries) for turn in plan.turns)]
    for offset, entries in turns:
        if offset:
            state = next_turn(state, (first_seat + offset) % len(state.players))
        for entry in entries:
            if isinstance(entry, Cure):
                cures.append((entry.color, state.active.role, offset))
            state = replace(apply(state, entry).state, quiet_night=False)
        state = replace(state, forecast=None)
    if cures != [(cure.color, cure.role, cure.offset) for cure in plan.cures]:
        raise AssertionError(f"the plan promises {plan.cures}, and its steps give {cures}")
    if (state.result is Result.WON) != (plan.wins_in is not None) or turns[-1][0] > last_turn:
        raise AssertionError("the plan is wrong about the end of the game")
