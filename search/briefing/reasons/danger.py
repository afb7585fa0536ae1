"""Reasons that are about cubes and outbreaks."""

from collections.abc import Iterator
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Capture, Order, Play, ReturnSample, Treat
from advisor.rules.pieces import City, Color, Disease, Event
from advisor.rules.player_deck import epidemics_left
from advisor.rules.powers import Power, can
from advisor.rules.status import held_events, infection_rate, on_board, supply
from advisor.words import Fact, Value
from search.analysis.counting import uncured
from search.briefing.reasons.story import Reason, Story
from search.results import Risk
from search.words import mentions, parts, rounded
from search.words.plans import Object
from search.words.reasons import Cause, Cost, Danger, Idle

_NOTICEABLE: Final = 0.015
_WORTHWHILE: Final = 0.1  # of the risk: a cut from 95% to 93% is no reason for a plan
_LOW_SUPPLY: Final = 7
_FULL: Final = 3
_LIKELY: Final = 0.1


def reasons(story: Story) -> Iterator[Reason]:
    cut = _risk_cut(story)
    if cut:
        yield cut
    yield from _eradications(story)
    yield from _supplies(story)
    told = cut and cut.text
    yield from _treatments(story, told)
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
    if not story.steps:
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
    for play, _ in story.each(Play):
        if play.event in (Event.ONE_QUIET_NIGHT, Event.COMMERCIAL_TRAVEL_BAN):
            causes.append(play.event)
        elif play.event is Event.RESILIENT_POPULATION and play.city:
            causes.append(Cause.REMOVING(city=play.city))
    causes += [Cause.ORDER() for _ in story.each(Order)]
    return causes or [Cause.PLAN()]


def _eradications(story: Story) -> Iterator[Reason]:
    for color, disease in story.after.diseases.items():
        if disease is Disease.ERADICATED and story.before.diseases[color] is not disease:
            yield Reason(12, Danger.ERADICATES(color=color))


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
    if not mentions(told, Cause.ORDER):
        yield from (Reason(3, _order(story, order)) for order, _ in story.each(Order))


def _order(story: Story, order: Order) -> Fact:
    rate = infection_rate(story.after)
    soon, later = order.cards[:rate], order.cards[rate:]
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
