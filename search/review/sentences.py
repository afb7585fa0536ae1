"""Chooses what a review says."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from advisor.words import Fact
from search.levels.estimate import TableLevel
from search.levels.model import SIMULATED, shipped_fit
from search.review import scale, summary
from search.review.findings import LUCK, Grade, Judgement, Kind, Moment
from search.review.own_scale import OwnScale
from search.words import rounded
from search.words.review import Graded, Opening, Stretch, Teach

GRADE_SIGNS: Final = {
    Grade.EXCELLENT: "!",
    Grade.INACCURACY: "?!",
    Grade.MISTAKE: "?",
    Grade.BLUNDER: "??",
}
KINDS: Final = {
    Kind.ACTIONS: Stretch.ACTIONS,
    Kind.DISCARD: Stretch.DISCARD,
    Kind.EVENT: Stretch.EVENT,
    Kind.HELD: Stretch.HELD,
    Kind.ORDER: Stretch.ORDER,
    Kind.UNTYPED: Stretch.UNTYPED,
    Kind.CONCESSION: Stretch.CONCESSION,
    Kind.DRAW: Stretch.DRAW,
    Kind.INFECTION: Stretch.INFECTION,
    Kind.LATE: Stretch.LATE,
    Kind.LOOK: Stretch.LOOK,
    Kind.TERRORIST: Stretch.TERRORIST,
}
_TALLIED: Final = {
    Grade.BLUNDER: Graded.BLUNDERS,
    Grade.MISTAKE: Graded.MISTAKES,
    Grade.INACCURACY: Graded.INACCURACIES,
    Grade.EXCELLENT: Graded.PRAISED,
}
_AS_USUAL: Final = 5  # points


def whole_points(change: float) -> int:
    return round(change * 100)


def signed(change: float) -> str:
    return f"{whole_points(change):+}".replace("-", "−") if whole_points(change) else "0"


def sign_of(moment: Moment) -> str:
    return GRADE_SIGNS.get(moment.judgement.grade, "") if moment.judgement else ""


def with_interval(level: TableLevel) -> Fact:
    low, high = level.low, level.high
    return Opening.INTERVAL(name=level.name, wide=low is not high, low=low, high=high)


def level(shown: TableLevel | None) -> Fact:
    if shown is None:
        return Opening.NO_LEVEL()
    wins = shipped_fit().reference_wins[shown.name]
    return Opening.LEVEL(turns=shown.turns, level=with_interval(shown), wins=wins, note=SIMULATED)


def start(own: OwnScale, advised: float) -> Fact:
    if own.group.fixed:
        basis = Opening.ASKED
    elif own.usual.turns and own.group.is_known:
        basis = Opening.USUAL
    else:
        basis = (
            Opening.PICKED if own.group.picked else Opening.SHOWN if own.shown else Opening.ASSUMED
        )
    return Opening.START(basis=basis(level=own.usual.name), own=own.review.start, advised=advised)


def play_and_luck(own: OwnScale, play: int | None, luck: int | None) -> Iterator[Fact]:
    if play is not None:
        known = bool(own.usual.turns) and own.group.is_known
        yield Opening.PLAY(points=abs(play) * (abs(play) >= _AS_USUAL), gain=play > 0, known=known)
    if luck is not None:
        words = Opening.NO_LUCK if abs(luck) < _AS_USUAL else Opening.LUCK
        yield words(points=abs(luck), gain=luck > 0)


def extent(count: int, cost: float) -> Fact:
    return Teach.EXTENT(count=count, twice=count == 2, points=abs(whole_points(cost)))


def total(against_advice: int, against_usual: int) -> Fact:
    """Ties the list of turns to the ledger's row."""
    usual = max(against_usual - against_advice, 0)
    return Opening.TOTAL(gain=against_advice > 0, points=abs(against_advice), usual=usual)


def verdict(moment: Moment, scaled: OwnScale) -> Fact:
    judgement, change = moment.judgement, scaled.change(moment)
    points, is_noticeable = abs(whole_points(change)), abs(change) >= summary.NOTICEABLE
    if moment.episode.kind in LUCK:
        luck = Graded.GOOD_LUCK if change > 0 else Graded.BAD_LUCK
        return luck(points=points) if is_noticeable else Graded.AVERAGE()
    if judgement is None:
        return Graded.NOT_GRADED(points=points, gain=change > 0)
    played = judgement.played.win
    rival = judgement.obvious.win if judgement.obvious else judgement.best.win - judgement.gain
    own, other = scaled.after(moment, played), scaled.after(moment, rival)
    if judgement.obvious or judgement.flagged:
        is_news = (rounded(played), rounded(rival)) != (rounded(own), rounded(other))
        aside = Graded.ASIDE(own=played, other=rival) if is_news else None
        words = Graded.EXCELLENT if judgement.obvious else Graded.FLAGGED
        return words(grade=judgement.grade, own=own, other=other, aside=aside)
    if rounded(own) == rounded(other):
        return Graded.BEST(own=own)
    if judgement.gain or judgement.grade is Grade.UNCLEAR:
        return (Graded.GAINED if judgement.gain else Graded.UNCLEAR)(own=own, other=other)
    return Graded.GOOD(costly=is_noticeable and change < 0, own=own, other=other)


def attempt(judgement: Judgement, own_chance: Callable[[float], float]) -> Fact:
    """Another try beside the best plan."""
    own, best = own_chance(judgement.played.win), own_chance(judgement.best.win)
    same = rounded(own) == rounded(best)
    if same and not scale.passes(judgement):
        return Graded.TRY_ADVISED(own=judgement.played.win, other=judgement.best.win)
    return Graded.TRY(own=own, other=best, same=same)


def accuracy(moments: Sequence[Moment]) -> Fact:
    figure, tally = summary.accuracy(moments), summary.tally(moments)
    if figure is None:
        return Graded.NO_TURN()
    counts = [words(count=tally[grade]) for grade, words in _TALLIED.items() if tally[grade]]
    turns = [m.episode for m in moments if m.episode.kind is Kind.ACTIONS]
    every = {episode.turn for episode in turns}
    advised = every - {episode.turn for episode in turns if not episode.advised}
    return Graded.ACCURACY(figure=figure, counts=counts, advised=len(advised), turns=len(every))
