"""The review screen: what each key does."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final

from textual.app import ComposeResult

from advisor.record import Game
from advisor.rules.refusal import Refusal
from search.drills.puzzles import mistakes
from search.review.episodes import position
from search.review.findings import Judgement, Progress, Review
from tui.app.review.cursor import ReviewCursor
from tui.app.review.view import ReviewView
from tui.app.screens.dialogue import DialogueScreen
from tui.app.text_panel import drawing_size
from tui.display.waiting import COMPILING
from tui.entry.files import ask_path
from tui.entry.questions import Choice, Dialogue, menu
from tui.entry.tried_turn import TRY, tried_turn
from tui.live import practice, saves
from tui.live.past_games import group_before
from tui.live.review import Reviewer
from tui.live.setup import branch
from tui.live.terrorist import revealed_log
from tui.live.visibility import closed_hands
from tui.report.page import page, write_page
from tui.report.wording import Report
from tui.words.refusals import OnStudy
from tui.worker.jobs import Answer, Health, JobFailure

_DOING: Final[Mapping[Health | None, str]] = {
    Health.COMPILING: COMPILING,
    Health.FAILED: "The advisor keeps stopping. `pandemic-advisor review GAME` shows the error.",
}
_OPEN_HANDS: Final = "The game is not over, and a review shows every hand. Enter goes on."


class ReviewScreen(DialogueScreen):
    """Only reads the game. `path` is its file."""

    def __init__(self, game: Game, path: Path | None) -> None:
        super().__init__()
        app, live = self.advisor, self.advisor.live
        known = live.grading.known if live and live.game is game else {}
        self._reviewer = Reviewer(game, path, app.client, self._receive, known)
        self._group = group_before(path, app.settings)
        self.game = self._reviewer.game
        self.cursor: ReviewCursor | None = None
        self._view = ReviewView()
        self._progress: Progress | None = None

    def compose(self) -> ComposeResult:
        self.rest()
        if closed_hands(self.game, self.advisor.settings):
            self._view.remark = _OPEN_HANDS
        else:
            self._begin()
        yield from self._view.widgets

    def _begin(self) -> None:
        self._view.remark = ""
        try:
            self._reviewer.start()
        except Refusal as refusal:
            self._view.remark = str(refusal)

    def on_unmount(self) -> None:
        self._reviewer.cancel()

    def _receive(self, answer: Answer) -> None:
        match answer:
            case Progress():
                self._progress = answer
            case Review():
                style = self.advisor.style.at(self.game.state)
                secret = revealed_log(self.game)
                report = Report(self.game.steps, answer, style, self._group, secret)
                self.cursor = ReviewCursor(report)
            case Judgement() if self.cursor:
                self.cursor.attempt = answer
            case JobFailure(reason):
                self._view.remark = reason

    def draw(self) -> None:
        app = self.advisor
        if self.cursor is None:
            doing = _DOING.get(app.client.health, "Weighing each decision and each card.")
            self._view.draw_waiting(self._progress, doing, app.style, drawing_size(app))
        else:
            judging = self._reviewer.retrying
            self._view.draw(
                self.cursor, self.line if self.asking else None, judging, drawing_size(app)
            )

    def show_error(self, error: Exception) -> None:
        self._view.remark = self.advisor.style.say(error)
        if self.line.done:
            self.rest()

    def leave(self) -> None:
        self.rest()

    def pick(self, word: str) -> None:
        if word.isdigit() and self.cursor and not self.asking:
            self._reviewer.drop_retry()
            self.cursor.go_to(int(word))
        else:
            super().pick(word)

    def shortcut(self, key: str) -> bool:
        if super().shortcut(key):
            return True
        if self.asking or key == "ctrl+c":
            return False
        if self.cursor:
            self._view.remark, at = "", self.cursor.at
            self._run_key(self.cursor, key if len(key) > 1 else key.lower())
            if self.cursor.at != at:
                self._reviewer.drop_retry()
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
            "f": cursor.toggle_figures,
            "d": partial(self._drill, cursor),
            "r": partial(self._retry, cursor),
            "b": partial(self._offer_branch, cursor),
            "w": partial(self.ask_once, _ask_page, partial(self._write, cursor)),
            **{str(number): partial(cursor.turning_point, number) for number in (1, 2, 3)},
        }
        if key in handlers:
            handlers[key]()

    def _retry(self, cursor: ReviewCursor) -> None:
        earlier = cursor.begin_retry()
        state = position(self.game.steps, cursor.shown)
        submit = partial(self._reviewer.retry, cursor.shown, earlier)
        self.ask_once(partial(tried_turn, TRY, state, cursor.report.style), submit)

    def _drill(self, cursor: ReviewCursor) -> None:
        first = list(mistakes(self.game.steps, cursor.report.review, "this game"))
        self.advisor.drill(first)

    def _offer_branch(self, cursor: ReviewCursor) -> None:
        if position(self.game.steps, cursor.shown).result:
            raise Refusal(OnStudy.GAME_OVER())
        self.ask_once(
            partial(_who_deals, practice.SEED in self.game.meta), partial(self._branch, cursor)
        )

    def _branch(self, cursor: ReviewCursor, app_deals: bool) -> None:
        seed = practice.new_seed() if app_deals else None
        self.advisor.open_game(saves.in_library(branch(self.game, cursor.shown, seed)))

    def _write(self, cursor: ReviewCursor, path: Path | None) -> None:
        if path:
            self._view.remark = write_page(page(cursor.report, cursor.by_player), path)


def _ask_page() -> Dialogue[Path | None]:
    return ask_path("Write the page to", f"pandemic-{datetime.now():%Y-%m-%d-%H%M}.html")


def _who_deals(is_practice: bool) -> Dialogue[bool]:
    """True if the app is to. A practice game has no real cards to go on with."""
    guide = ["The branch is saved as a new game, and this one stays as it is."]
    choices = [Choice(True, "The app deals the cards"), Choice(False, "We turn real cards")]
    return menu("Play on from here?", choices[:1] if is_practice else choices, guide=guide)
