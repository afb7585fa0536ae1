"""The set-up wizard's screen. Its answers are kept as a draft until the game is open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rich.text import Text

from advisor.record import Game
from tui.app.screens.form import FormScreen
from tui.display.lines import heading
from tui.entry import deck_only
from tui.entry.answers import meaning
from tui.entry.drafts import Draft, Drafts, draft_of, resume
from tui.entry.questions import Choice, Dialogue, confirm
from tui.entry.setup import Start, wizard
from tui.live import saves
from tui.live.past_games import group_before
from tui.live.setup import GameSetup, last_names, last_options, remember


class SetupScreen(FormScreen):
    def __init__(self, start: Start) -> None:
        super().__init__()
        self._start, self._drafts = start, Drafts()
        self._wizard: Callable[[], Dialogue[GameSetup]] | None = None  # while it is being asked
        self._kept: list[Choice[object]] = []
        self._draft = Draft(start.name)

    def begin(self) -> None:
        self._wizard, draft = None, self._drafts.read().get(self._start.name)
        self.remark = self.remark or self._drafts.take_notice()
        if draft is None:
            self._ask(Draft(self._start.name))
            return
        asking = partial(confirm, "Your last set-up is not finished", "Go on with it", "Start anew")
        self.start_dialogue(asking, lambda kept: self._ask(draft if kept else Draft(draft.topic)))

    def head(self, width: int) -> list[Text]:
        return [heading(self._start.value, self.advisor.style, width), Text()]

    def draw(self) -> None:
        answers = self.line.conversation.answers
        if self._wizard and not self.line.done and answers != self._kept:
            draft = draft_of(self._start.name, self._wizard, answers)
            self._follow(self._wizard, replace(draft, waiting=self._draft.waiting))
        super().draw()

    def _ask(self, draft: Draft) -> None:
        settings, style = self.advisor.settings, self.advisor.style
        last, names = last_options(settings), last_names(settings)
        level = group_before(None, settings).level()
        begin = partial(wizard, self._start, last, style, settings.hide_hands, names, level)
        self._wizard = deck_only.set_up if self._start is Start.DECK else begin
        self.start_dialogue(self._wizard, self._open)
        self._follow(self._wizard, draft)

    def _follow(self, begin: Callable[[], Dialogue[GameSetup]], draft: Draft) -> None:
        """Gives the draft's further answers, and saves it."""
        resumed, answers = resume(begin, draft), self.line.conversation.answers
        for key in resumed.draft.keys[len(answers) :]:
            if isinstance(choice := meaning(self.line.question, key), Choice):
                self.line.take(choice)
        self._draft, self._kept = resumed.draft, list(answers)
        self._drafts.keep(self._start.name, self._draft if answers or self._draft.waiting else None)
        self.remark = self.remark or resumed.notice or self._drafts.take_notice()

    def _open(self, opening: GameSetup) -> None:
        app = self.advisor
        app.adopt(remember(app.settings, opening))
        app.open_game(saves.in_library(Game()), opening)
        self._drafts.keep(self._start.name, None)
