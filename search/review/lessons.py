"""What kind of mistake a decision was, by what the better plan leaves on the table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple, TypeAlias

from advisor.rules.board import CITIES
from advisor.rules.entries import Discard, Entry, Play
from advisor.rules.names import card_name, card_names, counted, listing, player_name
from advisor.rules.pieces import EVENTS, STANDARD_COLORS, Card, City, Color
from advisor.rules.state import Player, State
from advisor.rules.status import cards_for_cure, is_cured, shield
from search.analysis.apply_entries import after
from search.results import Risk
from search.review.findings import Fault, Lesson
from search.wording import for_edition, percent

Risks: TypeAlias = tuple[Risk | None, Risk | None]  # after the worse plan and after the better

_FULL: Final = 3
_CLEARLY_SAFER: Final = 0.15
_WITHIN_REACH: Final = 2  # cards lacking


class LessonText(NamedTuple):
    title: str
    advice: str


LESSONS: Final[Mapping[Lesson, LessonText]] = {
    Lesson.CURE: LessonText(
        "Missed cures and hand-overs",
        "Before each turn, ask who is nearest to a cure and which card could reach them.",
    ),
    Lesson.OUTBREAK: LessonText(
        "Cities left to burst",
        "Look first at the cities with three cubes, above all those that can be drawn again soon.",
    ),
    Lesson.CARD: LessonText(
        "Wasted cards",
        "Before a card is spent, passed on or discarded, ask which cure still needs it.",
    ),
    Lesson.EVENT: LessonText(
        "Hoarded events",
        "An event costs no action. Go through everybody's before each turn and each infect step.",
    ),
    Lesson.POSITION: LessonText(
        "Stations and position",
        "Think of the next round too: build where the work is, and end the turn near the next job.",
    ),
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
            held = sum(_color_of(card) is color for card in player.hand)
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
            yield Fault(fault.lesson, for_edition(state, fault.text))


def _color_of(card: Card) -> Color | None:
    return CITIES[card].color if card in CITIES else None


def _missed_cure(own: _Outcome, better: _Outcome) -> Fault | None:
    colors = [c for c in own.end.diseases if is_cured(better.end, c) and not is_cured(own.end, c)]
    return Fault(Lesson.CURE, f"The better plan cures {listing(colors)}.") if colors else None


def _discarded_event(own: _Outcome, better: _Outcome) -> Fault | None:
    lost = [e.card for e in own.entries if isinstance(e, Discard) and e.card in EVENTS]
    lost = [card for card in lost if card in better.held or card in better.events]
    return (
        Fault(Lesson.EVENT, f"The better plan does not discard {card_names(lost)}.")
        if lost
        else None
    )


def _only_an_event(own: _Outcome, better: _Outcome) -> Fault | None:
    rest = [entry for entry in better.entries if entry not in own.entries]
    return _held_event(own, better) if all(isinstance(e, Play) for e in rest) else None


def _held_event(own: _Outcome, better: _Outcome) -> Fault | None:
    idle = [event for event in better.events if event not in own.events]
    text = f"The better plan plays {card_names(idle)}."
    return Fault(Lesson.EVENT, text) if idle else None


def _cards_for_cure(own: _Outcome, better: _Outcome) -> Fault | None:
    """The better plan leaves somebody nearer to a cure, by a hand-over or by keeping a card."""
    for color in STANDARD_COLORS:
        if is_cured(own.end, color) or is_cured(better.end, color):
            continue
        (lacking, seat), (worse, _) = better.nearest(color), own.nearest(color)
        if lacking >= worse or lacking > _WITHIN_REACH:
            continue
        player, had, has = (each.players[seat] for each in (better.end, own.start, own.end))
        extra = [card for card in player.hand if _color_of(card) is color and card not in has.hand]
        need = f"{counted(lacking, 'card')} from" if lacking else "with the cards for"
        leaves = f"which leaves {player_name(had)} {need} the {color} cure"
        if gets := [card for card in extra if card not in had.hand]:
            return Fault(Lesson.CURE, f"The better plan brings in {card_names(gets)}, {leaves}.")
        if extra:
            return Fault(Lesson.CARD, f"The better plan keeps {card_names(extra)}, {leaves}.")
    return None


def _outbreak_risk(own: _Outcome, better: _Outcome) -> Fault | None:
    is_same_turn = own.end.turn.seat == better.end.turn.seat == own.start.turn.seat
    if not (own.risk and better.risk and is_same_turn):
        return None
    if own.risk.expected_outbreaks - better.risk.expected_outbreaks < _CLEARLY_SAFER:
        return None
    was, now = (
        {city: r.outbreak for city, r in each.cities.items()} for each in (own.risk, better.risk)
    )
    city = max(was, key=lambda each: was[each] - now.get(each, 0))
    figures = f"from {percent(was[city])} to {percent(now.get(city, 0))}"
    text = f"The better plan cuts this turn's risk of an outbreak in {card_name(city)} {figures}."
    return Fault(Lesson.OUTBREAK, text)


def _at_risk(state: State) -> set[City]:
    full = [heap for heap, cubes in state.cubes.items() if cubes >= _FULL]
    return {city for city, color in full if shield(state, city, color) is None}


def _left_to_burst(own: _Outcome, better: _Outcome) -> Fault | None:
    left, others = _at_risk(own.end), _at_risk(better.end)
    if len(left) <= len(others):
        return None
    names = card_names(sorted(left - others))
    text = f"The better plan does not leave {names} unguarded with three cubes."
    return Fault(Lesson.OUTBREAK, text)


def _spent_card(own: _Outcome, better: _Outcome) -> Fault | None:
    def is_of_use(card: Card) -> bool:
        color = _color_of(card)
        return color is None or not is_cured(own.end, color)

    had = _Outcome(own.start, (), None).held
    spent = sorted(filter(is_of_use, had & better.held - own.held))
    text = f"The better plan keeps {card_names(spent)}."
    is_worse = len(spent) > len(list(filter(is_of_use, own.held - better.held)))
    is_discard = all(isinstance(entry, Discard) for entry in own.entries)
    return Fault(Lesson.CARD, text) if spent and (is_worse or is_discard) else None


def _station(own: _Outcome, better: _Outcome) -> Fault | None:
    built = sorted(better.end.stations - own.end.stations - own.start.stations)
    return (
        Fault(Lesson.POSITION, f"The better plan builds in {card_names(built)}.") if built else None
    )


def _position(own: _Outcome, better: _Outcome) -> Fault:
    pawns = zip(own.start.players, own.end.players, better.end.players, strict=True)
    for player, was, would_be in pawns:
        if was.city != would_be.city:
            places = f"in {card_name(would_be.city)}, not {card_name(was.city)}"
            return Fault(Lesson.POSITION, f"The better plan leaves {player_name(player)} {places}.")
    if own.end.cubes != better.end.cubes:
        return Fault(Lesson.OUTBREAK, "The better plan takes other cubes off the board.")
    if own.end.layers != better.end.layers:
        return Fault(Lesson.OUTBREAK, "The better plan changes which cities are infected next.")
    return Fault(Lesson.CARD, "The better plan makes other use of the team's cards and actions.")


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
