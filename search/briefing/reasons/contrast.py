"""What a plan does that another does not."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from advisor.rules.board import CITIES
from advisor.rules.entries import Capture, Cure, Discard, Order, Play, ReturnSample
from advisor.rules.status import held_events
from advisor.words import Fact, Value
from search.briefing.reasons.story import Story, rumored
from search.words import parts
from search.words.plans import Deed, Object, Versus

_PLACES: Final = (Object.FIRST, Object.SECOND, Object.THIRD, Object.FOURTH, Object.FIFTH)
_MOST_DEEDS: Final = 2


class _Deed(NamedTuple):
    verb: Deed
    what: Value = None


def own_gains(story: Story, rival: Story) -> list[Fact]:
    """Without the cards that it gives up, which are no return for a price."""
    return _telling(story, rival, Deed.SPENDS, Deed.DISCARDS)


def difference(story: Story, rival: Story, name: Fact) -> Fact:
    does, lacks = _telling(story, rival), _telling(rival, story)
    if does and lacks and story.steps and rival.steps:  # to play or to keep: one deed says both
        return Versus.BOTH(does=does, rival=name, lacks=lacks)
    if does:
        return Versus.UNLIKE(rival=name, does=does)
    return Versus.ONLY(rival=name, lacks=lacks) if lacks else Versus.SAME(rival=name)


def _telling(story: Story, rival: Story, *left_out: Deed) -> list[Fact]:
    """The first few deeds that the other plan lacks. A city is named once, and so is a verb."""
    others, told = list(_deeds(rival, story)), list[_Deed]()
    for deed in _deeds(story, rival):
        named = parts([each.what for each in told])
        is_named = deed.verb in (Deed.ENDS, Deed.BUILDS) and deed.what in named
        if not (deed in others or deed.verb in left_out or is_named):
            told.append(deed)
    by_verb: dict[Deed, list[Value]] = {}
    for verb, what in told[:_MOST_DEEDS]:
        by_verb.setdefault(verb, []).extend(what if type(what) is list else [what])
    return [verb(what=what) for verb, what in by_verb.items()]


def _deeds(story: Story, rival: Story) -> Iterator[_Deed]:
    """What the plan changes, most important first."""
    before, after = story.before, story.after
    if story.wins:
        yield _Deed(Deed.WINS)
    yield from (_Deed(Deed.CURES, cure.color) for cure, _ in story.each(Cure))
    yield from (_Deed(Deed.CAPTURES) for _ in story.each(Capture))
    yield from (_Deed(Deed.PLAYS, _played(story, play)) for play, _ in story.each(Play))
    for old, new, other in zip(before.players, after.players, rival.after.players, strict=True):
        if gained := [card for card in new.hand if card not in (*old.hand, *other.hand)]:
            yield _Deed(Deed.GETS, Object.TO(what=gained, where=new))
        if new.stored and new.stored != old.stored:
            yield _Deed(Deed.TAKES, Object.BACK(card=new.stored))
    for sample, _ in story.each(ReturnSample):
        yield _Deed(Deed.RETURNS, Object.SAMPLE(color=sample.color))
    if built := sorted(after.stations - before.stations - rival.after.stations):
        yield _Deed(Deed.BUILDS, built if len(built) > 1 else built[0])
    for (city, color), cubes in story.removed.items():
        is_plain = {other for place, other in story.removed if place == city} == {
            CITIES[city].color
        }
        kind = None if is_plain else color
        yield _Deed(Deed.TAKES, Object.CUBES(cubes=cubes, color=kind, city=city))
    yield from (_Deed(Deed.QUARANTINES, city) for city in story.quarantined)
    discarded = [discard.card for discard, _ in story.each(Discard)]
    yield from (_Deed(Deed.DISCARDS, card) for card in discarded)
    for seat, player in enumerate(after.players):
        if player.city == rival.after.players[seat].city:
            continue
        if seat == before.turn.seat:
            yield _Deed(Deed.ENDS, player.city)
        elif seat in story.moved:
            yield _Deed(Deed.MOVES, Object.TO(what=player, where=player.city))
        else:
            yield _Deed(Deed.LEAVES, Object.IN(what=player, where=player.city))
    unspent = {*before.player_discard, *discarded, *rival.after.player_discard}
    for card in after.player_discard:
        if card in CITIES and card not in unspent:
            yield _Deed(Deed.SPENDS, Object.CARD(card=card))
    for event in (play.event for play, _ in rival.each(Play) if play.event in held_events(after)):
        yield _Deed(Deed.KEEPS, event if story.steps else Object.FOR_LATER(event=event))
    for (order, step), (theirs, other_step) in zip(
        story.each(Order), rival.each(Order), strict=False
    ):
        if rumor := rumored(order, step.before):
            yield _Deed(Deed.DISCARDS, Object.CARD(card=rumor))
        if rumor or step.before.looking is not other_step.before.looking:
            continue
        places = zip(_PLACES, order.cards, theirs.cards, strict=False)
        yield from [_Deed(Deed.PUTS, at(card=own)) for at, own, rest in places if own != rest][:1]
    for old, new in zip(before.players, after.players, strict=True):
        for color in sorted(set(new.samples)):
            if new.samples.count(color) > old.samples.count(color):
                yield _Deed(Deed.KEEPS, Object.SAMPLE(color=color))
    for city in sorted(before.stations - after.stations):
        yield _Deed(Deed.REMOVES, Object.STATION(city=city))


def _played(story: Story, play: Play) -> Value:
    event, who = play.event, play.pawn and story.player(play.pawn)
    if who and play.role:
        return Object.EVENT_ROLE(event=event, who=who, role=play.role)
    if who and play.city is None:
        return Object.EVENT_PAWN(event=event, who=who)
    return Object.EVENT_CITY(event=event, city=play.city) if play.city and not who else event
