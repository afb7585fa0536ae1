"""The review and the drills, on the phones. Each phone has its own place in both."""

from collections.abc import Callable
from typing import NamedTuple

from advisor.rules.refusal import Refusal
from search.drills.puzzles import Puzzle, mistakes
from search.review.findings import Progress, Review
from tui.display.piece_style import PieceStyle
from tui.live.drill import Drill, puzzles_for
from tui.live.game import LiveGame
from tui.live.past_games import group_before, own_mistakes
from tui.live.review import Reviewer
from tui.live.seating import Bystander, Phone
from tui.live.terrorist import revealed_log
from tui.report.wording import Report
from tui.worker.client import WorkerClient
from tui.worker.jobs import Answer, Health, JobFailure
from tui.worker.review_jobs import Analyse


class Place(NamedTuple):
    at: int | None = None  # among the moments; None until the phone has stepped
    stepping: bool = False  # otherwise the story is up
    better: bool = False  # the map shows the better plan


class Study:
    """Each is begun when a phone first looks at it. `changed` tells of the worker's answers."""

    def __init__(self, client: WorkerClient, changed: Callable[[], object]) -> None:
        self.report: Report | None = None
        self.progress: Progress | None = None
        self.trouble = ""
        self._client, self._changed = client, changed
        self._reviewed: int | None = None  # the revision
        self._places: dict[str, Place] = {}
        self._drills: dict[str, tuple[Drill, Report | None]] = {}  # with the review that it knows
        self._earlier: list[Puzzle] | None = None

    def review(self, live: LiveGame, phone: Phone) -> None:
        """Begins it, also if the laptop's own review has taken the worker away meanwhile."""
        if phone.key in self._drills and self._drills[phone.key][1] is not self.report:
            del self._drills[phone.key]  # its next one begins with this game's mistakes
        if self._reviewed != live.revision:
            self._reviewed, self.report, self.progress, self.trouble = live.revision, None, None, ""
        elif self.report or self.trouble or self._client.is_working_on(Analyse):
            return
        elif self._client.health is Health.FAILED:
            self.trouble = "The advisor is not running, so there is no review."
            return

        def receive(answer: Answer) -> None:
            match answer:
                case Progress():
                    self.progress = answer
                case Review():
                    game, settings = reviewer.game, live.settings
                    style = PieceStyle(language=settings.language, controls="buttons").at(
                        game.state
                    )
                    group = group_before(live.game.path, settings)
                    self.report = Report(game.steps, answer, style, group, revealed_log(game))
                case JobFailure():
                    self.trouble = "The advisor could not review this game."
            self._changed()

        reviewer = Reviewer(live.game, live.game.path, self._client, receive, live.grading.known)
        try:
            reviewer.start()
        except Refusal as refusal:
            self.trouble = str(refusal)

    def place(self, phone: Phone) -> Place:
        place = self._places.get(phone.key, Place())
        count = len(self.report.review.moments) if self.report else 0
        return place if place.at is None or place.at < count else Place()

    def go(self, phone: Phone, place: Place) -> None:
        self._places[phone.key] = place
        self._changed()

    def drill(self, live: LiveGame | None, phone: Phone) -> Drill:
        """The game at the table is among its puzzles only once a phone has opened its review."""
        if phone.key not in self._drills:
            if self._earlier is None:
                self._earlier = list(own_mistakes(but=live.game.path if live else None))
            report = self.report if live and live.revision == self._reviewed else None
            is_over = report is not None and report.state.result is not None
            own = mistakes(report.steps, report.review, "this game") if report and is_over else ()
            drill = Drill(puzzles_for([*own, *self._earlier]), self._client, self._weighed)
            self._drills[phone.key] = drill, self.report
            self._client.wake()
        drill = self._drills[phone.key][0]
        drill.keeps_progress = phone.post is not Bystander.WATCHER
        drill.ask_if_free()
        return drill

    def stage(self, phone: Phone) -> object:
        """It changes whenever what this phone is asked does."""
        drill = self._drills[phone.key][0] if phone.key in self._drills else None
        asked = drill and (drill.puzzle, drill.attempt, drill.revealed, drill.weighing)
        return asked, self.place(phone)

    def _weighed(self) -> None:
        for drill, _ in tuple(self._drills.values()):
            drill.ask_if_free()
        self._changed()
