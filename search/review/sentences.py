"""The sentences of a review."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from advisor.rules.names import counted, listing
from search.levels.estimate import TableLevel
from search.levels.model import SIMULATED, shipped_fit
from search.review import scale, summary
from search.review.findings import FLAGGED, LUCK, Grade, Judgement, Kind, Moment
from search.review.own_scale import OwnScale
from search.wording import percent

GRADE_SIGNS: Final = {
    Grade.EXCELLENT: "!",
    Grade.INACCURACY: "?!",
    Grade.MISTAKE: "?",
    Grade.BLUNDER: "??",
}
KINDS: Final = {
    Kind.ACTIONS: "actions",
    Kind.DISCARD: "discard",
    Kind.EVENT: "event",
    Kind.HELD: "event held",
    Kind.ORDER: "Forecast order",
    Kind.UNTYPED: "actions not entered",
    Kind.CONCESSION: "conceded",
    Kind.DRAW: "draw",
    Kind.INFECTION: "infection",
    Kind.LATE: "event played late",
    Kind.LOOK: "cards seen",
    Kind.TERRORIST: "Bio-Terrorist",
}
_PLURALS: Final = {Grade.INACCURACY: "inaccuracies", Grade.EXCELLENT: "excellent moves"}
_AS_USUAL: Final = 5  # points


def whole_points(change: float) -> int:
    return round(change * 100)


def signed(change: float) -> str:
    return f"{whole_points(change):+}".replace("-", "−") if whole_points(change) else "0"


def points(change: float) -> str:
    return counted(abs(whole_points(change)), "point")


def sign_of(moment: Moment) -> str:
    return GRADE_SIGNS.get(moment.judgement.grade, "") if moment.judgement else ""


def with_interval(level: TableLevel) -> str:
    """Such as "casual (beginner to regular)"."""
    return level.name if level.low is level.high else f"{level.name} ({level.low} to {level.high})"


def level(shown: TableLevel | None) -> str:
    if shown is None:
        return "Too few turns were your own to tell your level in this game."
    wins = shipped_fit().reference_wins[shown.name]
    return (
        f"Your level in this game, by your {shown.turns} own turns: {with_interval(shown)}. "
        f"That level wins about {wins:.0%} of games with four players and five Epidemics. "
        f"{SIMULATED}"
    )


def start(own: OwnScale, advised: float) -> str:
    group, name = own.group, own.usual.name
    if group.fixed:
        basis = f"At the {name} level, which was asked for"
    elif own.usual.turns and group.is_known:
        basis = f"At your usual level, {name}"
    elif group.picked:
        basis = f"At the {name} level, which you picked"
    else:
        basis = "At that level" if own.shown else f"At the {name} level, which is assumed"
    chances = (
        f"{percent(own.review.start)} on your own, and {percent(advised)} following the advice"
    )
    return f"{basis}, you started with {chances}."


def play_and_luck(own: OwnScale, play: int | None, luck: int | None) -> Iterator[str]:
    usual = "usual" if own.usual.turns and own.group.is_known else "is usual at that level"
    if play is not None and abs(play) < _AS_USUAL:
        yield f"Your decisions cost about as much as {usual}."
    elif play is not None:
        side = "less" if play > 0 else "more"
        yield f"Your decisions cost {points(play / 100)} {side} than {usual}."
    if luck is not None and abs(luck) < _AS_USUAL:
        yield "Good and bad cards came out about even."
    elif luck is not None:
        yield f"The cards {'gave' if luck > 0 else 'cost'} you {points(luck / 100)}."


def extent(count: int, cost: float) -> str:
    often = {1: "once", 2: "twice"}.get(count, f"{count} times")
    return f"{often}, for {points(cost) if whole_points(cost) else 'under 1 point'}"


def total(against_advice: int, against_usual: int) -> str:
    """Ties the list of turns to the ledger's row."""
    verb = "gained" if against_advice > 0 else "cost"
    said = f"Together they {verb} {points(against_advice / 100)} against the advice"
    usual = against_usual - against_advice
    return f"{said}, where usual play would cost {usual}." if usual > 0 else f"{said}."


def verdict(moment: Moment, own: OwnScale) -> str:
    judgement, change = moment.judgement, own.change(moment)
    if moment.episode.kind in LUCK:
        if abs(change) < summary.NOTICEABLE:
            return "About as good as the average of what could have come."
        luck, side = ("Good", "above") if change > 0 else ("Bad", "below")
        return f"{luck} luck: {points(change)} {side} the average of what could have come."
    if judgement is None:
        if not whole_points(change):
            return "Not graded."
        return f"Not graded. It {'gave' if change > 0 else 'cost'} {points(change)}."
    other = judgement.obvious.win if judgement.obvious else judgement.best.win - judgement.gain
    played, rival = (percent(own.after(moment, win)) for win in (judgement.played.win, other))
    advised = percent(judgement.played.win), percent(other)
    aside = "" if advised == (played, rival) else " ({} against {} following the advice)"
    aside = aside.format(*advised)
    if judgement.obvious:
        return f"Excellent: {played} on your own, against {rival} for the obvious plan{aside}."
    if judgement.flagged:
        return f"{judgement.grade.capitalize()}: {played} on your own, against {rival}{aside}."
    if played == rival:
        return f"Good: {played} on your own."
    if judgement.gain:
        return f"Good: {played} on your own, against {rival} for the advisor's plan."
    if judgement.grade is Grade.UNCLEAR:
        return f"Unclear: {played} on your own, against {rival}, but the advisor may be wrong."
    word = "Playable" if -change >= summary.NOTICEABLE else "Good"
    return f"{word}: {played} on your own, against {rival} at best."


def attempt(judgement: Judgement, own_chance: Callable[[float], float]) -> str:
    """Another try beside the best plan."""
    wins = judgement.played.win, judgement.best.win
    own, best = (percent(own_chance(win)) for win in wins)
    if own != best:
        return f"{own} to win on your own, against {best} at best."
    if scale.passes(judgement):
        return f"{own} to win on your own."
    return "{} to win following the advice, against {} at best.".format(*map(percent, wins))


def accuracy(moments: Sequence[Moment]) -> str:
    figure, tally = summary.accuracy(moments), summary.tally(moments)
    if figure is None:
        return "no turn to grade"
    grades = (*FLAGGED[::-1], Grade.EXCELLENT)
    counts = [_counted(tally[grade], grade) for grade in grades if tally[grade]]
    text = f"{figure:.0%}, with {listing(counts or ['nothing flagged'])}"
    turns = [m.episode for m in moments if m.episode.kind is Kind.ACTIONS]
    every = {episode.turn for episode in turns}
    advised = every - {episode.turn for episode in turns if not episode.advised}
    followed = f"{len(advised)} of {counted(len(every), 'turn')} followed the advice"
    return f"{text}; {followed}" if advised else text


def _counted(count: int, grade: Grade) -> str:
    if count == 1:
        return "1 excellent move" if grade is Grade.EXCELLENT else f"1 {grade}"
    return f"{count} {_PLURALS.get(grade, f'{grade}s')}"
