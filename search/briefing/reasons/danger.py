"""Reasons that are about cubes and outbreaks."""

from collections.abc import Iterator
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.emergency.events import responses
from advisor.rules.entries import Capture, Order, Play, ReturnSample, Treat
from advisor.rules.options import EXPANSIONS
from advisor.rules.pieces import City, Color, Disease, Emergency, Event
from advisor.rules.player_deck import epidemics_left, unseen_emergencies
from advisor.rules.powers import Power, can
from advisor.rules.state import State
from advisor.rules.status import held_events, on_board, supply
from advisor.words import Fact, Value
from advisor.words.powers import describe
from search.analysis.counting import uncured
from search.briefing.reasons.story import Reason, Story, drawn_first, rumored
from search.results import Risk
from search.words import mentions, parts, rounded
from search.words.plans import Object
from search.words.reasons import Cause, Cost, Danger, Idle

_NOTICEABLE: Final = 0.015
_WORTHWHILE: Final = 0.1  # of the risk: a cut from 95% to 93% is no reason for a plan
_LOW_SUPPLY: Final = 7
_FULL: Final = 3
_LIKELY: Final = 0.1
_DAMPING: Final = (
    Event.ONE_QUIET_NIGHT,
    Event.COMMERCIAL_TRAVEL_BAN,
    Event.ADVANCE_TEAM,
    Event.INFECTION_ZONE_BAN,
    Event.INFECTION_RUMOR,
)
_TOLD_BY_POWER: Final = frozenset(event for box in EXPANSIONS.values() for event in box.events)


def reasons(story: Story) -> Iterator[Reason]:
    cut = _risk_cut(story)
    if cut:
        yield cut
    yield from _eradications(story)
    yield from _supplies(story)
    told = cut and cut.text
    yield from _treatments(story, told)
    if story.quarantined and not mentions(told, Cause.QUARANTINING):
        yield Reason(3, Danger.QUARANTINES(cities=story.quarantined))
    yield from _events(story, told)
    yield from _posts(story, told)
    yield from _last_purple(story)
    for sample, _ in story.each(ReturnSample):
        yield Reason(1, Danger.RETURNS_SAMPLE(color=sample.color))
    yield from (Reason(6, Danger.CAPTURES()) for _ in story.each(Capture))


def nothing_to_do(story: Story) -> Fact:
    """For a plan with nothing else to its name."""
    events, risk = held_events(story.after), story.plan.risk
    odds = Idle.ODDS(chance=risk.outbreak) if risk else None
    if not story.steps and (events or not any(responses(story.before))):
        return Idle.KEEPS(events=events, odds=odds) if events else Idle.NO_CHOICE()
    if story.moved:
        player = story.after.players[story.moved[0]]
        return Idle.MOVES(who=player, city=player.city, odds=odds)
    return Idle.STAYS(odds=odds)


def _risk_cut(story: Story) -> Reason | None:
    after = story.plan.risk
    if after is None or not story.steps:
        return None
    before = story.risk_before
    causes = _causes(story, before, after)
    for weight, words, old, new in (
        (100, Danger.CUTS_LOSS, before.loss, after.loss),
        (25, Danger.CUTS_RISK, before.outbreak, after.outbreak),
    ):
        if old - new >= max(_NOTICEABLE, _WORTHWHILE * old):
            text = words(causes=causes, old=rounded(old), new=rounded(new))
            return Reason(4 + weight * (old - new), text)
    if (old := before.expected_outbreaks) - (new := after.expected_outbreaks) >= 0.1:
        return Reason(6, Danger.CUTS_MEAN(causes=causes, old=old, new=round(new, 1)))
    if (new := after.outbreak) - (old := before.outbreak) >= _NOTICEABLE:
        return Reason(2.5, Danger.RAISES_RISK(old=old, new=new), (Cost.ACCEPTS, None))
    return None


def _causes(story: Story, before: Risk, after: Risk) -> list[Value]:
    """Everything in the plan that has a part in lowering the risk."""

    def chance(risk: Risk, city: City) -> float:
        return risk.cities[city].outbreak if city in risk.cities else 0.0

    safer = [city for city in CITIES if chance(before, city) - chance(after, city) >= 0.005]
    cleared = list(dict.fromkeys(city for city, _ in story.removed if city in safer))
    treats = any(story.each(Treat))
    causes: list[Value] = [Cause.TREATING(treats=treats, cities=cleared)] if cleared else []
    for seat in story.moved:
        player = story.after.players[seat]
        reach = (player.city, *CITIES[player.city].links)
        is_shield = can(player.role, Power.QUARANTINE)
        if is_shield and any(city in reach and city not in cleared for city in safer):
            causes.append(Cause.POSTING(who=player, city=player.city))
    if marked := [city for city in story.quarantined if city in safer]:
        causes.append(Cause.QUARANTINING(cities=marked))
    for play, _ in story.each(Play):
        if play.event in _DAMPING:
            causes.append(play.event)
        elif play.event is Event.RESILIENT_POPULATION and play.city:
            causes.append(Cause.REMOVING(city=play.city))
    for order, step in story.each(Order):
        causes.append(Event.INFECTION_RUMOR if rumored(order, step.before) else Cause.ORDER())
    return causes or [Cause.PLAN()]


def _eradications(story: Story) -> Iterator[Reason]:
    pool, left = unseen_emergencies(story.after)
    coming = (*pool * bool(left), *story.after.player_top, *story.after.turn.emergencies_due)
    zero = bool(story.after.patient_zero) or Emergency.PATIENT_ZERO in coming
    for color, disease in story.after.diseases.items():
        if disease is Disease.ERADICATED and story.before.diseases[color] is not disease:
            yield Reason(12, Danger.ERADICATES(color=color, zero=zero))


def _last_purple(story: Story) -> Iterator[Reason]:
    left = on_board(story.after, Color.PURPLE)
    if 0 < left < on_board(story.before, Color.PURPLE) and not uncured(story.after):
        yield Reason(8, Danger.LAST_PURPLE(cubes=left))


def _supplies(story: Story) -> Iterator[Reason]:
    for color in dict.fromkeys(color for _, color in story.removed):
        old, new = supply(story.before, color), supply(story.after, color)
        if old < new and old <= (_LOW_SUPPLY if color is not Color.PURPLE else _LOW_SUPPLY // 2):
            yield Reason(3 + _LOW_SUPPLY - old, Danger.SUPPLY(color=color, old=old, new=new))


def _treatments(story: Story, told: Fact | None) -> Iterator[Reason]:
    heaps = [heap for heap in story.removed if heap[0] not in parts(told)]
    if not heaps:
        return
    city, color = heaps[0]
    old, new = story.before.cubes[city, color], story.after.cubes.get((city, color), 0)
    draw = _next_draw(story, city) if color in (CITIES[city].color, Color.PURPLE) else None
    others = [heap for heap in heaps[1:] if heap[0] != city]
    cities = list(dict.fromkeys(city for city, _ in others))
    more = others and Danger.TREATS_MORE(cubes=sum(story.removed[h] for h in others), cities=cities)
    text = Danger.TREATS(city=city, color=color, old=old, new=new, draw=draw, more=more or None)
    yield Reason(1.5 + old + 0.5 * len(others), text, (Object.CUBES, city))


def _next_draw(story: Story, city: City) -> Fact | None:
    """When the city's card can come up."""
    if city in story.after.infection_discard:
        return Danger.COMES_BACK() if epidemics_left(story.after) > 0 else None
    odds = story.plan.risk.cities.get(city) if story.plan.risk else None
    return (
        Danger.MAY_BE_DRAWN(chance=rounded(odds.drawn)) if odds and odds.drawn >= _LIKELY else None
    )


def _events(story: Story, told: Fact | None) -> Iterator[Reason]:
    for play, step in story.each(Play):
        match play.event:
            case Event.RESILIENT_POPULATION if play.city and not mentions(told, Cause.REMOVING):
                cubes = sum(n for (city, _), n in step.before.cubes.items() if city == play.city)
                yield Reason(5, Danger.RESILIENT(city=play.city, cubes=cubes))
            case Event.FORECAST:
                yield Reason(5, Danger.FORECAST())
            case Event.ONE_QUIET_NIGHT if play.event not in parts(told):
                yield Reason(5, Danger.QUIET_NIGHT())
            case Event.COMMERCIAL_TRAVEL_BAN if play.event not in parts(told):
                yield Reason(5, Danger.TRAVEL_BAN())
            case event if event in _TOLD_BY_POWER and event not in parts(told):
                yield Reason(3, Danger.POWER(event=event, power=describe(event)))
    if not mentions(told, Cause.ORDER):
        yield from (
            Reason(3, _order(story, order, step.before)) for order, step in story.each(Order)
        )


def _order(story: Story, order: Order, before: State) -> Fact:
    if card := rumored(order, before):
        return Danger.RUMOR(card=card)
    soon = drawn_first(order, before, story.after)
    if before.looking:
        return Danger.DRAWS_FIRST(cards=soon)
    later = [card for card in order.cards[len(soon) :] if card not in story.after.quarantines]
    full = [card for card in later if any(story.after.cubes.get((card, c)) == _FULL for c in Color)]
    return Danger.HOLDS_BACK(cities=full) if full else Danger.PUTS_FIRST(cities=soon)


def _posts(story: Story, told: Fact | None) -> Iterator[Reason]:
    """Pawns that end up where the cubes are."""
    state = story.after
    for seat in story.moved:
        player = state.players[seat]
        here, links = player.city, CITIES[player.city].links
        guarded = sorted({city for city, _ in state.cubes if city in (here, *links)})
        if guarded and can(player.role, Power.QUARANTINE) and not mentions(told, Cause.POSTING):
            text = Danger.SHIELDS(city=here, who=player, cities=guarded)
            yield Reason(2 + 0.5 * len(guarded), text)
            continue
        treated = {city for city, _ in story.removed}
        near = [
            (cubes, city == here, city)
            for (city, _), cubes in state.cubes.items()
            if city in (here, *links) and city not in treated and cubes > 1
        ]
        if near:
            cubes, is_here, city = max(near)
            text = Danger.ENDS_NEAR(who=player, inside=is_here, city=city, cubes=cubes)
            yield Reason(0.7 * cubes, text, (Danger.ENDS_NEAR, city))
