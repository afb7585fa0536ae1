"""One need, told in steps: where to look, what is needed, and who can do it by what means."""

from collections.abc import Iterator
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Build, Consult, Give, Move, Play, Retrieve, Take, Way
from advisor.rules.status import over_limit
from advisor.words import Fact, Value
from search.coach.shunning import steps_to
from search.coach.story import Story
from search.results import Aim, Goal
from search.words.coach import Hint, Means

_FLIGHTS: Final = {Way.DIRECT: Means.DIRECT, Way.CHARTER: Means.CHARTER, Way.SHUTTLE: Means.SHUTTLE}
_MOST_MEANS: Final = 2


def hints(story: Story, goal: Goal, needed: Fact) -> tuple[Fact, ...]:
    """From the gentlest to the plainest. Of a plan of one step, any more would be all of it."""
    told = [_where_to_look(goal)]
    if len(story.steps) > 1 or goal.aim is Aim.KEEP:
        told += [needed, *[_how(story, goal)] * (goal.aim is not Aim.PLAY)]
    return tuple(hint.on(story.before) for hint in told)


def hints_without_a_deed(story: Story) -> tuple[Fact, ...]:
    """The best plan only gives something up, or waits."""
    if over_limit(story.before) is not None:
        return (Hint.CARDS(color=None),)
    return (Hint.PAWNS() if story.before.turn.actions_left else Hint.EVENTS(),)


def _where_to_look(goal: Goal) -> Fact:
    match goal.aim:
        case Aim.TREAT | Aim.GUARD | Aim.DELAY | Aim.ERADICATE:
            return Hint.CUBES(color=goal.color)
        case Aim.PLAY | Aim.HOLD | Aim.RETRIEVE:
            return Hint.EVENTS()
        case Aim.BUILD:
            return Hint.STATIONS()
        case Aim.GO:
            return Hint.PAWNS()
        case Aim.CAPTURE:
            return Hint.TERRORIST()
    return Hint.CARDS(color=goal.color)


def _how(story: Story, goal: Goal) -> Fact:
    state = story.before
    who = state.active if (seat := over_limit(state)) is None else state.players[seat]
    if goal.aim in (Aim.KEEP, Aim.HOLD):
        cards = [Hint.A_CARD(color=CITIES[card].color) for card in story.spent[:1]]
        what: list[Value] = [*cards, *(play.event for play, _ in story.each(Play))]
        return Hint.SPENDS(who=who, what=what[0]) if what else Hint.NOTHING_SPENT()
    part = steps_to(story, goal)
    means = list(dict.fromkeys(_means(part, goal)))[:_MOST_MEANS]
    return Hint.MEANS(who=who, means=means, moves=any(part.each(Move)))


def _means(story: Story, goal: Goal) -> Iterator[Value]:
    for step in story.steps:
        match step.entry:
            case Play(event=event) if event not in goal.cards:
                yield event
            case Move(way=way) if way in _FLIGHTS:
                yield _FLIGHTS[way]()
            case Move(way=way, pawn=pawn) if way is not Way.DRIVE or pawn:
                yield Means.POWER()
            case Consult() | Retrieve():
                yield Means.POWER()
            case Build() if goal.aim is not Aim.BUILD:
                yield Means.STATION()
            case Give() | Take() if goal.aim is not Aim.GET:
                yield Means.HAND_OVER()
