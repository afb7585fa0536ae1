"""The advice with closed hands: what a seat may know of it, and whom to ask for the rest."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Consult, Entry, Order, Play, Take
from advisor.rules.pieces import Event
from advisor.rules.referee import apply
from advisor.rules.state import Player, State
from advisor.words import Fact
from search.briefing import Briefing, Verdict
from search.coach.telling import sentence
from search.results import Aim, Goal, Need, Plan
from search.words.coach import Ask, Hint, Says, Task
from search.words.plans import Idea, Title
from tui.live.shortlist import Shortlist
from tui.live.visibility import Mask

_ON_THE_BOARD: Final = (Aim.TREAT, Aim.GUARD, Aim.DELAY)
_IN_PLAIN_VIEW: Final = (Aim.BUILD, Aim.GO, Aim.CAPTURE, Aim.RETRIEVE)
_ABOUT_CUBES: Final = (Task.TREAT_ALL, Task.GUARD)


def shortlist(state: State, whole: Shortlist, mask: Mask) -> Shortlist:
    """Later plans that look the same to this viewer are left out."""
    seen = [plan(state, each, mask) for each in whole.plans]
    looks = [(each.entries, each.title) for each in seen]
    count = max(whole.place, *map(looks.index, looks), 0) + 1
    ideas = (at.entries for at, each in zip(seen, whole.plans, strict=True) if whole.is_idea(each))
    return replace(whole, plans=seen[:count], idea=next(ideas, None))


def plan(state: State, whole: Plan, mask: Mask) -> Plan:
    """Up to its first use of a hidden card."""
    count, ask, title = _open_part(state, whole, mask)
    known = needs(state, whole, mask)
    said = [*map(sentence, known[:2])] or [*_about_cubes(whole, mask)][:1]
    return Plan(
        whole.entries[:count],
        *(whole.win, whole.margin, whole.gap_margin, whole.risk),
        reasons=(*said, *filter(None, [ask])),
        title=title and Title.WHOLE(main=title, extra=None),
        team_win=whole.team_win,
        needs=known,
        gap=whole.gap,
    )


def needs(state: State, whole: Plan, mask: Mask) -> tuple[Need, ...]:
    """A purpose or a count of cards would tell of other hands, so only a danger is given as why."""
    return tuple(
        replace(
            need, why=need.why if is_danger else None, without=(), consequence=None, purpose=None
        )
        for need in whole.needs
        if all(_is_known(state, goal, mask) for goal in need.goals)
        for is_danger in [need.goals[0].aim in _ON_THE_BOARD and not mask.peek]
    )


def hints(state: State, briefing: Briefing, mask: Mask) -> tuple[Fact, ...]:
    first = briefing.advice.plans[0]
    look = [each for each in briefing.hints[:1] if each.words is Hint.CUBES and not mask.peek]
    ask = _open_part(state, first, mask)[1] if mask.seat is not None else None
    return (*look, *map(sentence, needs(state, first, mask)[:1]), *filter(None, [ask]))


def verdict(whole: Verdict) -> Fact:
    return Idea.WORSE(does=None, why=None) if whole.text.words is Idea.WORSE else whole.text


def _is_known(state: State, goal: Goal, mask: Mask) -> bool:
    if goal.aim in (*_ON_THE_BOARD, *_IN_PLAIN_VIEW):
        return not (mask.peek and goal.aim is Aim.DELAY)
    if mask.seat is None:
        return False
    me = state.players[mask.seat]
    if goal.aim in (Aim.WIN, Aim.CURE, Aim.ERADICATE):
        return mask.seat == state.turn.seat
    if not goal.cards:  # any card of the colour
        return goal.seat == mask.seat
    return {*me.hand, me.stored}.issuperset(goal.cards)


def _about_cubes(whole: Plan, mask: Mask) -> Iterator[Fact]:
    for reason in whole.reasons:
        task = reason.values["task"] if reason.words is Says.DEED else None
        if isinstance(task, Fact) and task.words in _ABOUT_CUBES and not mask.peek:
            yield reason


def _open_part(state: State, whole: Plan, mask: Mask) -> tuple[int, Fact | None, Fact | None]:
    """How many entries the viewer may see, what to ask for after them, and that as a title."""
    others = {seat: player for seat, player in enumerate(state.players) if seat != mask.seat}
    for count, entry in enumerate(whole.entries):
        is_planning = state.looking is Event.RESOURCE_PLANNING and not mask.has_planned
        if isinstance(entry, Order) and (mask.peek or is_planning):
            return count, Ask.FOR_ORDER(), Ask.TITLE(who=None)
        state = apply(state, entry).state
        for seat, player in others.items():
            if not set(player.hand).issubset(state.players[seat].hand):
                return count, _ask(entry, player, mask), Ask.TITLE(who=player)
    return len(whole.entries), None, None


def _ask(entry: Entry, holder: Player, mask: Mask) -> Fact:
    if isinstance(entry, Take | Consult) and entry.card and mask.seat is not None:
        return Ask.FOR_CARD(who=holder, color=CITIES[entry.card].color)
    return (Ask.FOR_EVENT if isinstance(entry, Play) else Ask.FOR_REST)(who=holder)
