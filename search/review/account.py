"""Joins the looks at a game's episodes into one value for each position.

The search values each decision. A stretch leads from one decision to the next, and its cards should
account for the difference. Where they do not, the whole stretch is looked at more deeply. Then,
from the end backward, what is still missing is shared between the earlier value and the cards, each
within its own error. A win that even the deep look overlooked raises the earlier value in full. The
rest is unexplained. A decision's cost in points stays as it was found.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from advisor.record import GameStep
from search.levels.estimate import level_expected, level_shown
from search.levels.model import Standing
from search.review import scale
from search.review.episodes import beginning, position
from search.review.findings import SEARCHED, Judgement, Kind, Moment, Review, Weighing
from search.review.own_scale import evidence_in

MISJUDGED: Final = 0.4  # of what cards or a repair do: the standard error of a look at them
_DISAGREEMENT: Final = 10.0  # points
_MATTERS: Final = 0.04  # of the chance
_VALUE_ERROR: Final = 4.0  # points: the standard error of a decision's value
_DOUBTED_ERROR: Final = 8.0  # the same, where the search has been seen to overlook something
_MOST_ERRORS: Final = 3  # standard errors that a value or a card may take up
_EDGE: Final = 0.001  # only the search can call a position certain
_ROUNDING: Final = 0.5  # points


class _Stretch(NamedTuple):
    decision: Weighing | None  # None if the game opens with cards
    cards: tuple[Weighing, ...]  # with the repairs, and whatever else nobody decided
    error: float = _VALUE_ERROR  # of the value before the cards

    @property
    def parts(self) -> tuple[Weighing, ...]:
        return (self.decision, *self.cards) if self.decision else self.cards

    @property
    def start(self) -> float:
        """Where the cards begin."""
        return self.decision.after if self.decision else self.cards[0].before

    @property
    def foreseen(self) -> float:
        """In points: where they should end."""
        changes = (scale.change(each.before, each.after) for each in self.cards)
        return scale.points(self.start) + sum(changes)

    @property
    def variance(self) -> float:
        return sum(each.error**2 for each in self.cards)

    def in_cards(self, missing: float) -> float:
        """As much of these points as the error in the cards' luck could hold."""
        return _within(missing, _MOST_ERRORS * math.sqrt(self.variance) + _ROUNDING)

    def disagrees_with(self, end: float) -> bool:
        is_far = abs(scale.points(end) - self.foreseen) > _DISAGREEMENT
        return is_far and abs(end - scale.chance_at(self.foreseen)) > _MATTERS

    def deeper(self) -> "_Stretch":
        """Each deep look at some cards begins where the one before it ended."""
        decision = self.decision and self.decision.deeper
        cards, value = [], decision.after if decision else self.start
        for deep in (each.deeper or each for each in self.cards):
            moved = MISJUDGED * scale.change(value, deep.after) if deep.error else 0.0
            cards.append(replace(deep, before=value, error=math.hypot(deep.error, moved)))
            value = deep.after
        return _Stretch(decision, tuple(cards), _DOUBTED_ERROR)


def doubtful(weighings: Sequence[Weighing], end: float | None) -> list[Weighing]:
    """Those that need a deeper look and have had none. `end` is the last position's value."""
    looks = _chosen(weighings, end)
    return [each for stretch, lacks in looks if lacks for each in stretch.parts if not each.deeper]


def settled(steps: Sequence[GameStep], weighings: Sequence[Weighing], end: float) -> Review:
    values: list[tuple[Weighing, float, float]] = []
    for stretch, _ in _chosen(weighings, end):
        following, value = (values[0][0].before, values[0][1]) if values else (end, end)
        values[:0] = _valued(stretch, value, abs(scale.change(following, value)))
    last = opening = Standing.of(values[0][1] if values else end, position(steps, beginning(steps)))
    moments, level = [], level_shown([evidence_in(weighings)]) or level_expected([])
    for look, was, now in values:
        before, last = replace(last, win=was), Standing.of(now, position(steps, look.episode.end))
        last = replace(last, acting=False) if look.episode.passed else last
        judgement = look.judgement and _restated(look.judgement, was, now, level.regret)
        moments.append(Moment(look.episode, now - was, now, before, last, judgement, look.regret))
    return Review(opening.win, tuple(moments), opening)


def _stretches(weighings: Sequence[Weighing]) -> list[_Stretch]:
    found: list[_Stretch] = []
    for each in weighings:
        if each.episode.kind in SEARCHED:
            found.append(_Stretch(each, ()))
        else:
            last = found.pop() if found else _Stretch(None, ())
            found.append(last._replace(cards=(*last.cards, each)))
    return found


def _chosen(weighings: Sequence[Weighing], end: float | None) -> Iterator[tuple[_Stretch, bool]]:
    """From the last backward, each at the depth that it needs, and whether it lacks that depth."""
    for stretch in reversed(_stretches(weighings)):
        needs = end is not None and stretch.disagrees_with(end)
        has = needs and all(each.deeper for each in stretch.parts)
        stretch = stretch.deeper() if has else stretch
        yield stretch, needs and not has
        end = stretch.parts[0].before


def _valued(stretch: _Stretch, end: float, learnt: float) -> list[tuple[Weighing, float, float]]:
    """Each part with the chances before and after it, so that the last comes to `end`."""
    decision, cards, _ = stretch
    start = _shifted(stretch, end, learnt) if cards else end
    found = []
    if decision:
        judged = decision.judgement
        start = min(start, judged.played.most) if judged and cards else start
        best = min(_before(decision, start), max(judged.best.most, start) if judged else 1)
        found.append((decision, best, start))
    missing = scale.points(end) - stretch.foreseen - scale.change(stretch.start, start)
    taken = stretch.in_cards(missing)
    level, chance = scale.points(start) + missing - taken, start
    if missing != taken and (start or end):
        chance = _uncertain(scale.chance_at(level))
    for each in cards:
        level += scale.change(each.before, each.after)
        level += taken * each.error**2 / stretch.variance if stretch.variance else 0
        is_settled = each is cards[-1] or not (start or end)
        was, chance = chance, end if is_settled else _uncertain(scale.chance_at(level))
        found.append((each, was, chance))
    return found


def _before(decision: Weighing, played: float) -> float:
    """The value of the best plan, which keeps its lead over what was played."""
    if decision.before == decision.after:
        return played
    if played == decision.after or (decision.before == 1 and not 0 < played < decision.after):
        return decision.before
    best = scale.chance_at(scale.points(played) + scale.change(decision.after, decision.before))
    return max(min(best, 1 - _EDGE), played)


def _shifted(stretch: _Stretch, end: float, learnt: float) -> float:
    """The value before the cards, with what the position after them has taught.

    That one has itself `learnt` so many points from later positions, which may be passed on.
    """
    if not end and [(each.episode.kind, each.error) for each in stretch.cards] == [(Kind.DRAW, 0)]:
        return 0.0  # the deck has run out
    missing, decision = scale.points(end) - stretch.foreseen, stretch.decision
    # A certain win cannot fall with it, and its lead must not grow.
    if decision and (stretch.start in (0, 1) or (decision.before == 1 and missing < 0)):
        return stretch.start
    share = missing * stretch.error**2 / (stretch.error**2 + stretch.variance)
    limit = _MOST_ERRORS * stretch.error
    rest = missing - stretch.in_cards(missing)
    # Even a deep search can overlook a win, but the later one has not invented it.
    if not (rest > 0 and stretch.error == _DOUBTED_ERROR):
        rest = _within(rest, limit + learnt)
    shift = max(_within(share, limit), rest, key=abs)
    return _uncertain(scale.chance_at(scale.points(stretch.start) + shift))


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


def _uncertain(chance: float) -> float:
    return min(max(chance, _EDGE), 1 - _EDGE)


def _restated(judgement: Judgement, best: float, played: float, regret: float) -> Judgement:
    """With the final chances. Where the best plan can rise no further, the cost has shrunk."""
    plans = replace(judgement.played, win=played), replace(judgement.best, win=best)
    plain = Judgement(scale.grade_of(scale.change(played, best)), *plans, judgement.margin)
    if plain.flagged:
        return replace(plain, reasons=judgement.reasons, fault=judgement.fault)
    obvious, praise = judgement.obvious, judgement.praise
    if not (obvious and praise and regret >= praise.least_regret):
        return plain
    level = scale.points(played) - scale.change(obvious.win, judgement.played.win)
    obvious = replace(obvious, win=_uncertain(scale.chance_at(level)))
    return replace(judgement, played=plans[0], best=plans[1], obvious=obvious)
