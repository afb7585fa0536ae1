"""A schedule played through the referee, in a game whose draws and infections change nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from advisor.rules import cures, running
from advisor.rules.board import CITIES
from advisor.rules.entries import Build, Cure, Discard, Entry, Move, Play, Treat, Way
from advisor.rules.pieces import STATIONS, UNANNOUNCED, Card, City, Color, Disease, Event
from advisor.rules.powers import Power, can
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import State, Step, Turn
from advisor.rules.status import over_limit
from advisor.rules.table import Table
from advisor.rules.turns import fresh_turn
from search.analysis.counting import of_color, seat_at
from search.schedule import steps


@dataclass(frozen=True)
class Played:
    offset: int
    entry: Entry
    before: State
    after: State


def play_all(state: State, entries: Iterable[Entry]) -> Iterator[Played]:
    """Decisions of the turn in progress, as the referee resolves them."""
    for entry in entries:
        after, resolved, _ = apply(state, entry)
        yield Played(0, resolved, state, after)
        state = after


def at_rest(state: State, seat: int) -> State:
    """The same position in the turn of `seat`, with nothing waiting that could move it on."""
    is_acting = state.turn.step is Step.ACTIONS and state.turn.seat == seat
    return replace(
        state,
        turn=state.turn if is_acting else Turn(seat, Step.INFECT),
        forecast=None,
        looking=None,
        quiet_night=False,
        terrorist=None,
        before_intensify=None,
        effect_due=None,
    )


def next_turn(state: State) -> State:
    table, seat = Table(state), seat_at(state, 1)
    running.expire(table, seat)
    return replace(table.state, turn=fresh_turn(state, seat))


def replay(start: State, schedule: Sequence[steps.ScheduledStep]) -> tuple[list[Played], bool]:
    """The steps as the referee resolves them, with the discards that they force.

    If one is refused, the schedule ends at the last cure before it, and the flag is False.
    """
    played: list[Played] = []
    try:
        played.extend(_play(start, schedule))
    except Refusal:
        made = [index for index, step in enumerate(played) if isinstance(step.entry, Cure)]
        return played[: made[-1] + 1 if made else 0], False
    return played, True


def _play(start: State, schedule: Sequence[steps.ScheduledStep]) -> Iterator[Played]:
    state, offset = start, 0

    def take(entry: Entry) -> Played:
        nonlocal state
        before, outcome = state, apply(state, entry)
        state = outcome.state
        return Played(offset, outcome.entry, before, state)

    for index, step in enumerate(schedule):
        while (seat := over_limit(state)) is not None:
            needed = {card for later in schedule[index:] for card in later.cards}
            yield take(Discard(_least_useful(state, seat, needed)))
        while offset < step.offset:
            state, offset = next_turn(state), offset + 1
        entry = _with_present_roles(start, state, step)
        entry = _with_station_to_move(state, entry, step.spare_stations)
        if not _is_idle(state, entry):
            entry = _with_discount(state, _with_cubes_present(state, entry))
            yield take(_with_hospital(state, entry))
        if state.result is not None:
            return


def _least_useful(state: State, seat: int, needed: set[Card]) -> Card:
    hand = state.players[seat].hand

    def worth(card: Card) -> tuple[bool, bool, int]:
        if card not in CITIES:
            return card in needed, card == UNANNOUNCED, len(hand)
        color = CITIES[card].color
        is_wanted = state.diseases[color] is Disease.ACTIVE
        return card in needed, False, is_wanted * len(of_color(hand, color))

    return min(hand, key=worth)


def _with_present_roles(start: State, state: State, step: steps.ScheduledStep) -> Entry:
    """New Assignment may have changed a role since the start."""
    now = {old.role: new.role for old, new in zip(start.players, state.players, strict=True)}
    changes: dict[str, Any] = {
        name: now[role]
        for name in ("pawn", "giver", "receiver", "passenger")
        if (role := getattr(step.entry, name, None)) is not None
    }
    if isinstance(step.entry, Play):
        changes["guests"] = tuple(now[role] for role in step.entry.guests)
    if step.pawn is not None:
        changes["pawn"] = state.players[step.pawn].role
    return replace(step.entry, **changes)


def _with_station_to_move(state: State, entry: Entry, spare: frozenset[City]) -> Entry:
    is_grant = isinstance(entry, Play) and entry.event is Event.GOVERNMENT_GRANT
    if isinstance(entry, Build | Play) and (is_grant or isinstance(entry, Build)):
        movable = state.stations & spare if len(state.stations) >= STATIONS else ()
        return replace(entry, source=min(movable, default=None))
    return entry


def _is_idle(state: State, entry: Entry) -> bool:
    """The model counts cubes cautiously, so it may treat a city that is already clear."""
    return isinstance(entry, Treat) and (entry.city, entry.color) not in state.cubes


def _with_discount(state: State, entry: Entry) -> Entry:
    """The model may pay in full under Sequencing Breakthrough, which the rules do not allow."""
    is_cheaper = Event.SEQUENCING_BREAKTHROUGH in state.running
    if not (is_cheaper and isinstance(entry, Cure) and entry.color):
        return entry
    paid = {*(entry.cards or ())}
    ways = [way for way in cures.payments(state, entry.color) if way.samples == entry.samples]
    fitting = [way for way in ways if paid.issuperset(way.cards or ())]
    return min(fitting, key=lambda way: len(way.cards or ()), default=entry)


def _with_hospital(state: State, entry: Entry) -> Entry:
    """Purple goes first and then the strain, as in the model. A cube may be wanted as a sample."""
    if not (state.turn.hospital and isinstance(entry, Move) and entry.way is Way.DRIVE):
        return entry
    colors = [Color.PURPLE, state.strain]
    if not any(can(player.role, Power.SAMPLE) for player in state.players):
        colors += Color
    for color in filter(None, colors):
        with suppress(Refusal):
            return apply(state, replace(entry, remove=color)).entry
    return replace(entry, declined=True)


def _with_cubes_present(state: State, entry: Entry) -> Entry:
    """Remote Treatment takes two cubes if there are two, also where the model needs only one."""
    if not (isinstance(entry, Play) and entry.event is Event.REMOTE_TREATMENT):
        return entry
    board: Counter[tuple[City, Color | None]] = Counter()
    board.update(heap for heap, count in state.cubes.items() for _ in range(count))
    wanted = Counter(entry.cubes) & board
    fullest = [heap for heap, _ in (board - wanted).most_common()]
    return replace(entry, cubes=(*wanted.elements(), *fullest)[: len(entry.cubes)])
