"""The five or six sentences with which a review opens."""

from collections.abc import Iterator, Sequence
from typing import Final

from advisor.record import GameStep
from advisor.rules.entries import Draw, Infect
from advisor.rules.pieces import UNANNOUNCED
from advisor.rules.player_deck import deck_size, epidemics_possible
from advisor.rules.state import Result, State
from advisor.rules.status import is_cured, supply
from advisor.words import Fact
from search.analysis.counting import uncured
from search.review import summary
from search.review.commentary import LESSONS, what
from search.review.episodes import entries_of, position
from search.review.findings import LUCK, Kind, Moment, Review
from search.review.summary import ALIVE, Landmark
from search.words.review import Cause, Tale

_SENTENCES: Final = range(5, 7)
_KIND: Final = 0.1  # of the chance, over a whole game
_SAFE: Final = 0.8
_EVEN: Final = 0.5
_ADDS_UP: Final = 10  # points
_ENDINGS: Final = {
    Result.LOST_OUTBREAKS: Tale.LOST_OUTBREAKS,
    Result.LOST_CARDS: Tale.LOST_CARDS,
    Result.CONCEDED: Tale.CONCEDED,
}
_CAUSES: Final = {
    Kind.ACTIONS: Cause.ACTIONS,
    Kind.DISCARD: Cause.DISCARD,
    Kind.EVENT: Cause.EVENT,
    Kind.HELD: Cause.HELD,
    Kind.ORDER: Cause.ORDER,
    Kind.UNTYPED: Cause.UNTYPED,
    Kind.CONCESSION: Cause.CONCESSION,
    Kind.DRAW: Cause.DRAW,
    Kind.LATE: Cause.LATE,
    Kind.LOOK: Cause.LOOK,
    Kind.TERRORIST: Cause.TERRORIST,
}


def narrative(steps: Sequence[GameStep], review: Review) -> list[Fact]:
    """The result, the moments that decided it, the luck, and the one thing to do differently."""
    ending, closing = _ending(steps, review), [*_luck(review), *_to_do(review)]
    places, last = summary.turning_points(review), summary.last_chance(review)
    told = {place: _moment(steps, review.moments[place], place == last) for place in places}
    if steps[-1].board.result not in (None, Result.WON) and last is None and review.moments:
        place, still = _not_thrown(review)
        spare = [at for at in places if not review.moments[at].flagged]
        if len(told) + len(closing) + 2 > _SENTENCES[-1]:
            del told[min(spare or places, key=lambda at: abs(summary.points(review.moments[at])))]
        middle = [*(told[at] for at in told if at < place), still]
        middle += [told[at] for at in told if at >= place]
    else:
        middle = list(told.values())
    room = max(_SENTENCES[0] - 1 - len(middle) - len(closing), 0)
    said = ending, *list(_background(steps, review))[:room], *middle, *closing
    return [fact.on(steps[-1].board) for fact in said]


def _cured(state: State) -> int:
    return sum(is_cured(state, color) for color in state.diseases)


def _ending(steps: Sequence[GameStep], review: Review) -> Fact:
    last, state = steps[-1], steps[-1].board
    if state.result is Result.WON:
        return Tale.WON(turn=last.turn, outbreaks=state.outbreaks, cards=deck_size(state))
    cures = Tale.CURES(found=_cured(state), left=uncured(state))
    if state.result is Result.LOST_CUBES:
        empty = [color for color in state.diseases if not supply(state, color)]
        color = empty[0] if len(empty) == 1 else None
        return Tale.LOST_CUBES(turn=last.turn, color=color, cures=cures)
    if state.result:
        return _ENDINGS[state.result](turn=last.turn, cures=cures)
    return Tale.UNFINISHED(turn=last.next_turn, cures=cures, win=review.end)


def _moment(steps: Sequence[GameStep], moment: Moment, is_last_chance: bool) -> Fact:
    episode, judgement = moment.episode, moment.judgement
    if judgement and judgement.praise:
        who = position(steps, episode.start).players[episode.seat]
        return Tale.FOUND(turn=episode.turn, who=who, task=judgement.praise.task)
    fault = judgement.fault if judgement else None
    fall = Tale.FALL(
        cause=_cause(steps, moment),
        gain=moment.swing > 0,
        old=moment.before.win,
        new=moment.win,
        task=fault.task if fault else None,
        firm=fault.is_firm if fault else None,
    )
    if is_last_chance:
        later = episode.turn < steps[-1].turn
        return Tale.LAST_CHANCE(turn=episode.turn, fall=fall, old=moment.before.win, later=later)
    return Tale.MOMENT(turn=episode.turn, fall=fall)


def _cause(steps: Sequence[GameStep], moment: Moment) -> Fact:
    episode, marks = moment.episode, summary.landmarks(steps, moment)
    entries, who = entries_of(steps, episode), position(steps, episode.start).players[episode.seat]
    outbreaks = Cause.OUTBREAKS(count=marks.get(Landmark.OUTBREAK, 0), gain=moment.swing > 0)
    if episode.kind is Kind.REPAIR:
        return Cause.REPAIR(what=what(steps, episode))
    if episode.kind is Kind.INFECTION:
        cities = [card for entry in entries if isinstance(entry, Infect) for card in entry.cards]
        return Cause.INFECTION(cities=cities, outbreaks=outbreaks)
    cards = [card for entry in entries if isinstance(entry, Draw) for card in entry.cards]
    if cards and UNANNOUNCED not in cards and not marks:
        could_strike = 1 in epidemics_possible(position(steps, episode.start), len(cards))
        return Cause.QUIET_DRAW(who=who, cards=cards, spared=could_strike and moment.swing > 0)
    epidemics = marks.get(Landmark.EPIDEMIC, 0)
    return _CAUSES[episode.kind](
        who=who, epidemics=epidemics, outbreaks=outbreaks, gain=moment.swing > 0
    )


def _not_thrown(review: Review) -> tuple[int, Fact]:
    """For a loss that no mistake brought about: the place from which it slipped away."""
    mistake, moments = summary.last_mistake(review), review.moments
    tail = range(0 if mistake is None else mistake + 1, len(moments)) or range(len(moments))
    high = min(max(moments[at].before.win for at in tail), _EVEN)
    place = max(at for at in tail if moments[at].before.win >= high)
    moment, is_late = moments[place], any(each.flagged for each in moments[place:])
    figures = {"win": moment.before.win, "turn": moment.episode.turn}
    return place, Tale.NOT_THROWN(**figures, late=is_late, alive=ALIVE)


def _background(steps: Sequence[GameStep], review: Review) -> Iterator[Fact]:
    """For a game with few turning points."""
    if review.end == 1 and review.moments:
        low, turn = min((min(m.before.win, m.win), m.episode.turn) for m in review.moments)
        low = min(low, review.start)
        yield (Tale.STEADY if low >= _SAFE else Tale.LOWEST)(turn=turn, win=low)
    else:
        yield Tale.BEGAN(win=review.start)
    cures = [m.episode.turn for m in review.moments if Landmark.CURE in summary.landmarks(steps, m)]
    if cures and not _cured(position(steps, review.moments[0].episode.start)):
        yield Tale.CURED(turns=list(dict.fromkeys(cures)))


def _luck(review: Review) -> Iterator[Fact]:
    if any(moment.episode.kind in LUCK for moment in review.moments):
        luck = summary.ledger(review).luck
        points = sum(summary.points(m) for m in review.moments if m.episode.kind in LUCK)
        yield (
            Tale.LUCK(gain=luck > 0, mixed=points * luck <= 0)
            if abs(luck) >= _KIND
            else Tale.NO_LUCK()
        )


def _to_do(review: Review) -> Iterator[Fact]:
    own = [moment for moment in review.moments if moment.judgement and not moment.episode.advised]
    if lessons := summary.lessons(review):
        yield Tale.TO_DO(advice=LESSONS[lessons[0].lesson].advice)
    elif own:
        lost = -sum(map(summary.points, own))
        yield Tale.NO_MISTAKE(points=lost if lost >= _ADDS_UP else 0)
