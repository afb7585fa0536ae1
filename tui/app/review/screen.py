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
from tui.app.review.cursor import Tour
from tui.app.review.questions import another_try, who_deals
from tui.app.review.record import BRANCH
from tui.app.review.view import ReviewView
from tui.app.screens.dialogue import DialogueScreen
from tui.live.game import WATCHED
from tui.live.practice import SEED
from tui.report.page import page, write_page
from tui.report.wording import Report
from tui.worker.jobs import Answer, Health, Job, Trouble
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
        self.tour: Tour | None = None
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
            self.advisor.thinker.ask(Analyse(tuple(self.game.steps)), self._hear)

    def on_unmount(self) -> None:
        thinker = self.advisor.thinker
        if thinker.is_working_on(Analyse):
            thinker.ask(Analyse(()), self._hear)
        thinker.withdraw(Analyse)
        thinker.withdraw(Retry)

    def _hear(self, job: Job, answer: Answer | None) -> None:
        match answer:
            case Progress():
                self._progress = answer
            case Review():
                store.keep(answer, self.game, self._path)
                self._open(answer)
            case Judgement() if self.tour:
                self.tour.attempt = answer
            case Trouble(reason):
                self._view.remark = reason

    def _open(self, review: Review) -> None:
        self.tour = Tour(Report(self.game.steps, review, self.advisor.look.at(self.game.state)))

    def draw(self) -> None:
        app = self.advisor
        if self.tour is None:
            doing = _DOING.get(app.thinker.health, "Weighing each decision and each card.")
            self._view.draw_waiting(self._progress, doing, app.look, app.size)
        else:
            judging = app.thinker.is_working_on(Retry)
            self._view.draw(self.tour, self.line if self._asking else None, judging, app.size)

    def complain(self, error: Exception) -> None:
        self._view.remark = self.advisor.look.say(str(error))
        if self.line.done:
            self._browse()

    def escape(self) -> None:
        if self.line.conversation.answers:
            self.line.back()
        else:
            self._browse()

    def pick(self, word: str) -> None:
        if word.isdigit() and self.tour and not self._asking:
            self.advisor.thinker.withdraw(Retry)
            self.tour.go_to(int(word))
        else:
            super().pick(word)

    def shortcut(self, key: str) -> bool:
        if super().shortcut(key):
            return True
        if self._asking or key == "ctrl+c":
            return False
        if self.tour:
            self._view.remark, at = "", self.tour.at
            self._obey(self.tour, key if len(key) > 1 else key.lower())
            if self.tour.at != at:
                self.advisor.thinker.withdraw(Retry)
        elif key == "escape":
            self.dismiss()
        elif key == "enter" and self._view.remark:
            self._begin()
        return True

    def _obey(self, tour: Tour, key: str) -> None:
        deeds: dict[str, Callable[[], object]] = {
            "escape": tour.turn_page if tour.stepping else self.dismiss,
            "tab": tour.turn_page,
            "enter": tour.show_answer if tour.stepping else tour.turn_page,
            "space": tour.show_answer,
            "left": partial(tour.move, -1),
            "right": partial(tour.move, 1),
            "home": partial(tour.go_to, 0),
            "end": partial(tour.go_to, len(tour.report.review.moments) - 1),
            "up": partial(tour.nudge, -1) if tour.stepping else partial(self._view.scroll, -1),
            "down": partial(tour.nudge, 1) if tour.stepping else partial(self._view.scroll, 1),
            "pageup": partial(self._view.scroll, -3),
            "pagedown": partial(self._view.scroll, 3),
            "n": tour.next_mistake,
            "p": tour.toggle_players,
            "r": partial(self._retry, tour),
            "b": partial(self._offer_branch, tour),
            "w": partial(self._ask, _ask_page, partial(self._write, tour)),
            **{str(number): partial(tour.turning_point, number) for number in (1, 2, 3)},
        }
        if key in deeds:
            deeds[key]()

    def _browse(self) -> None:
        self.converse(lambda: ask(Question[None]("")), lambda _: None)
        self._asking = False

    def _ask(self, begin: Callable[[], Dialogue[T]], then: Callable[[T], object]) -> None:
        def done(answer: T) -> None:
            self._browse()
            then(answer)

        self.converse(begin, done)
        self._asking = True

    def _retry(self, tour: Tour) -> None:
        earlier = tour.begin_retry()
        state = position(self.game.steps, tour.shown)

        def submit(entries: Entries) -> None:
            self.advisor.thinker.ask(Retry(state, entries, earlier), self._hear)

        self._ask(partial(another_try, state, tour.report.look), submit)

    def _offer_branch(self, tour: Tour) -> None:
        if position(self.game.steps, tour.shown).result:
            raise Refusal("The game is over here. Step back to play on.")
        self._ask(partial(who_deals, SEED in self.game.meta), partial(self._branch, tour))

    def _branch(self, tour: Tour, app_deals: bool) -> None:
        branch = self.game.branch(tour.shown)
        branch.set_meta(**{BRANCH: 1})
        if app_deals and SEED not in branch.meta:
            branch.set_meta(**{SEED: self.advisor.new_seed()})
        self._play_on(branch)

    def _write(self, tour: Tour, path: Path | None) -> None:
        if path:
            self._view.remark = write_page(page(tour.report, tour.by_player), path)


def _ask_page() -> Dialogue[Path | None]:
    return ask_path("Write the page to", f"pandemic-{datetime.now():%Y-%m-%d-%H%M}.html")
