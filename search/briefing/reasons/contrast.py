"""What a plan does that another does not."""

from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Capture, Cure, Discard, Order, Play, ReturnSample
from advisor.rules.names import card_name, card_names, city_name, counted, listing, player_name
from search.analysis.counting import held_events
from search.briefing.reasons.story import Story
from search.wording import sentence, the

_PLACES: Final = ("first", "second", "third", "fourth", "fifth")
_MOST_DEEDS: Final = 2


def _own_deeds(story: Story, rival: Story) -> list[str]:
    return _telling(_deeds(story, rival), _deeds(rival, story))


def own_gains(story: Story, rival: Story) -> list[str]:
    """The same without the cards that it gives up, which are no return for a price."""
    deeds = [deed for deed in _deeds(story, rival) if not deed.startswith(("spends", "discards"))]
    return _telling(deeds, _deeds(rival, story))


def difference(story: Story, rival: Story, name: str) -> str:
    does, lacks = _own_deeds(story, rival), _own_deeds(rival, story)
    if not (story.steps and rival.steps):  # to play an event or to keep it: one deed says both
        lacks = [] if does else lacks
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
        if deed not in others and not any(f" {city}" in said for said in told):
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
    deeds += [_played(story, play) for play, _ in story.each(Play)]
    for seat, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
        gained = [card for card in new.hand if card not in old.hand]
        gained = [card for card in gained if card not in rival.after.players[seat].hand]
        deeds += [f"gets {card_names(gained)} to {player_name(new)}"] if gained else []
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
                verb = f"{'moves' if seat in story.moved else 'leaves'} {player_name(player)} "
                verb += "to" if seat in story.moved else "in"
            deeds.append(f"{verb} {city_name(player.city)}")
    spent = [card for card in after.player_discard if card not in before.player_discard]
    deeds += [
        f"spends the {card_name(card)} card"
        for card in spent
        if card in CITIES and card not in discarded and card not in rival.after.player_discard
    ]
    deeds += [
        f"keeps {card_name(play.event)}{'' if story.steps else ' for a better moment'}"
        for play, _ in rival.each(Play)
        if play.event in held_events(after)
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


def _played(story: Story, play: Play) -> str:
    text = f"plays {card_name(play.event)}"
    if play.role and play.pawn:
        return f"{text} to make {story.name(play.pawn)} {the(play.role)}"
    if play.pawn and play.city is None:
        return f"{text} on {story.name(play.pawn)}"
    return f"{text} for {card_name(play.city)}" if play.city and play.pawn is None else text
