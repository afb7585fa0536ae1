"""Whose entry it is. A line such as `drive paris` does not say, and an edit must not change it.

A player is known here by the role that they were dealt: seats shift when a player is added, and
roles can be exchanged during the game.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

from advisor.rules import entries as e
from advisor.rules import repairs
from advisor.rules.pieces import Role
from advisor.rules.state import State, Step
from advisor.rules.status import seat_of

_PART_OF_A_TURN: Final = (
    *(*e.DECISIONS, e.Draw, e.Epidemic, e.Mutate, e.Infect, e.See, e.Skip, e.TerroristSign),
    *(repairs.SetActions, repairs.SetStep, repairs.SetDrawn, repairs.SetInfections),
    *(repairs.SetUsed, repairs.SetOrders, e.EmergencyCard),
)


@dataclass(frozen=True, slots=True)
class Owners:
    turn: Role | None = None  # in whose turn it happened
    card: Role | None = None  # who played or discarded the card
    named: tuple[Role, ...] = ()  # whom each role in the line stood for

    def exchanged(self, one: Role, other: Role) -> "Owners":
        """After the set-up has been corrected to deal one role in place of the other."""

        def swap(role: Role) -> Role:
            return {one: other, other: one}.get(role, role)

        turn, card = self.turn and swap(self.turn), self.card and swap(self.card)
        return Owners(turn, card, tuple(map(swap, self.named)))


def owners_of(entry: e.Entry, before: State, after: State, dealt: Sequence[Role]) -> Owners:
    """Of an entry that the referee took. `dealt` has each seat's first role."""
    entry = e.unforced(entry)
    seats = (seat_of(before, role) for role in (*_named(entry).values(), *_guests(entry)))
    holder = _holder(entry, before, after)
    return Owners(
        turn_owner(entry, before, dealt),
        None if holder is None else dealt[holder],
        tuple(dealt[seat] for seat in seats if seat is not None),
    )


def turn_owner(entry: e.Entry, before: State, dealt: Sequence[Role]) -> Role | None:
    in_turn = isinstance(e.unforced(entry), _PART_OF_A_TURN) and before.turn.step is not Step.SETUP
    return dealt[before.turn.seat] if in_turn else None


def naming(entry: e.Entry, roles: Sequence[Role]) -> e.Entry:
    """The entry with these roles for the players that it names."""
    if isinstance(entry, e.Force):
        return e.Force(naming(entry.entry, roles))
    fields: dict[str, Any] = dict(zip(_named(entry), roles, strict=False))
    if _guests(entry) and (guests := tuple(roles[len(fields) :])):
        fields["guests"] = guests
    return replace(entry, **fields) if fields else entry


def _named(entry: e.Entry) -> dict[str, Role]:
    """The fields that name a player. The others that hold a role hand its card out."""
    fresh = "role" if isinstance(entry, e.Seat | e.Play) else "new_role"
    return {key: role for key, role in vars(entry).items() if type(role) is Role and key != fresh}


def _guests(entry: e.Entry) -> tuple[Role, ...]:
    return entry.guests if isinstance(entry, e.Play) else ()


def _holder(entry: e.Entry, before: State, after: State) -> int | None:
    match entry:
        case e.Play(holder=Role() as role):
            return seat_of(before, role)
        case e.Play(event):
            held = [event in (*player.hand, player.stored) for player in before.players]
        case e.Discard():
            pairs = zip(before.players, after.players, strict=True)
            held = [len(new.hand) < len(old.hand) for old, new in pairs]
        case _:
            return None
    return held.index(True) if any(held) else None
