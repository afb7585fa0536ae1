"""Reasons that are about cubes and outbreaks."""

from collections.abc import Iterator
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Capture, Order, Play, ReturnSample, Treat
from advisor.rules.names import card_name, card_names, city_name, counted, player_name
from advisor.rules.names import sentence as opening
from advisor.rules.pieces import City, Color, Disease, Event
from advisor.rules.player_deck import epidemics_left
from advisor.rules.powers import Power, can
from advisor.rules.status import infection_rate, on_board, supply
from search.analysis.counting import held_events, uncured
from search.briefing.reasons.story import Reason, Story
from search.results import Risk
from search.wording import percent, sentence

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
    yield from _treatments(story, named=cut.text if cut else "")
    yield from _events(story, named=cut.text if cut else "")
    yield from _posts(story, named=cut.text if cut else "")
    yield from _last_purple(story)
    for sample, _ in story.each(ReturnSample):
        yield Reason(1, f"The {sample.color} sample is of more use back in the supply.")
    for _ in story.each(Capture):
        yield Reason(6, "Capturing the Bio-Terrorist costs that player every card in hand.")


def nothing_to_do(story: Story) -> str:
    """For a plan with nothing else to its name."""
    events = held_events(story.after)
    if not story.steps and not events:
        return "There is nothing to decide until the next card is turned."
    risk = story.plan.risk
    odds = f"; this turn's outbreak risk is {percent(risk.outbreak)}" if risk else ""
    if not story.steps:
        return f"It keeps {card_names(events)} for a better moment{odds}."
    if story.moved:
        player = story.after.players[story.moved[0]]
        return f"It only moves {player_name(player)} to {city_name(player.city)}{odds}."
    return f"It leaves the board as it is{odds}."


def _risk_cut(story: Story) -> Reason | None:
    after = story.plan.risk
    if after is None or not story.steps:
        return None
    before = story.risk_before
    cause = _cause(story, before, after)
    for weight, subject, old, new in (
        (100, "the risk of losing this turn", before.loss, after.loss),
        (25, "this turn's outbreak risk", before.outbreak, after.outbreak),
    ):
        if old - new >= max(_NOTICEABLE, _WORTHWHILE * old):
            text = f"{cause} cuts {subject} from {percent(old)} to {percent(new)}"
            return Reason(4 + weight * (old - new), sentence(text))
    if before.expected_outbreaks - after.expected_outbreaks >= 0.1:
        figures = f"from {before.expected_outbreaks:.1f} to {after.expected_outbreaks:.1f}"
        return Reason(6, sentence(f"{cause} cuts this turn's expected outbreaks {figures}"))
    if after.outbreak - before.outbreak >= _NOTICEABLE:
        figures = f"from {percent(before.outbreak)} to {percent(after.outbreak)}"
        return Reason(2.5, f"The price: this turn's outbreak risk rises {figures}.", "accepts")
    return None


def _cause(story: Story, before: Risk, after: Risk) -> str:
    """Everything in the plan that has a part in lowering the risk."""

    def chance(risk: Risk, city: City) -> float:
        return risk.cities[city].outbreak if city in risk.cities else 0.0

    safer = [city for city in CITIES if chance(before, city) - chance(after, city) >= 0.005]
    cleared = list(dict.fromkeys(city for city, _ in story.removed if city in safer))
    verb = "treating" if any(story.each(Treat)) else "taking cubes off"
    causes = [f"{verb} {card_names(cleared)}"] if cleared else []
    for seat in story.moved:
        player = story.after.players[seat]
        reach = (player.city, *CITIES[player.city].links)
        is_shield = can(player.role, Power.QUARANTINE)
        if is_shield and any(city in reach and city not in cleared for city in safer):
            causes.append(f"posting {player_name(player)} in {city_name(player.city)}")
    for play, _ in story.each(Play):
        if play.event in (Event.ONE_QUIET_NIGHT, Event.COMMERCIAL_TRAVEL_BAN):
            causes.append(card_name(play.event))
        elif play.event is Event.RESILIENT_POPULATION and play.city:
            causes.append(f"removing {card_name(play.city)} from the infection cards")
    causes += ["this order" for _ in story.each(Order)]
    return " plus ".join(causes) or "the plan"


def _eradications(story: Story) -> Iterator[Reason]:
    for color, disease in story.after.diseases.items():
        if disease is Disease.ERADICATED and story.before.diseases[color] is not disease:
            yield Reason(12, f"It eradicates {color}, so {color} cubes never return.")


def _last_purple(story: Story) -> Iterator[Reason]:
    left = on_board(story.after, Color.PURPLE)
    if 0 < left < on_board(story.before, Color.PURPLE) and not uncured(story.after):
        yield Reason(8, f"That leaves {counted(left, 'purple cube')} to remove for the win.")


def _supplies(story: Story) -> Iterator[Reason]:
    for color in dict.fromkeys(color for _, color in story.removed):
        old, new = supply(story.before, color), supply(story.after, color)
        if old < new and old <= (_LOW_SUPPLY if color is not Color.PURPLE else _LOW_SUPPLY // 2):
            text = f"The {color} supply goes from {old} to {counted(new, 'cube')}."
            yield Reason(3 + _LOW_SUPPLY - old, text)


def _treatments(story: Story, named: str) -> Iterator[Reason]:
    heaps = [heap for heap in story.removed if city_name(heap[0]) not in named]
    if not heaps:
        return
    city, color = heaps[0]
    old, new = story.before.cubes[city, color], story.after.cubes.get((city, color), 0)
    text = f"{city_name(city)} goes from {counted(old, f'{color} cube')} to {new or 'none'}"
    if color in (CITIES[city].color, Color.PURPLE):
        text += _next_draw(story, city)
    others = [heap for heap in heaps[1:] if heap[0] != city]
    if others:
        cubes = counted(sum(story.removed[heap] for heap in others), "more cube")
        cities = card_names(dict.fromkeys(city for city, _ in others))
        text += f"; the plan also takes {cubes} off {cities}"
    yield Reason(1.5 + old + 0.5 * len(others), f"{text}.", f"off {city_name(city)}")


def _next_draw(story: Story, city: City) -> str:
    """When the city's card can come up."""
    if city in story.after.infection_discard:
        is_due = epidemics_left(story.after) > 0
        return " before the next Epidemic brings its card back" if is_due else ""
    odds = story.plan.risk.cities.get(city) if story.plan.risk else None
    if odds and odds.drawn >= _LIKELY:
        return f", and the chance of drawing it this turn is {percent(odds.drawn)}"
    return ""


def _events(story: Story, named: str) -> Iterator[Reason]:
    for play, step in story.each(Play):
        name = card_name(play.event)
        match play.event:
            case Event.RESILIENT_POPULATION if play.city and "removing" not in named:
                cubes = sum(n for (city, _), n in step.before.cubes.items() if city == play.city)
                city = f"{card_name(play.city)} ({counted(cubes, 'cube')})"
                yield Reason(5, f"With {name}, {city} is never drawn again.")
            case Event.FORECAST:
                yield Reason(5, f"{name} lets the team order the next infection cards.")
            case Event.ONE_QUIET_NIGHT if name not in named:
                yield Reason(5, f"{name} skips the next infect step.")
            case Event.COMMERCIAL_TRAVEL_BAN if name not in named:
                yield Reason(5, f"{name} holds the infection rate at one card for a round.")
    if "this order" not in named.lower():
        yield from (Reason(3, _order(story, order)) for order, _ in story.each(Order))


def _order(story: Story, order: Order) -> str:
    rate = infection_rate(story.after)
    soon, later = order.cards[:rate], order.cards[rate:]
    full = [card for card in later if any(story.after.cubes.get((card, c)) == _FULL for c in Color)]
    if full:
        return f"This order holds back {card_names(full)}, where a card would cause an outbreak."
    return f"This order puts {card_names(soon)} in the next infect step."


def _posts(story: Story, named: str) -> Iterator[Reason]:
    """Pawns that end up where the cubes are."""
    state = story.after
    for seat in story.moved:
        player = state.players[seat]
        here, links = player.city, CITIES[player.city].links
        if can(player.role, Power.QUARANTINE) and "posting" not in named.lower():
            guarded = sorted({city for city, _ in state.cubes if city in (here, *links)})
            if guarded:
                text = f"in {city_name(here)}, {player_name(player)} shields {card_names(guarded)}"
                yield Reason(2 + 0.5 * len(guarded), sentence(text))
                continue
        treated = {city for city, _ in story.removed}
        near = [
            (cubes, city == here, city)
            for (city, _), cubes in state.cubes.items()
            if city in (here, *links) and city not in treated and cubes > 1
        ]
        if near:
            cubes, is_here, city = max(near)
            where = "in" if is_here else "next to"
            text = f"{player_name(player)} ends {where} {city_name(city)}, which has "
            yield Reason(0.7 * cubes, opening(f"{text}{counted(cubes, 'cube')}."), f"by {city}")
