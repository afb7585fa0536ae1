"""The few sentences that stand under a plan: its needs, its purpose and its price."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from advisor.rules.board import CITIES
from advisor.rules.emergency.events import responses
from advisor.rules.entries import Discard, Order
from advisor.rules.pieces import UNANNOUNCED, Color, Event
from advisor.rules.state import Player, State
from advisor.rules.status import held_events, is_cured, over_limit
from advisor.words import Fact
from search.analysis.counting import cards_aimed_at, cards_toward, count_color, of_color
from search.coach.because import because, used_at_once
from search.coach.goals import deeds, is_for_its_own_sake
from search.coach.story import Story, drawn_first
from search.coach.telling import sentence, so_that, task
from search.results import Aim, Gap, Goal, Need, Plan, Purpose
from search.words import when
from search.words.coach import Because, Says, Task

MOST: Final = 3
_USUAL: Final = 2  # unless a purpose or a price is left to say
_BEHIND: Final = {
    Gap.NONE: Says.AS_GOOD,
    Gap.SLIGHT: Says.NEARLY,
    Gap.UNSURE: Says.MAY_BE_WEAKER,
    Gap.CLEAR: Says.WEAKER,
}
_FOREMOST: Final = (Aim.WIN, Aim.CURE, Aim.ERADICATE, Aim.CAPTURE, Aim.GET)
_MEANS: Final = ((Event.AIRLIFT,), (Event.BORROWED_TIME,))  # the steps show what they do
_FULL: Final = 3
_NOTABLE: Final = 0.08  # log-odds


class Telling(NamedTuple):
    """A plan, and what is known of it."""

    story: Story
    plan: Plan
    price: Fact | None
    purpose_of: Callable[[Goal], Purpose | None]
    left_alone: Fact | None = None  # of a city that a table would be tempted to treat
    optional: Container[Goal] = ()  # deeds that a plan about as good does without


class Deed(NamedTuple):
    goal: Goal
    task: Fact
    why: Fact | None
    purpose: Purpose | None  # if it looks beyond the cubes
    is_minor: bool = False  # anybody sees why a cube is treated, or a spent event taken back


def leading(told: Telling, needs: Sequence[Need], is_free: bool) -> list[Fact]:
    """For the best plan. A step that would be a riddle comes before one that speaks for itself."""
    story, firm = told.story, _apart([need for need in needs if need.is_firm])[:_USUAL]
    # A cure is what the table sees in the plan, so it is said first, whether a need or not.
    is_ordered = any(need.goals[0].aim in (Aim.CURE, Aim.WIN) for need in firm)
    cures = [] if is_ordered else [d for d in ranked_deeds(told) if d.goal.aim is Aim.CURE][:1]
    firm = firm[: MOST - len(cures) - bool(told.price)]
    said = [*_unannounced(story.before), *_texts(cures), *map(sentence, firm)]
    if told.plan.wins_in is not None and not any(_promises_win(need.purpose) for need in firm):
        said.append(Says.RACE(when=when(told.plan.wins_in)))
    rest = [d for d in ranked_deeds(told, needs, firm) if d.goal not in (c.goal for c in cures)]
    rest = _with_spare_moves(told, list(_without_echoes(rest, firm)))
    price = told.price
    room = MOST - len(said) - bool(price)
    riddles = [deed for at, deed in enumerate(rest) if not deed.is_minor or not (at or said)]
    chosen = riddles[:room]
    last = price or (told.left_alone if len(chosen) < room else None)
    usual = min(_USUAL + (not is_free), MOST - bool(last))
    chosen += [deed for deed in rest if deed not in chosen][: max(usual - len(said + chosen), 0)]
    said += _with_choices(story, [deed for deed in rest if deed in chosen], not cures or bool(firm))
    return [*(said or [_idle(story)])[: MOST - bool(last)], *filter(None, [last])]


def _without_echoes(told: Sequence[Deed], needs: Sequence[Need]) -> Iterator[Deed]:
    """A city that is both treated and guarded has its danger said once."""
    heard = [(need.goals[0].cards, need.why) for need in needs]
    for deed in told:
        is_echo = (deed.goal.cards, deed.why) in heard
        yield deed._replace(why=None, is_minor=True) if is_echo and deed.why else deed
        heard.append((deed.goal.cards, deed.why))


def _with_spare_moves(told: Telling, rest: list[Deed]) -> list[Deed]:
    """A move that matters little says so, and several such share a sentence."""
    spare = [
        deed
        for deed in rest
        if deed.goal.aim is Aim.GO and deed.goal in told.optional
        if not (deed.purpose or used_at_once(told.story, deed.goal))
    ]
    if not spare:
        return rest
    one, is_alone = spare[0], len(spare) == 1
    said = one.task if is_alone else Task.BOTH(tasks=[deed.task for deed in spare])
    joined = one._replace(task=said, why=Because.OPTIONAL(why=one.why if is_alone else None))
    return [joined if deed is one else deed for deed in rest if deed is one or deed not in spare]


def _promises_win(purpose: Purpose | None) -> bool:
    return purpose is not None and purpose.aim is Aim.WIN


def _apart(needs: Sequence[Need]) -> list[Need]:
    """Two orders that offer the same way out, or serve the same end, would read as one."""
    kept: list[Need] = []
    for need in needs:
        is_other = not need.purpose or all(need.purpose != earlier.purpose for earlier in kept)
        if is_other and all({*need.goals}.isdisjoint(earlier.goals) for earlier in kept):
            kept.append(need)
    return kept


def trailing(told: Telling, failed: Sequence[Need]) -> list[Fact]:
    """For any other plan. `failed` are the best plan's needs that it does not meet."""
    gap = told.plan.gap or Gap.UNSURE
    standing = Says.FAILS(task=failed[0].task) if failed else _BEHIND[gap]()
    own = _with_choices(told.story, ranked_deeds(told))[:1] or [_idle(told.story)]
    return [*own, standing, *filter(None, [told.price])]


def ranked_deeds(
    told: Telling, needs: Sequence[Need] = (), said: Sequence[Need] = ()
) -> list[Deed]:
    """What the plan does and why, but for the needs that are `said`. The most telling is first."""
    story, ordered = told.story, [need.goals[0] for need in said]
    exact = [goal for goal in deeds(story) if not any(_is_told_by(goal, each) for each in ordered)]
    notable = [need.goals[0] for need in needs[:1] if need.cost >= _NOTABLE]

    def is_notable(goal: Goal) -> bool:
        return goal.aim not in (Aim.GO, Aim.PLAY) and any(_is_told_by(goal, e) for e in notable)

    found: dict[object, Deed] = {}
    covered = [
        subject for goal in ordered if goal.aim is not Aim.TREAT for subject in _subjects(goal)
    ]
    purposes = [need.purpose for need in said]
    for goal in sorted(exact, key=lambda goal: not is_notable(goal)):
        deed = deed_of(told, goal, exact, purposes, any(each.aim is Aim.TREAT for each in ordered))
        own, *others = _subjects(goal)
        is_news = own not in found and (own not in covered or deed.purpose)
        if goal.aim is Aim.GO and story.moved and goal.seat not in story.moved:
            is_news = is_news and deed.purpose  # the actions went on other pawns
        if is_news and (deed.purpose or is_for_its_own_sake(story, goal)):
            found[own] = deed
            purposes.append(deed.purpose)
        covered += others

    def rank(deed: Deed) -> tuple[bool, ...]:
        aim, is_means = deed.goal.aim, deed.goal.cards in _MEANS
        return aim in _FOREMOST, is_notable(deed.goal), deed.purpose is not None, not is_means

    return sorted(found.values(), key=rank, reverse=True)


def _is_told_by(deed: Goal, goal: Goal) -> bool:
    """`goal` is the same, or a wider form of it."""
    is_alike = (deed.aim, deed.color, deed.seat) == (goal.aim, goal.color, goal.seat)
    return is_alike and {*goal.cards} <= {*deed.cards}


def deed_of(
    told: Telling,
    goal: Goal,
    exact: Sequence[Goal],
    purposes: Sequence[Purpose | None],
    has_treated: bool,
) -> Deed:
    """`purposes` have been named already."""
    story, purpose = told.story, told.purpose_of(goal)
    treated = list(dict.fromkeys(each.cards[0] for each in exact if each.aim is Aim.TREAT))
    if goal.aim is Aim.TREAT:  # the steps show how many cubes
        full = [e for e in (goal, *exact) if e.aim is Aim.TREAT and _is_full(story.before, e)]
        why = because(story, (*full, goal)[0], told.plan.risk, len(treated) > 1)
        said = Task.TREAT_ALL(also=has_treated, cities=treated)
        return Deed(replace(goal, count=1), said, why, None, not full)
    why = because(story, goal, told.plan.risk)
    # Where the pawn has worked, only a meeting is a reason of its own for staying.
    is_by_the_way = purpose and purpose.aim is not Aim.GET and not is_for_its_own_sake(story, goal)
    if purpose in purposes or used_at_once(story, goal) or (is_by_the_way and goal.aim is Aim.GO):
        purpose = None
    why = so_that(story.after, goal, purpose) if purpose else why
    ahead = purpose if purpose and purpose.aim is not Aim.TREAT else None
    return Deed(goal, task(story.before, [goal], does=True), why, ahead, goal.aim is Aim.RETRIEVE)


def _is_full(state: State, goal: Goal) -> bool:
    return bool(goal.color and state.cubes[goal.cards[0], goal.color] == _FULL)


def _subjects(goal: Goal) -> list[object]:
    """One sentence is enough for each. The first is its own, and it explains the others too."""
    if goal.cards == (Event.GOVERNMENT_GRANT,):
        return [(Aim.BUILD, None)]
    if goal.aim is Aim.GUARD:
        return [Aim.GUARD, (Aim.GO, goal.seat)]
    if goal.aim in (Aim.PLAY, Aim.RETRIEVE):
        return [(goal.aim, goal.cards)]
    return [(goal.aim, goal.color if goal.aim is Aim.CURE else goal.seat)]


def _texts(told: Sequence[Deed], opens: bool = True) -> list[Fact]:
    return [Says.DEED(first=opens and not at, task=d.task, why=d.why) for at, d in enumerate(told)]


def _with_choices(story: Story, told: Sequence[Deed], opens: bool = True) -> list[Fact]:
    texts = _texts(told, opens)
    others = [] if story.wins else [*choices(story)]
    return [*texts, *others] if story.before.turn.actions_left else [*others, *texts]


def choices(story: Story) -> Iterator[Fact]:
    """Decisions that are about giving something up, or about an order."""
    state, discards = story.after, list(story.each(Discard))
    if discards:
        cards, seat = [each.card for each, _ in discards], over_limit(discards[0][1].before) or 0
        yield Says.SPARES(cards=cards, why=_why_spare(state, seat, cards))
    for order, step in story.each(Order):
        if first := drawn_first(order, step.before, state):
            yield Says.DRAWS_FIRST(cards=first)


def _why_spare(state: State, seat: int, cards: Sequence[str]) -> Fact | None:
    colors = {CITIES[card].color for card in cards if card in CITIES}
    if len(colors) != 1 or not CITIES.keys() >= set(cards):
        return None
    color, who = colors.pop(), state.players[seat]
    if is_cured(state, color):
        return Because.CURED(color=color)
    keeper = min(state.players, key=lambda player: _lacks(state, player, color))
    if _lacks(state, keeper, color) <= 0:
        return Because.ENOUGH(who=keeper, color=color)
    if not of_color(who.hand, color):
        return Because.LONE(who=who, color=color)
    if _lacks(state, keeper, color) < _lacks(state, who, color) - 1:
        return Because.NEARER(who=keeper, color=color)
    return Because.PLENTY(obtainable=count_color(state, color).obtainable, color=color)


def _lacks(state: State, player: Player, color: Color) -> int:
    return cards_aimed_at(state, player, color) - cards_toward(state, player, color)


def _idle(story: Story) -> Fact:
    if story.before.turn.actions_left:
        return Says.STAYS()
    if events := held_events(story.after):
        return Says.WAITS(events=events)
    return Says.STAYS() if story.steps or any(responses(story.before)) else Says.NO_CHOICE()


def _unannounced(state: State) -> list[Fact]:
    """A discard can be chosen only among cards that have been named."""
    seat = over_limit(state)
    if seat is None or UNANNOUNCED not in (player := state.players[seat]).hand:
        return []
    return [Says.UNANNOUNCED(who=player, role=player.role)]
