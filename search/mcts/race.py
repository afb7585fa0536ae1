"""Wins that need no further card, which the tree overlooks when they take several exact turns.

A beam over whole turns looks for them in a game in which no card comes. It misses some that make
two cures, so with enough time the schedule is asked too. A line is then played against the cards,
and the share of futures in which it wins is a floor for the chance.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

import numpy as np

from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search import widths
from search.analysis.counting import count_color, uncured
from search.analysis.evaluation import score_of, win_chance
from search.kernel.game.legal import list_legal
from search.kernel.game.moves import MoveKind
from search.kernel.game.position import Position, ResultCode, StepCode
from search.kernel.game.simulator import apply_move
from search.kernel.jit import bytes_of, copy_of, dtype_of, zeros
from search.kernel.lookahead.race import CARDS, line_wins, skip_cards
from search.kernel.lookahead.root import Proposal, propose
from search.kernel.packing import pack, pack_window, whereabouts
from search.kernel.unpacking import entry_of
from search.kernel.workspace import weights, workspace
from search.mcts.proposals import CandidatePlan
from search.mcts.tuning import Tuning
from search.schedule.planner import winning_steps
from search.schedule.replay import Played
from search.schedule.timeline import SolverUnavailable

Line: TypeAlias = tuple[int, ...]  # moves, with `CARDS` before each turn

_HORIZONS: Final = (2, 3, 4, 6)  # turns. The network finds a win best when it has few to spare.
_MOST_CURES: Final = 2
_ALL_BUT_WON: Final = 0.985
_FUTURES: Final = 200
_PRICED: Final = 4  # lines
_PASS: Final = int(MoveKind.PASS)  # a move without arguments is its kind
_PROPOSAL: Final = dtype_of(Proposal)


class Win(NamedTuple):
    chance: float
    line: Line

    @property
    def turns(self) -> int:
        return self.line.count(CARDS)


@dataclass(frozen=True)
class _Question:
    key: bytes
    tuning: Tuning
    state: State = field(compare=False)
    start: Position = field(compare=False)


class Race:
    """The wins from one position, the likeliest first. As a rule there is none."""

    def __init__(self, state: State, tuning: Tuning) -> None:
        self._state, self._root = state, pack(state)
        self._tuning = Tuning(weights=tuning.weights, race_beam=tuning.race_beam)
        is_open = tuning.race_beam and _has_the_cards(state) and win_chance(state) < _ALL_BUT_WON
        self.wins = self._wins_from(self._root) if is_open else []
        if (
            is_open
            and tuning.race_work
            and not any(win.chance >= _ALL_BUT_WON for win in self.wins)
        ):
            question = _Question(
                bytes_of(self._root), Tuning(race_work=tuning.race_work), state, self._root
            )
            self.wins = _ranked([*self.wins, *_scheduled(question)])
        self._left: dict[bytes, list[Win]] = {}

    def plans(self) -> list[CandidatePlan]:
        """The first turn of the best win, if the team is choosing its actions."""
        if awaiting(self._state) is not Awaiting.ACTION or pack_window(self._state) is not None:
            return []
        found = []
        for moves, _ in map(_first_turn, self.wins[:1]):
            end = copy_of(self._root)
            for move in moves:
                apply_move(end, move)
            prior = score_of(end, self._tuning.weights)
            found.append(CandidatePlan(self._state, (), moves, end, prior, hash(moves)))
        return found

    def after(self, plan: CandidatePlan, searching: bool) -> Win | None:
        """The best win that a plan leaves. Without `searching`, only the known lines are tried."""
        if plan.key not in self._left:
            lines = {line for win in self.wins for line in (win.line, _first_turn(win)[1])}
            self._left[plan.key] = _ranked(
                [_priced(self._state, plan.end, x) for x in sorted(lines)]
            )
        left = self._left[plan.key]
        if searching and not (left and left[0].chance >= self.wins[0].chance):
            left = _ranked([*left, *self._wins_from(plan.end)])
        return left[0] if left else None

    def offset(self, win: Win, plan: CandidatePlan) -> int:
        """The turn of a win that follows this plan, where the one in progress is 0."""
        end, root = plan.end, self._root
        is_same_turn = (end.seat, end.solo_turns) == (root.seat, root.solo_turns)
        return win.turns - bool(is_same_turn and end.step == StepCode.ACTIONS and end.actions)

    def _wins_from(self, start: Position) -> list[Win]:
        return _search(_Question(bytes_of(start), self._tuning, self._state, start))


def _has_the_cards(state: State) -> bool:
    colors = uncured(state)
    left = (count_color(state, color) for color in colors)
    return len(colors) <= _MOST_CURES and all(c.in_hands + c.recoverable >= c.needed for c in left)


def _first_turn(win: Win) -> tuple[Line, Line]:
    cut = (*win.line, CARDS).index(CARDS, 1)
    return win.line[1:cut], win.line[cut:]


def _ranked(wins: list[Win]) -> list[Win]:
    return sorted((win for win in wins if win.chance), key=lambda win: (-win.chance, win.turns))


@lru_cache(maxsize=64)  # the plans, their needs and a review all ask about the same positions
def _search(question: _Question) -> list[Win]:
    for turns in _HORIZONS:
        if lines := _winning_lines(question.start, turns, question.tuning):
            return _ranked([_priced(question.state, question.start, line) for line in lines])
    return []


@lru_cache(maxsize=16)
def _scheduled(question: _Question) -> list[Win]:
    state = question.state
    with suppress(SolverUnavailable, Refusal):
        if steps := winning_steps(state, question.tuning.race_work):
            line = _line_of(steps, first=int(awaiting(state) is not Awaiting.ACTION))
            return _ranked([_priced(state, question.start, line)])
    return []


def _line_of(steps: list[Played], first: int) -> Line:
    """From the turn at this offset. A schedule leaves out the actions that it does not need."""
    line: list[int] = []
    for offset in range(first, steps[-1].offset + 1):
        turn = [step for step in steps if step.offset == offset]
        is_over = turn and (turn[-1].after.result or not turn[-1].after.turn.actions_left)
        line += [CARDS, *map(_move_of, turn), *[_PASS] * (not is_over)]
    return tuple(line)


def _move_of(step: Played) -> int:
    """Or a pass, with which the line fails, if the kernel has no such move."""
    with workspace() as memory:
        moves = memory.planner.moves
        list_legal(pack(step.before), moves)
        legal: list[int] = moves.items[: moves.length].tolist()
    for move in legal:
        entry = entry_of(move, step.before)
        if type(entry) is type(step.entry) and apply(step.before, entry).entry == step.entry:
            return move
    return _PASS


def _priced(state: State, start: Position, line: Line) -> Win:
    with workspace() as memory:
        room, moves = (memory.future, memory.planner.moves), np.array(line, np.int64)
        return Win(line_wins(*room, start, moves, whereabouts(state), _FUTURES), line)


def _winning_lines(start: Position, turns: int, tuning: Tuning) -> list[Line]:
    """The soonest that the beam comes upon."""
    beam: list[tuple[Line, Position]] = [((), start)]
    for left in range(turns, 0, -1):
        ends: dict[int, tuple[float, Line, Position]] = {}
        for line, reached in beam:
            position, found = copy_of(reached), zeros(_PROPOSAL, tuning.race_beam)
            if not skip_cards(position, left):
                continue
            width = widths.RACE if line else widths.THOROUGH
            with workspace() as memory:
                network = weights(tuning.weights)
                count = propose(memory.planner, network, position, width, True, found)
            for end, value, outcome, length, moves in found[:count]:
                ends.setdefault(outcome, (value, (*line, CARDS, *moves[:length].tolist()), end))
        beam = [(line, end) for _, line, end in sorted(ends.values(), key=lambda each: -each[0])]
        if won := [line for line, end in beam if end.result == ResultCode.WON]:
            return won[:_PRICED]
        del beam[tuning.race_beam :]
    return []
