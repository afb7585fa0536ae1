"""What a table would object to in a plan: a risk that stays, a cure put off, or a card spent."""

from collections.abc import Iterator, Sequence
from typing import Final

from advisor.routes import routes
from advisor.rules.board import CITIES
from advisor.rules.entries import Cure
from advisor.rules.pieces import City
from advisor.rules.powers import Power, can
from advisor.rules.status import shield
from advisor.words import Fact
from search.analysis.counting import (
    cards_lacking,
    count_color,
    is_last_draw,
    lost_cure,
    of_color,
    uncured,
)
from search.analysis.cure_warning import warning
from search.analysis.defences import defences_of
from search.coach.purposes import Treater
from search.coach.story import Story
from search.results import Plan, Risk
from search.words import when
from search.words.coach import Left, Price, Says

_FULL: Final = 3
_LOSS_NAMED: Final = 0.03
_LOSS_NAMED_ANYWAY: Final = 0.2
_ACCEPTED: Final = 0.2  # in one city, where a safer plan exists
_NAMED_ANYWAY: Final = 0.5
_NOTICED: Final = 0.15
_NO_DANGER: Final = 0.005
_AFFORDED: Final = 3  # outbreaks


def price(story: Story, plan: Plan, rivals: Sequence[Story], treater: Treater) -> Fact | None:
    """The greatest, if there is a real one."""
    return None if story.wins else next(_prices(story, plan, rivals, treater), None)


def left_alone(
    story: Story, plan: Plan, tempting: Sequence[Story], treater: Treater
) -> Fact | None:
    """Why the plan does not go to a city that catches the eye, unless a need offers that city."""
    cubes, risk = story.before.cubes, plan.risk
    if risk is None or risk.is_ceiling or story.wins or not story.before.turn.actions_left:
        return None
    if stays := _outbreak(story, plan, risk, _NOTICED, treater):
        return stays
    if any(cubes[heap] == _FULL for heap in story.removed) or risk.outbreak >= _ACCEPTED:
        return None
    full = {heap for other in tempting for heap in other.removed if cubes[heap] == _FULL}
    left = sorted(city for city, color in full if not shield(story.after, city, color))
    left = [c for c in left if not any(c in goal.cards for n in plan.needs for goal in n.goals)]
    city = max(left, key=risk.outbreak_in, default=None)
    if city is None:
        return None
    chance, odds, why = (
        risk.outbreak_in(city),
        risk.cities.get(city),
        why_left(story, city, treater),
    )
    if why and why.words is Left.LATER:
        return Says.WAITS_FOR(city=city, **why.values)
    if not (chance or (odds and odds.drawn)):
        return Says.NOT_DUE(city=city)
    return Says.CAN_WAIT(city=city, chance=chance, left=why)


def why_left(story: Story, city: City, treater: Treater) -> Fact | None:
    """Somebody else gets there, or the way leaves no action to treat it."""
    if later := treater(city):
        who = story.after.players[later.seat]
        return Left.LATER(who=who, sure=later.is_sure, when=when(later.offset))
    state = story.before
    player, left = state.active, state.turn.actions_left
    is_plain = left and player.city != city and not can(player.role, Power.MOVE_OTHERS)
    ways = [way.actions for way in routes(state, city) if not way.cards] if is_plain else []
    return Left.FAR(actions=min(ways)) if ways and min(ways) >= max(left, 2) else None


def _outbreak(story: Story, plan: Plan, risk: Risk, least: float, treater: Treater) -> Fact | None:
    """The city that is most at risk after the plan, and what else could be done about it."""
    city = max(sorted(risk.cities), key=risk.outbreak_in, default=None)
    if city is None or (chance := risk.outbreak_in(city)) < least:
        return None
    is_chosen = plan.is_safest is False or (plan.defences and not story.before.turn.actions_left)
    outbreaks = story.after.outbreaks
    if is_chosen and risk.loss < _NO_DANGER and outbreaks + risk.expected_outbreaks <= _AFFORDED:
        return Price.AFFORDED(
            city=city, chance=chance, outbreaks=outbreaks, left=why_left(story, city, treater)
        )
    if events := defences_of(story.after, city):
        return Price.GUARDED(city=city, chance=chance, events=events)
    words = Price.OUTBREAK if plan.is_safest is False else Price.UNAVOIDABLE
    return words(city=city, chance=chance, searched=bool(plan.is_safest))


def _prices(story: Story, plan: Plan, rivals: Sequence[Story], treater: Treater) -> Iterator[Fact]:
    yield from filter(None, (warning(step.before, step.entry) for step in story.steps))
    yield from filter(None, [lost_cure(story.before)])
    if is_last_draw(story.after) and not story.after.turn.actions_left:
        yield Price.OUT_OF_CARDS()
    risk = None if plan.risk is None or plan.risk.is_ceiling else plan.risk
    unless, accepted = bool(plan.defences), plan.is_safest is False
    # A risk that no plan could lower, or that an event can still answer, is named only if great.
    risk = risk if (accepted and not unless) or story.before.turn.actions_left else None
    if risk and risk.loss >= (_LOSS_NAMED_ANYWAY if unless else _LOSS_NAMED):
        yield Price.LOSS(chance=risk.loss, unless=unless)
    waiting = {cure.color for rival in rivals for cure, _ in rival.each(Cure)}
    if waiting and not any(story.each(Cure)):
        yield Price.CURE_WAITS(colors=sorted(filter(None, waiting)), reply=None)
    if risk and story.steps:
        least = _ACCEPTED if accepted else _NAMED_ANYWAY
        yield from filter(None, [_outbreak(story, plan, risk, least, treater)])
    elif unless and not story.steps and plan.risk and not plan.risk.is_ceiling:
        kept = _outbreak(story, plan, plan.risk, _ACCEPTED, treater)  # with the event unplayed
        yield from [kept] if kept and kept.words is Price.AFFORDED else []
    yield from _cards(story)


def _cards(story: Story) -> Iterator[Fact]:
    state = story.after
    for card in (card for card in story.spent if CITIES[card].color in uncured(state)):
        color = CITIES[card].color
        if 0 <= (spare := count_color(state, color).spare) <= 1:
            yield Price.SCARCE(card=card, color=color, spare=spare, reply=None)
        short = [cards_lacking(state, player, color) for player in state.players]
        if min(short) == 1:
            who = state.players[short.index(1)]
            if not any(of_color(p.hand, color) for p in state.players if p is not who):
                yield Price.CARD(card=card, who=who, color=color, reply=None)
