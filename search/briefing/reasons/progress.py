"""Reasons that are about cards, stations and cures."""

from collections.abc import Iterator
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Consult, Cure, Discard, Give, Play, Retrieve, Take
from advisor.rules.names import card_name, card_names, city_name, listing, player_name
from advisor.rules.names import sentence as opening
from advisor.rules.pieces import City, Color, Disease, Event
from advisor.rules.powers import Power, can
from advisor.rules.state import Player, State
from advisor.rules.status import cards_for_cure
from search.analysis.counting import (
    SAMPLES_FOR_CURE,
    cards_aimed_at,
    of_color,
    uncured,
)
from search.analysis.cure_warning import warning
from search.briefing.reasons.story import Reason, Story
from search.schedule.timeline import TeamPlan
from search.wording import sentence, the, when

_NEAR: Final = 2  # drives


def win(story: Story) -> str:
    cures = [cure.color for cure, _ in story.each(Cure)]
    if cures and not any(color is Color.PURPLE for _, color in story.removed):
        return f"Curing {listing(map(str, cures))} wins the game."
    return "This wins the game."


def warnings(story: Story) -> Iterator[str]:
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
    colors = [str(cure.color) for cure, _ in story.each(Cure)]
    if colors:
        left = listing(map(str, uncured(story.after))) if uncured(story.after) else "purple"
        yield Reason(30, f"It cures {listing(colors)}, which leaves {left}.", f"cures {colors[0]}")


def _holding(state: State, player: Player, color: Color) -> str:
    held, needed = len(of_color(player.hand, color)), cards_aimed_at(state, player, color)
    cure = f"the {color} cure" + (" with samples" if color in player.samples else "")
    return f"{'all' if held >= needed else f'{held} of the'} {needed} cards for {cure}"


def _collections(story: Story) -> Iterator[Reason]:
    state = story.after
    for old, new in zip(story.before.players, state.players, strict=True):
        for color in uncured(state):
            gained = [card for card in of_color(new.hand, color) if card not in old.hand]
            if gained and len(of_color(new.hand, color)) > 1:
                text = f"with {card_names(gained)}, {player_name(new)} holds "
                weight = 3 + 1.5 * len(of_color(new.hand, color))
                yield Reason(weight, sentence(text + _holding(state, new, color)))
            samples = new.samples.count(color)
            if old.samples.count(color) < samples <= SAMPLES_FOR_CURE:
                share = "all" if samples == SAMPLES_FOR_CURE else f"{samples} of the"
                text = f"{player_name(new)} then has {share} {SAMPLES_FOR_CURE} {color} samples"
                yield Reason(2 + samples, opening(f"{text} that stand in for two cards."))


def _near_stations(state: State) -> set[City]:
    near = set(state.stations)
    for _ in range(_NEAR):
        near |= {link for city in near for link in CITIES[city].links}
    return near


def _stations(story: Story) -> Iterator[Reason]:
    built = sorted(story.after.stations - story.before.stations)
    if not built:
        return
    site = (
        f"a station in {card_names(built)}"
        if len(built) == 1
        else f"building in {card_names(built)}"
    )
    cures = [cure for cure, step in story.each(Cure) if step.before.active.city in built]
    gained = len(_near_stations(story.after) - _near_stations(story.before))
    if cures:
        yield Reason(3, sentence(f"{site} makes the {cures[0].color} cure possible this turn"))
    elif gained:
        cities = "1 more city" if gained == 1 else f"{gained} more cities"
        yield Reason(3 + gained / 8, sentence(f"{site} puts {cities} within two drives of one"))
    else:
        yield Reason(2, sentence(f"{site} adds a stop for shuttle flights"))


def _discards(story: Story) -> Iterator[Reason]:
    state = story.after
    cards = [discard.card for discard, _ in story.each(Discard) if discard.card in CITIES]
    for color in dict.fromkeys(CITIES[card].color for card in cards):
        names = card_names(of_color(cards, color))
        if state.diseases[color] is not Disease.ACTIVE:
            yield Reason(3, f"The team can do without {names}: {color} is cured.")


def _tools(story: Story) -> Iterator[Reason]:
    """Events and abilities that buy actions."""
    for retrieve, _ in story.each(Retrieve):
        if retrieve.card and retrieve.card == story.after.active.stored:
            yield Reason(5, f"{card_name(retrieve.card)} can then be played a second time.")
    for play, step in story.each(Play):
        name = card_name(play.event)
        if play.event is Event.AIRLIFT and play.pawn and play.city:
            text = (
                f"{name} takes {story.name(play.pawn)} to {city_name(play.city)} without an action."
            )
            yield Reason(2.5, text)
        elif play.event is Event.BORROWED_TIME:
            yield Reason(2.5, f"{name} adds two actions to this turn.")
        elif play.event is Event.NEW_ASSIGNMENT and play.pawn and play.role:
            yield Reason(5, f"{name} makes {story.name(play.pawn)} {the(play.role)} from now on.")
        elif play.event is Event.SPECIAL_ORDERS and play.pawn:
            yield Reason(
                2.5, f"{name} lets {player_name(step.before.active)} move {story.name(play.pawn)}."
            )
        elif play.event is Event.MOBILE_HOSPITAL:
            yield Reason(2.5, f"With {name}, each drive of this turn removes a cube.")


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
            text = f"{story.name(cure.role)} can then cure {cure.color} {when(cure.offset)}"
            yield Reason(max(2, 9 - 1.5 * cure.offset), opening(f"{text}."))
            return


def _appointments(story: Story) -> Iterator[Reason]:
    """Pawns that end up where a card can change hands, or a cure be made."""
    state = story.after
    for seat in story.moved:
        player = state.players[seat]
        city = city_name(player.city)
        for color in uncured(state):
            is_ready = len(of_color(player.hand, color)) >= cards_for_cure(state, player, color)
            if is_ready and player.city in state.stations:
                text = f"{player_name(player)} ends at the station in {city} with "
                yield Reason(4, opening(f"{text}{_holding(state, player, color)}."))
        for other in state.players:
            if other is not player and (meeting := _meeting(state, player, other)):
                weight = 3.5 if other.city == player.city else 1.8
                yield Reason(weight, sentence(meeting), f"a hand-over in {city}")


def _meeting(state: State, mover: Player, other: Player) -> str | None:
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
                here, card = city_name(mover.city), card_name(cards[0])
                return (
                    f"in {here}, {player_name(giver)} can pass {card}"
                    f" to {player_name(receiver)}, who holds {_holding(state, receiver, color)}"
                    + ("" if other.city == mover.city else ", once they meet")
                )
    return None
