"""What one phone says aloud, so that all eyes can stay on the board."""

from collections.abc import Iterator
from typing import Final

from advisor.rules.notes import NoteKind
from advisor.rules.status import awaiting
from advisor.words import Fact
from search.results import Stake
from tui.display.piece_style import PieceStyle
from tui.live.game import LiveGame
from tui.live.recent import CAUGHT_UP, placed
from tui.live.view import GameView
from tui.live.visibility import Audience
from tui.words.table import Aloud

_DESK: Final = "speech"  # so that no phone's own choice of plan or hint is read out


def spoken(live: LiveGame, style: PieceStyle) -> list[tuple[str, str]]:
    """Each line with a name, under which it is said once.

    The whole room hears it, so it comes from the view of whoever may know least, and never from
    the speaking phone's own.
    """
    view = live.view(Audience.TERRORIST if live.state.terrorist else Audience.WATCHER, _DESK)
    advice, turn = view.advice, view.steps[-1].next_turn
    lines = {f"cubes {view.revision}": [*_board_news(view)]}
    if not view.hands_hidden:  # the coach's words follow from every hand
        lines[f"moves {turn}"] = [advice.coach] if advice.coach else []
        if advice.headline and advice.stakes and not advice.thinking:
            why = advice.lines[: advice.stakes.kind is not Stake.FREE]
            lines[f"coach {turn} {awaiting(view.state)}"] = [advice.headline, *why]
    return [
        (name, " ".join(_said(f, style) for f in facts)) for name, facts in lines.items() if facts
    ]


def _said(fact: Fact, style: PieceStyle) -> str:
    """A heading needs a full stop too, or the voice runs on."""
    text = style.say(fact)
    return text + "." * text[-1:].isalnum()


def _board_news(view: GameView) -> Iterator[Fact]:
    if view.recap:
        cubes = {} if view.recap.unsettled else view.recap.cubes
        yield from [Aloud.CORRECTED()] if cubes else []
    else:
        added = view.steps[len(view.steps) - view.added :]
        steps = [step for step in added if step.turn and CAUGHT_UP not in step.marks]
        notes = [note for step in steps for note in step.notes]
        # The players have taken off what they treated.
        cubes = {place: count for place, count in placed(steps).items() if count > 0}
        if steps and steps[0].before and steps[0].before.board.epidemics < view.state.epidemics:
            yield Aloud.EPIDEMIC()
        if burst := [note.city for note in notes if note.kind is NoteKind.OUTBREAK and note.city]:
            yield Aloud.OUTBREAKS(cities=burst)
    for (city, color), count in cubes.items():
        yield (Aloud.ADD if count > 0 else Aloud.TAKE_OFF)(city=city, color=color, count=abs(count))
