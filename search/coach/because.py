"""What a goal is good for, as far as the board shows it."""

from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Cure, Move, Play, Sample, Treat
from advisor.rules.pieces import City, Color, Event
from advisor.rules.player_deck import epidemics_left
from advisor.rules.powers import Power, can
from advisor.rules.state import Player, State
from advisor.rules.status import cards_for_cure, is_cured, supply
from advisor.words import Fact
from search.analysis.counting import cards_aimed_at, cards_toward, count_color, of_color, uncured
from search.coach.at_once import used_at_once
from search.coach.event_reasons import why_played
from search.coach.goals import has_other_color, is_running_out, relieved, within
from search.coach.story import Story
from search.results import Aim, Goal, Risk
from search.words.coach import Because

_FULL: Final = 3
_LIKELY: Final = 0.08
_FEW_TO_SPARE: Final = 2
_MANY_CITIES: Final = 6
_UNASKED: Final = (Power.CLEAR_CURED, Power.CONTAIN)
_NEAR: Final = 2  # drives


def because(story: Story, goal: Goal, risk: Risk | None, names_city: bool = False) -> Fact | None:
    """`goal` is one that the plan meets, and `risk` is this turn's after the plan."""
    after, color = story.after, goal.color
    who = after.players[goal.seat or 0]
    match goal.aim:
        case Aim.WIN:
            cures = [cure.color for cure, _ in story.each(Cure)]
            by_cure = cures and not any(each is Color.PURPLE for _, each in story.removed)
            return Because.LAST_CURE(colors=cures) if by_cure else None
        case Aim.CURE if len([*story.each(Cure)]) == 1:
            purple = any(
                each is Color.PURPLE and not is_cured(after, each) for _, each in after.cubes
            )
            return Because.LEAVES(colors=[*uncured(after), *[Color.PURPLE] * purple])
        case Aim.ERADICATE:
            return None if color is Color.PURPLE else Because.ERADICATED()
        case Aim.CAPTURE:
            return Because.CAPTURED()
        case Aim.GET if giver := relieved(story, goal):
            return Because.FREES(who=giver)
        case Aim.GET if color:
            held, needed = cards_toward(after, who, color), cards_aimed_at(after, who, color)
            return Because.HOLDS(
                lacks=held < needed,
                held=held,
                needed=needed,
                color=color,
                samples=_samples(after, who, color),
            )
        case Aim.KEEP if color:
            if (left := count_color(after, color)).spare <= _FEW_TO_SPARE:
                return Because.SCARCE(obtainable=left.obtainable)
            return Because.TOWARD(
                needed=cards_aimed_at(after, who, color), samples=_samples(after, who, color)
            )
        case Aim.TREAT if color and goal.cards:
            danger = _danger(story, goal, color, risk, names_city)
            return _with_means(story, (goal.cards[0], color), danger)
        case Aim.TREAT | Aim.GUARD | Aim.DELAY if color:
            return _danger(story, goal, color, risk, names_city or goal.aim is Aim.DELAY)
        case Aim.BUILD:
            return used_at_once(story, goal) or _station(story, goal)
        case Aim.PLAY:
            return why_played(story, Event(goal.cards[0]))
        case Aim.RETRIEVE:
            return Because.AGAIN()
        case Aim.GO if beacon := used_at_once(story, goal):
            return beacon
        case Aim.GO if goal.cards and not goal.count:
            return _place(after, who, story.before.players[goal.seat or 0].city)
    return None


def _samples(state: State, who: Player, color: Color) -> Fact:
    is_fewer = cards_aimed_at(state, who, color) < cards_for_cure(state, who, color)
    return Because.SAMPLES(counted=is_fewer and can(who.role, Power.SAMPLE))


def _station(story: Story, goal: Goal) -> Fact:
    after = story.after
    others = after.stations - {*goal.cards} if goal.cards else frozenset()
    for color in {CITIES[city].color for city in goal.cards}:
        if all(CITIES[city].color is not color for city in others):
            return Because.FIRST_STATION(color=color)
    gained = len(within(after.stations, _NEAR)) - len(within(story.before.stations | others, _NEAR))
    sites = [place for city in goal.cards for place in (city, *CITIES[city].links)]
    heaps = [(n, city) for (city, _), n in sorted(after.cubes.items()) if city in sites and n > 1]
    if gained < _MANY_CITIES and heaps:
        cubes, city = max(heaps, key=lambda heap: (heap[0], heap[1] in goal.cards))
        return Because.BY_SHUTTLE(cubes=cubes, inside=city in goal.cards, city=city)
    return Because.REACHES(count=gained) if gained > 1 else Because.SHUTTLES()


def _danger(story: Story, goal: Goal, color: Color, risk: Risk | None, names_city: bool) -> Fact:
    state, left = story.before, supply(story.before, color)
    if color is Color.PURPLE and not uncured(state) and goal.aim is Aim.TREAT:
        return Because.LAST_PURPLE()
    if not goal.cards:
        return Because.SUPPLY(left=left, color=color)
    city = goal.cards[0]
    cubes, odds = state.cubes[city, color], risk.cities.get(city) if risk else None
    if is_running_out(state, color) and cubes < _FULL and goal.aim is Aim.TREAT:
        return Because.SUPPLY(left=left, color=color)
    is_own = color is CITIES[city].color  # a card adds only its own colour
    full = [link for link in CITIES[city].links if story.after.cubes.get((link, color)) == _FULL]
    draw = Because.NEXT_TO_FULL(city=full[0]) if full else None
    if is_own and city in state.infection_discard and epidemics_left(state):
        draw = Because.COMES_BACK()
    elif is_own and odds and odds.drawn >= _LIKELY:
        draw = Because.MAY_BE_DRAWN(sure=odds.drawn == 1)
    named = color if has_other_color(state, city) else None
    return Because.CUBES(city=city if names_city else None, cubes=cubes, color=named, draw=draw)


def _with_means(story: Story, heap: tuple[City, Color], danger: Fact) -> Fact:
    """Cubes that go with no `treat` among the steps would be a riddle."""
    steps = [s for s in story.steps if s.after.cubes.get(heap, 0) < s.before.cubes.get(heap, 0)]
    if any(isinstance(step.entry, Sample) for step in steps):
        return Because.SAMPLED(danger=danger)
    if not steps or any(isinstance(step.entry, Treat) for step in steps):
        return danger
    entry, there = steps[0].entry, (p for p in steps[0].after.players if p.city == heap[0])
    if isinstance(entry, Play) and any(each == heap for each in entry.cubes):
        return Because.DONE_BY(danger=danger, event=entry.event, who=None)
    who = next((p for p in there if any(can(p.role, power) for power in _UNASKED)), None)
    is_free = who and isinstance(entry, Move | Cure | Play)
    return Because.DONE_BY(danger=danger, event=None, who=who) if is_free else danger


def _place(state: State, player: Player, start: City) -> Fact | None:
    here, links = player.city, CITIES[player.city].links
    others = [other for other in state.players if other is not player]
    for color in uncured(state) if here in state.stations else ():
        if len(of_color(player.hand, color)) >= cards_for_cure(state, player, color):
            return Because.AT_STATION(color=color)
    can_come = [each for each in others if _can_come(state, each, here)]
    if meeting := next(filter(None, (_meeting(state, player, each) for each in can_come)), None):
        return meeting
    heaps = sorted((-n, city != here, city) for (city, _), n in state.cubes.items())
    near = [(-n, city) for n, _, city in heaps if city in (here, *links)]
    if near and can(player.role, Power.QUARANTINE):
        return Because.SHIELDS(cities=list(dict.fromkeys(city for _, city in near))[:2])
    if near and near[0][0] > 1:
        return Because.BESIDE(inside=near[0][1] == here, cubes=near[0][0], city=near[0][1])
    met = [city for city in (here, *links) if city == here or city != start]
    if company := [each for city in met for each in others if each.city == city]:
        return Because.IN_TOUCH(together=company[0].city == here, who=company[0])
    if here in state.stations:
        return Because.SHUTTLE()
    reach = within({here}, _NEAR)
    far = [(-n, city) for n, _, city in heaps if city in reach and city != here]
    return Because.TOWARD_CUBES(cubes=far[0][0], city=far[0][1]) if far else None


def _can_come(state: State, player: Player, city: City) -> bool:
    """In one turn, with an action left for the card."""
    is_sent = any(can(each.role, Power.MOVE_OTHERS) for each in state.players)
    return is_sent or city in within({player.city}, state.options.actions - 1)


def _meeting(state: State, mover: Player, other: Player) -> Fact | None:
    """A card that can change hands here, toward the player who is nearer to its cure."""
    for giver, receiver in ((mover, other), (other, mover)):
        gives_any = can(giver.role, Power.GIVE_ANY_CARD) and other.city == mover.city
        for color in uncured(state):
            own, theirs = of_color(giver.hand, color), of_color(receiver.hand, color)
            cards = own if gives_any else [card for card in own if card == mover.city]
            lacks = cards_aimed_at(state, receiver, color) - len(theirs)
            fewest = min(
                cards_aimed_at(state, p, color) - len(of_color(p.hand, color))
                for p in state.players
            )
            if cards and theirs and 0 < lacks <= fewest:
                return Because.CAN_PASS(giver=giver, card=cards[0], receiver=receiver)
    return None
