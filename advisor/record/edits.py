"""Edits of the past. Whatever was worked out for the later entries stays as it was."""

from collections.abc import Sequence
from dataclasses import replace

from advisor.record.history import SavedEntry
from advisor.record.owners import Owners
from advisor.record.steps import Claim, GameStep, dealt_roles, owned, replay, retake
from advisor.rules.entries import Entry, First, Force, Play, Seat, unforced
from advisor.rules.pieces import Role
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import SetTurn
from advisor.rules.state import Step
from advisor.words.refusals_and_notes.history import Past


def edited(
    old: Sequence[GameStep], index: int, removed: int, new: Sequence[GameStep]
) -> list[GameStep]:
    """The game with `new` in the place of `removed` steps, and the rest replayed."""
    dealt, steps = dealt_roles(old), [*old[:index], *new]
    later = [owned(step, dealt) for step in old[index + removed :]]
    was, now = _seated(old[index : index + removed]), _seated(new)
    if taken := [role for role in now if role in _seated(later) and role not in was]:
        raise Refusal(Past.ROLE_TAKEN(role=taken[0]))
    if removed and new and not (was or now):
        _check_successor(steps, index, owned(old[index], dealt))

    in_set_up = index < len(old) and _is_set_up(old[index])
    starter = Owners(_starter(old, later) if in_set_up else None)
    if was and now and was[0] not in now:  # the same player, with another role
        starter = starter.exchanged(was[0], now[0])
        later = [
            replace(each, owners=each.owners and each.owners.exchanged(was[0], now[0]))
            for each in later
        ]
    replay(steps, later)
    return _started_by(steps, starter.turn) if starter.turn else steps


def overriding(steps: Sequence[GameStep], index: int) -> tuple[int, list[Entry]]:
    """How many entries to take out at a conflict, and what to put there, so that it counts."""
    step, entry = steps[index], unforced(steps[index].entry)
    owners = step.owners or Owners()
    roles = dict(zip(dealt_roles(steps), (p.role for p in step.board.players), strict=False))
    if step.claim is Claim.TURN and owners.turn:
        return 0, [SetTurn(roles.get(owners.turn, owners.turn))]
    if isinstance(entry, Play) and owners.card:
        entry = replace(entry, holder=roles.get(owners.card, owners.card))
    elif step.claim and step.conflict:
        raise Refusal(step.conflict)
    return 1, [Force(entry)]


def reassigned(old: Sequence[GameStep], index: int) -> list[GameStep]:
    claim, owners = old[index].claim, old[index].owners
    if not (claim and owners):
        raise Refusal(Past.NOTHING_TO_REASSIGN(number=index + 1))
    dealt, steps = dealt_roles(old), list(old[:index])
    later = [owned(step, dealt) for step in old[index:]]
    for place, record in enumerate(later if claim is Claim.TURN else later[:1]):
        if record.owners and record.owners.turn not in (None, owners.turn):
            break
        later[place] = replace(record, owners=record.owners and Owners(named=record.owners.named))
    replay(steps, later)
    return steps


def _check_successor(steps: Sequence[GameStep], index: int, replaced: SavedEntry) -> None:
    """What takes an entry's place is in the same player's turn."""
    owners = Owners(replaced.owners.turn if replaced.owners else None)
    if index and owners.turn:
        step = retake(steps[:index], SavedEntry(steps[index].entry, owners=owners))
        if step.claim and step.conflict:
            raise Refusal(step.conflict)


def _seated(steps: Sequence[GameStep | SavedEntry]) -> list[Role]:
    return [seat.role for step in steps if isinstance(seat := unforced(step.entry), Seat)]


def _is_set_up(step: GameStep) -> bool:
    return step.before is None or step.before.board.turn.step is Step.SETUP


def _starter(steps: Sequence[GameStep], later: Sequence[SavedEntry]) -> Role | None:
    """Who began. While the set-up is in conflict, only the entries that wait for it know."""
    if opening := [step.board for step in steps if step.board.opening]:
        return dealt_roles(steps)[opening[-1].turn.seat]
    return next((each.owners.turn for each in later if each.owners and each.owners.turn), None)


def _started_by(steps: list[GameStep], role: Role) -> list[GameStep]:
    """Adds a `first` line if the corrected hands would let somebody else begin."""
    dealt = dealt_roles(steps)
    opening = [place for place, step in enumerate(steps) if step.board.opening]
    chosen = any(isinstance(unforced(steps[at].entry), First | SetTurn) for at in opening)
    if not opening or chosen or role not in dealt or role is _starter(steps, ()):
        return steps
    kept = steps[: opening[0] + 1]
    replay(kept, [SavedEntry(First(role)), *(owned(step, dealt) for step in steps[len(kept) :])])
    return kept
