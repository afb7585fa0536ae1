"""Grades a game's turns while the table is busy, so that its review is ready at once."""

from collections.abc import Mapping

from advisor.record import Game, GameStep
from search.review import store
from search.review.episodes import episodes
from search.review.findings import Episode, Review, Weighing
from search.review.own_scale import Group
from tui.worker.client import WorkerClient
from tui.worker.jobs import Answer, Health, Job
from tui.worker.review_jobs import Analyse, GradeAhead, Graded


class BackgroundGrading:
    def __init__(self, game: Game, client: WorkerClient, group: Group, enabled: bool) -> None:
        """It is not `enabled` for a client that makes its caller wait for each job."""
        self.group, self._enabled = group, enabled
        self._game, self._client = game, client
        self._steps: tuple[GameStep, ...] = ()
        self._known: dict[Episode, Weighing | None] = {}
        self._due = False

    @property
    def known(self) -> Mapping[Episode, Weighing | None]:
        return dict(self._known)

    def move_on(self) -> None:
        """The game has changed. What was graded stands as far as its steps do."""
        steps = tuple(self._game.steps)
        pairs = enumerate(zip(self._steps, steps, strict=False))
        same = next((at for at, (a, b) in pairs if a is not b and a != b), None)
        same = min(len(self._steps), len(steps)) if same is None else same
        if same < len(self._steps):  # how an episode ends depends on the step that follows it
            self._known = {each: moment for each, moment in self._known.items() if each.end < same}
        self._steps, self._due = steps, self._enabled and bool(steps)

    def use_spare_time(self) -> None:
        """At the start of a turn the players talk, and at the end of a game they pack up."""
        client = self._client
        if not (self._due and client.idle and client.health is Health.READY):
            return
        self._due, last = False, self._steps[-1]
        if last.board.result and store.fetch(self._game, self._game.path) is None:
            client.ask(Analyse(self._steps, self.known), self._receive)
        elif last.starts_turn and not self._known.keys() >= {*episodes(self._steps)}:
            client.ask(GradeAhead(self._steps, self.known), self._receive)

    def _receive(self, _: Job, answer: Answer | None) -> None:
        if isinstance(answer, Graded):
            self._known[answer.episode] = answer.weighing
        elif isinstance(answer, Review):
            store.keep(answer, self._game, self._game.path)
