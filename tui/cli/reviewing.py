"""A game's review for a command, with a progress bar, and the group that it is for."""

import sys
from dataclasses import replace
from pathlib import Path

from advisor.record import Game, RecordError
from advisor.record.library import is_in_library
from advisor.rules.refusal import Refusal
from advisor.words.refusals_and_notes.deck_only import OnDeck
from search.levels.model import Level
from search.review.findings import Progress, Review
from search.review.own_scale import Group
from tui.cli.inline_worker import inline_client
from tui.cli.output import warn
from tui.cli.progress import progress
from tui.cli.sources import STANDARD_INPUT
from tui.live.past_games import group_before
from tui.live.review import Reviewer
from tui.live.settings import load_settings
from tui.worker.jobs import Answer, JobFailure


def group_of(source: str, level: Level | None = None) -> Group:
    """A game from outside the folder of saved games may be another group's."""
    path = Path(source)
    group = group_before(path, load_settings(warn)) if is_in_library(path) else Group()
    return replace(group, fixed=level)


def reviewed(game: Game, source: str) -> Review:
    """`source` is the GAME argument."""
    if game.deck_only:
        raise RecordError(source, str(OnDeck.NEEDS_BOARD()), 1)
    # A thread that comes back from the kernel should not wait long to go in again.
    sys.setswitchinterval(0.0005)
    answers: list[Answer] = []
    with progress(100) as show:

        def receive(answer: Answer) -> None:
            answers.append(answer)
            if isinstance(answer, Progress):
                show(100 * answer.done // max(answer.total, 1), "Reviewing")

        try:
            path = None if source == STANDARD_INPUT else Path(source)
            Reviewer(game, path, inline_client(), receive).start()
        except Refusal as refusal:
            raise RecordError(source, str(refusal), 1) from refusal
    if isinstance(answers[-1], JobFailure):
        raise RecordError(source, answers[-1].reason, 1)
    assert isinstance(answers[-1], Review)
    return answers[-1]
