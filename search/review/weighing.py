"""Looks at one episode of a game, knowing nothing of what followed it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Final

from advisor.notation import parse
from advisor.record import GameStep
from advisor.record.limits import MAX_ENTRIES
from advisor.rules.entries import Pass
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Result, State
from advisor.rules.status import awaiting
from search.analysis.apply_entries import DECIDING
from search.levels.regret import regret_of
from search.review import scale
from search.review.account import MISJUDGED
from search.review.episodes import entries_of, holder, may_play_event, position
from search.review.findings import (
    DECISIONS,
    LUCK,
    SEARCHED,
    Effort,
    Episode,
    Judgement,
    Kind,
    Lesson,
    Weighing,
)
from search.review.grading import at_best, foreseen, has_choice, judge, judge_advised
from search.review.luck import other_deals, value_of

_LEAST_ERROR: Final = 2.0  # points, of anything but cards
_UNFORESEEN: Final = (Kind.LATE, Kind.CONCESSION)  # the quick look has no opinion of these
_ANY_ERROR: Final = 100.0


def weigh(steps: Sequence[GameStep], episode: Episode, effort: Effort) -> Weighing | None:
    """None if there was nothing to decide, or if repairs left a position beyond the search."""
    before, after = position(steps, episode.start), position(steps, episode.end)
    try:
        if episode.kind in DECISIONS:
            return _decision(steps, episode, effort)
        if episode.kind is Kind.UNTYPED:
            best = at_best(before, effort).win
            return Weighing(episode, best, min(foreseen(_passed(after), effort).win, best))
        return _quick_look(before, after, episode, effort)
    except Refusal:
        if not after.result:
            return None
        end = float(after.result is Result.WON)
        return Weighing(episode, end, end, _ANY_ERROR)


def deepened(
    steps: Sequence[GameStep], episode: Episode, first: Weighing, effort: Effort
) -> Weighing:
    """With its deeper look. For cards, that is the tree's value of what they left."""
    deep = None
    if episode.kind in SEARCHED:
        deep = weigh(steps, episode, effort.deeper)
    else:
        after = position(steps, episode.end)
        # The tree stops for an event only after some cards, so here the root must weigh it.
        look = at_best if may_play_event(after) and awaiting(after) not in DECIDING else foreseen
        with suppress(Refusal):
            found = look(after, effort.deeper)
            noise = scale.in_points(found.margin, found.win) * (first.error > 0)
            deep = replace(first, after=found.win, error=math.hypot(first.error, noise))
    return replace(first, deeper=deep or first)


def value_now(state: State, effort: Effort) -> float:
    """Of the last position of a game."""
    is_choice = awaiting(state) in DECIDING or may_play_event(state)
    return (at_best if is_choice else foreseen)(state, effort).win


def _decision(steps: Sequence[GameStep], episode: Episode, effort: Effort) -> Weighing | None:
    before, entries = position(steps, episode.start), entries_of(steps, episode)
    if episode.kind is Kind.HELD and not has_choice(before):
        return None
    judgement = (judge_advised if episode.advised else judge)(before, entries, effort)
    return Weighing(
        _billed(episode, before, judgement),
        judgement.best.win,
        judgement.played.win,
        judgement=judgement,
        regret=None if episode.advised else regret_of(before, entries),
    )


def _quick_look(before: State, after: State, episode: Episode, effort: Effort) -> Weighing:
    # A position meets the same deals as the end of one episode and as the start of the next.
    first, last = (effort.seed * MAX_ENTRIES + count for count in (episode.start, episode.end))
    now = value_of(after, effort.deals, last)
    if episode.kind in LUCK and not _is_told(before, episode):
        before = _passed(before) if episode.kind is Kind.DRAW else before
        was, spread = other_deals(before, after, effort.deals, first)
        size = math.hypot(spread, scale.change(was, now)) if spread > 1e-6 else 0.0
        # The quick look knows of no event between two infection cards.
        is_midway = awaiting(after) is Awaiting.INFECT and after.turn.revealed and size
        return Weighing(episode, was, now, _ANY_ERROR if is_midway else MISJUDGED * size)
    was = value_of(before, effort.deals, first)
    error = max(MISJUDGED * abs(scale.change(was, now)), _LEAST_ERROR)
    return Weighing(episode, was, now, _ANY_ERROR if episode.kind in _UNFORESEEN else error)


def _billed(episode: Episode, before: State, judgement: Judgement) -> Episode:
    """An event that should have been played is its holder's to answer for.

    Resilient Population's moment comes before a discard, though no line marks it.
    """
    is_event = judgement.fault is not None and judgement.fault.lesson is Lesson.EVENT
    if episode.kind is Kind.HELD or (episode.kind is Kind.DISCARD and is_event):
        lines = [line for line in judgement.best.lines if line not in judgement.played.lines]
        seat = holder(before, [parse(line) for line in lines])
        if seat is not None and seat != episode.seat:
            return replace(episode, kind=Kind.HELD, seat=seat)
    return episode


def _is_told(before: State, episode: Episode) -> bool:
    """A hand that is told, or a look that nobody had to take, adds to what the team knows."""
    return episode.kind is Kind.LOOK and awaiting(before) is not Awaiting.SEE


def _passed(state: State) -> State:
    return apply(state, Pass()).state if awaiting(state) is Awaiting.ACTION else state
