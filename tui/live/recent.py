"""What the entries so far mean for the table."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Final

from advisor.record import GameStep
from advisor.rules import entries as e
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import Card, City, Color, Event
from advisor.rules.repairs import SetPlayerTop
from advisor.words import Fact
from search.analysis import cure_warning

CAUGHT_UP: Final = "caught-up"  # marks the entries of a catch-up

_TURNED: Final = (
    e.Draw,
    e.Epidemic,
    e.Mutate,
    e.Infect,
    e.TerroristSign,
    e.Discard,
    e.Skip,
    e.EmergencyCard,
)


def last_decisions(steps: Sequence[GameStep]) -> list[GameStep]:
    """The decisions since the last card was turned: those that can still be taken back."""
    run = takewhile(
        lambda step: isinstance(step.entry, e.DECISIONS) and step.turn == steps[-1].turn,
        reversed(steps),
    )
    return [step for step in run if not step.conflict][::-1]


def last_cards(steps: Sequence[GameStep]) -> list[GameStep]:
    """The cards turned since the last action, if nothing has been decided since."""
    run = takewhile(
        lambda step: isinstance(e.unforced(step.entry), _TURNED) and step.turn == steps[-1].turn,
        reversed(steps),
    )
    return list(run)[::-1]


def cure_warnings(steps: Sequence[GameStep]) -> Iterator[Fact]:
    """A sentence for each of these entries that makes a cure impossible."""
    found = (cure_warning.warning(s.before.board, s.entry) for s in steps if s.before)
    return filter(None, found)


def placed(steps: Sequence[GameStep]) -> dict[tuple[City, Color], int]:
    """The cubes that these entries added, less those that they removed."""
    signs = {NoteKind.PLACE: 1, NoteKind.REMOVE: -1}
    cubes: dict[tuple[City, Color], int] = {}
    for note in (note for step in steps for note in step.notes):
        if note.kind in signs and note.city and note.color:
            place = note.city, note.color
            cubes[place] = cubes.get(place, 0) + signs[note.kind] * note.cubes
    return {place: change for place, change in cubes.items() if change}


def is_planning(step: GameStep) -> bool:
    """Whether this entry shows the top of the player deck."""
    entry, before = e.unforced(step.entry), step.board_before
    looks = before is not None and before.looking is Event.RESOURCE_PLANNING
    return isinstance(entry, SetPlayerTop) or (looks and isinstance(entry, e.See | e.Order))


def planner(steps: Sequence[GameStep]) -> int | None:
    """The seat that has played Resource Planning, unless another has too."""
    event = Event.RESOURCE_PLANNING
    if not (steps and event in steps[-1].board.options.event_pool):
        return None
    seats = {
        seat
        for step in steps
        if isinstance(play := e.unforced(step.entry), e.Play) and play.event is event
        for seat, player in enumerate(step.before.board.players if step.before else ())
        if play.holder is player.role or event in (*player.hand, player.stored)
    }
    return seats.pop() if len(seats) == 1 else None


def peeked(steps: Sequence[GameStep]) -> set[Card]:
    """The infection cards whose place one player has seen, and that have not been turned."""
    cards: set[Card] = set()
    for step in steps:
        if isinstance(entry := e.unforced(step.entry), e.See | e.Order) and not step.conflict:
            if not is_planning(step):
                cards.update(entry.cards)
        elif cards:
            cards.difference_update(step.state.infection_discard)
    return cards
