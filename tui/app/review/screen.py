"""The review screen: what each key does."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final, TypeVar

from textual.app import ComposeResult

from advisor.record import Game
from advisor.rules.refusal import Refusal
from search.review import store
from search.review.episodes import beginning, position
from search.review.findings import Judgement, Progress, Review
from tui.app.entry.files import ask_path
from tui.app.entry.intents import Entries
from tui.app.entry.questions import Dialogue, Question, ask
from tui.app.review.cursor import ReviewCursor
from tui.app.review.group_record import BRANCH
from tui.app.review.questions import another_try, who_deals
from tui.app.review.view import ReviewView
from tui.app.screens.dialogue import DialogueScreen
from tui.live.game import WATCHED
from tui.live.practice import SEED
from tui.report.page import page, write_page
from tui.report.wording import Report
from tui.worker.jobs import Answer, Health, Job, JobFailure
from tui.worker.review_jobs import Analyse, Retry

T = TypeVar("T")

_DOING: Final[Mapping[Health | None, str]] = {
    Health.COMPILING: "The advisor is compiling itself first. That takes a minute or two, once.",
    Health.FAILED: "The advisor keeps stopping. `pandemic-advisor review GAME` shows the error.",
}
_OPEN_HANDS: Final = "The game is not over, and a review shows every hand. Enter goes on."


class ReviewScreen(DialogueScreen):
    """Only reads the game. `path` is its file, and `play_on` is given a branch of it."""

    def __init__(self, game: Game, path: Path | None, play_on: Callable[[Game], object]) -> None:
        super().__init__()
        self.game, self._path, self._play_on = game, path, play_on
        self.cursor: ReviewCursor | None = None
        self._view = ReviewView()
        self._progress: Progress | None = None
        self._asking = False

    def compose(self) -> ComposeResult:
        self._browse()
        secret = self.advisor.settings.hide_hands or self.game.meta.get(WATCHED)
        if secret and self.game.state and not self.game.state.result:
            self._view.remark = _OPEN_HANDS
        else:
            self._begin()
        yield from self._view.widgets

    def _begin(self) -> None:
        self._view.remark = ""
        try:
            beginning(self.game.steps)
        except Refusal as refusal:
            self._view.remark = str(refusal)
            return
        if kept := store.fetch(self.game, self._path):
            self._open(kept)
        else:
            self.advisor.client.ask(Analyse(tuple(self.game.steps)), self._receive)

    def on_unmount(self) -> None:
        client = self.advisor.client
        if client.is_working_on(Analyse):
            client.ask(Analyse(()), self._receive)
        client.withdraw(Analyse)
        client.withdraw(Retry)

    def _receive(self, job: Job, answer: Answer | None) -> None:
        match answer:
            case Progress():
                self._progress = answer
            case Review():
                store.keep(answer, self.game, self._path)
                self._open(answer)
            case Judgement() if self.cursor:
                self.cursor.attempt = answer
            case JobFailure(reason):
                self._view.remark = reason

    def _open(self, review: Review) -> None:
        self.cursor = ReviewCursor(
            Report(self.game.steps, review, self.advisor.style.at(self.game.state))
        )

    def draw(self) -> None:
        app = self.advisor
        if self.cursor is None:
            doing = _DOING.get(app.client.health, "Weighing each decision and each card.")
            self._view.draw_waiting(self._progress, doing, app.style, app.size)
        else:
            judging = app.client.is_working_on(Retry)
            self._view.draw(self.cursor, self.line if self._asking else None, judging, app.size)

    def show_error(self, error: Exception) -> None:
        self._view.remark = self.advisor.style.say(str(error))
        if self.line.done:
            self._browse()

    def escape(self) -> None:
        if self.line.conversation.answers:
            self.line.back()
        else:
            self._browse()

    def pick(self, word: str) -> None:
        if word.isdigit() and self.cursor and not self._asking:
            self.advisor.client.withdraw(Retry)
            self.cursor.go_to(int(word))
        else:
            super().pick(word)

    def shortcut(self, key: str) -> bool:
        if super().shortcut(key):
            return True
        if self._asking or key == "ctrl+c":
            return False
        if self.cursor:
            self._view.remark, at = "", self.cursor.at
            self._run_key(self.cursor, key if len(key) > 1 else key.lower())
            if self.cursor.at != at:
                self.advisor.client.withdraw(Retry)
        elif key == "escape":
            self.dismiss()
        elif key == "enter" and self._view.remark:
            self._begin()
        return True

    def _run_key(self, cursor: ReviewCursor, key: str) -> None:
        handlers: dict[str, Callable[[], object]] = {
            "escape": cursor.turn_page if cursor.stepping else self.dismiss,
            "tab": cursor.turn_page,
            "enter": cursor.show_answer if cursor.stepping else cursor.turn_page,
            "space": cursor.show_answer,
            "left": partial(cursor.move, -1),
            "right": partial(cursor.move, 1),
            "home": partial(cursor.go_to, 0),
            "end": partial(cursor.go_to, len(cursor.report.review.moments) - 1),
            "up": partial(cursor.nudge, -1) if cursor.stepping else partial(self._view.scroll, -1),
            "down": partial(cursor.nudge, 1) if cursor.stepping else partial(self._view.scroll, 1),
            "pageup": partial(self._view.scroll, -3),
            "pagedown": partial(self._view.scroll, 3),
            "n": cursor.next_mistake,
            "p": cursor.toggle_players,
            "r": partial(self._retry, cursor),
            "b": partial(self._offer_branch, cursor),
            "w": partial(self._ask, _ask_page, partial(self._write, cursor)),
            **{str(number): partial(cursor.turning_point, number) for number in (1, 2, 3)},
        }
        if key in handlers:
            handlers[key]()

    def _browse(self) -> None:
        self.start_dialogue(lambda: ask(Question[None]("")), lambda _: None)
        self._asking = False

    def _ask(self, begin: Callable[[], Dialogue[T]], then: Callable[[T], object]) -> None:
        def done(answer: T) -> None:
            self._browse()
            then(answer)

        self.start_dialogue(begin, done)
        self._asking = True

    def _retry(self, cursor: ReviewCursor) -> None:
        earlier = cursor.begin_retry()
        state = position(self.game.steps, cursor.shown)

        def submit(entries: Entries) -> None:
            self.advisor.client.ask(Retry(state, entries, earlier), self._receive)

        self._ask(partial(another_try, state, cursor.report.style), submit)

    def _offer_branch(self, cursor: ReviewCursor) -> None:
        if position(self.game.steps, cursor.shown).result:
            raise Refusal("The game is over here. Step back to play on.")
        self._ask(partial(who_deals, SEED in self.game.meta), partial(self._branch, cursor))

    def _branch(self, cursor: ReviewCursor, app_deals: bool) -> None:
        branch = self.game.branch(cursor.shown)
        branch.set_meta(**{BRANCH: 1})
        if app_deals and SEED not in branch.meta:
            branch.set_meta(**{SEED: self.advisor.new_seed()})
        self._play_on(branch)

    def _write(self, cursor: ReviewCursor, path: Path | None) -> None:
        if path:
            self._view.remark = write_page(page(cursor.report, cursor.by_player), path)


def _ask_page() -> Dialogue[Path | None]:
    return ask_path("Write the page to", f"pandemic-{datetime.now():%Y-%m-%d-%H%M}.html")
