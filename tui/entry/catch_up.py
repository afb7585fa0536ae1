"""Brings the mirror up to date, asking only for what can be seen on the table."""

from dataclasses import replace
from functools import partial
from typing import Final

from rich.text import Text

from advisor.rules import repairs
from advisor.rules.entries import Entry
from advisor.rules.pieces import UNANNOUNCED, City
from advisor.rules.player_deck import cards_drawn
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import Stack
from advisor.rules.state import State, Step
from advisor.words.refusals_and_notes.repairs import OnRepairs
from tui.display.piece_style import PieceStyle
from tui.display.recap import pile_name
from tui.display.table_summary import Summary, cubes_line, summary
from tui.entry import position
from tui.entry.intents import Entries
from tui.entry.questions import Choice, Dialogue, Question, ask, confirm, framed, number
from tui.live.recap import Piece, differences
from tui.live.recent import CAUGHT_UP

_MOST_CARDS: Final = 10  # in a hand that is only counted


class _Draft:
    """The repairs so far, and the position that they lead to."""

    def __init__(self, state: State, style: PieceStyle) -> None:
        self.state, self.style = state, style
        self.entries: list[Entry] = []
        self.listed: set[Stack | int] = set()  # the piles and hands that have been asked for

    def add(self, *entries: Entry) -> None:
        self.state = self._after(entries)
        self.entries += entries

    def settle(self, topic: position.Topic, title: str = "") -> Dialogue[None]:
        """Asks until the referee takes the answer."""
        guide = [title] if title else []
        while True:
            entries = yield from framed(topic(self.state, self.style), guide, self.state)
            try:
                self._after(entries)
            except Refusal as refusal:
                guide = [self.style.say(refusal)]
            else:
                return self.add(*entries)

    def cards(
        self, place: Stack | int, topic: position.Topic, state: State, style: PieceStyle
    ) -> Dialogue[Entries]:
        """A card lies in one place, so naming it again must not undo an earlier list unasked."""
        entries = yield from topic(state, style)
        others, self.listed = self.listed - {place}, self.listed | {place}
        try:
            changes = differences(state, self._after(entries))
        except Refusal:
            return entries
        taken = [s for s, was, now in changes if s.piece is Piece.CARD and now < was]
        for spot in (spot for spot in taken if spot.place in others):
            there, here = (pile_name(each, state) for each in (spot.place, place))
            prompt = style.say(Summary.TWICE(card=spot.which))
            answers = (style.say(Summary.IN(pile=pile)) for pile in (here, there))
            (entry,) = entries
            assert isinstance(entry, repairs.SetHand | repairs.SetStack)
            if not (yield from confirm(prompt, *answers)):
                entries = (replace(entry, cards=tuple(c for c in entry.cards if c != spot.which)),)
        return entries

    def _after(self, entries: Entries) -> State:
        state = self.state
        for entry in entries:
            state = apply(state, entry).state
        return state


def catch_up(
    start: State, style: PieceStyle, number: int = 0, hidden: bool = False, closed: bool = False
) -> Dialogue[tuple[Entries, tuple[str, ...]]]:
    """The `set` entries, and the marks to record them with.

    Unless the turn's `number` is known, the player cards that have been drawn tell it. The summary
    only counts `hidden` hands. `closed` ones are only counted at all, for their phones to name.
    """
    draft = _Draft(start, style)
    topics = _topics(draft, closed)
    for place, topic in enumerate(topics.values(), 1):
        title = style.say(OnRepairs.CATCHING_UP(place=place, n=len(topics)))
        yield from draft.settle(topic, title)
    while again := (yield from _checked(draft, topics, hidden or closed)):
        yield from draft.settle(again)
    now = draft.state
    if now.epidemics > start.epidemics or (now.reshuffled and len(now.layers) == 1):
        turned = {*start.infection_discard, *(c for x in start.layers[:-1] for c in x.cards)}
        draft.add(repairs.SetReshuffled(tuple(sorted(turned - {*now.infection_discard}))))
    if not number and (drawn := cards_drawn(now) or 0) > (cards_drawn(start) or 0):
        number = (drawn - now.extra_cards) // 2 + (now.turn.step is Step.ACTIONS)
    if number:
        draft.add(repairs.SetTurnNumber(number))
    return tuple(draft.entries), (CAUGHT_UP,)


def _topics(draft: _Draft, closed: bool) -> dict[str, position.Topic]:
    state, style = draft.state, draft.style
    cubes = "A city whose cubes differ" if state.cubes else "A city with cubes"
    topics: dict[str, position.Topic] = {
        "epidemics": position.epidemics,
        "outbreaks": position.outbreaks,
        "cures": position.diseases,
        "stations": position.stations,
        "cubes": partial(_cubes, draft, cubes),
    }
    for seat, player in enumerate(state.players):
        hand = partial(_count if closed else _hand, seat)
        topics[f"{style.who(player)}'s pawn"] = partial(_pawn, seat)
        topics[f"{style.who(player)}'s hand"] = partial(draft.cards, seat, hand)
    for stack in Stack:
        pile = partial(position.stack, stack)
        topics[position.STACK_NAMES[stack]] = partial(draft.cards, stack, pile)
    return topics | position.extras(state) | {"turn": position.turn}


def _checked(
    draft: _Draft, topics: dict[str, position.Topic], hidden: bool
) -> Dialogue[position.Topic | None]:
    """The part to ask for again, if any."""
    state, style = draft.state, draft.style
    choices: list[Choice[position.Topic | None]]
    choices = [
        Choice(topic, f"change {name}", tuple(name.split())) for name, topic in topics.items()
    ]
    guide = [*summary(state, style, hidden)]
    yes = Choice(None, "yes, that is it")
    return ask(Question("Is that the table?", choices, yes, guide=guide, state=state))


def _pawn(seat: int, state: State, style: PieceStyle) -> Dialogue[Entries]:
    return position.pawn(state.players[seat], state, style)


def _hand(seat: int, state: State, style: PieceStyle) -> Dialogue[Entries]:
    return position.hand(state.players[seat], state, style)


def _count(seat: int, state: State, style: PieceStyle) -> Dialogue[Entries]:
    player = state.players[seat]
    count = yield from number(f"How many cards has {style.who(player)}?", range(_MOST_CARDS))
    return (repairs.SetHand(player.role, (UNANNOUNCED,) * count),)


def _cubes(draft: _Draft, prompt: str, state: State, style: PieceStyle) -> Dialogue[Entries]:
    while True:
        choices: list[Choice[City | None]] = [*position.cities_with_cubes(draft.state, style)]
        choices.append(Choice("", "clear the board", minor=True))
        guide: list[Text] = [cubes_line(draft.state, style)]
        question = Question(prompt, choices, Choice(None, "no more"), guide=guide, quiet=True)
        if (city := (yield from framed(ask(question), (), draft.state))) is None:
            return ()
        if city:
            yield from draft.settle(partial(position.cubes, city))
        else:
            draft.add(repairs.ClearCubes())
