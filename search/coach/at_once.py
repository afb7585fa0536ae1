"""What a station or a place is used for in the very turn that makes it."""

from typing import Final

from advisor.rules.entries import Cure, Move, Way
from advisor.words import Fact
from search.coach.story import Story
from search.results import Aim, Goal
from search.words.coach import Because

_BY_STATION: Final = (Way.SHUTTLE, Way.OPS_FLIGHT)


def used_at_once(story: Story, goal: Goal) -> Fact | None:
    if goal.aim is Aim.GO and goal.seat in story.moved and goal.seat is not None:
        return _beacon(story, goal.seat) if goal.cards else None
    if goal.aim is not Aim.BUILD:
        return None
    built = {*goal.cards} or story.after.stations - story.before.stations
    for cure, step in story.each(Cure):
        earlier = (each.before.active for each in story.steps[: story.steps.index(step)])
        could = any(
            p.city in story.before.stations and {*p.hand} >= {*(cure.cards or ())} for p in earlier
        )
        if step.before.active.city in built and not could:
            return Because.CURE_NOW(color=cure.color)
    for move, step in story.each(Move):
        role, is_shuttle = move.pawn or step.before.active.role, move.way is Way.SHUTTLE
        way = [
            p.city
            for s in story.steps[: story.steps.index(step) + 1]
            for p in s.before.players
            if p.role is role
        ]
        # A pawn that came by another station could have flown from there.
        leaves = way[-1] in built and story.before.stations.isdisjoint(way)
        if move.way in _BY_STATION and (leaves or (is_shuttle and move.city in built)):
            return Because.SHUTTLE_NOW(shuttle=is_shuttle, leaves=leaves, city=move.city)
    return None


def _beacon(story: Story, seat: int) -> Fact | None:
    here = story.after.players[seat].city
    for move, step in story.each(Move):
        there = [at for at, player in enumerate(step.before.players) if player.city == here]
        if move.way is Way.DISPATCH and move.city == here and there == [seat]:
            return Because.BEACON(who=story.player(move.pawn or step.before.active.role))
    return None
