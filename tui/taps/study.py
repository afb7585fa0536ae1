"""The review and the drills, which the phones at a table share."""

from collections.abc import Callable

from advisor.rules.refusal import Refusal
from search.drills.puzzles import mistakes
from search.review.findings import Progress, Review
from tui.display.piece_style import PieceStyle
from tui.live.drill import Drill, puzzles_for
from tui.live.game import LiveGame
from tui.live.past_games import group_before
from tui.live.review import Reviewer
from tui.live.settings import Settings
from tui.live.terrorist import revealed_log
from tui.report.wording import Report
from tui.worker.client import WorkerClient
from tui.worker.jobs import Answer, Health, JobFailure
from tui.worker.review_jobs import Analyse


class Study:
    """Each is begun when a phone first looks at it. `changed` tells of the worker's answers."""

    def __init__(self, client: WorkerClient, changed: Callable[[], object]) -> None:
        self.report: Report | None = None
        self.progress: Progress | None = None
        self.trouble = ""
        self._client, self._changed = client, changed
        self._reviewed: int | None = None  # the revision
        self._drill: Drill | None = None
        self._drilled: Report | None = None  # whose mistakes the drill has

    def review(self, live: LiveGame) -> None:
        """Begins it, also if the laptop's own review has taken the worker away meanwhile."""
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
                    style = PieceStyle(language=settings.language).at(game.state)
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

    def drill(self, settings: Settings) -> Drill:
        """A phone reaches no other game, so the only mistakes here are those just reviewed."""
        report = self.report if self.report and self.report.state.result else None
        if self._drill is None or self._drilled is not report:
            own = list(mistakes(report.steps, report.review, "this game")) if report else []
            level = report.own.usual if report else group_before(None, settings).level()
            self._drill = Drill(puzzles_for(own), level, self._client, self._changed)
            self._drilled = report
            self._client.wake()
        return self._drill

    @property
    def stage(self) -> object:
        """It changes whenever the drill's question does."""
        drill = self._drill
        return drill and (drill.puzzle, drill.attempt, drill.revealed, drill.weighing)
