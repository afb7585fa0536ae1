"""What the screens share: one entry line, which hears every key."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from textual import events
from textual.screen import Screen

from advisor.notation import NotationError
from advisor.record import RecordError
from advisor.rules.refusal import Refusal
from tui.app.map.view import MapView
from tui.app.prompt_bar import KEY, OFFER
from tui.app.text_panel import TextPanel
from tui.entry.line import EntryLine
from tui.entry.questions import Dialogue, Question, ask

if TYPE_CHECKING:
    from tui.app.app import AdvisorApp

T = TypeVar("T")


class DialogueScreen(Screen[None]):
    """No widget takes the focus. Each key is dealt with in full before the next is looked at, so
    typing ahead of the screen is safe."""

    DEFAULT_CSS = "DialogueScreen { overflow: hidden hidden; }"
    AUTO_FOCUS = ""

    line: EntryLine[Any]
    _then: Callable[[Any], object] | None = None

    @property
    def advisor(self) -> "AdvisorApp":
        return cast("AdvisorApp", self.app)

    def start_dialogue(self, begin: Callable[[], Dialogue[T]], then: Callable[[T], object]) -> None:
        self.line = EntryLine(begin, self.advisor.settings.language, self.hands_hidden)
        self._then = then

    def rest(self) -> None:
        """No question is open, so every key is the screen's own."""
        self.start_dialogue(lambda: ask(Question[None]("")), lambda _: None)

    def ask_once(self, begin: Callable[[], Dialogue[T]], then: Callable[[T], object]) -> None:
        def done(answer: T) -> None:
            self.rest()
            then(answer)

        self.start_dialogue(begin, done)

    @property
    def asking(self) -> bool:
        return bool(self.line.question.prompt)

    @property
    def hands_hidden(self) -> bool:
        return False

    def draw(self) -> None:
        raise NotImplementedError

    def update(self) -> None:
        """The worker has said something."""
        self.draw()

    def answered(self) -> None:
        """The players may have given an answer, or taken one back."""

    def show_error(self, error: Exception) -> None:
        raise NotImplementedError

    def escape(self) -> None:
        """Esc on a line with nothing typed."""
        if self.line.conversation.answers:
            self.line.back()
        else:
            self.leave()

    def leave(self) -> None:
        """Esc with no answer to take back."""
        self.dismiss()

    def shortcut(self, key: str) -> bool:
        """The screen's own keys. Tells whether this was one."""
        app = self.advisor
        handlers = {"f1": app.show_help, "ctrl+p": app.action_command_palette, "ctrl+q": app.exit}
        if key in handlers:
            handlers[key]()
        return key in handlers

    def pick(self, word: str) -> None:
        if word.startswith(KEY):
            self.press(word.removeprefix(KEY), None)
        elif word.startswith(OFFER):
            place = int(word.removeprefix(OFFER))
            for choice in self.line.offered[place : place + 1]:
                self.line.take(choice)
        else:
            self.line.pick(word)

    def press(self, key: str, char: str | None) -> None:
        if self.shortcut(key):
            return
        if key == "ctrl+c":
            self.app.exit()
        elif key == "enter":
            self.line.take()
        elif key == "escape" and self.line.text != self.line.question.text:
            self.line.erase()
        elif key == "escape":
            self.escape()
        elif not self.line.edit(key) and char:
            self.line.type(char)

    def act(self, handler: Callable[[], object]) -> None:
        """Whatever the players do goes through here."""
        try:
            handler()
            while self.line.done and self._then:
                then, self._then = self._then, None
                then(self.line.conversation.result)
            self.answered()
        except (Refusal, NotationError, RecordError) as error:
            self.show_error(error)
        self.draw()

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
        if not self.is_active:  # typed ahead, for the screen that an earlier key has opened
            self.app.screen.post_message(events.Key(event.key, event.character))
            return
        key = "enter" if event.key == "ctrl+j" else event.key  # as typed before the app was up
        self.act(lambda: self.press(key, event.character if event.is_printable else None))

    def on_paste(self, event: events.Paste) -> None:
        self.act(lambda: self.line.paste(event.text))

    def on_text_panel_picked(self, picked: TextPanel.Picked) -> None:
        self.act(lambda: self.pick(picked.word))

    def on_map_view_clicked(self, clicked: MapView.Clicked) -> None:
        self.act(lambda: self.pick(clicked.city))

    def on_resize(self) -> None:
        self.draw()
