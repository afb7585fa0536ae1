"""Brings the mirror up to date, asking only for what can be seen on the table."""

from functools import partial

from advisor.rules import repairs
from advisor.rules.board import CITIES
from advisor.rules.entries import Entry
from advisor.rules.pieces import City
from advisor.rules.player_deck import cards_drawn
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import Stack
from advisor.rules.state import State, Step
from advisor.words.refusals_and_notes.repairs import OnRepairs
from tui.display.piece_style import PieceStyle
from tui.entry import position
from tui.entry.intents import Entries
from tui.entry.picks import card_choices
from tui.entry.questions import Choice, Dialogue, Question, ask, framed
from tui.live.recent import CAUGHT_UP


class _Draft:
    """The repairs so far, and the position that they lead to."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.entries: list[Entry] = []

    def add(self, *entries: Entry) -> None:
        state = self.state
        for entry in entries:
            state = apply(state, entry).state
        self.state = state
        self.entries += entries

    def settle(self, topic: position.Topic, title: str, style: PieceStyle) -> Dialogue[Entries]:
        """Asks until the referee takes the answer."""
        guide = [title] if title else []
        while True:
            entries = yield from framed(topic(self.state, style), guide, self.state)
            try:
                self.add(*entries)
            except Refusal as refusal:
                guide = [style.say(refusal)]
            else:
                return entries


def catch_up(
    start: State, style: PieceStyle, number: int = 0
) -> Dialogue[tuple[Entries, tuple[str, ...]]]:
    """The `set` entries, and the marks to record them with.

    Unless the turn's `number` is known, the player cards that have been drawn tell it.
    """
    draft = _Draft(start)
    topics: list[position.Topic] = [position.epidemics, position.outbreaks, position.diseases]
    topics += [position.stations, partial(_cubes, draft)]
    for seat in range(len(start.players)):
        topics += [partial(_pawn, seat), partial(_hand, seat)]
    topics += [partial(position.stack, stack) for stack in Stack]
    topics += [*position.extras(start).values(), position.turn]
    for place, topic in enumerate(topics, 1):
        title = style.say(OnRepairs.CATCHING_UP(place=place, n=len(topics)))
        yield from draft.settle(topic, title, style)
    now = draft.state
    if now.epidemics > start.epidemics or (now.reshuffled and len(now.layers) == 1):
        turned = {*start.infection_discard, *(c for x in start.layers[:-1] for c in x.cards)}
        draft.add(repairs.SetReshuffled(tuple(sorted(turned - {*now.infection_discard}))))
    if not number and (drawn := cards_drawn(now) or 0) > (cards_drawn(start) or 0):
        number = drawn // 2 + (now.turn.step is Step.ACTIONS)
    if number:
        draft.add(repairs.SetTurnNumber(number))
    return tuple(draft.entries), (CAUGHT_UP,)


def _pawn(seat: int, state: State, style: PieceStyle) -> Dialogue[Entries]:
    return position.pawn(state.players[seat], state, style)


def _hand(seat: int, state: State, style: PieceStyle) -> Dialogue[Entries]:
    return position.hand(state.players[seat], state, style)


def _cubes(draft: _Draft, state: State, style: PieceStyle) -> Dialogue[Entries]:
    choices: list[Choice[City | None]] = [*card_choices(style, CITIES)]
    choices.append(Choice("", "clear the board", minor=True))
    question = Question("A city whose cubes differ", choices, Choice(None, "no more"), quiet=True)
    while (city := (yield from framed(ask(question), (), draft.state))) is not None:
        if city:
            yield from draft.settle(partial(position.cubes, city), "", style)
        else:
            draft.add(repairs.ClearCubes())
    return ()
