"""Twins and dominated plans, judged by the referee alone."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from advisor.rules.board import CITIES
from advisor.rules.entries import Entry, Move, Pass, Treat, Way
from advisor.rules.pieces import Color
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting, over_limit
from search.analysis.apply_entries import after
from search.results import Plan


def are_twins(state: State, plans: Sequence[Plan]) -> bool:
    """Whether two turns differ only in cubes or in the cards that they pay.

    Two discards are twins if they give up the same colour.
    """

    def idea(end: State) -> object:
        players = [
            (
                new.role,
                new.city,
                new.stored,
                [c for c in new.hand if c not in old.hand or c not in CITIES],
            )
            for old, new in zip(state.players, end.players, strict=True)
        ]
        cured = [color for color, disease in end.diseases.items() if disease != "active"]
        if awaiting(state) is Awaiting.ACTION:
            return players, end.stations, cured
        given_up = sorted(CITIES[card].color for card in end.player_discard if card in CITIES)
        return players, end.stations, end.layers, given_up

    ideas = [idea(after(state, plan.decisions)) for plan in plans]
    return any(one == other for one, other in combinations(ideas, 2))


def has_dominated(state: State, plans: Sequence[Plan]) -> bool:
    """By another of the plans, or by a change to one step of its own."""
    ends = [after(state, plan.decisions) for plan in plans]
    return any(
        _dominates(rival, end)
        for plan, end in zip(plans, ends, strict=True)
        for rival in (*ends, *_varied(state, plan.decisions))
    )


def _varied(state: State, line: tuple[Entry, ...]) -> Iterator[State]:
    """With a treatment added, a step left out, or a flight made by road."""
    for place, entry in enumerate(line):
        changes: list[tuple[Entry, ...]] = [(), *((Treat(color), entry) for color in Color)]
        if isinstance(entry, Move):
            changes += [(Move(way, entry.city, entry.pawn),) for way in (Way.DRIVE, Way.SHUTTLE)]
            changes += [
                (Move(Way.DRIVE, stop, entry.pawn), Move(Way.DRIVE, entry.city, entry.pawn))
                for stop in CITIES[entry.city].links
            ]
        for change in changes:
            steps = [s for s in (*line[:place], *change, *line[place + 1 :]) if s != Pass()]
            try:
                end = after(state, steps)
                is_open = awaiting(end) is Awaiting.ACTION and Pass() in line
                yield apply(end, Pass()).state if is_open else end
            except Refusal:
                continue


def _dominates(one: State, other: State) -> bool:
    def rest(state: State) -> object:
        pawns = [
            (player.role, player.city, player.stored, player.samples) for player in state.players
        ]
        flags = state.quiet_night, state.ban_seat, state.infection_removed, state.layers
        owed = over_limit(state)  # a discard that is only put off keeps no card
        return (
            pawns,
            flags,
            owed,
            state.turn.actions_left,
            state.stations,
            state.diseases,
            awaiting(state),
            state.result,
        )

    hands = [(set(a.hand), set(b.hand)) for a, b in zip(one.players, other.players, strict=True)]
    return (
        rest(one) == rest(other)
        and all(own >= theirs for own, theirs in hands)
        and all(cubes <= other.cubes.get(heap, 0) for heap, cubes in one.cubes.items())
        and (one.cubes != other.cubes or any(own > theirs for own, theirs in hands))
    )
