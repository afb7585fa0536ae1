"""Changing a past entry: the one dialogue that the app and the phones both ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Final, TypeAlias

from rich.text import Text

from advisor.record import GameStep
from advisor.record.steps import Claim
from advisor.rules import entries as e
from advisor.rules.options import Options
from advisor.rules.refusal import Refusal
from advisor.rules.state import AnyState, State, Step
from tui.display.piece_style import PieceStyle
from tui.display.story import headline
from tui.entry import deck_only
from tui.entry.events import event_choices
from tui.entry.intents import Entries, Option, QuestionAt, settle
from tui.entry.questions import Choice, Dialogue, Question, Reading, ask, framed, menu
from tui.entry.reading import read_entry, read_line
from tui.entry.turn import step_question
from tui.entry.wrong_card import wrong_cards
from tui.live.game import LiveGame
from tui.live.view import GameView
from tui.live.visibility import MASKED, Audience, Viewer
from tui.words.refusals import OnHistory

Edit: TypeAlias = Callable[[], None]
"""What the dialogue ends in. Nothing has changed until it is called."""

OVERRIDE: Final = "override"  # the term of the choice that forces an edit
_RECORD_IT: Final = "The table says otherwise: record it"
_PAGE: Final = 40  # entries that are listed at a time


@dataclass(frozen=True)
class HistoryEditor:
    live: LiveGame
    style: PieceStyle
    viewer: Viewer = Audience.SCREEN
    question_at: QuestionAt = step_question
    check: Callable[[Entries, State], object] = lambda *_: None  # refuses what is not the viewer's
    hidden_is_mine: bool = True  # whether an entry with hidden cards may be changed

    @cached_property
    def view(self) -> GameView:
        return self.live.view(self.viewer)

    def browse(self) -> Dialogue[Edit]:
        """Which entry, and what to do with it."""
        index = yield from self._pick_step()
        step, live = self.view.steps[index], self.live
        if MASKED in step.marks and not self.hidden_is_mine:
            raise Refusal(OnHistory.NOT_YOURS())
        if step.before:
            self.check((step.entry,), step.before.board)
        is_seat = isinstance(e.unforced(step.entry), e.Seat)
        choices: list[Choice[Edit | str]] = [
            *self.settlements(index),
            Choice("change", "Change it"),
            Choice("insert", "Insert an entry before it"),
        ]
        if self.hidden_is_mine or not is_seat:  # or each later phone would get the next hand
            choices.append(Choice(partial(live.delete, index), "Delete it"))
        then = yield from menu(f"Entry {index + 1}", choices, guide=[headline(step, self.style)])
        if isinstance(then, str):
            return (yield from self.change(index) if then == "change" else self.insert(index))
        return then

    def settlements(self, index: int) -> list[Choice[Edit]]:
        """The ways to let an entry that no longer fits count again as it stands."""
        step, live = self.view.steps[index], self.live
        override: Edit = partial(live.override, index, self.viewer)
        reassign: Edit = partial(live.reassign, index)
        match step.claim:
            case Claim.TURN | Claim.CARD if not self.hidden_is_mine:  # its cards would go along
                return [Choice(override, _RECORD_IT)]
            case Claim.TURN:
                other = self.style.who(step.board.active)
                return [
                    Choice(override, "It stays that player's: the turn passes here"),
                    Choice(reassign, f"This turn was really played by {other}"),
                ]
            case Claim.CARD:
                return [Choice(override, _RECORD_IT), Choice(reassign, "It was the other's card")]
        return [Choice(override, _RECORD_IT)] if step.conflict else []

    def change(self, index: int) -> Dialogue[Edit]:
        step = self.view.steps[index]
        asking = framed(self._replacement(step), [headline(step, self.style)], step.board_before)
        is_seat = isinstance(e.unforced(step.entry), e.Seat)
        entries = yield from self._fitting(index, (yield from asking), is_seat)
        return partial(self.live.change, index, *entries, viewer=self.viewer)

    def insert(self, index: int) -> Dialogue[Edit]:
        step = self.view.steps[index]
        guide = [Text.assemble("Insert before: ", headline(step, self.style))]
        asking = framed(self._entries(self._question(step.before)), guide, step.board_before)
        entries = yield from self._fitting(index, (yield from asking))
        return partial(self.live.insert, index, *entries, viewer=self.viewer)

    def _pick_step(self) -> Dialogue[int]:
        """The newest first, and above them the first few that no longer fit."""
        view, style, end = self.view, self.style, len(self.view.steps)
        while True:
            newest = reversed(range(max(end - _PAGE, 0), end))
            choices: list[Choice[int | None]] = [
                Choice(
                    index,
                    Text.assemble((f"{index + 1}  ", style.faint), headline(step, style)),
                    note=f"turn {step.turn}" if step.turn else "set-up",
                )
                for index in dict.fromkeys([*view.conflicts[:3], *newest])
                for step in [view.steps[index]]
            ]
            if end > _PAGE:
                choices.append(Choice(None, "Earlier entries…"))
            if (index := (yield from menu("History", choices))) is not None:
                return index
            end -= _PAGE

    def _replacement(self, step: GameStep) -> Dialogue[Entries]:
        """Most slips are one wrong card, so an entry's cards are offered first."""
        if MASKED in step.marks:
            return self._entries(self._question(step.before))
        anything = self._question(step.before)
        retype = partial(self._entries, replace(anything, text=step.line))
        cards = step.before and wrong_cards(e.unforced(step.entry), step.before, self.style)
        if not cards:
            return retype()

        def read(text: str) -> Reading[Option]:
            """A bare name is one of the cards, and must not stand for the whole entry."""
            if anything.read and text.casefold().split()[:1] == step.line.split()[:1]:
                return anything.read(text)
            return Reading(problem=f"Choose a card, or type the whole line, as in: {step.line}")

        choices = [*cards.choices, Choice(retype, "something else…", ("else",))]
        return self._entries(replace(cards, choices=choices, read=read))

    def _question(self, position: AnyState | None) -> Question[Any]:
        """What could be chosen at that moment, or a typed line."""
        style, state = self.style, position.board if position else None
        if position and position.deck_only:
            return deck_only.question(position.deck_only, style)
        if state is None or state.turn.step is Step.SETUP:
            return Question("The line", read=partial(read_entry, state, style))
        question = self.question_at(state, style)
        choices = [*question.choices, *event_choices(state, style)]
        return replace(question, choices=choices, read=partial(read_line, state, style))

    @staticmethod
    def _entries(question: Question[Any]) -> Dialogue[Entries]:
        option = yield from ask(question)
        chosen = (option,) if isinstance(option, e.Entry) else (yield from settle(option))
        if not chosen:
            raise Refusal(OnHistory.NOTHING_CHOSEN())
        return chosen

    def _fitting(
        self, index: int, entries: Entries, seats_replaced: int = 0
    ) -> Dialogue[Sequence[e.Entry]]:
        """Asks first if the entries break a rule."""
        before = self.view.steps[index].board_before or State(Options())
        self.check(entries, before)
        seats = sum(isinstance(e.unforced(entry), e.Seat) for entry in entries)
        if seats != seats_replaced and not self.hidden_is_mine:
            raise Refusal(OnHistory.MOVES_CARDS())
        try:
            self.live.preview(*entries, viewer=self.viewer, at=index)
        except Refusal as refusal:
            entries = yield from forced(entries, refusal, self.style)
            self.check(entries, before)
        return entries


def forced(entries: Entries, refusal: Refusal, style: PieceStyle) -> Dialogue[Entries]:
    """Asks whether to record what was refused all the same, if that can be done."""
    if not refusal.can_force or len(entries) > 1:
        raise refusal
    choice = Choice((e.Force(entries[0]),), _RECORD_IT, (OVERRIDE,))
    guide, listed = [Text(style.say(refusal), style.danger)], style.controls == "buttons"
    return ask(Question("That does not fit", [choice], guide=guide, listed=listed))
