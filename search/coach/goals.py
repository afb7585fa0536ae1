"""What a plan achieves, as goals that another plan may meet or fail."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.drawing import CARDS_A_TURN
from advisor.rules.entries import Build, Capture, Consult, Cure, Give, Order, Play, Quarantine, Take
from advisor.rules.infection_deck import forecast_cards
from advisor.rules.pieces import City, Color, Disease, Event
from advisor.rules.powers import Power, can
from advisor.rules.state import Player, State
from advisor.rules.status import cards_to_infect, hand_limit, held_events, shield, supply
from search.analysis.counting import cards_lacking, count_color, of_color, uncured
from search.coach.story import Story
from search.results import Aim, Goal

_AT_RISK: Final = 2  # cubes
_WORK: Final = (Build, Capture, Consult, Cure, Give, Quarantine, Take)


def deeds(story: Story) -> list[Goal]:
    """Exactly what the plan does, the most telling first."""
    if story.wins:
        return [Goal(Aim.WIN)]
    return [*_progress(story), *_defence(story), *_preparation(story)]


def goals_of(story: Story, rival: Story | None = None) -> list[Goal]:
    """Its deeds, the wider goals that they are a way to, and what it does not give up."""
    exact = [_against(story, goal, rival) if rival else goal for goal in deeds(story)]
    wider = [each for goal in exact for each in _wider(story, goal)]
    return list(dict.fromkeys([*exact, *wider, *(() if story.wins else _kept(story))]))


def is_running_out(state: State, color: Color) -> bool:
    return supply(state, color) <= state.options.cubes(color) // 3


def has_other_color(state: State, city: City) -> bool:
    """Then a sentence has to say which cubes it means."""
    return any(at == city and color is not CITIES[city].color for at, color in state.cubes)


def within(cities: Iterable[City], drives: int) -> set[City]:
    near = set(cities)
    for _ in range(drives):
        near |= {link for city in near for link in CITIES[city].links}
    return near


def is_for_its_own_sake(story: Story, goal: Goal) -> bool:
    """Not a place where the pawn only stands after its work, a lone card, or a lone cube."""
    if goal.aim is Aim.GET and goal.seat is not None and goal.color:
        has_set = len(of_color(story.after.players[goal.seat].hand, goal.color)) > 1
        return has_set or relieved(story, goal) is not None
    if goal.aim is Aim.DELAY and goal.color:
        return story.after.cubes[goal.cards[0], goal.color] >= _AT_RISK
    if goal.aim is not Aim.GO or goal.seat is None:
        return True
    here, pawn = story.after.players[goal.seat].city, goal.seat
    arrived = [at for at, step in enumerate(story.steps) if step.before.players[pawn].city != here]
    since = story.steps[max(arrived, default=-1) + 1 :]
    is_own, hand = pawn == story.before.turn.seat, story.after.players[pawn].hand
    has_worked = any(
        isinstance(step.entry, _WORK) and (is_own or step.before.players[pawn].hand != hand)
        for step in since
    )
    arrival = story.steps[max(arrived)].before if arrived else story.before
    heaps = (heap for heap in story.removed if heap[0] == here)
    return not has_worked and all(arrival.cubes.get(h) == story.after.cubes.get(h) for h in heaps)


def relieved(story: Story, goal: Goal) -> Player | None:
    """The giver, if the next draw would overfill that hand and the taker is no nearer a cure."""
    before, color = story.before, goal.color
    giver = next((p for p in before.players if goal.cards and goal.cards[0] in p.hand), None)
    if giver is None or color is None or goal.seat is None:
        return None
    lacks = cards_lacking(story.after, story.after.players[goal.seat], color)
    is_leader = all(lacks < cards_lacking(before, player, color) for player in before.players)
    is_full = len(giver.hand) + CARDS_A_TURN > hand_limit(before, giver)
    return giver if is_full and not is_leader else None


def _against(story: Story, goal: Goal, rival: Story) -> Goal:
    """If the rival gets the cards too and then spends them, what it fails at is keeping them."""
    if goal.aim is not Aim.GET or goal.seat is None or goal.color is None:
        return goal
    held = of_color(story.after.players[goal.seat].hand, goal.color)
    had_them = any({*goal.cards} <= {*step.after.players[goal.seat].hand} for step in rival.steps)
    return Goal(Aim.KEEP, tuple(held), goal.color, goal.seat, len(held)) if had_them else goal


def _progress(story: Story) -> Iterator[Goal]:
    before, after = story.before, story.after
    yield from (Goal(Aim.CURE, color=cure.color) for cure, _ in story.each(Cure))
    for color, disease in after.diseases.items():
        if disease is Disease.ERADICATED and before.diseases[color] is not disease:
            yield Goal(Aim.ERADICATE, color=color)
    yield from (Goal(Aim.CAPTURE) for _ in story.each(Capture))
    for seat, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
        for color in uncured(after):
            had, has = of_color(old.hand, color), of_color(new.hand, color)
            if len(has) > len(had):
                cards = tuple(card for card in has if card not in had)
                yield Goal(Aim.GET, cards, color, seat, len(cards))


def _defence(story: Story) -> Iterator[Goal]:
    after = story.after
    for (city, color), cubes in story.removed.items():
        yield Goal(Aim.TREAT, (city,), color, count=cubes)
    heaps = sorted(after.cubes, key=lambda heap: (-after.cubes[heap], heap))
    yield from (goal for goal in _guarded(story) if not _was_guarded(story, goal))
    for order, step in story.each(Order):
        if step.before.looking is not Event.RESOURCE_PLANNING:
            later = {*(forecast_cards(step.before) or ())} - {
                *order.cards[: cards_to_infect(after)]
            }
            held_back = (heap for heap in heaps if heap[0] in later)
            yield from (Goal(Aim.DELAY, (city,), color) for city, color in held_back)


def _guarded(story: Story) -> Iterator[Goal]:
    """The seat is that of the pawn that shields the city."""
    state = story.after
    guards = [seat for seat, each in enumerate(state.players) if can(each.role, Power.QUARANTINE)]
    for (city, color), cubes in sorted(state.cubes.items(), key=lambda each: (-each[1], each[0])):
        if cubes >= _AT_RISK and city in story.quarantined:
            yield Goal(Aim.GUARD, (city,), color)
        elif cubes >= _AT_RISK and guards and shield(state, city, color):
            yield Goal(Aim.GUARD, (city,), color, guards[0])


def _was_guarded(story: Story, goal: Goal) -> bool:
    return goal.color is not None and bool(shield(story.before, goal.cards[0], goal.color))


def _preparation(story: Story) -> Iterator[Goal]:
    before, after = story.before, story.after
    yield from (Goal(Aim.BUILD, (city,)) for city in sorted(after.stations - before.stations))
    was_held, held = held_events(before), held_events(after)
    yield from (Goal(Aim.PLAY, (p.event,)) for p, _ in story.each(Play) if p.event not in held)
    yield from (Goal(Aim.RETRIEVE, (event,)) for event in held if event not in was_held)
    acted = [before.turn.seat] * (after.turn.actions_left < before.turn.actions_left)
    for seat in dict.fromkeys([*acted, *story.moved]):
        yield Goal(Aim.GO, (after.players[seat].city,), seat=seat, count=0)


def _wider(story: Story, goal: Goal) -> Iterator[Goal]:
    match goal.aim:
        case Aim.GET:
            yield replace(goal, cards=())
        case Aim.TREAT:
            yield replace(goal, count=1)
            total = sum(n for (_, color), n in story.removed.items() if color is goal.color)
            if total > 1 and goal.color and is_running_out(story.before, goal.color):
                yield replace(goal, cards=(), count=total)
        case Aim.BUILD:
            yield replace(goal, cards=())
        case Aim.GO:
            yield replace(goal, count=1)
            if goal.cards[0] in story.before.stations:
                yield replace(goal, cards=())


def _kept(story: Story) -> Iterator[Goal]:
    before, after = story.before, story.after
    for seat, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
        for color in uncured(after):
            cards = tuple(card for card in of_color(new.hand, color) if card in old.hand)
            if len(cards) > 1 or (cards and count_color(after, color).spare <= 1):
                yield Goal(Aim.KEEP, cards, color, seat, len(cards))
    is_on_turn = before.turn.actions_left and can(before.active.role, Power.QUARANTINE)
    yield from _guarded(story) if is_on_turn else ()
    yield from (Goal(Aim.HOLD, (e,)) for e in held_events(after) if e in held_events(before))
