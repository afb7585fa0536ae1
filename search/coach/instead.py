"""Why not the obvious thing? What a table would be tempted to do, and how that compares."""

import time
from collections import Counter, deque
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import Final

from advisor.rules.state import State
from search import widths
from search.coach.goals import deeds, is_for_its_own_sake
from search.coach.shunning import meets, steps_to
from search.coach.story import Story
from search.mcts.halving import halving
from search.mcts.proposals import CandidatePlan, completed
from search.mcts.root_search import RootSearch
from search.mcts.tuning import Tuning
from search.results import Aim, Budget, Decisions, Goal, Instead, gap_between

_MOST: Final = 2
_WAYS: Final = 3  # for each
_CATCHES_THE_EYE: Final = {Aim.CURE: 8, Aim.GET: 2}  # and cubes by their square
_PRICING: Final = Tuning(root_width=widths.TIDY, plans=2, visits=4, width=2, race_beam=8)
_FRESH: Final = 0x1257EAD


def temptations(
    best: Story, tempting: Sequence[Story], offered: Container[Goal], budget: Budget
) -> list[Instead]:
    """The likeliest first. `tempting` has a plan for each table, and the other plans on show.

    What a need has `offered` as another way is no temptation.
    """
    started, state = time.perf_counter(), best.before
    ways = {goal: [*_ways(state, goal, tempting)] for goal in _goals(best, tempting, offered)}
    plans = [completed(state, best.decisions, _PRICING), *(p for w in ways.values() for p in w)]
    if len(plans) == 1:
        return []
    search = RootSearch(state, plans, _PRICING, budget.seed ^ _FRESH)
    deque(halving(search, budget, started, len(plans), lambda _: search.running), maxlen=0)
    own, found = search.priced(0), []
    for goal in (goal for goal in ways if ways[goal] and search.futures > 1):
        rival = search.priced(max(map(plans.index, ways[goal]), key=search.score))
        found.append(Instead(goal, rival.entries, gap_between(own, rival)))
    return found


def _goals(best: Story, tempting: Sequence[Story], offered: Container[Goal]) -> list[Goal]:
    appeal: Counter[Goal] = Counter()
    for story in () if best.wins else tempting:
        for goal in deeds(story):
            if goal.aim is Aim.TREAT and goal.color:
                cubes = story.before.cubes[goal.cards[0], goal.color]
                appeal[replace(goal, count=1)] += (cubes - 1) ** 2
            elif goal.aim in _CATCHES_THE_EYE and is_for_its_own_sake(story, goal):
                appeal[goal] += _CATCHES_THE_EYE[goal.aim]
    wanted = (goal for goal, weight in appeal.most_common() if weight > 1 and goal not in offered)
    return [goal for goal in wanted if not meets(best, [goal])][:_MOST]


def _ways(state: State, goal: Goal, tempting: Sequence[Story]) -> Iterator[CandidatePlan]:
    """A table's steps as far as the goal, and from there the network's."""
    starts: dict[Decisions, int] = {}
    for story in tempting:
        if meets(story, [goal]):
            part = steps_to(story, goal)
            starts[part.decisions] = len(part.steps) + 2 * len(part.spent)
    plans = (completed(state, steps, _PRICING) for steps in sorted(starts, key=starts.__getitem__))
    for _, plan in zip(range(_WAYS), plans, strict=False):
        if plan.entries is not None and meets(Story.of(state, plan.entries), [goal]):
            yield plan
