"""A plan's idea in a few words."""

from collections.abc import Iterator, Sequence
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Capture, Cure, Discard, Order, Play, Retrieve, Sample
from advisor.rules.names import card_name, card_names, city_name, listing, player_name
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting, cards_for_cure, infection_rate
from search.analysis.counting import held_events, of_color, uncured
from search.briefing.reasons.story import Story
from search.wording import capital

_CITIES_NAMED: Final = 2


def titles(stories: Sequence[Story]) -> list[str]:
    """Each plan's main deed. Where an earlier plan has the same, what differs is added."""
    deeds = [list(dict.fromkeys(_deeds(story))) for story in stories]
    found: list[str] = []
    for index, (main, *rest) in enumerate(deeds):
        alike = [other for other in deeds[:index] if other[0] == main]
        extras = [deed for deed in rest if not all(deed in other for other in alike)]
        options = [main, *(f"{main}, {deed}" for deed in extras), f"{main}, another way"]
        found.append(next((title for title in options if title not in found), options[-1]))
    return [capital(title) for title in found]


def _deeds(story: Story) -> Iterator[str]:
    """Most important first. There is always one."""
    before, after = story.before, story.after
    if story.wins:
        yield "win now"
    if cures := [str(cure.color) for cure, _ in story.each(Cure)]:
        yield f"cure {listing(cures)}"
    yield from ("capture the Bio-Terrorist" for _ in story.each(Capture))
    if awaiting(before) is Awaiting.DISCARD:
        yield from _discards(story)
    yield from _collecting(story)
    for order, _ in story.each(Order):
        yield f"draw {card_names(order.cards[: infection_rate(after)])} first"
    if built := sorted(after.stations - before.stations):
        yield f"build in {card_names(built)}"
    yield from (f"sample {sample.color}" for sample, _ in story.each(Sample))
    events = [f"play {card_name(play.event)}" for play, _ in story.each(Play)]
    if not before.turn.actions_left:
        yield from events
    if cities := list(dict.fromkeys(city for city, _ in story.removed)):
        more = f"{city_name(cities[0])} and {len(cities) - 1} more"
        yield f"treat {card_names(cities) if len(cities) <= _CITIES_NAMED else more}"
    yield from events
    yield from (f"retrieve {card_name(e.card)}" for e, _ in story.each(Retrieve) if e.card)
    yield from _places(story)
    yield from _discards(story)
    if not story.steps:
        held = held_events(after)
        yield (
            f"keep {card_name(held[0]) if len(held) == 1 else 'the events'}" if held else "carry on"
        )
    yield f"end in {city_name(after.players[before.turn.seat].city)}"


def _discards(story: Story) -> Iterator[str]:
    if cards := [discard.card for discard, _ in story.each(Discard)]:
        yield f"discard {card_names(cards)}"


def _collecting(story: Story) -> Iterator[str]:
    state = story.after
    for old, new in zip(story.before.players, state.players, strict=True):
        gained = [card for card in new.hand if card not in old.hand and card in CITIES]
        for color in uncured(state):
            held = len(of_color(new.hand, color))
            if of_color(gained, color) and held + 1 >= cards_for_cure(state, new, color):
                yield f"set up the {color} cure"
        if gained:
            yield f"get {card_names(gained)} to {player_name(new)}"


def _places(story: Story) -> Iterator[str]:
    seat = story.before.turn.seat
    for moved in sorted(story.moved, key=lambda other: other != seat):
        player = story.after.players[moved]
        city = city_name(player.city)
        yield f"go to {city}" if moved == seat else f"move {player_name(player)} to {city}"
