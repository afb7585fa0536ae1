"""The soonest schedule: deepen a turn at a time, stay with the last plan, then trim the waste.

The last plan's curers and hand-overs stay unless another schedule wins sooner, makes more cures, or
cures more than a turn sooner. A budget in iterations limits work instead of time, so it repeats.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Consult, Cure, Give, Move, Play, Take, Way
from advisor.rules.pieces import Color
from search.analysis.counting import uncured
from search.schedule.formula import FALSE, Assignment, Clock, Lit
from search.schedule.model import Model
from search.schedule.scope import EXACT_TURNS, Aim, ScheduleRequest, Scope
from search.schedule.steps import ScheduledStep, Solution

_QUERY_SHARE: Final = 0.6  # of what is left, so that one hard turn leaves time for the easier next
_WITHOUT_CARD: Final = (Way.DRIVE, Way.SHUTTLE, Way.DISPATCH, Way.PILOT, Way.ESCORT, Way.RUSH)
_BUILD_WORK: Final = 15e-6  # for a variable, in the solver's units
_TRIM_WORK: Final = 0.03

# When each task must be over, as a part of the whole clock.
_NEAR_WIN: Final = 0.55
_FIRST_CURE: Final = 0.68
_FAR_WIN: Final = 0.78
_SOONEST: Final = 0.86
_STEADY: Final = 0.92

# What a step costs, when schedules are equally soon.
_ACTION: Final = 8
_ACTION_NOW: Final = 7  # what is done now cannot be upset by later cards
_USEFUL_CARD: Final = 12
_OTHER_CARD: Final = 4
_EVENT: Final = 16
_CHANGE: Final = 8
_COMPANY: Final = 1  # a passenger or a guest


@dataclass(frozen=True)
class _Found:
    model: Model
    answer: Assignment
    deadlines: list[int]  # the turn of the win, or of the first cure, the second and so on
    given: tuple[Lit, ...]


def solve(request: ScheduleRequest, clock: Clock) -> Solution:
    solver = _Solver(request, clock)
    found = solver.soonest()
    steps = solver.trimmed(solver.steadied(found)) if found else []
    return Solution(steps, solver.timed_out)


def solve_for_a_win(request: ScheduleRequest, clock: Clock) -> list[ScheduledStep]:
    """Only a win within a few turns."""
    solver = _Solver(request, clock)
    win, exact = (Model(Scope(request, aim)) for aim in (Aim.WIN, Aim.ANY_WIN))
    found = solver.deepen(win, [], 0, EXACT_TURNS)
    found = found or solver.deepen(exact, [], 0, exact.scope.last_exact_turn)
    return solver.trimmed(found) if found else []


class _Solver:
    def __init__(self, request: ScheduleRequest, clock: Clock) -> None:
        self.request = request
        self.clock = clock
        self.timed_out = False

    def soonest(self) -> _Found | None:
        """The most useful questions come first, in case the time runs out."""
        cures, win, recast, exact = (Model(Scope(self.request, aim)) for aim in Aim)
        near = exact.scope.last_exact_turn
        self.clock.until = _NEAR_WIN
        won = self.deepen(win, [], 0, 0)
        if won is None and recast.scope.is_worth_solving:
            won = self.deepen(recast, [], 0, 0)
        won = won or self.deepen(win, [], 1, near)
        if won is not None:
            return self._sooner_win(exact, won.deadlines[0] - 1) or won

        # All the cures that are left would be a win, and that is tried with more means.
        most = len(cures.scope.colors)
        if not cures.scope.purple_cities:
            most = min(most, len(uncured(self.request.state)) - 1)
        may_win = win.scope.is_worth_solving or exact.scope.is_worth_solving
        self.clock.until = _FIRST_CURE if may_win else _SOONEST
        found = self.deepen(cures, []) if most else None
        self.clock.until = _FAR_WIN
        won = self.deepen(win, [], near + 1)
        won = self._sooner_win(exact, near) or won
        if won is not None:
            return won
        while found is not None and len(found.deadlines) < most:
            further = self.deepen(cures, found.deadlines, found.deadlines[-1])
            if further is None:
                break
            found = further
        return found

    def _sooner_win(self, exact: Model, last: int) -> _Found | None:
        """The full model is dear, so it only looks for what the lean one may have missed."""
        self.clock.until = _SOONEST
        return self.deepen(exact, [], 0, last)

    def deepen(
        self, model: Model, deadlines: list[int], first: int = 0, last: int | None = None
    ) -> _Found | None:
        scope = model.scope
        stop = len(scope.turns) if last is None else min(last + 1, len(scope.turns))
        turns = [
            turn
            for turn in range(first, stop)
            if scope.may_end_in(scope.turns[turn]) and scope.may_have(len(deadlines) + 1, turn)
        ]
        for turn in turns:
            share = 1.0 if turn == turns[-1] else _QUERY_SHARE
            if found := self._ask(model, [*deadlines, turn], share):
                return found
        return None

    def _grow(self, model: Model, turn: int) -> bool:
        while len(model.turns) <= turn and not self.clock.expired:
            size = model.formula.size
            model.add_turn()
            self.clock.worked += _BUILD_WORK * (model.formula.size - size)
        return len(model.turns) > turn

    def _ask(self, model: Model, deadlines: list[int], share: float) -> _Found | None:
        if not self._grow(model, deadlines[-1]):
            self.timed_out = True
            return None
        given = tuple(model.meeting(deadlines))
        answer = model.formula.solve(self.clock, given, share=share)
        self.timed_out |= not answer.proven
        return None if answer.values is None else _Found(model, answer, deadlines, given)

    def steadied(self, found: _Found) -> _Found:
        """The last plan's curers and hand-overs, unless the new schedule is clearly better.

        That is a sooner win, more cures, or a cure more than one turn sooner.
        """
        model, deadlines = found.model, found.deadlines
        if not any(color in model.scope.colors for color in self.request.promised):
            return found
        self.clock.until = _STEADY
        attempts = [(True, deadlines), (False, deadlines)]
        later = [min(turn + 1, len(model.scope.turns) - 1) for turn in deadlines]
        if not model.scope.for_win and later != deadlines and self._grow(model, later[-1]):
            attempts.insert(1, (True, later))
        for same_cards, turns in attempts:
            given = (*model.meeting(turns), *self._as_promised(model, turns, same_cards))
            if turns is deadlines and all(lit in found.answer for lit in given[len(turns) :]):
                return _Found(model, found.answer, turns, (*found.given, *given[len(turns) :]))
            answer = model.formula.solve(self.clock, given, share=_QUERY_SHARE)
            if answer.values is not None:
                return _Found(model, answer, turns, given)
        return found

    def _as_promised(self, model: Model, deadlines: list[int], same_cards: bool) -> list[Lit]:
        cured = model.cured[deadlines[-1]]
        colors = [color for color in self.request.promised if color in cured][: len(deadlines)]
        kept = [] if model.scope.for_win else [cured[color] for color in colors]
        return kept + [~lit for lit in self._departures(model, same_cards)]

    def _departures(self, model: Model, hand_overs: bool) -> Iterator[Lit]:
        promised = self.request.promised
        for _, slot, option in model.options():
            entry = option.entry
            if isinstance(entry, Cure) and entry.color and entry.color in promised:
                if promised[entry.color].role is not model.scope.role(slot.seat):
                    yield option.lit
            elif hand_overs and isinstance(entry, Give | Take | Consult) and entry.card:
                expected = any(entry.card in cure.received for cure in promised.values())
                if CITIES[entry.card].color in promised and not expected:
                    yield option.lit

    def trimmed(self, found: _Found) -> list[ScheduledStep]:
        """The same deadlines, met with few actions and cards.

        Leaving steps out is quick and removes the plain waste. Trying others gets a short while.
        """
        self.clock.until = 1.0
        model, best, last = found.model, found.answer, found.deadlines[-1]
        idle = [slot.idle for slots in model.turns[last + 1 :] for slot in slots]
        costs = self._costs(model)

        def cost(answer: Assignment) -> int:
            return sum(price for lit, price in costs.items() if lit in answer)

        for may_add in (False, True, False):
            given = (*found.given, *idle, *(() if may_add else _unused(model, best)))
            answer = model.formula.solve(self.clock, given, costs, best, most_work=_TRIM_WORK)
            is_better = answer.values is not None and cost(answer) < cost(best)
            best = answer if is_better else best
            if may_add and (answer.proven or not is_better):
                break
        return [step for step in model.steps(best) if step.offset <= last]

    def _costs(self, model: Model) -> dict[Lit, int]:
        costs: dict[Lit, int] = {}

        def charge(lit: Lit, cost: int) -> None:
            if lit != FALSE:
                costs[lit] = costs.get(lit, 0) + cost

        wanted: tuple[Color, ...] = uncured(self.request.state)
        for offset, slots in enumerate(model.turns):
            for slot in slots:
                charge(~slot.idle, _ACTION if offset else _ACTION_NOW)
                for card, lit in slot.spent:
                    is_useful = card in CITIES and CITIES[card].color in wanted
                    charge(lit, _USEFUL_CARD if is_useful else _OTHER_CARD)
        for _, slot, option in model.options():
            if isinstance(option.entry, Play):
                charge(option.lit, _EVENT)
            if isinstance(option.entry, Move) and option.entry.passenger:
                charge(option.lit, _COMPANY)
            for guest in option.guests.values():
                charge(guest, _COMPANY)
            for color, cure in self.request.promised.items():
                if isinstance(option.entry, Cure) and option.entry.color is color:
                    elsewhere = ~slot.at(slot.seat, cure.city)
                    charge(model.formula.all_of(option.lit, elsewhere), _CHANGE)
        return costs


def _unused(model: Model, answer: Assignment) -> list[Lit]:
    """That nobody does what they do not do in `answer`, travel without a card aside."""
    used = {
        (slot.seat, option.entry) for _, slot, option in model.options() if option.lit in answer
    }
    return [
        ~option.lit
        for _, slot, option in model.options()
        if (slot.seat, option.entry) not in used
        and not (isinstance(option.entry, Move) and option.entry.way in _WITHOUT_CARD)
    ]
