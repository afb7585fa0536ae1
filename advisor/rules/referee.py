"""The referee: a state and an entry give the next state, or a refusal."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Final, Generic, NamedTuple, TypeVar

from advisor.rules import (
    actions,
    cures,
    drawing,
    entries,
    epidemics,
    events,
    hands,
    infections,
    moves,
    setup,
    treating,
    turns,
)
from advisor.rules.brink import mutation, roles
from advisor.rules.deck_only import play as deck_only
from advisor.rules.deck_only.entries import is_deck_only
from advisor.rules.emergency import cards as emergencies
from advisor.rules.emergency import events as emergency
from advisor.rules.emergency import quarantines
from advisor.rules.entries import Entry, Force, Forgotten, Sign
from advisor.rules.notes import Note, NoteKind
from advisor.rules.options import Options
from advisor.rules.pieces import Event
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import Repair, SetTurn, boxes, cards, position, turn
from advisor.rules.state import AnyState, Awaiting, State, Step
from advisor.rules.status import hand_limit, over_limit
from advisor.rules.table import Bench, Table
from advisor.rules.terrorist import cover, signs
from advisor.rules.timing import waiting_for
from advisor.words.refusals_and_notes.cards import OnCards
from advisor.words.refusals_and_notes.lines import OnLines
from advisor.words.refusals_and_notes.repairs import OnRepairs
from advisor.words.refusals_and_notes.setup import OnSetup
from advisor.words.refusals_and_notes.terrorist import OnSecret

__all__ = ["Note", "NoteKind", "Outcome", "accepts", "apply"]

_SET_UP: Final = (entries.NewGame, entries.Seat, entries.Infected)
_LOG: Final = (entries.LogStart, entries.LogTurn)
_PAPERWORK: Final = (Repair, entries.Tell)
_BESIDE_FORECAST: Final = (*_PAPERWORK, entries.See, entries.Order, entries.Concede)
_BEFORE_RESPONSE: Final = (
    *(entries.Play, entries.Respond, entries.Discard, entries.ReturnSample),
    *(entries.See, entries.Order),
)


D = TypeVar("D", bound=AnyState)


class Outcome(NamedTuple, Generic[D]):
    state: D
    entry: Entry  # resolved: whatever the line left out is filled in
    notes: tuple[Note, ...]


def apply(state: D | None, entry: Entry) -> Outcome[D]:
    """Play one entry. `state` is None before the first `game` line.

    Raises `Refusal` if the entry cannot be taken. States never change, so nothing is lost.

    >>> apply(None, entries.NewGame(Options())).state.turn.step
    <Step.SETUP: 'setup'>
    """
    forced = isinstance(entry, Force)
    while isinstance(entry, Force):
        entry = entry.entry
    if state is None and not isinstance(entry, entries.NewGame):
        raise Refusal(OnSetup.NO_GAME())
    table: Bench[Any] = Table(state.board if state else State(Options()))
    if state and state.deck_only and not isinstance(entry, entries.NewGame):
        table = Bench(state)
    try:
        resolved = _play(table, entry)
    except Refusal as refusal:
        reason = table.breaches[0].reason if table.breaches and not forced else refusal.fact
        raise Refusal(reason.on(table.state)) from None

    if table.breaches and not forced:
        reason, misplaced = table.breaches[0]
        reason = OnLines.MISPLACED(reason=reason) if misplaced else reason
        raise Refusal(reason.on(table.state), can_force=True)
    return Outcome(table.state, Force(resolved) if forced else resolved, _narration(table))


def accepts(state: AnyState, entry: Entry) -> bool:
    try:
        apply(state, entry)
    except Refusal:
        return False
    return True


def _play(table: Bench[Any], entry: Entry) -> Entry:
    if not isinstance(table, Table) or is_deck_only(entry):
        deck_only.play(table, entry)
        return entry
    choosing = (
        table.state.forecast is Awaiting.ORDER and table.state.looking is Event.INFECTION_RUMOR
    )
    if choosing and isinstance(entry, entries.Discard):
        entry = infections.rumor_discard(table.state, entry)
    _check_moment(table.state, entry)
    _close_windows(table, entry)
    resolved: Entry
    if isinstance(entry, Repair):
        resolved = _repair(table, entry)
    else:
        resolved = _HANDLERS[type(entry)](table, entry)
    if table.breaches or isinstance(entry, Repair):
        hands.drop_surplus_unannounced(table)
        boxes.fit_cards(table)
        turn.fit_forecast(table)
    turns.settle(table)
    if (seat := over_limit(table.state)) is not None and table.state.turn.step is not Step.SETUP:
        player = table.state.players[seat]
        table.say(OnCards.OVER_LIMIT(who=player, n=hand_limit(table.state, player)))
    return resolved


def _check_moment(state: State, entry: Entry) -> None:
    """The moments at which most lines mean nothing, forced or not."""
    if isinstance(entry, _SET_UP):
        return
    if isinstance(entry, _LOG):
        if state.terrorist is None or state.result is None:
            raise Refusal(OnSecret.TOO_EARLY())
        return
    if state.result:
        fits = isinstance(entry, _PAPERWORK) or _undoes_epidemic(state, entry)
    elif state.forecast:
        fits = isinstance(entry, _BESIDE_FORECAST)
    else:
        fits = state.turn.step is not Step.SETUP or isinstance(entry, SetTurn)
    if not fits:
        raise Refusal(waiting_for(state))


def _undoes_epidemic(state: State, entry: Entry) -> bool:
    """A Virulent Strain effect can lose the game after the window for Resilient Population."""
    return isinstance(entry, entries.Play) and events.goes_back(state, entry)


def _close_windows(table: Table, entry: Entry) -> None:
    """Whatever holds only until the next entry. A handler finds it in `table.before`."""
    state = table.state
    spotted = isinstance(entry, entries.TerroristSign) and entry.sign is Sign.SPOTTED
    aside = spotted or isinstance(entry, (*_PAPERWORK, entries.First))
    if state.before_intensify:
        table.change(before_intensify=None)
    if state.turn.just_cured:
        table.change_turn(just_cured=None)
    if state.turn.may_look and not aside:
        table.change_turn(may_look=False)
    if state.struck and not (aside or isinstance(entry, _BEFORE_RESPONSE)):
        table.change(struck=None, responded=False)
    if state.opening and not aside:
        table.change(opening=False)
    if state.terrorist and not (aside or state.terrorist.acted or state.result):
        cover.rule_out_pawn_cities(table)


def _repair(table: Table, entry: Repair) -> Repair:
    if table.state.turn.step is Step.SETUP:
        setup.cut_short(table)
    said = boxes.repair(table, entry) or cards.repair(table, entry)
    said = said or turn.repair(table, entry) or position.repair(table, entry)
    table.notes.insert(0, Note(OnRepairs.SET(what=said)))
    return entry


def _skip(table: Table, entry: entries.Skip) -> entries.Skip:
    match entry.step:
        case Forgotten.INFECT:
            infections.skip_infect(table)
        case Forgotten.INTENSIFY:
            epidemics.skip_intensify(table)
        case Forgotten.DISCARD:
            hands.skip_discard(table)
    return entry


def _keep(table: Table, entry: Entry) -> Entry:
    """The secret log changes nothing. `terrorist.log` checks it against the whole game."""
    return entry


def _narration(table: Bench[AnyState]) -> tuple[Note, ...]:
    notes = [Note(OnLines.FORCED(reason=each.reason), NoteKind.WARNING) for each in table.breaches]
    notes += table.notes
    if table.state.options.edition == 2008:
        return tuple(replace(note, fact=note.fact.on(table.state)) for note in notes)
    return tuple(notes)


_HANDLERS: Final[dict[type[Entry], Callable[[Table, Any], Entry]]] = {
    entries.NewGame: setup.new_game,
    entries.Seat: setup.take_seat,
    entries.Infected: setup.infect_at_start,
    entries.First: setup.choose_first,
    entries.Move: moves.move,
    entries.Build: actions.build,
    entries.Treat: treating.treat,
    entries.Quarantine: quarantines.quarantine,
    entries.Respond: emergency.respond,
    entries.EmergencyCard: emergencies.turn_bottom,
    entries.Give: actions.give,
    entries.Take: roles.take,
    entries.Consult: roles.consult,
    entries.Cure: cures.cure,
    entries.Retrieve: roles.retrieve,
    entries.Sample: roles.sample,
    entries.ReturnSample: roles.return_sample,
    entries.Capture: cover.capture,
    entries.Pass: actions.pass_actions,
    entries.Discard: hands.discard,
    entries.Play: events.play,
    entries.Order: infections.order,
    entries.Concede: actions.concede,
    entries.Draw: drawing.draw,
    entries.Epidemic: epidemics.epidemic,
    entries.Mutate: mutation.mutate,
    entries.Infect: infections.infect,
    entries.See: infections.see,
    entries.Tell: hands.tell,
    entries.TerroristSign: signs.show,
    entries.LogStart: _keep,
    entries.LogTurn: _keep,
    entries.Skip: _skip,
}
