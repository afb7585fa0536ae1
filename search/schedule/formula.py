"""A Boolean model for CP-SAT, with literals as plain integers and constants folded away.

This talks to `cp_model_helper` directly. `cp_model` imports pandas, which costs more than a whole
schedule may take.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Final, TypeAlias

from ortools.sat.python import cp_model_helper as cp

Lit: TypeAlias = int
"""A variable's index. `~lit` is its negation, as in CP-SAT's own format."""

TRUE: Final[Lit] = 0
FALSE: Final[Lit] = ~TRUE
_LOAD_WORK: Final = 3e-6  # for a variable: the solver does not count reading the model
_UNBOUNDED: Final = 1 << 30


class Clock:
    """What may be spent. Work is the solver's deterministic time, so a limit on it repeats."""

    def __init__(self, seconds: float | None, work: float, cancelled: Event) -> None:
        self._start = time.monotonic()
        self._seconds = _UNBOUNDED if seconds is None else seconds
        self._cancelled = cancelled
        self._work = work
        self.worked = 0.0
        self.until = 1.0  # the part of the whole by which the present task must be done

    @property
    def seconds(self) -> float:
        return self._start + self.until * self._seconds - time.monotonic()

    @property
    def work(self) -> float:
        return self.until * self._work - self.worked

    @property
    def expired(self) -> bool:
        return self.seconds <= 0 or self.work <= 0 or self._cancelled.is_set()


@dataclass(frozen=True)
class Assignment:
    values: Sequence[int] | None  # None: nothing was found
    proven: bool  # that it is the best, or that there is none

    def __contains__(self, lit: Lit) -> bool:
        """A variable that is newer than the answer counts as false."""
        if self.values is None or max(lit, ~lit) >= len(self.values):
            return lit < 0
        return bool(self.values[lit]) if lit >= 0 else not self.values[~lit]


class Formula:
    def __init__(self) -> None:
        self._model = cp.CpModelProto()
        self._add = self._model.constraints.add
        self._variables = self._model.variables
        self._variables.add().domain.extend((1, 1))
        self.size = 1

    def new(self) -> Lit:
        self._variables.add().domain.extend((0, 1))
        self.size += 1
        return self.size - 1

    def clause(self, *lits: Lit) -> None:
        """At least one of them holds."""
        if TRUE not in lits:
            self._add().bool_or.literals.extend([lit for lit in lits if lit != FALSE])

    def at_most_one(self, lits: Iterable[Lit]) -> None:
        self._add().at_most_one.literals.extend(list(lits))

    def exactly_one(self, lits: Iterable[Lit]) -> None:
        self._add().exactly_one.literals.extend(list(lits))

    def at_most(self, bound: int, terms: Iterable[tuple[Lit, int]]) -> None:
        """The weights of the literals that hold add up to `bound` or less."""
        weights, constant = _over_variables(terms)
        if constant + sum(max(weight, 0) for weight in weights.values()) > bound:
            linear = self._add().linear
            linear.vars.extend(list(weights))
            linear.coeffs.extend(list(weights.values()))
            linear.domain.extend((-_UNBOUNDED, bound - constant))

    def at_least(self, count: int, lits: Iterable[Lit]) -> Lit:
        """A literal that can hold only if `count` of `lits` do."""
        possible = [lit for lit in lits if lit != FALSE]
        if count > len(possible):
            return FALSE
        enough = self.new()
        self.at_most(0, [(enough, count), *((lit, -1) for lit in possible)])
        return enough

    def needing(self, *needs: Lit) -> Lit:
        """A new literal that can hold only if all of `needs` do."""
        if FALSE in needs:
            return FALSE
        lit = self.new()
        open_needs = [need for need in needs if need != TRUE]
        if open_needs:
            constraint = self._add()
            constraint.enforcement_literal.append(lit)
            constraint.bool_and.literals.extend(open_needs)
        return lit

    def all_of(self, *lits: Lit) -> Lit:
        open_lits = [lit for lit in lits if lit != TRUE]
        if FALSE in open_lits:
            return FALSE
        if len(open_lits) <= 1:
            return open_lits[0] if open_lits else TRUE
        lit = self.needing(*open_lits)
        self.clause(lit, *(~other for other in open_lits))
        return lit

    def any_of(self, *lits: Lit) -> Lit:
        return ~self.all_of(*(~lit for lit in lits))

    def solve(
        self,
        clock: Clock,
        given: Iterable[Lit] = (),
        costs: Mapping[Lit, int] | None = None,
        start: Assignment | None = None,
        share: float = 1.0,
        most_work: float = _UNBOUNDED,
    ) -> Assignment:
        """The cheapest assignment in which `given` holds, within that share of the clock."""
        given = list(given)
        if FALSE in given:
            return Assignment(None, proven=True)
        if clock.expired:
            return Assignment(None, proven=False)
        model = cp.CpModelProto()
        model.copy_from(self._model)
        model.constraints.add().bool_and.literals.extend(given)
        weights, _ = _over_variables((costs or {}).items())
        if weights:
            model.objective.vars.extend(list(weights))
            model.objective.coeffs.extend(list(weights.values()))
        if start is not None and start.values is not None:
            model.solution_hint.vars.extend(list(range(len(start.values))))
            model.solution_hint.values.extend(list(start.values))
        solver = cp.SolveWrapper()
        solver.set_parameters(
            _parameters(clock.seconds * share, min(clock.work * share, most_work))
        )
        response = solver.solve(model)  # type: ignore[no-untyped-call]
        clock.worked += response.deterministic_time + _LOAD_WORK * self.size
        if response.status == cp.CpSolverStatus.MODEL_INVALID:
            raise ValueError(cp.CpSatHelper.validate_model(model))
        found = response.status in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.FEASIBLE)
        proven = response.status in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.INFEASIBLE)
        return Assignment(list(response.solution) if found else None, proven)


def _over_variables(terms: Iterable[tuple[Lit, int]]) -> tuple[dict[int, int], int]:
    """A weighted sum of literals as weights of variables, and a constant."""
    weights: dict[int, int] = {}
    constant = 0
    for lit, weight in terms:
        if lit < 0:
            constant += weight
            lit, weight = ~lit, -weight
        weights[lit] = weights.get(lit, 0) + weight
    constant += weights.pop(TRUE, 0)
    return weights, constant


def _parameters(seconds: float, work: float) -> cp.SatParameters:
    parameters = cp.SatParameters()
    parameters.num_workers = 1
    parameters.catch_sigint_signal = False
    parameters.max_time_in_seconds = max(seconds, 0)
    parameters.max_deterministic_time = work
    # On models this small, each of these takes longer than the search that it would save.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.use_sat_inprocessing = False
    parameters.use_phase_saving = False  # doing nothing is the better guess
    return parameters
