"""Finds the puzzles that ship with the program, in games of a player who is not quite accurate.

python -m search.drills.finding FILE [--each 22] [--seed 0] [--games 240] [--recheck]

A position is kept if all its good plans share one idea, a search of 1,200 iterations chooses that
idea, and the best plans without it are 8 points worse on other cards. It is harder the more it
needs flights, hand-overs, stations or events, and if choosing one move at a time misses it.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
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
from search.drills.puzzles import Difficulty, Puzzle, Solution, as_line, name_of, shipped_puzzles
from search.mcts.advice import decide
from search.mcts.proposals import CandidatePlan, proposals
from search.mcts.tuning import Tuning
from search.results import Budget, Decisions
from search.review import scale
from search.review.episodes import may_play_event
from search.review.findings import Fault, Lesson, Priced
from search.review.grading import reasons_for, with_risk
from search.review.lessons import diagnose, differences
from search.review.pricing import price
from search.review.routine import is_routine

CLEAR_GAP: Final = 2 * scale.PASS_MARK  # on the scale of the grades
_FIRST_SEED: Final = 1 << 43
_FIELD: Final = Tuning(root_width=widths.PUZZLE, plans=48)
_DEEP: Final = Budget(iterations=1200, threads=1)
_PRICING: Final = 320
_RIVALS: Final = 2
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
            idea, rivals = _idea(state, field, kinds)
            if idea and (puzzle := _confirmed(state, idea, rivals)):
                found[idea.lesson] += 1
                side[idea.lesson] += is_side
                wanted.remove(idea.lesson)
                yield puzzle


def rechecked_puzzles() -> Iterator[Puzzle]:
    """The shipped puzzles that still hold, with the figures of today's network."""
    for old in shipped_puzzles():
        tempting = tuple(map(parse, old.solution.worse.lines))
        if puzzle := _confirmed(old.state, old.solution.idea, [tempting]):
            yield puzzle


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
    return scale.weight(_chance(best), _chance(plan))


def _has_idea(state: State, plan: Decisions, worse: Decisions, idea: Fault) -> bool:
    return after(state, plan) != after(state, worse) and idea in differences(state, worse, plan)


def _idea(
    state: State, field: Sequence[CandidatePlan], wanted: set[Lesson]
) -> tuple[Fault | None, list[Decisions]]:
    """What every good plan has, and the best of the far worse plans that lack it."""
    good = [plan for plan in field if _gap(field[0], plan) < CLEAR_GAP]
    is_open = _CHANCES[0] < _chance(field[0]) < _CHANCES[1]
    if len(good) == len(field) or not (is_open and wanted and field[0].entries):
        return None, []
    if awaiting(state) is Awaiting.ORDER:
        return None, []
    worse = [plan.entries or () for plan in field[len(good) : len(good) + 4 * _RIVALS]]
    for tempting in worse:
        idea = diagnose(state, tempting, field[0].entries or ())
        shared = (_has_idea(state, plan.entries or (), tempting, idea) for plan in good)
        if idea.lesson in wanted and all(shared):
            others = (p for p in worse if p != tempting and not _has_idea(state, p, tempting, idea))
            return idea, [tempting, *others][:_RIVALS]
    return None, []


def _confirmed(state: State, idea: Fault, rivals: list[Decisions]) -> Puzzle | None:
    """A deep search must choose the idea too, and other futures must put it clearly ahead."""
    deep = decide(state, _DEEP, Tuning(), shown=3).plans
    best, *others = (plan.decisions for plan in deep)
    if not _has_idea(state, best, rivals[0], idea):
        return None
    rivals += [p for p in others if p not in rivals and not _has_idea(state, p, rivals[0], idea)]
    budget = _PRICING * (1 + len(rivals)) // 2
    ahead, *behind = price(state, [best, *rivals], budget, budget, seed=1)
    if any(scale.weight(ahead.win, p.win + p.gap_margin) < CLEAR_GAP for p in behind):
        return None
    ahead, worse = with_risk(state, ahead, behind[0])
    plans = (Priced(tuple(map(canonical, p.entries)), round(p.win, 4)) for p in (ahead, worse))
    reasons = reasons_for(state, ahead)
    solution = Solution(next(plans), next(plans), idea, reasons)
    return Puzzle(name_of(state), state, solution, _difficulty(state, best, rivals[0], idea))


def _difficulty(state: State, best: Decisions, worse: Decisions, idea: Fault) -> Difficulty:
    """By the steps beyond the routine, and by whether choosing move by move finds the idea."""
    greedy = proposals(state, replace(_FIELD, root_width=1, plans=1))[0].entries or ()
    unusual = sum(not is_routine(entry) for entry in best)
    hardness = unusual + (len(best) > 2) + 2 * (not _has_idea(state, greedy, worse, idea))
    return list(Difficulty)[(hardness > 1) + (hardness > 3)]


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
