"""Why not the obvious thing? What a table would be tempted to do, and how that compares."""

import math
import time
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Discard
from advisor.rules.state import State
from search.analysis.counting import of_color, uncured
from search.coach.goals import deeds, is_for_its_own_sake
from search.coach.pricing import PRICING, side_by_side
from search.coach.shunning import best_with, meets, steps_to
from search.coach.story import Story
from search.mcts.proposals import CandidatePlan, completed
from search.results import Aim, Budget, Decisions, Goal, Instead, gap_between

_MOST: Final = 3
_WAYS: Final = 2  # for each
_FIRST: Final = 1000  # times the appeal of a city with two cubes


def temptations(
    best: Story, tempting: Sequence[Story], offered: Container[Goal], budget: Budget
) -> list[Instead]:
    """The likeliest first. `tempting` has a plan for each table, and the other plans on show.

    What a need has `offered` as another way is no temptation. The beams and the pricing each have
    the budget's time.
    """
    deadline, state = time.perf_counter() + (budget.seconds or math.inf), best.before
    goals = (goal for goal in _goals(best, tempting, offered) if time.perf_counter() < deadline)
    ways = {goal: _ways(state, goal, tempting) for goal in goals}
    plans = [completed(state, best.decisions, PRICING), *(p for w in ways.values() for p in w)]
    if len(plans) == 1:
        return []
    search = side_by_side(state, plans, budget, time.perf_counter())
    own, found = search.priced(0), []
    for goal in (goal for goal in ways if ways[goal] and search.futures > 1):
        rival = search.priced(max(map(plans.index, ways[goal]), key=search.score))
        found.append(Instead(goal, rival.entries, gap_between(own, rival)))
    return found


def does(story: Story, goal: Goal) -> bool:
    """A card is not kept by getting another of its colour."""
    return meets(story, [goal]) and not (goal.aim is Aim.KEEP and goal.cards[0] in story.spent)


def _goals(best: Story, tempting: Sequence[Story], offered: Container[Goal]) -> list[Goal]:
    """A cure that waits and a card that goes are asked about first."""
    appeal, is_acting = Counter[Goal](), best.before.turn.actions_left
    for story in () if best.wins else tempting:
        for goal in deeds(story):
            if goal.aim is Aim.TREAT and goal.color and is_acting:
                cubes = story.before.cubes[goal.cards[0], goal.color]
                appeal[replace(goal, count=1)] += (cubes - 1) ** 2
            elif goal.aim is Aim.GET and is_for_its_own_sake(story, goal):
                appeal[goal] += 2
            elif goal.aim is (Aim.CURE if is_acting else Aim.PLAY):
                appeal[goal] += _FIRST
    appeal.update(dict.fromkeys(_given_up(best) if is_acting else (), _FIRST))
    wanted = (goal for goal, weight in appeal.most_common() if weight > 1 and goal not in offered)
    return [goal for goal in wanted if not meets(best, [goal])][:_MOST]


def _given_up(best: Story) -> Iterator[Goal]:
    """The cards toward a cure that pay for something, unless they begin no set."""
    state, discarded = best.before, [entry.card for entry, _ in best.each(Discard)]
    for card in () if best.wins else (card for card in best.spent if card not in discarded):
        color, holders = CITIES[card].color, enumerate(state.players)
        seat = next((at for at, player in holders if card in player.hand), None)
        held = [each for player in state.players for each in of_color(player.hand, color)]
        if seat is not None and color in uncured(best.after) and len(held) > 1:
            cards = of_color(state.players[seat].hand, color)
            yield Goal(Aim.KEEP, (card,), color, seat, len(cards))


def _ways(state: State, goal: Goal, tempting: Sequence[Story]) -> list[CandidatePlan]:
    """The beam's, and the network's rest after a table's steps as far as the goal."""
    starts: dict[Decisions, int] = {}
    for story in tempting if goal.aim is not Aim.KEEP else ():
        if meets(story, [goal]):
            part = steps_to(story, goal)
            starts[part.decisions] = len(part.steps) + 2 * len(part.spent)
    shortest = sorted(starts, key=starts.__getitem__)[:_WAYS]
    found = [
        *(completed(state, steps, PRICING) for steps in shortest),
        *best_with(state, goal, _WAYS),
    ]
    ranked = sorted({plan.key: plan for plan in found}.values(), key=lambda plan: -plan.prior)
    legal = (plan for plan in ranked if plan.entries is not None)
    return [*islice((p for p in legal if does(Story.of(state, p.entries or ()), goal)), _WAYS)]
