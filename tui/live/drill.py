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
from search.levels.estimate import TableLevel
from search.review import scale, sentences
from search.review.findings import Judgement, Lesson
from search.review.lessons import LESSONS
from search.words.review import Puzzles
from tui.words.refusals import OnStudy
from tui.worker.client import WorkerClient
from tui.worker.jobs import Answer, Job, JobFailure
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
    """Only the first try at a puzzle counts. `changed` is called when the worker has answered."""

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        level: TableLevel,
        client: WorkerClient,
        changed: Callable[[], object] = lambda: None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.progress = DrillProgress()
        self.attempt: Judgement | None = None
        self.revealed = False
        self.solved = self.tried = 0
        self._counted, self._failure = False, ""
        self._level, self._client, self._changed, self._clock = level, client, changed, clock
        self._all = puzzles
        self._queue = self.progress.in_order(puzzles, clock())

    @property
    def puzzle(self) -> Puzzle | None:
        """None when nothing more is due."""
        return self._queue[0] if self._queue else None

    @property
    def weighing(self) -> bool:
        return self._client.is_working_on(Retry) and self.attempt is None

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
        self._client.ask(Retry(puzzle.state, tuple(entries), puzzle.solution.best), self._receive)

    def try_again(self) -> None:
        self._client.withdraw(Retry)
        self.attempt, self.revealed = None, False

    def reveal(self) -> None:
        self._client.withdraw(Retry)
        self._count(solved=False)
        self.revealed = True

    def next(self) -> None:
        """A puzzle that was not tried stays as due as it was."""
        self.try_again()
        self._queue, self._counted = self._queue[1:], False

    def close(self) -> None:
        self._client.withdraw(Retry)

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
    def score(self) -> str:
        return f"{self.solved} of {self.tried} solved" if self.tried else ""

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
    def outcome(self) -> str:
        if self.attempt is None:
            return ""
        end = after(self._puzzle().state, map(parse, self.attempt.played.lines))
        chances = sentences.attempt(self.attempt, lambda win: self._level.chance_at(win, end))
        return f"{'Solved' if self.passed else 'Not yet'}: {chances}"

    @property
    def worse_label(self) -> str:
        return "Tempting" if self._puzzle().difficulty else "In the game"

    @property
    def explanation(self) -> list[Fact]:
        """For when the answer is shown."""
        solution = self._puzzle().solution
        title, advice = LESSONS[solution.idea.lesson]
        answer = Puzzles.ANSWER(
            idea=solution.idea.text, best=solution.best.win, worse=solution.worse.win
        )
        return [answer, *solution.reasons, Puzzles.LESSON(title=title, advice=advice)]

    # Inside

    def _puzzle(self) -> Puzzle:
        if self.puzzle is None:
            raise Refusal(OnStudy.NO_PUZZLE())
        return self.puzzle

    def _farewell(self) -> Fact:
        if skipped := len(self.progress.in_order(self._all, self._clock())):
            return Puzzles.SKIPPED(count=skipped)
        soonest = min(map(self.progress.due, self._all), default=None)
        return Puzzles.NEXT_DUE(day=f"{soonest.astimezone():%Y-%m-%d}" if soonest else None)

    def _count(self, solved: bool) -> None:
        puzzle = self._puzzle()
        if not self._counted:
            self._counted, self.tried, self.solved = True, self.tried + 1, self.solved + solved
            self.progress.record(puzzle, solved, self._clock())

    def _receive(self, _: Job, answer: Answer | None) -> None:
        if isinstance(answer, Judgement):
            self.attempt = answer
            self.revealed = self.passed
            self._count(self.passed)
        elif isinstance(answer, JobFailure):
            self._failure = answer.reason
        self._changed()
