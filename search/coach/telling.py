"""Goals, purposes and consequences as facts that can be said."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.powers import Power, can
from advisor.rules.state import Result, State
from advisor.rules.status import is_cured, shield
from advisor.words import Fact
from search.analysis.counting import cards_lacking, of_color
from search.coach.goals import has_other_color, within
from search.results import Aim, Claim, Gap, Goal, Measure, Need, Plan, Purpose, Stake, Stakes
from search.words import when
from search.words.coach import AtStake, Otherwise, Says, SoThat, Task, Then, Where

_HOPELESS: Final = 0.005
_LOSSES: Final[dict[str | None, Otherwise]] = {
    Result.LOST_OUTBREAKS: Otherwise.LOST_OUTBREAKS,
    Result.LOST_CUBES: Otherwise.LOST_CUBES,
    Result.LOST_CARDS: Otherwise.LOST_CARDS,
}
_EFFECTS: Final = {
    Measure.LOSS_NOW: Otherwise.LOSS_NOW,
    Measure.CITY_OUTBREAK_NOW: Otherwise.CITY_OUTBREAK_NOW,
    Measure.OUTBREAK_NOW: Otherwise.OUTBREAK_NOW,
    Measure.OUTBREAKS_NOW: Otherwise.OUTBREAKS_NOW,
    Measure.CITY_OUTBREAK: Otherwise.CITY_OUTBREAK,
    Measure.OUTBREAKS: Otherwise.OUTBREAKS,
    Measure.CUBES: Otherwise.CUBES,
    Measure.CURE_TURN: Otherwise.CURE_TURN,
    Measure.WIN_TURN: Otherwise.WIN_TURN,
}


def task(state: State, goals: Sequence[Goal], does: bool = False) -> Fact:
    """Any one of the goals. The first is named last, so that what it is good for can follow."""
    ordered = goals[::-1]
    if len(goals) > 1 and all(goal.aim is Aim.TREAT and goal.count == 1 for goal in goals):
        return _treat(state, ordered, does).on(state)
    tasks = [_task(state, goal, does) for goal in ordered]
    return (Task.EITHER(tasks=tasks) if tasks[1:] else tasks[0]).on(state)


def _task(state: State, goal: Goal, does: bool) -> Fact:
    cards, color, count = goal.cards, goal.color, goal.count
    who, first = state.players[goal.seat or 0], cards[0] if cards else None
    if goal.aim is Aim.GO:
        other = None if goal.seat == state.turn.seat else who
        return Task.GO(does=does, who=other, where=_where(goal, does))
    if goal.aim is Aim.GUARD and first and color:
        guard = next((p for p in state.players if can(p.role, Power.QUARANTINE)), None)
        if guard and shield(state, first, color):
            return Task.GUARD_ON(does=does, who=guard, city=first)
        return Task.GUARD(does=does, who=guard if goal.seat is not None else None, city=first)
    on_arrival = can(state.active.role, Power.CONTAIN)  # with no `treat` in the plan
    if goal.aim is Aim.TREAT and (count > 1 or on_arrival or not cards):
        least = count == 1 and not does
        return Task.CLEAR(does=does, least=least, count=count, color=color, cities=cards)
    return {
        Aim.WIN: Task.WIN(does=does),
        Aim.CURE: Task.CURE(does=does, color=color),
        Aim.ERADICATE: Task.ERADICATE(does=does, color=color),
        Aim.CAPTURE: Task.CAPTURE(does=does),
        Aim.GET: Task.GET(does=does, cards=cards, count=count, color=color, who=who),
        Aim.KEEP: Task.KEEP(does=does, count=count, color=color, who=who),
        Aim.TREAT: _treat(state, [goal], does),
        Aim.DELAY: Task.DELAY(does=does, city=first),
        Aim.BUILD: Task.BUILD(does=does, cities=cards),
        Aim.PLAY: Task.PLAY(does=does, event=first),
        Aim.HOLD: Task.HOLD(does=does, event=first),
        Aim.RETRIEVE: Task.RETRIEVE(does=does, event=first),
    }[goal.aim]


def _treat(state: State, goals: Sequence[Goal], does: bool) -> Fact:
    """The Medic clears a cured colour with no action, so a plan may have no `treat` in it."""
    cities, colors = [city for goal in goals for city in goal.cards], {g.color for g in goals}
    is_mixed = any(has_other_color(state, city) for city in cities)
    color = goals[0].color if is_mixed and len(colors) == 1 else None
    clears = all(each and is_cured(state, each) for each in colors) and bool(color or not is_mixed)
    return Task.TREAT(does=does, clears=clears, color=color, cities=cities)


def _where(goal: Goal, is_exact: bool) -> Fact:
    if goal.cards:
        return (Where.NEAR if goal.count and not is_exact else Where.CITY)(city=goal.cards[0])
    return Where.STATION()


def so_that(state: State, goal: Goal, purpose: Purpose) -> Fact:
    """`state` is the position after the plan."""
    who, soon = state.players[purpose.seat], when(purpose.offset)
    if purpose.aim is Aim.GET:
        giver = state.players[purpose.giver or 0]
        takes, color = goal.seat == purpose.seat, CITIES[purpose.card or who.city].color
        words, other = (SoThat.TAKES, giver) if takes else (SoThat.GIVES, who)
        here = state.players[goal.seat or 0].city
        near = None if here == purpose.city else purpose.city
        place = SoThat.PLACE(such=None if goal.cards else here, near=near)
        is_any = can(giver.role, Power.GIVE_ANY_CARD) and len(of_color(giver.hand, color)) > 1
        return words(
            place=place, card=None if is_any else purpose.card, who=other, when=soon, color=color
        )
    if purpose.aim is Aim.TREAT:
        cubes = max(count for (city, _), count in state.cubes.items() if city == purpose.card)
        return SoThat.TREATS(city=purpose.card, here=purpose.card == who.city, cubes=cubes)
    if then := purpose.then:
        deeds = {Aim.TREAT: Then.TREAT(city=then.card), Aim.GET: Then.SHARE(card=then.card)}
        deed = deeds.get(then.aim) or Then.CURE(color=then.color)
        return SoThat.SHUTTLES(who=who, sure=purpose.is_sure and then.is_sure, deed=deed, when=soon)
    words, there = SoThat.WINS if purpose.aim is Aim.WIN else SoThat.CURES, bool(purpose.city)
    same = goal.aim is Aim.GET
    short = max(cards_lacking(state, who, purpose.color), 0) if purpose.color else 0
    lead = SoThat.WHO_CAN(same=same, short=short, who=who, sure=purpose.is_sure)
    said = words(lead=lead, color=purpose.color, there=there, when=soon)
    if goal.aim is not Aim.GO or not goal.cards or (city := goal.cards[0]) in state.stations:
        return said
    if state.stations.isdisjoint(within({city}, state.options.actions - 1)):
        has_card = city in who.hand and not goal.count
        return SoThat.NEAR_STATION(card=True, rest=said) if has_card else said
    return SoThat.NEAR_STATION(card=False, rest=said)


def effect(claim: Claim, named: bool = False) -> Fact:
    """What the claim's rival comes to. Its city may have been `named` just before."""
    words = _EFFECTS.get(claim.measure) or _LOSSES[claim.subject]
    gap = max(round(abs(claim.own - claim.other)), 1)
    return words(other=claim.other, subject=claim.subject, gap=gap, named=named)


def sentence(need: Need) -> Fact:
    """As an order if every good plan does it, and otherwise as what the best plan does."""
    words, what = (Says.NEED, need.task) if need.is_firm else (Says.BEST_PLAN, need.deed)
    return replace(words(task=what, why=need.why), toronto=what.toronto)


def cost(need: Need) -> Fact:
    follows = effect(need.consequence) if need.consequence else None
    advised, own = need.win - need.win_without, need.team_cost or 0
    points = round(100 * max(advised, own))
    said = Says.COST(task=need.task, points=points, own=own > advised, effect=follows)
    return replace(said, toronto=need.task.toronto)


def behind_the_advice(stakes: Stakes | None, level: str, plan: Plan) -> tuple[Fact, ...]:
    """What the main screen leaves out."""
    points = [AtStake.POINTS(level=level, points=round(100 * stakes.points))] if stakes else []
    return (*plan.details, *map(cost, plan.needs), *points)


def headline(stakes: Stakes, plans: Sequence[Plan] = ()) -> Fact:
    """A free turn may still have poor plans, if no table would choose them."""
    if any(plan.win == 1 for plan in plans):
        return AtStake.WIN()
    if plans and all(plan.win < _HOPELESS for plan in plans):
        return AtStake.NO_WIN()
    if stakes.kind is not Stake.FREE:
        return AtStake.CRITICAL() if stakes.kind is Stake.CRITICAL else AtStake.MATTERS()
    gaps = {gap for plan in plans for gap in (plan.gap, *(each.gap for each in plan.instead))}
    has_poor_plans = any(plan.needs for plan in plans) or gaps & {Gap.UNSURE, Gap.CLEAR}
    return AtStake.EASY() if has_poor_plans else AtStake.FREE()
