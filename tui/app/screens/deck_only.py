"""The screen of a deck-only game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region, Size

from advisor.notation.tokens import printable
from advisor.rules.deck_only import odds
from tui.app import prompt_bar
from tui.app.panels import deck_only as panels
from tui.app.prompt_bar import Key
from tui.app.screens.game import GameScreen
from tui.app.text_panel import TextPanel, drawing_size
from tui.display.deck_only import news
from tui.display.lines import flow
from tui.display.piece_style import picks
from tui.entry import deck_only as asking
from tui.entry.calling import Command, FrontEnd, Games
from tui.entry.commands import known, or_command
from tui.entry.intents import Entries
from tui.entry.questions import Choice, Dialogue, Question
from tui.live.game import LiveGame

_WORD: Final = "word:"  # a click on one of the words under the prompt
_KEYS: Final = (
    Key("^Z", "undo", "ctrl+z"),
    Key("^R", "history", "ctrl+r"),
    Key("PgDn", "scroll", "pagedown"),
    Key("^P", "commands", "ctrl+p"),
    Key("^Q", "quit", "ctrl+q"),
    Key("F1", "help", "f1"),
)


class DeckScreen(GameScreen):
    games = Games.DECK_ONLY

    def __init__(self, live: LiveGame) -> None:
        super().__init__(live)
        self._status, self._bar = TextPanel(id="status", classes="bar"), TextPanel(classes="bar")
        self._odds, self._layers = TextPanel(id="odds"), TextPanel(id="layers")
        self._notice = TextPanel(id="notice")
        self._drawn_for: object = None

    def compose(self) -> ComposeResult:
        self._resume_turn()
        yield from (self._status, self._odds, self._layers, self._notice, self._bar)

    def turn(self) -> Callable[[], Dialogue[Entries | Command]]:
        """The odds list the cities, so the question offers none until a letter is typed."""
        deck = self.live.view().deck_only  # without one, the app is about to leave here
        question = asking.question(deck, self._style) if deck else Question("")
        return partial(or_command, replace(question, quiet=True), known(FrontEnd.APP, self.games))

    def leave(self) -> None:
        self._say()

    def shortcut(self, key: str) -> bool:
        if key not in ("pageup", "pagedown"):
            return super().shortcut(key)
        for panel in (self._odds, self._layers):
            panel.scroll_lines(3 if key == "pagedown" else -3)
        return True

    def pick(self, word: str) -> None:
        if word.startswith(_WORD):
            self._say()
            self.line.pick(word.removeprefix(_WORD))
        else:
            super().pick(word)

    def draw(self) -> None:
        view, style, (width, height) = self.live.view(), self._style, drawing_size(self.app)
        state, line, inner = view.deck_only, self.line, width - 2
        if line.done or state is None:
            return
        bar = [*prompt_bar.guide(line, inner), prompt_bar.prompt(line, style, inner)]
        if line.untouched and line.question.quiet and line.question.read:
            words = [choice for choice in line.question.choices if choice.aside]
            bar += flow(map(_clickable, words), inner, gap=2)[:2]
        else:
            rows = min(10, height // 3) if line.question.listed else 2
            bar += prompt_bar.offers(line, style, inner, rows)
        bar.append(prompt_bar.footer(_KEYS, style, inner))
        self._bar.put_at_foot(bar, Size(width, height))

        offer = " ^F records it all the same." if self._notices.refused else ""
        ink = style.danger if self._notices.alarm else ""
        notices = [Text(printable(style.say(each)) + offer, ink) for each in self._notices.messages]
        notices = notices or news(view, style)
        if view.save_error:
            notices = [Text(printable(view.save_error), style.danger), *notices]
        said = flow(notices, inner)[:4] or [Text()]
        body = max(height - len(bar) - len(said) - 1, 1)
        self._notice.put(said, Region(1, body + 1, inner, len(said)))
        self._status.put([panels.status(state, style)], Region(0, 0, width, 1))
        if self._drawn_for != (view.revision, style, width, body):
            self._drawn_for, risk = (view.revision, style, width, body), odds.risk(state)
            left = max(inner * 3 // 5, min(inner, 48))
            right = inner - left - 1
            listed = panels.odds(state, risk, style, left - 2)  # room for the scroll mark
            beside = panels.layers(state, risk, style, right if right >= 20 else left)
            if right < 20:
                listed, beside = [*listed, Text(), *beside], []
            self._odds.put(listed, Region(1, 1, left, body))
            self._layers.put(beside, Region(left + 2, 1, max(right, 0), body))


def _clickable(choice: Choice[object]) -> Text:
    text = Text.assemble(choice.label)
    text.stylize(picks(_WORD + choice.terms[0]))
    return text
