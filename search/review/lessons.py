"""What kind of mistake a decision was, by what the better plan leaves on the table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple, TypeAlias

from advisor.rules.board import CITIES
from advisor.rules.entries import Discard, Entry, Play
from advisor.rules.pieces import EVENTS, STANDARD_COLORS, Card, City, Color
from advisor.rules.state import Player, State
from advisor.rules.status import cards_for_cure, is_cured, shield
from advisor.words import Fact, Value
from search.analysis.apply_entries import after, turn_has_passed
from search.analysis.counting import cards_toward, of_color
from search.results import Risk
from search.review.findings import Fault, Lesson
from search.words.plans import Deed
from search.words.review import Better, Teach

Risks: TypeAlias = tuple[Risk | None, Risk | None]  # after the worse plan and after the better

_FULL: Final = 3
_CLEARLY_SAFER: Final = 0.15
_WITHIN_REACH: Final = 2  # cards lacking


class LessonText(NamedTuple):
    title: Fact
    advice: Fact


LESSONS: Final[Mapping[Lesson, LessonText]] = {
    Lesson.CURE: LessonText(Teach.CURES(), Teach.ON_CURES()),
    Lesson.OUTBREAK: LessonText(Teach.OUTBREAKS(), Teach.ON_OUTBREAKS()),
    Lesson.CARD: LessonText(Teach.CARDS(), Teach.ON_CARDS()),
    Lesson.EVENT: LessonText(Teach.EVENTS(), Teach.ON_EVENTS()),
    Lesson.POSITION: LessonText(Teach.POSITION(), Teach.ON_POSITION()),
}


@dataclass(frozen=True)
class _Outcome:
    start: State
    entries: Sequence[Entry]
    risk: Risk | None  # of this turn

    @cached_property
    def end(self) -> State:
        return after(self.start, self.entries)

    @property
    def events(self) -> list[Card]:
        return [entry.event for entry in self.entries if isinstance(entry, Play)]

    @property
    def held(self) -> set[Card]:
        return {card for p in self.end.players for card in (*p.hand, p.stored) if card}

    def nearest(self, color: Color) -> tuple[int, int]:
        """How many cards the player who is nearest to this cure lacks, and that player's seat."""

        def lacking(player: Player) -> int:
            held = cards_toward(self.end, player, color)
            return max(cards_for_cure(self.end, player, color) - held, 0)

        return min((lacking(player), seat) for seat, player in enumerate(self.end.players))


def diagnose(
    state: State, played: Sequence[Entry], best: Sequence[Entry], risks: Risks = (None, None)
) -> Fault:
    return next(differences(state, played, best, risks))


def differences(
    state: State, played: Sequence[Entry], best: Sequence[Entry], risks: Risks = (None, None)
) -> Iterator[Fault]:
    """What the better plan does and the other does not, the most telling first. There is one."""
    own, better = _Outcome(state, played, risks[0]), _Outcome(state, best, risks[1])
    for find in (*_FINDERS, _position):
        if fault := find(own, better):
            yield Fault(fault.lesson, fault.text.on(state))


def _does(lesson: Lesson, verb: Deed, what: Sequence[Value]) -> Fault | None:
    return Fault(lesson, Better.DOES(deed=verb(what=what))) if what else None


def _missed_cure(own: _Outcome, better: _Outcome) -> Fault | None:
    colors = [c for c in own.end.diseases if is_cured(better.end, c) and not is_cured(own.end, c)]
    return _does(Lesson.CURE, Deed.CURES, colors)


def _discarded_event(own: _Outcome, better: _Outcome) -> Fault | None:
    lost = [e.card for e in own.entries if isinstance(e, Discard) and e.card in EVENTS]
    lost = [card for card in lost if card in better.held or card in better.events]
    return Fault(Lesson.EVENT, Better.NO_DISCARD(cards=lost)) if lost else None


def _only_an_event(own: _Outcome, better: _Outcome) -> Fault | None:
    rest = [entry for entry in better.entries if entry not in own.entries]
    return _held_event(own, better) if all(isinstance(e, Play) for e in rest) else None


def _held_event(own: _Outcome, better: _Outcome) -> Fault | None:
    return _does(Lesson.EVENT, Deed.PLAYS, [e for e in better.events if e not in own.events])


def _cards_for_cure(own: _Outcome, better: _Outcome) -> Fault | None:
    """The better plan leaves somebody nearer to a cure, by a hand-over or by keeping a card."""
    for color in STANDARD_COLORS:
        if is_cured(own.end, color) or is_cured(better.end, color):
            continue
        (lacking, seat), (worse, _) = better.nearest(color), own.nearest(color)
        if lacking >= worse or lacking > _WITHIN_REACH:
            continue
        player, had, has = (each.players[seat] for each in (better.end, own.start, own.end))
        extra = [card for card in of_color(player.hand, color) if card not in has.hand]
        gets = [card for card in extra if card not in had.hand]
        if extra:
            deed = Better.BRINGS(cards=gets) if gets else Deed.KEEPS(what=extra)
            text = Better.NEARER(deed=deed, who=had, lacking=lacking, color=color)
            return Fault(Lesson.CURE if gets else Lesson.CARD, text)
    return None


def _outbreak_risk(own: _Outcome, better: _Outcome) -> Fault | None:
    is_same_turn = not any(turn_has_passed(own.start, each.end) for each in (own, better))
    if not (own.risk and better.risk and is_same_turn):
        return None
    if own.risk.expected_outbreaks - better.risk.expected_outbreaks < _CLEARLY_SAFER:
        return None
    was, now = (
        {city: r.outbreak for city, r in each.cities.items()} for each in (own.risk, better.risk)
    )
    city = max(was, key=lambda each: was[each] - now.get(each, 0))
    return Fault(Lesson.OUTBREAK, Better.SAFER(city=city, old=was[city], new=now.get(city, 0)))


def _at_risk(state: State) -> set[City]:
    full = [heap for heap, cubes in state.cubes.items() if cubes >= _FULL]
    return {city for city, color in full if shield(state, city, color) is None} - {
        *state.quarantines
    }


def _left_to_burst(own: _Outcome, better: _Outcome) -> Fault | None:
    left, others = _at_risk(own.end), _at_risk(better.end)
    if len(left) <= len(others):
        return None
    return Fault(Lesson.OUTBREAK, Better.GUARDS(cities=sorted(left - others)))


def _spent_card(own: _Outcome, better: _Outcome) -> Fault | None:
    def is_of_use(card: Card) -> bool:
        return card not in CITIES or not is_cured(own.end, CITIES[card].color)

    had = _Outcome(own.start, (), None).held
    spent = sorted(filter(is_of_use, had & better.held - own.held))
    is_worse = len(spent) > len(list(filter(is_of_use, own.held - better.held)))
    is_discard = all(isinstance(entry, Discard) for entry in own.entries)
    return _does(Lesson.CARD, Deed.KEEPS, spent) if is_worse or is_discard else None


def _station(own: _Outcome, better: _Outcome) -> Fault | None:
    built = sorted(better.end.stations - own.end.stations - own.start.stations)
    return _does(Lesson.POSITION, Deed.BUILDS, built)


def _position(own: _Outcome, better: _Outcome) -> Fault:
    pawns = zip(own.start.players, own.end.players, better.end.players, strict=True)
    for player, was, would_be in pawns:
        if was.city != would_be.city:
            text = Better.PLACE(who=player, city=would_be.city, other=was.city)
            return Fault(Lesson.POSITION, text)
    if own.end.cubes != better.end.cubes:
        return Fault(Lesson.OUTBREAK, Better.CUBES())
    if marked := sorted(
        better.end.quarantines.keys() - own.end.quarantines.keys() - {*own.start.quarantines}
    ):
        return Fault(Lesson.OUTBREAK, Better.DOES(deed=Deed.QUARANTINES(what=marked)))
    if own.end.layers != better.end.layers:
        return Fault(Lesson.OUTBREAK, Better.ORDER())
    return Fault(Lesson.CARD, Better.OTHER())


_FINDERS: Final[tuple[Callable[[_Outcome, _Outcome], Fault | None], ...]] = (
    _missed_cure,
    _only_an_event,
    _cards_for_cure,
    _held_event,
    _outbreak_risk,
    _discarded_event,
    _left_to_burst,
    _station,
    _spent_card,
)
