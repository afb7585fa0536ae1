"""Finds the puzzles that ship with the program, in games of a player who is not quite accurate.

python -m search.drills.finding FILE [--each 22] [--seed 0] [--games 240] [--recheck]

A position is kept if it has a need that every good plan meets, or a place to go or to build, and
the best plan without it would be flagged against the choice of a search of 1,200 iterations. It is
harder the better a table must be to meet the need.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Final

from advisor.dealer import Dealer
from advisor.notation import canonical, parse
from advisor.rules.options import Options
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search import widths
from search.analysis.apply_entries import DECIDING, after, opening
from search.analysis.calibration import win_chance_of
from search.coach.needs import NeedSearch
from search.coach.stakes import likely_plans
from search.drills.puzzles import Difficulty, Puzzle, Solution, as_line, name_of, shipped_puzzles
from search.levels.estimate import TableLevel
from search.levels.model import Level
from search.mcts.advice import decide
from search.mcts.proposals import CandidatePlan, proposals
from search.mcts.tuning import Tuning
from search.results import Budget, Decisions
from search.review import scale
from search.review.episodes import may_play_event
from search.review.findings import Effort, Grade, Lesson, Priced
from search.review.grading import compared
from search.review.mistakes import diagnose
from search.review.praise import least_regret

CLEAR_GAP: Final = scale.THRESHOLDS[Grade.INACCURACY]
_FIRST_SEED: Final = 1 << 43
_FIELD: Final = Tuning(root_width=widths.PUZZLE, plans=48)
_DEEP: Final = Budget(iterations=1200, threads=1)
_EFFORT: Final = Effort(futures=Effort().most_futures)  # as for a try
_CHANCES: Final = (0.2, 0.985)
_SIDE_SHARE: Final = 0.35  # of a kind, for discards and events: they are common and much alike


def find_puzzles(each: int, seed: int, games: int) -> Iterator[Puzzle]:
    """Up to so many of each kind, and no two of a kind from one game."""
    found, side = Counter[Lesson](), Counter[Lesson]()
    for game in range(games):
        wanted = {lesson for lesson in Lesson if found[lesson] < each}
        for state, field in _decisions(_FIRST_SEED + (seed << 20) + game) if wanted else ():
            is_side = awaiting(state) is not Awaiting.ACTION
            kinds = {kind for kind in wanted if not is_side or side[kind] < _side_room(kind, each)}
            puzzle = _puzzle(state, field) if kinds else None
            if puzzle and (kind := puzzle.solution.idea.lesson) in kinds:
                found[kind] += 1
                side[kind] += is_side
                wanted.remove(kind)
                yield puzzle


def rechecked_puzzles() -> Iterator[Puzzle]:
    """The shipped puzzles that still hold, with the figures and the words of today."""
    for old in shipped_puzzles():
        if solution := _solution(old.state, tuple(map(parse, old.solution.worse.lines))):
            yield replace(old, solution=solution)


def _side_room(kind: Lesson, each: int) -> float:
    return each * _SIDE_SHARE * (2 if kind is Lesson.EVENT else 1)


def _decisions(seed: int) -> Iterator[tuple[State, list[CandidatePlan]]]:
    """Each decision of one base game, with the network's plans for it."""
    chance, dealer = Random(seed), Dealer(seed)
    options = Options(epidemics=chance.choice((5, 6)))
    state, settled = opening(dealer.setup(options, chance.choice((2, 3, 4)))), False
    while not state.result:
        if awaiting(state) not in DECIDING and (settled or not may_play_event(state)):
            state, settled = apply(state, dealer.deal(state)).state, False
            continue
        field = proposals(state, _FIELD)
        if _chance(field[0]) < _CHANCES[0] / 2:
            return
        yield state, field
        passable = [plan for plan in field if _gap(field[0], plan) < CLEAR_GAP / 2]
        state, settled = after(state, chance.choice(passable).entries or ()), True


def _chance(plan: CandidatePlan) -> float:
    return win_chance_of(plan.prior, plan.start)


def _gap(best: CandidatePlan, plan: CandidatePlan) -> float:
    return scale.change(_chance(plan), _chance(best))


def _puzzle(state: State, field: list[CandidatePlan]) -> Puzzle | None:
    best = field[0]
    is_open = _CHANCES[0] < _chance(best) < _CHANCES[1] and _gap(best, field[-1]) > CLEAR_GAP
    if not (is_open and best.entries) or awaiting(state) is Awaiting.ORDER:
        return None
    likely = likely_plans(state)[1]
    budget = Budget(iterations=_EFFORT.needs, threads=1)
    for need in NeedSearch(state, best.entries, likely, only_missed=True).find(budget).needs:
        is_clear = scale.cost(need.win, need.win_without, 0) >= CLEAR_GAP
        solution = _solution(state, need.without) if is_clear else None
        # A place or a station is only a means, which the review never calls firm.
        if solution and (solution.idea.is_firm or solution.idea.lesson is Lesson.POSITION):
            difficulty = _difficulty(least_regret(state, need, likely))
            return Puzzle(name_of(state), state, solution, difficulty)
    return None


def _solution(state: State, tempting: Decisions) -> Solution | None:
    """Other futures than those that chose the best plan must put it clearly ahead, and the review
    must be able to say why."""
    best = decide(state, _DEEP, Tuning()).plans[0].decisions
    ahead, behind = compared(state, best, tempting, _EFFORT)
    cost = scale.cost(ahead.win, behind.win, behind.gap_margin)
    if round(cost) < CLEAR_GAP:
        return None
    wins = ahead.win, scale.chance_at(scale.points(ahead.win) - cost)
    plans = zip((ahead, behind), wins, strict=True)
    better, worse = (Priced(tuple(map(canonical, p.entries)), round(win, 4)) for p, win in plans)
    idea, reasons = diagnose(state, ahead, behind, _EFFORT)
    return Solution(better, worse, idea, reasons) if idea.goal or idea.is_firm else None


def _difficulty(regret: float) -> Difficulty:
    """A table with this regret or more often misses the need."""
    if regret <= TableLevel.named(Level.REGULAR).regret:
        return Difficulty.HARD
    return Difficulty.MEDIUM if regret <= TableLevel.named(Level.CASUAL).regret else Difficulty.EASY


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--each", type=int, default=22, help="puzzles of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=240, help="the most that are searched")
    parser.add_argument("--recheck", action="store_true", help="the shipped puzzles instead")
    arguments = parser.parse_args()
    puzzles = (
        list(rechecked_puzzles())  # before the file is emptied, for it may be theirs
        if arguments.recheck
        else find_puzzles(arguments.each, arguments.seed, arguments.games)
    )
    with arguments.file.open("wb", buffering=0) as file:
        for puzzle in puzzles:
            file.write(as_line(puzzle))


if __name__ == "__main__":
    main()
