"""From a position, and the decisions already made in it, to the team plan."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from threading import Event
from typing import Final

from advisor.rules.board import graph
from advisor.rules.entries import Consult, Cure, Entry, Give, Play, Retrieve, Take
from advisor.rules.pieces import Color
from advisor.rules.state import Result, State, Step
from search.analysis.apply_entries import turn_has_passed
from search.analysis.counting import seat_at, turn_number, uncured
from search.schedule import collecting
from search.schedule.errands import place_matters, tell_turn
from search.schedule.promises import setback
from search.schedule.replay import Played, at_rest, play_all, replay
from search.schedule.scope import Aim, ScheduleRequest, Scope
from search.schedule.shortcuts import shortened
from search.schedule.steps import Solution
from search.schedule.timeline import PlannedCure, PlannedTurn, SolverUnavailable, TeamPlan

SECONDS: Final = 3.0
WORK: Final = 1.5  # the solver's deterministic time


def plan_team(
    state: State,
    after: Sequence[Entry] | None = None,
    previous: TeamPlan | None = None,
    seconds: float | None = None,
    cancelled: Event | None = None,
) -> TeamPlan:
    """The soonest cures that the cards in hand allow once `after` is done; with None, from now.

    Without `seconds` the limit is on the solver's work alone, and the answer repeats exactly.
    """
    before, seat, number = state, state.turn.seat, turn_number(state)
    fixed = list(play_all(state, after or ()))
    state = fixed[-1].after if fixed else state
    if state.turn.step is Step.SETUP or state.result not in (None, Result.WON):
        return TeamPlan(tuple(after or ()))

    start = at_rest(
        replace(state, turn=before.turn) if turn_has_passed(before, state) else state, seat
    )
    request = _request(start, after is not None, previous)
    solution = _solve(request, seconds, cancelled or Event())
    played, is_whole = replay(start, shortened(start, solution.steps))
    end = played[-1].after if played else start
    cures = _cures(fixed + played)
    waiting = [] if end.result else [c for c in request.collectors if c in uncured(end)]
    lines = [collecting.describe(start, color, request.collectors[color]) for color in waiting]
    lines += collecting.describe_purple(end)
    plan = TeamPlan(
        after=tuple(after or ()),
        turns=_turns(start, fixed, played),
        cures=cures,
        collecting=tuple(line.on(start) for line in lines),
        collectors={color: start.players[request.collectors[color]].role for color in waiting},
        wins_in=_wins_in(start, played) if end.result is Result.WON else None,
        timed_out=solution.timed_out or not is_whole,
        turn=number,
        winning_turn=number + (played[-1].offset if played else 0) if end.result else None,
    )
    lost = setback(before, state, previous, plan)
    return replace(plan, setback=lost and lost.on(start))


def winning_steps(state: State, work: float) -> list[Played]:
    """A win within a few turns from the cards in hand, if so much work finds one."""
    start = at_rest(state, state.turn.seat)
    request = _request(start)
    if not any(Scope(request, aim).is_worth_solving for aim in (Aim.WIN, Aim.ANY_WIN)):
        return []
    load_solver()
    from search.schedule.formula import Clock
    from search.schedule.solver import solve_for_a_win

    played, _ = replay(start, solve_for_a_win(request, Clock(None, work, Event())))
    return played if played and played[-1].after.result is Result.WON else []


def needs_solver(state: State) -> bool:
    """Whether the cards in hand are enough for any cure."""
    return _is_worth_solving(_request(at_rest(state, state.turn.seat)))


def _request(
    start: State, is_fixed: bool = False, previous: TeamPlan | None = None
) -> ScheduleRequest:
    promised = {cure.color: cure for cure in previous.cures} if previous else {}
    return ScheduleRequest(start, is_fixed, _collectors(start, previous), promised)


def load_solver() -> None:
    """Raises `SolverUnavailable`, as does any plan that needs the solver."""
    graph()
    if error := _import_error():
        cause = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
        reason = f"There is no team plan, because OR-Tools could not be loaded ({cause})."
        if sys.platform == "win32":
            reason += " It needs Microsoft's Visual C++ Redistributable."
        raise SolverUnavailable(reason) from error


@cache
def _import_error() -> Exception | None:
    try:
        import_module("search.schedule.solver")
    except Exception as error:  # a missing DLL and an unfit protobuf are no ImportError
        return error
    return None


def _is_worth_solving(request: ScheduleRequest) -> bool:
    aims = () if request.state.result else Aim
    return any(Scope(request, aim).is_worth_solving for aim in aims)


def _solve(request: ScheduleRequest, seconds: float | None, cancelled: Event) -> Solution:
    if not _is_worth_solving(request):
        return Solution([], timed_out=False)
    if seconds is not None and seconds <= 0:
        return Solution([], timed_out=True)
    load_solver()
    from search.schedule.formula import Clock
    from search.schedule.solver import solve

    return solve(request, Clock(seconds, WORK, cancelled))


def _collectors(state: State, previous: TeamPlan | None) -> dict[Color, int]:
    seats = {player.role: seat for seat, player in enumerate(state.players)}
    roles = {cure.color: cure.role for cure in previous.cures} if previous else {}
    roles |= previous.collectors if previous else {}
    before = {color: seats[role] for color, role in roles.items() if role in seats}
    return collecting.collectors(state, uncured(state), before)


def _wins_in(start: State, played: Sequence[Played]) -> int:
    """A turn whose actions were over before the plan does not count."""
    last = played[-1].offset if played else 0
    return max(1, last + (start.turn.step is Step.ACTIONS))


def _cures(played: Sequence[Played]) -> tuple[PlannedCure, ...]:
    moved = {s.entry.card for s in played if isinstance(s.entry, Give | Take | Consult | Retrieve)}
    moved |= {s.entry.city for s in played if isinstance(s.entry, Play) and s.entry.giver}
    return tuple(
        PlannedCure(
            step.entry.color,
            step.before.active.role,
            step.offset,
            step.before.active.city,
            tuple(card for card in step.entry.cards or () if card in moved),
        )
        for step in played
        if isinstance(step.entry, Cure) and step.entry.color
    )


def _turns(start: State, fixed: list[Played], played: list[Played]) -> tuple[PlannedTurn, ...]:
    # The fixed turn is on show beside the team plan, so only its part in a cure is repeated.
    told = [step for step in fixed if isinstance(step.entry, Give | Take | Consult | Cure)]
    if not played and not any(isinstance(step.entry, Cure) for step in told):
        return ()
    turns, end = [], start
    for offset in range(played[-1].offset + 1 if played else 1):
        steps = [step for step in played if step.offset == offset]
        end = steps[-1].after if steps else end
        seat = seat_at(start, offset)
        later = [step for step in played if step.offset > offset]
        if offset == 0 and start.turn.step is not Step.ACTIONS:
            later = []  # too late to choose where to stand
        text = tell_turn(offset, seat, end, told + steps if offset == 0 else steps, later)
        entries = tuple(step.entry for step in steps)
        player = end.players[seat]
        city = player.city if place_matters(seat, later) else None
        turns.append(PlannedTurn(offset, player.role, entries, text and text.on(start), city))
    return tuple(turns)
