"""A sitting of drills: which puzzle is up, the try at it, and what is said. It changes no game."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from itertools import zip_longest

from advisor.notation import parse
from advisor.rules.entries import DECISIONS, Entry
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting, over_limit
from advisor.words import Fact
from search.analysis.apply_entries import after
from search.drills.progress import DrillProgress
from search.drills.puzzles import Difficulty, Puzzle, shipped_puzzles
from search.review import commentary, scale
from search.review.commentary import LESSONS
from search.review.findings import Judgement, Lesson
from search.words.lessons import Teach
from search.words.review import Puzzles
from tui.words.refusals import OnStudy
from tui.worker.client import WorkerClient
from tui.worker.jobs import Answer, Health, Job, JobFailure
from tui.worker.review_jobs import Retry


def puzzles_for(own: Sequence[Puzzle], kind: Lesson | None = None) -> list[Puzzle]:
    """The group's mistakes, then the shipped puzzles: the easiest first, one kind after another."""
    faults = Counter(puzzle.solution.idea.lesson for puzzle in own)
    kinds = [kind] if kind else sorted(Lesson, key=lambda each: -faults[each])
    found = [puzzle for puzzle in own if puzzle.solution.idea.lesson in kinds]
    for difficulty in Difficulty:
        alike = [puzzle for puzzle in shipped_puzzles() if puzzle.difficulty is difficulty]
        rows = zip_longest(*([p for p in alike if p.solution.idea.lesson is k] for k in kinds))
        found += [puzzle for row in rows for puzzle in row if puzzle]
    return list({puzzle.name: puzzle for puzzle in found}.values())


class Drill:
    """Only the first try at a puzzle counts. `changed` is called when the worker has answered.

    Several drills may share a worker, which weighs their tries one after another.
    """

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        client: WorkerClient,
        changed: Callable[[], object] = lambda: None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.progress = DrillProgress()
        self.attempt: Judgement | None = None
        self.revealed = False
        self.solved = self.tried = 0
        self.keeps_progress = True
        self._counted, self._failure, self._hinted = False, "", 0
        self._waiting: Retry | None = None
        self._client, self._changed, self._clock = client, changed, clock
        self._all = puzzles
        self._queue = self.progress.in_order(puzzles, clock())

    @property
    def puzzle(self) -> Puzzle | None:
        """None when nothing more is due."""
        return self._queue[0] if self._queue else None

    @property
    def weighing(self) -> bool:
        return self._waiting is not None

    @property
    def passed(self) -> bool:
        return self.attempt is not None and scale.passes(self.attempt)

    def answer(self, entries: Sequence[Entry]) -> None:
        """A whole try; actions that it leaves are given up. Raises `Refusal` if it is not legal."""
        puzzle = self._puzzle()
        if not all(isinstance(entry, DECISIONS) for entry in entries):
            raise Refusal(OnStudy.ONLY_DECISIONS())
        after(puzzle.state, entries)
        self.try_again()
        self._waiting = Retry(puzzle.state, tuple(entries), puzzle.solution.best)
        self._client.wake()
        self.ask_if_free()

    def ask_if_free(self) -> None:
        """Also asks again, if other work has taken the worker away."""
        if self._waiting and self._client.health is Health.FAILED:
            self._waiting, self._failure = None, self._client.notice or ""
        if self._waiting and not self._client.is_working_on(Retry):
            self._client.ask(self._waiting, self._receive)

    def try_again(self) -> None:
        self._waiting, self.attempt, self.revealed = None, None, False

    def hint(self) -> None:
        self._hinted += self.has_hint

    def reveal(self) -> None:
        self._count(solved=False)
        self._waiting, self.revealed = None, True

    def next(self) -> None:
        """A puzzle that was not tried stays as due as it was."""
        self.try_again()
        self._queue, self._counted, self._hinted = self._queue[1:], False, 0

    # What is said

    def take_notice(self) -> str:
        """What has gone wrong with the progress or the worker. It is told once."""
        notice, self._failure = self._failure or self.progress.take_notice(), ""
        return notice

    @property
    def title(self) -> str:
        puzzle = self.puzzle
        if puzzle is None:
            return "Nothing more is due"
        return (
            f"{puzzle.difficulty.capitalize()} puzzle"
            if puzzle.difficulty
            else f"From {puzzle.origin}"
        )

    @property
    def standing(self) -> Fact:
        """This sitting's score, and what is left of it."""
        left = self._queue[self._counted :]
        new = sum(map(self.progress.is_new, left))
        return Puzzles.STANDING(solved=self.solved, tried=self.tried, due=len(left) - new, new=new)

    @property
    def has_hint(self) -> bool:
        return not self.revealed and self._hinted < len(self._all_hints)

    @property
    def hints(self) -> Sequence[Fact]:
        """Those that were asked for."""
        return () if self.revealed else self._all_hints[: self._hinted]

    @property
    def task(self) -> Fact:
        if self.puzzle is None:
            return self._farewell()
        state = self.puzzle.state
        seat = over_limit(state)
        who = state.active if seat is None else state.players[seat]
        tasks = {
            Awaiting.ACTION: Puzzles.ACTIONS,
            Awaiting.DISCARD: Puzzles.DISCARD,
            Awaiting.ORDER: Puzzles.ORDER,
        }
        return tasks.get(awaiting(state), Puzzles.EVENT)(who=who, actions=state.turn.actions_left)

    @property
    def outcome(self) -> Fact | None:
        if self.attempt is None:
            return None
        words = Puzzles.SOLVED if self.passed else Puzzles.NOT_YET
        return words(cost=commentary.attempt(self.attempt), hinted=self._hinted)

    @property
    def route(self) -> tuple[Entry, ...]:
        """For the map: a try that solves it, or else the answer once that is shown."""
        shown = self.attempt.played if self.attempt else None
        if self.revealed and not self.passed:
            shown = self._puzzle().solution.best
        return tuple(map(parse, shown.lines)) if shown else ()

    @property
    def plans(self) -> list[tuple[Fact, tuple[str, ...]]]:
        """With their labels, for when the answer is shown."""
        puzzle = self._puzzle()
        best, worse = puzzle.solution.best, puzzle.solution.worse
        points = round(scale.change(worse.win, best.win))
        plans = [(Puzzles.WORSE(own=puzzle.difficulty is None, points=points), worse.lines)]
        is_repeat = self.attempt is not None and self.attempt.played.lines == best.lines
        return plans if is_repeat else [(Puzzles.BEST(), best.lines), *plans]

    @property
    def explanation(self) -> list[Fact]:
        """For when the answer is shown."""
        solution, missed = self._puzzle().solution, self.attempt and self.attempt.fault
        own = [Puzzles.TRY_FAILS(task=missed.task)] if missed and missed.goal else []
        title, advice = LESSONS[solution.idea.lesson]
        lesson = Puzzles.LESSON(title=title, advice=advice)
        return [solution.idea.text, *solution.reasons, *own, lesson]

    # Inside

    def _puzzle(self) -> Puzzle:
        if self.puzzle is None:
            raise Refusal(OnStudy.NO_PUZZLE())
        return self.puzzle

    @property
    def _all_hints(self) -> Sequence[Fact]:
        if self.puzzle is None:
            return ()
        idea = self.puzzle.solution.idea
        return idea.hints or [Teach.ADVICE(advice=LESSONS[idea.lesson].advice)]

    def _farewell(self) -> Fact:
        if skipped := len(self.progress.in_order(self._all, self._clock())) * self.keeps_progress:
            return Puzzles.SKIPPED(count=skipped)
        tried = (puzzle for puzzle in self._all if not self.progress.is_new(puzzle))
        soonest = min(map(self.progress.due, tried), default=None)
        return Puzzles.NEXT_DUE(day=f"{soonest.astimezone():%Y-%m-%d}" if soonest else None)

    def _count(self, solved: bool) -> None:
        puzzle = self._puzzle()
        if not self._counted:
            self._counted, self.tried, self.solved = True, self.tried + 1, self.solved + solved
            if self.keeps_progress:
                self.progress.record(puzzle, solved, self._clock(), self._hinted > 0)

    def _receive(self, job: Job, answer: Answer | None) -> None:
        if job is self._waiting and isinstance(answer, Judgement):
            self._waiting, self.attempt = None, answer
            self.revealed = self.passed
            self._count(self.passed)
        elif job is self._waiting and isinstance(answer, JobFailure):
            self._waiting, self._failure = None, answer.reason
        self._changed()
