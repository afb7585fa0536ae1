"""A plan's idea in a few words."""

from collections.abc import Iterator, Sequence
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Capture, Cure, Discard, Order, Play, Retrieve, Sample
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting, cards_for_cure, held_events
from advisor.words import Fact
from search.analysis.counting import cards_toward, of_color, uncured
from search.coach.story import Story, drawn_first, rumored
from search.words.plans import Title

_CITIES_NAMED: Final = 2


def titles(stories: Sequence[Story]) -> list[Fact]:
    """Each plan's main deed. Where an earlier plan has the same, what differs is added."""
    deeds = [list(dict.fromkeys(_deeds(story))) for story in stories]
    found: list[Fact] = []
    for index, (main, *rest) in enumerate(deeds):
        alike = [other for other in deeds[:index] if other[0] == main]
        extras = [deed for deed in rest if not all(deed in other for other in alike)]
        options = [Title.WHOLE(main=main, extra=e) for e in (None, *extras, Title.ANOTHER_WAY())]
        found.append(next((title for title in options if title not in found), options[-1]))
    return found


def _deeds(story: Story) -> Iterator[Fact]:
    """Most important first. There is always one."""
    before, after = story.before, story.after
    if story.wins:
        yield Title.WIN()
    if cures := [cure.color for cure, _ in story.each(Cure)]:
        yield Title.CURE(colors=cures)
    yield from (Title.CAPTURE() for _ in story.each(Capture))
    if awaiting(before) is Awaiting.DISCARD:
        yield from _discards(story)
    yield from _collecting(story)
    for order, step in story.each(Order):
        if card := rumored(order, step.before):
            yield Title.DISCARD(cards=[card])
        else:
            yield Title.ORDER(cards=drawn_first(order, step.before, after))
    if built := sorted(after.stations - before.stations):
        yield Title.BUILD(cities=built)
    yield from (Title.SAMPLE(color=sample.color) for sample, _ in story.each(Sample))
    events = [Title.PLAY(event=play.event) for play, _ in story.each(Play)]
    if not before.turn.actions_left:
        yield from events
    if cities := list(dict.fromkeys(city for city, _ in story.removed)):
        named = cities if len(cities) <= _CITIES_NAMED else cities[:1]
        yield Title.TREAT(cities=named, more=len(cities) - len(named))
    if story.quarantined:
        yield Title.QUARANTINE(cities=story.quarantined)
    yield from events
    yield from (Title.RETRIEVE(card=e.card) for e, _ in story.each(Retrieve) if e.card)
    yield from _places(story)
    yield from _discards(story)
    if not story.steps:
        yield Title.KEEP(events=held_events(after))
    yield Title.END(city=after.players[before.turn.seat].city)


def _discards(story: Story) -> Iterator[Fact]:
    if cards := [discard.card for discard, _ in story.each(Discard)]:
        yield Title.DISCARD(cards=cards)


def _collecting(story: Story) -> Iterator[Fact]:
    state = story.after
    for old, new in zip(story.before.players, state.players, strict=True):
        gained = [card for card in new.hand if card not in old.hand and card in CITIES]
        for color in uncured(state):
            held = cards_toward(state, new, color)
            if of_color(gained, color) and held + 1 >= cards_for_cure(state, new, color):
                yield Title.SET_UP(color=color)
        if gained:
            yield Title.GET(cards=gained, who=new)


def _places(story: Story) -> Iterator[Fact]:
    seat = story.before.turn.seat
    for moved in sorted(story.moved, key=lambda other: other != seat):
        who = story.after.players[moved]
        if moved == seat and any(city == who.city for city, _ in story.removed):
            continue
        yield Title.GO(city=who.city) if moved == seat else Title.MOVE(who=who, city=who.city)
