"""Reasons that are about cards, stations and cures."""

from collections.abc import Iterator
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Consult, Cure, Discard, Give, Play, Retrieve, Take
from advisor.rules.pieces import City, Color, Disease, Event
from advisor.rules.powers import Power, can
from advisor.rules.state import Player, State
from advisor.rules.status import cards_for_cure
from advisor.words import Fact
from search.analysis.counting import (
    SAMPLES_FOR_CURE,
    cards_aimed_at,
    cards_toward,
    of_color,
    uncured,
)
from search.analysis.cure_warning import warning
from search.briefing.reasons.story import Reason, Story
from search.schedule.timeline import TeamPlan
from search.words import when
from search.words.plans import Deed
from search.words.reasons import Headway

_NEAR: Final = 2  # drives


def win(story: Story) -> Fact:
    by_cure = not any(color is Color.PURPLE for _, color in story.removed)
    return Headway.WINS(colors=[cure.color for cure, _ in story.each(Cure) if by_cure])


def warnings(story: Story) -> Iterator[Fact]:
    return filter(None, (warning(step.before, step.entry) for step in story.steps))


def reasons(story: Story, team_plan: TeamPlan | None) -> Iterator[Reason]:
    yield from _cures(story)
    yield from _collections(story)
    yield from _stations(story)
    yield from _discards(story)
    yield from _tools(story)
    if team_plan is not None:
        yield from _next_cure(story, team_plan)
    yield from _appointments(story)


def _cures(story: Story) -> Iterator[Reason]:
    if colors := [cure.color for cure, _ in story.each(Cure)]:
        text = Headway.CURES(colors=colors, left=uncured(story.after) or Color.PURPLE)
        yield Reason(30, text, (Deed.CURES, colors[0]))


def _holding(state: State, player: Player, color: Color) -> Fact:
    held, needed = cards_toward(state, player, color), cards_aimed_at(state, player, color)
    lacks, samples = held < needed, color in player.samples
    return Headway.HOLDING(lacks=lacks, held=held, needed=needed, color=color, samples=samples)


def _collections(story: Story) -> Iterator[Reason]:
    state = story.after
    for old, new in zip(story.before.players, state.players, strict=True):
        for color in uncured(state):
            gained = [card for card in of_color(new.hand, color) if card not in old.hand]
            if gained and len(of_color(new.hand, color)) > 1:
                text = Headway.COLLECTS(cards=gained, who=new, holding=_holding(state, new, color))
                yield Reason(3 + 1.5 * len(of_color(new.hand, color)), text)
            held = new.samples.count(color)
            if old.samples.count(color) < held <= SAMPLES_FOR_CURE:
                lacks = SAMPLES_FOR_CURE - held
                yield Reason(
                    2 + held, Headway.SAMPLES(who=new, lacks=lacks, held=held, color=color)
                )


def _near_stations(state: State) -> set[City]:
    near = set(state.stations)
    for _ in range(_NEAR):
        near |= {link for city in near for link in CITIES[city].links}
    return near


def _stations(story: Story) -> Iterator[Reason]:
    built = sorted(story.after.stations - story.before.stations)
    if not built:
        return
    site = Headway.SITE(cities=built)
    cures = [cure for cure, step in story.each(Cure) if step.before.active.city in built]
    gained = len(_near_stations(story.after) - _near_stations(story.before))
    if cures:
        yield Reason(3, Headway.SITE_CURES(site=site, color=cures[0].color))
    elif gained:
        yield Reason(3 + gained / 8, Headway.SITE_REACHES(site=site, count=gained))
    else:
        yield Reason(2, Headway.SITE_SHUTTLES(site=site))


def _mixes_colors(state: State) -> bool:
    """Whether the cards of a cured disease can still pay for another cure."""
    return any(
        can(p.role, Power.PAIRED_CURE) or can(p.role, Power.MIXED_CURE) for p in state.players
    )


def _discards(story: Story) -> Iterator[Reason]:
    state = story.after
    cards = [discard.card for discard, _ in story.each(Discard) if discard.card in CITIES]
    for color in dict.fromkeys(CITIES[card].color for card in cards):
        if state.diseases[color] is not Disease.ACTIVE and not _mixes_colors(state):
            yield Reason(3, Headway.SPARE_CARDS(cards=of_color(cards, color), color=color))


def _tools(story: Story) -> Iterator[Reason]:
    """Events and abilities that buy actions."""
    for retrieve, _ in story.each(Retrieve):
        if retrieve.card and retrieve.card == story.after.active.stored:
            yield Reason(5, Headway.RETRIEVES(card=retrieve.card))
    for play, step in story.each(Play):
        pawn = play.pawn and story.player(play.pawn)
        if play.event is Event.AIRLIFT:
            yield Reason(2.5, Headway.AIRLIFT(who=pawn, city=play.city))
        elif play.event is Event.BORROWED_TIME:
            yield Reason(2.5, Headway.BORROWED_TIME())
        elif play.event is Event.NEW_ASSIGNMENT:
            yield Reason(5, Headway.NEW_ASSIGNMENT(who=pawn, role=play.role))
        elif play.event is Event.SPECIAL_ORDERS:
            yield Reason(2.5, Headway.SPECIAL_ORDERS(who=step.before.active, pawn=pawn))
        elif play.event is Event.MOBILE_HOSPITAL:
            yield Reason(2.5, Headway.MOBILE_HOSPITAL())


def _next_cure(story: Story, team_plan: TeamPlan) -> Iterator[Reason]:
    """The coming cure, if this plan has a hand in it."""
    cures = [cure for cure in team_plan.cures if cure.offset]
    built = story.after.stations - story.before.stations
    places = {story.after.players[seat].city for seat in story.moved}
    entries = [step.entry for step in story.steps]
    passed = [e.card for e in entries if isinstance(e, Give | Take | Consult) and e.card]
    for cure in cures:
        cards = of_color(passed, cure.color)
        if cards or cure.city in built or places.intersection((cure.city, *cure.received)):
            who = story.player(cure.role)
            text = Headway.NEXT_CURE(who=who, color=cure.color, when=when(cure.offset))
            yield Reason(max(2, 9 - 1.5 * cure.offset), text)
            return


def _appointments(story: Story) -> Iterator[Reason]:
    """Pawns that end up where a card can change hands, or a cure be made."""
    state = story.after
    for seat in story.moved:
        player = state.players[seat]
        for color in uncured(state):
            is_ready = len(of_color(player.hand, color)) >= cards_for_cure(state, player, color)
            if is_ready and player.city in state.stations:
                holding = _holding(state, player, color)
                yield Reason(4, Headway.AT_STATION(who=player, city=player.city, holding=holding))
        for other in state.players:
            if other is not player and (meeting := _meeting(state, player, other)):
                weight = 3.5 if other.city == player.city else 1.8
                yield Reason(weight, meeting, (Headway.CAN_PASS, player.city))


def _meeting(state: State, mover: Player, other: Player) -> Fact | None:
    for giver, receiver in ((mover, other), (other, mover)):
        is_researcher = can(giver.role, Power.GIVE_ANY_CARD) and other.city == mover.city
        for color in uncured(state):
            own, theirs = of_color(giver.hand, color), of_color(receiver.hand, color)
            cards = own if is_researcher else [card for card in own if card == mover.city]
            lacks = cards_aimed_at(state, receiver, color) - len(theirs)
            if (
                cards
                and len(theirs) > 1
                and 0 < lacks <= cards_aimed_at(state, giver, color) - len(own)
            ):
                return Headway.CAN_PASS(
                    city=mover.city,
                    giver=giver,
                    card=cards[0],
                    receiver=receiver,
                    holding=_holding(state, receiver, color),
                    apart=other.city != mover.city,
                )
    return None
