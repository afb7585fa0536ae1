"""Chooses what a review says of a moment, of the level and of a kind of mistake."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from advisor.record import GameStep
from advisor.rules.drawing import CARDS_A_TURN
from advisor.rules.entries import Force, Play, Skip, unforced
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import Card
from advisor.rules.state import Result
from advisor.rules.status import is_cured
from advisor.words import Fact
from search.levels.estimate import TableLevel
from search.levels.model import SIMULATED
from search.results import Aim
from search.review import scale, summary
from search.review.episodes import entries_of, position
from search.review.findings import LUCK, Episode, Grade, Judgement, Kind, Lesson, Moment
from search.review.own_scale import OwnScale
from search.words import rounded
from search.words.lessons import Needed, Sequel, Teach
from search.words.review import Graded, Opening, Stretch


class LessonText(NamedTuple):
    title: Fact
    advice: Fact  # a clause


LESSONS: Final[Mapping[Lesson, LessonText]] = {
    Lesson.CURE: LessonText(Teach.CURES(), Teach.ON_CURES()),
    Lesson.OUTBREAK: LessonText(Teach.OUTBREAKS(), Teach.ON_OUTBREAKS()),
    Lesson.CARD: LessonText(Teach.CARDS(), Teach.ON_CARDS()),
    Lesson.EVENT: LessonText(Teach.EVENTS(), Teach.ON_EVENTS()),
    Lesson.POSITION: LessonText(Teach.POSITION(), Teach.ON_POSITION()),
}
GRADE_SIGNS: Final = {
    Grade.EXCELLENT: "!",
    Grade.INACCURACY: "?!",
    Grade.MISTAKE: "?",
    Grade.BLUNDER: "??",
}
_KINDS: Final = {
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
_AGAINST_CUBES: Final = (Aim.TREAT, Aim.GUARD, Aim.DELAY)
_FOR_A_CURE: Final = (Aim.CURE, Aim.GET, Aim.KEEP)
_SOON: Final = 2  # rounds, within which an outbreak can be put down to a decision
_LEAST_GAP: Final = 0.02


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def sign_of(moment: Moment) -> str:
    return GRADE_SIGNS.get(moment.judgement.grade, "") if moment.judgement else ""


def what(steps: Sequence[GameStep], episode: Episode) -> Fact:
    if episode.kind is not Kind.REPAIR:
        return _KINDS[episode.kind]()
    first, *rest = entries_of(steps, episode)
    if isinstance(first, Skip) and all(entry == first for entry in rest):
        return Stretch.FORGOTTEN(step=first.step)
    is_forced = all(isinstance(entry, Force) for entry in (first, *rest))
    return Stretch.BROKEN_RULE() if is_forced else Stretch.CORRECTION()


def with_interval(level: TableLevel) -> Fact:
    low, high = level.low, level.high
    return Opening.INTERVAL(name=level.name, wide=low is not high, low=low, high=high)


def level(shown: TableLevel | None) -> Fact:
    if shown is None:
        return Opening.NO_LEVEL()
    return Opening.LEVEL(turns=shown.turns, level=with_interval(shown))


def start(own: OwnScale) -> Fact:
    if own.group.fixed:
        basis = Opening.ASKED
    elif own.usual.turns and own.group.is_known:
        basis = Opening.USUAL
    else:
        basis = (
            Opening.PICKED if own.group.picked else Opening.SHOWN if own.shown else Opening.ASSUMED
        )
    chances = {"own": own.review.start, "advised": own.advisors.start}
    return Opening.START(basis=basis(level=own.usual.name), note=SIMULATED, **chances)


def verdict(moment: Moment) -> Fact:
    old, new, points = moment.before.win, moment.win, summary.points(moment)
    move = Graded.MOVE(same=rounded(old) == rounded(new), old=old, new=new)
    if moment.episode.kind is Kind.DRAW and moment.before.deck < CARDS_A_TURN and not new:
        return Graded.NO_CARDS(move=move)
    if moment.episode.kind in LUCK:
        if abs(points) < summary.NOTICEABLE:
            return Graded.AVERAGE(move=move)
        return Graded.LUCK(gain=points > 0, points=abs(points), move=move)
    if (judgement := moment.judgement) is None:
        return Graded.NOT_GRADED(move=move)
    if judgement.obvious:
        return Graded.EXCELLENT(points=summary.saved(moment), move=move)
    if not points:
        return Graded.BEST(move=move)
    is_unclear = judgement.grade is Grade.UNCLEAR
    return Graded.COST(grade=judgement.grade, points=-points, unclear=is_unclear, move=move)


def unexplained(last: float, moment: Moment) -> Iterator[Fact]:
    """`last` is the chance that the graph had come to."""
    if abs(moment.before.win - last) >= _LEAST_GAP:
        yield Graded.UNEXPLAINED(old=last)


def sequel(steps: Sequence[GameStep], moment: Moment) -> Iterator[Fact]:
    """What became, in the real game, of the need that a mistake missed."""
    fault, episode = moment.judgement and moment.judgement.fault, moment.episode
    if not fault:
        return
    state, goal, end = position(steps, episode.end), fault.goal, steps[-1]
    later = [step for step in steps[episode.end :] if not step.conflict]
    if fault.task == Needed.SURVIVE() and end.turn == episode.turn:
        yield from [Sequel.LOST()] * (
            end.board.result in (Result.LOST_OUTBREAKS, Result.LOST_CUBES)
        )
    elif goal and goal.aim in _AGAINST_CUBES:
        yield from _outbreak(later, goal.cards, episode.turn + _SOON * len(state.players))
    elif goal and goal.aim in _FOR_A_CURE and goal.color and not is_cured(state, goal.color):
        turn = next((step.turn for step in later if is_cured(step.board, goal.color)), None)
        yield from [Sequel.CURED(color=goal.color, turn=turn)] * bool(turn or end.board.result)
    elif goal and goal.aim is Aim.PLAY:
        plays = ((step.turn, e) for step in later if isinstance(e := unforced(step.entry), Play))
        turn = next((turn for turn, play in plays if play.event == goal.cards[0]), None)
        yield from [Sequel.PLAYED(event=goal.cards[0], turn=turn)] * bool(turn or end.board.result)


def _outbreak(later: Sequence[GameStep], cities: Sequence[Card], until: int) -> Iterator[Fact]:
    bursts = [
        Sequel.BURST(city=note.city, turn=step.turn)
        for step in later
        for note in step.notes
        if step.turn < until and note.kind is NoteKind.OUTBREAK and note.city in cities
    ]
    if bursts:
        yield bursts[0]
    elif len(cities) == 1 and later and (later[-1].turn >= until or later[-1].board.result):
        yield Sequel.SPARED(city=cities[0], over=later[-1].turn < until)


def attempt(judgement: Judgement) -> Fact:
    """Another try beside the best plan."""
    return Graded.TRY(points=round(scale.lost_by(judgement)))


def accuracy(moments: Sequence[Moment]) -> Fact:
    figure, tally = summary.accuracy(moments), summary.tally(moments)
    if figure is None:
        return Graded.NO_TURN()
    counts = [words(count=tally[grade]) for grade, words in _TALLIED.items() if tally[grade]]
    turns = [m.episode for m in moments if m.episode.kind is Kind.ACTIONS]
    every = {episode.turn for episode in turns}
    advised = every - {episode.turn for episode in turns if not episode.advised}
    return Graded.ACCURACY(figure=figure, counts=counts, advised=len(advised), turns=len(every))
