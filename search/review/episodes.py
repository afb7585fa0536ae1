"""Cuts a game into decisions, cards and repairs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from advisor.record import ADVISED, GameStep
from advisor.rules import entries as e
from advisor.rules import state as table
from advisor.rules.emergency.events import responses
from advisor.rules.pieces import EVENTS, Event
from advisor.rules.powers import Power, can
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import Repair
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting, over_limit
from search.results import OwnTurn
from search.review.findings import Episode, Kind
from search.words.refusals import OnSearch

_RECALLED: Final = 30  # turns
_UNEVENTFUL: Final = (e.First, e.LogStart, e.LogTurn)
_FREE: Final = (e.Play, e.Discard, e.ReturnSample, e.Respond)
_KINDS: Final[dict[Kind, tuple[type[e.Entry], ...]]] = {
    Kind.REPAIR: (Repair, e.Force, e.Skip, e.Seat, e.Infected),
    Kind.DRAW: (e.Draw, e.Epidemic, e.Mutate, e.EmergencyCard),
    Kind.INFECTION: (e.Infect,),
    Kind.LOOK: (e.See, e.Tell),
    Kind.TERRORIST: (e.TerroristSign,),
    Kind.CONCESSION: (e.Concede,),
}
_CHOICES: Final = {
    Awaiting.ACTION: Kind.ACTIONS,
    Awaiting.DISCARD: Kind.DISCARD,
    Awaiting.ORDER: Kind.ORDER,
}


def beginning(steps: Sequence[GameStep]) -> int:
    """How many steps set the game up, with the `set` lines of one that was joined in progress."""
    if not steps or steps[-1].board.turn.step is table.Step.SETUP:
        raise Refusal(OnSearch.NOTHING_TO_REVIEW())
    playing = (
        index
        for index, step in enumerate(steps)
        if step.before
        and step.before.board.turn.step is not table.Step.SETUP
        and _counts(step)
        and not isinstance(step.entry, (Repair, e.Seat, e.Infected))
    )
    return next(playing, len(steps))


def position(steps: Sequence[GameStep], count: int) -> State:
    """After so many steps."""
    return steps[count - 1].board


def entries_of(steps: Sequence[GameStep], episode: Episode) -> tuple[e.Entry, ...]:
    entered = tuple(step.entry for step in steps[episode.start : episode.end] if _counts(step))
    return (*entered, e.Pass()) if episode.passed else entered


def episodes(steps: Sequence[GameStep]) -> list[Episode]:
    found: list[Episode] = []
    for run in _runs(steps):
        first = steps[run[0]]
        before, kind = position(steps, run[0]), _kind(first)
        episode = Episode(kind, run[0], run[-1] + 1, first.turn, before.turn.seat)
        last = found[-1] if found else None
        decided = last is not None and _kind(steps[last.start]) is Kind.ACTIONS
        if kind is Kind.ACTIONS:
            advised = all(ADVISED in steps[index].marks for index in run)
            episode = _as_decision(replace(episode, advised=advised), before, first.entry)
        elif _ends_actions(first, before):
            _add_pass(steps, found, replace(episode, end=episode.start, passed=True))
        elif kind is Kind.INFECTION and _is_late_event_next(steps, episode.end):
            episode = replace(episode, kind=Kind.LATE)
        elif kind in (Kind.DRAW, Kind.INFECTION) and _holds_event(before, last, decided):
            # Advice on a discard or an order says which events to play after it.
            advised = last is not None and decided and last.advised
            found.append(replace(episode, kind=Kind.HELD, end=episode.start, advised=advised))
        found.append(episode)
    return found


def own_turns(steps: Sequence[GameStep]) -> tuple[OwnTurn, ...]:
    """The latest of the actions that the table chose by itself. A set-up has none."""
    in_play = steps and steps[-1].board.turn.step is not table.Step.SETUP
    chosen = [e for e in episodes(steps) if e.kind is Kind.ACTIONS] if in_play else []
    own = [each for each in chosen if not each.advised and each.turn < steps[-1].turn]
    return tuple(OwnTurn(position(steps, e.start), entries_of(steps, e)) for e in own[-_RECALLED:])


def _counts(step: GameStep) -> bool:
    return (step.drift or not step.conflict) and not isinstance(step.entry, _UNEVENTFUL)


def _kind(step: GameStep) -> Kind:
    """Every decision is `ACTIONS` here."""
    kinds = (kind for kind, types in _KINDS.items() if isinstance(step.entry, types))
    # After a loss, only a correction is taken: Resilient Population too can go back before it.
    corrects = step.drift or (step.board_before and step.board_before.result)
    return Kind.REPAIR if corrects else next(kinds, Kind.ACTIONS)


def _runs(steps: Sequence[GameStep]) -> Iterator[list[int]]:
    run: list[int] = []
    for index in range(beginning(steps), len(steps)):
        if not _counts(steps[index]):
            continue
        if run and not _goes_on(position(steps, run[0]), steps[run[-1]], steps[index]):
            yield run
            run = []
        run.append(index)
    if run:
        yield run


def _goes_on(start: State, last: GameStep, step: GameStep) -> bool:
    kind = _kind(step)
    if kind is not _kind(last) or kind is Kind.LOOK:
        return False
    if kind is Kind.ACTIONS:
        return not ends_decision(start, last.board)
    is_new_draw = isinstance(step.entry, e.Draw) and not last.board.turn.draw_due
    return kind is Kind.REPAIR or not (last.starts_turn or is_new_draw)


def ends_decision(start: State, reached: State) -> bool:
    """Whether a turn's actions begin here, after a discard, an order or an event."""
    return awaiting(reached) is Awaiting.ACTION and awaiting(start) not in (
        Awaiting.ACTION,
        Awaiting.DRAW,
    )


def is_open(start: State, reached: State) -> bool:
    """Whether the decision that began at `start` must go on."""
    return awaiting(reached) in _CHOICES and not ends_decision(start, reached)


def holder(state: State, entries: Sequence[e.Entry]) -> int | None:
    """The seat that holds the first event that these entries play, or that responds."""
    if entries and isinstance(entries[0], e.Respond):
        return next(at for at, p in enumerate(state.players) if can(p.role, Power.RESPOND))
    events = [entry.event for entry in entries if isinstance(entry, e.Play)][:1]
    players = enumerate(state.players)
    return next((at for at, p in players if any(x in (*p.hand, p.stored) for x in events)), None)


def _as_decision(episode: Episode, before: State, first: e.Entry) -> Episode:
    kind = _CHOICES.get(awaiting(before), Kind.EVENT)
    seat = {Kind.DISCARD: over_limit(before), Kind.EVENT: holder(before, [first])}.get(kind)
    return replace(episode, kind=kind, seat=episode.seat if seat is None else seat)


def _ends_actions(step: GameStep, before: State) -> bool:
    return isinstance(e.unforced(step.entry), e.Draw) and awaiting(before) is Awaiting.ACTION


def _add_pass(steps: Sequence[GameStep], found: list[Episode], rest: Episode) -> None:
    """A draw gives up what is left of a turn that was typed. After a repair, nobody can tell."""
    this_turn = [each for each in found if each.turn == rest.turn]
    typed = any(
        not isinstance(entry, _FREE)
        for each in this_turn
        if each.kind is Kind.ACTIONS
        for entry in entries_of(steps, each)
    )
    if not typed or this_turn[-1].kind is Kind.REPAIR:
        found.append(replace(rest, kind=Kind.UNTYPED))
    elif found[-1].kind is Kind.ACTIONS:
        found[-1] = replace(found[-1], passed=True, advised=False)  # advice would have said `pass`
    else:
        found.append(replace(rest, kind=Kind.ACTIONS))


def _is_late_event_next(steps: Sequence[GameStep], count: int) -> bool:
    """Whether the table plays one here by itself, between two cards of an infect step."""
    state, following = position(steps, count), next(filter(_counts, steps[count:]), None)
    is_between = awaiting(state) is Awaiting.INFECT and bool(state.turn.revealed)
    if following is None or ADVISED in following.marks:
        return False
    return is_between and isinstance(following.entry, e.Play)


def _holds_event(before: State, last: Episode | None, decided: bool) -> bool:
    """Whoever discards or orders is not to blame for an event that the team then holds."""
    is_new = not decided or (last is not None and last.kind in (Kind.DISCARD, Kind.ORDER))
    return is_new and may_play_event(before)


def may_play_event(state: State) -> bool:
    """Whether this is the last chance to play one before Intensify or the infect step."""
    held = {card for player in state.players for card in (*player.hand, player.stored)}
    if state.before_intensify and Event.RESILIENT_POPULATION in held:
        return True
    due = awaiting(state) is Awaiting.INFECT and not state.turn.revealed
    return due and (not held.isdisjoint(EVENTS) or any(responses(state)))
