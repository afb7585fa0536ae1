"""The screen of a full game: what its own keys do."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

from textual.app import ComposeResult

from advisor.notation import canonical
from advisor.rules.pieces import UNANNOUNCED
from tui.app.layout import PanelPage
from tui.app.screens.game import GameScreen
from tui.app.screens.table_view import TableView
from tui.app.text_panel import drawing_size
from tui.entry.calling import Command, Games
from tui.entry.commands import applicable, or_command
from tui.entry.intents import Entries, Option
from tui.entry.questions import Choice, Dialogue, Question
from tui.entry.turn import turn_question
from tui.live.game import LiveGame
from tui.live.view import GameView
from tui.words.refusals import OnCommands

REACTION_SECONDS: Final = 0.5  # an Enter that comes sooner was meant for what stood there before


class _Shown(NamedTuple):
    """The plan's next action, which Space has put on the line."""

    line: object
    text: str
    entries: Entries
    marks: tuple[str, ...]
    typed: str  # the keys that led here, in case they were the start of `2 cubes off`


class _Offer(NamedTuple):
    """What Enter would record. Without entries it takes the prompt's default, such as dealing."""

    revision: int
    entries: Entries


class TableScreen(GameScreen):
    games = Games.FULL

    def __init__(self, live: LiveGame) -> None:
        super().__init__(live)
        self._table = TableView(self._notices)
        self._digit = ""  # the last key, if it was one
        self._shown: _Shown | None = None
        self._drawn_line: object = None
        self._offered: _Offer | None = None
        self._changed_at = -math.inf

    def compose(self) -> ComposeResult:
        self._resume_turn()
        yield from self._table.widgets

    def on_resize(self) -> None:
        self._table.stale = True

    @property
    def hands_hidden(self) -> bool:
        return self.live.view().hands_hidden

    def turn(self) -> Callable[[], Dialogue[Entries | Command]]:
        state, commands = self.live.state, applicable(self.caller)
        question: Question[Option | Command] = turn_question(state, self._style, self.live.practice)
        if "deal" in commands:
            question = replace(question, default=Choice(commands["deal"], "the app turns it"))
        elif state.result:
            question = replace(question, default=Choice(commands["review"], "review it"))
        return partial(or_command, question, commands)

    def draw(self) -> None:
        if not self.line.done:
            caller, table = self.caller, self._table
            table.stale |= self.line is not self._drawn_line  # another dialogue has begun
            table.commands, self._drawn_line = applicable(caller), self.line
            table.draw(caller.view, caller.style, self.line, self._aside, drawing_size(self.app))
            self._note_what_enter_does(caller.view)

    def _note_what_enter_does(self, view: GameView) -> None:
        offer, before = _Offer(view.revision, view.plan.entries if view.plan else ()), self._offered
        if before is None or before.revision != view.revision or view.advice.shortlist.held:
            before, self._changed_at = None, -math.inf
        if view.plan or (self.line.untouched and self.line.question.default):
            self._offered = offer
            if before not in (None, offer):
                self._changed_at = time.monotonic()

    def update(self) -> None:
        self._table.news = True
        super().update()

    def escape(self) -> None:
        if self._aside and self.line.conversation.answers:
            return self.line.back()
        if self.line.untouched and not self._aside:
            self.live.drop_idea()
        self._table.page = PanelPage.OVERVIEW
        self._notices.tasks_dismissed |= self.line.untouched and not self._aside
        return self._say()

    def pick(self, word: str) -> None:
        if word.isdigit():
            self._select(int(word) - 1)
        else:
            super().pick(word)

    def shortcut(self, key: str) -> bool:
        shown, self._shown = self._shown, None
        if (
            shown
            and (shown.line, shown.text) == (self.line, self.line.text)
            and self._decide(shown, key)
        ):
            return True
        at_rest = not self._aside and self.line.untouched and self.line.place is None
        is_own = (at_rest and self._resting_key(key)) or super().shortcut(key)
        self._digit = key if key.isdigit() else ""
        return is_own

    def _decide(self, shown: _Shown, key: str) -> bool:
        """Only Enter records it, and no other key builds on it. Tells whether the key is spent."""
        if key == "enter":
            self._enter(shown.entries, shown.marks)
        elif key == "space":
            self._shown = shown
        else:
            self.line.erase()
            for char in shown.typed if len(key) == 1 else "":
                self.line.type(char)
        return key in ("enter", "space", "escape", "backspace", "ctrl+z")

    def _resting_key(self, key: str) -> bool:
        """The keys that mean something else once a line has been begun."""
        view, table = self.live.view(), self._table
        plan, shortlist = view.plan, view.advice.shortlist
        match key:
            case "space" if plan:
                action, typed = plan.entries[:1], self._digit and f"{self._digit} "
                self.line.paste(canonical(action[0]))
                self._shown = _Shown(
                    self.line, self.line.text, action, shortlist.marks(action), typed
                )
            case "enter" if time.monotonic() - self._changed_at < REACTION_SECONDS:
                self._changed_at = -math.inf
                self._say(OnCommands.JUST_CHANGED())
            case "enter" if plan:
                self._enter(plan.entries, shortlist.marks(plan.entries))
            case "up" | "down" if shortlist.plans:
                step = 1 if key == "down" else -1
                self._select((shortlist.place + step) % len(shortlist.plans))
            case "1" | "2" | "3" if int(key) <= len(shortlist.plans):
                self._select(int(key) - 1)
            case "tab" | "shift+tab":
                table.page = table.page.turned(1 if key == "tab" else -1)
            case "pageup" | "pagedown":
                for text_panel in table.panels.values():
                    text_panel.scroll_lines(3 if key == "pagedown" else -3)
            case "question_mark" if all(
                UNANNOUNCED not in c.terms for c in self.line.question.choices
            ):
                self.advisor.show_help()
            case _:
                return False
        return True

    def _select(self, place: int) -> None:
        if place < len(self.live.view().advice.shortlist.plans):
            self.live.select(place)
            self._table.news = True
