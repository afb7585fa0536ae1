"""Gets a game's review: the one that was kept, or a new one from the worker."""

from collections.abc import Callable, Mapping
from pathlib import Path

from advisor.record import Game
from advisor.rules.entries import Entry
from search.review import store
from search.review.episodes import beginning, position
from search.review.findings import Episode, Judgement, Review, Weighing
from tui.worker.client import WorkerClient
from tui.worker.jobs import Answer, Job
from tui.worker.review_jobs import Analyse, Retry


class Reviewer:
    """Reviews the game as it stands now. `path` is its file. `report` is given the progress, the
    review, the judgement of each retry, and any failure. `known` has been graded already."""

    def __init__(
        self,
        game: Game,
        path: Path | None,
        client: WorkerClient,
        report: Callable[[Answer], object],
        known: Mapping[Episode, Weighing | None] | None = None,
    ) -> None:
        self.game = game.branch()  # the live game may go on meanwhile
        self._path, self._client, self._report = path, client, report
        self._known = known or {}

    def start(self) -> None:
        """Raises `Refusal` if there is nothing to review."""
        beginning(self.game.steps)
        if kept := store.fetch(self.game, self._path):
            self._report(kept)
        else:
            self._client.ask(Analyse(tuple(self.game.steps), self._known), self._receive)

    def retry(self, count: int, earlier: Judgement, entries: tuple[Entry, ...]) -> None:
        """Weighs another try at the decision that followed the first `count` steps."""
        self._client.ask(
            Retry(position(self.game.steps, count), entries, earlier.best), self._receive
        )

    @property
    def retrying(self) -> bool:
        return self._client.is_working_on(Retry)

    def drop_retry(self) -> None:
        self._client.withdraw(Retry)

    def cancel(self) -> None:
        if self._client.is_working_on(Analyse):
            self._client.ask(Analyse(()), self._receive)
        self._client.withdraw(Analyse)
        self.drop_retry()

    def _receive(self, job: Job, answer: Answer | None) -> None:
        if isinstance(answer, Review):
            store.keep(answer, self.game, self._path)
        if answer is not None:
            self._report(answer)
