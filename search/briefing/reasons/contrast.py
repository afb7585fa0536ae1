"""What sets a plan apart from the first, and whether the search can tell them apart."""

from collections.abc import Sequence
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Capture, Cure, Discard, Order, Play, ReturnSample
from advisor.rules.names import card_name, card_names, city_name, counted, listing
from search.briefing.reasons.story import Story
from search.results import Plan
from search.wording import percent, sentence, the

_TOO_CLOSE: Final = 0.005  # whatever the margin: the figures are shown in whole percents
_RISK_APART: Final = 0.03
_PLACES: Final = ("first", "second", "third", "fourth", "fifth")
_MOST_DEEDS: Final = 2


def is_too_close(first: Plan, other: Plan) -> bool:
    return abs(first.win - other.win) <= max(other.gap_margin, _TOO_CLOSE)


def against_second(stories: Sequence[Story], tie: str | None) -> list[str]:
    if tie:
        return [f"The search cannot separate it from the second plan, but it {tie}."]
    if len(stories) > 1 and not stories[0].wins and is_too_close(stories[0].plan, stories[1].plan):
        return ["The second plan is about as good."]
    return []


def against_first(story: Story, first: Story, name: str) -> list[str]:
    return [_difference(story, first, name), _standing(story, first)]


def _standing(story: Story, leader: Story) -> str:
    plan, first = story.plan, leader.plan
    own, other = percent(plan.win), percent(first.win)
    chances = f"both win {own}" if own == other else f"it wins {own} against {other}"
    if is_too_close(first, plan):
        text = f"too close to call: {chances}"
    elif own == other:
        text = f"it is slightly {'ahead' if plan.win > first.win else 'behind'}, though {chances}"
    else:
        text = chances
    risk, other_risk = story.risk_after, leader.risk_after
    if risk and other_risk and abs(risk.outbreak - other_risk.outbreak) >= _RISK_APART:
        risks = percent(risk.outbreak), percent(other_risk.outbreak)
        text += f", with an outbreak risk this turn of {risks[0]} against {risks[1]}"
    return sentence(text)


def _difference(story: Story, first: Story, name: str) -> str:
    own, theirs = _deeds(story, first), _deeds(first, story)
    does, lacks = _telling(own, theirs), _telling(theirs, own)
    if does and lacks:
        return f"It {listing(does)}, where {name} {listing(lacks)}."
    if does:
        return f"Unlike {name}, it {listing(does)}."
    if lacks:
        return sentence(f"only {name} {listing(lacks)}")
    return f"It comes to much the same position as {name} by other steps."


def _telling(deeds: list[str], others: list[str]) -> list[str]:
    """The first few deeds that the other plan lacks. A city is named once."""
    told: list[str] = []
    for deed in deeds:
        city = deed.removeprefix("ends in ").removeprefix("builds in ")
        if deed not in others and not any(said.endswith(f" {city}") for said in told):
            told.append(deed)
    if len(told) > 1:
        verb = told[0].split()[0]
        told[1] = told[1].removeprefix(f"{verb} ")
    return told[:_MOST_DEEDS]


def _deeds(story: Story, rival: Story) -> list[str]:
    """What the plan changes, most important first, in words that are equal when the deeds are."""
    before, after = story.before, story.after
    deeds = ["wins now"] if story.wins else []
    deeds += [f"cures {cure.color}" for cure, _ in story.each(Cure)]
    deeds += ["captures the Bio-Terrorist" for _ in story.each(Capture)]
    deeds += [_played(play) for play, _ in story.each(Play)]
    for old, new in zip(before.players, after.players, strict=True):
        gained = [card for card in new.hand if card not in old.hand]
        deeds += [f"gets {card_name(card)} to {the(new.role)}" for card in gained]
        if new.stored and new.stored != old.stored:
            deeds.append(f"takes {card_name(new.stored)} back")
    deeds += [f"returns a {sample.color} sample" for sample, _ in story.each(ReturnSample)]
    if built := sorted(after.stations - before.stations - rival.after.stations):
        deeds.append(f"builds in {card_names(built)}")
    for (city, color), cubes in story.removed.items():
        colors = {other for place, other in story.removed if place == city}
        kind = "cube" if colors == {CITIES[city].color} else f"{color} cube"
        deeds.append(f"takes {counted(cubes, kind)} off {city_name(city)}")
    discarded = [discard.card for discard, _ in story.each(Discard)]
    deeds += [f"discards {card_name(card)}" for card in discarded]
    for seat, player in enumerate(after.players):
        if player.city != rival.after.players[seat].city:
            verb = "ends in"
            if seat != before.turn.seat:
                verb = f"{'moves' if seat in story.moved else 'leaves'} {the(player.role)} "
                verb += "to" if seat in story.moved else "in"
            deeds.append(f"{verb} {city_name(player.city)}")
    spent = [card for card in after.player_discard if card not in before.player_discard]
    deeds += [
        f"spends the {card_name(card)} card"
        for card in spent
        if card in CITIES and card not in discarded and card not in rival.after.player_discard
    ]
    for (order, _), (other, _) in zip(story.each(Order), rival.each(Order), strict=False):
        places = zip(_PLACES, order.cards, other.cards, strict=False)
        deeds += [f"puts {card_name(own)} {at}" for at, own, theirs in places if own != theirs][:1]
    for old, new in zip(before.players, after.players, strict=True):
        deeds += [
            f"keeps a {color} sample"
            for color in sorted(set(new.samples))
            if new.samples.count(color) > old.samples.count(color)
        ]
    deeds += [
        f"removes the station in {city_name(city)}"
        for city in sorted(before.stations - after.stations)
    ]
    return deeds


def _played(play: Play) -> str:
    text = f"plays {card_name(play.event)}"
    if play.role and play.pawn:
        return f"{text} to make {the(play.pawn)} {the(play.role)}"
    if play.pawn and play.city is None:
        return f"{text} on {the(play.pawn)}"
    return f"{text} for {card_name(play.city)}" if play.city and play.pawn is None else text
