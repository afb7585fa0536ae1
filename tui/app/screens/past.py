"""The saved games."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from rich.text import Text

from advisor.record import library, load
from advisor.record.library import SavedGame
from advisor.record.transcripts import write_transcript
from advisor.rules.endings import RESULTS
from advisor.words.refusals_and_notes.deck_only import OnDeck
from tui.app.screens.form import FormScreen
from tui.display.lines import wrap
from tui.display.piece_style import PieceStyle
from tui.entry.files import export_dialogue
from tui.entry.questions import Choice, Dialogue, confirm, menu
from tui.entry.setup import describe
from tui.live.practice import SEED
from tui.report.group_record import GroupLevel, accuracy_note, group_record


def standing(game: SavedGame, style: PieceStyle) -> str:
    """Such as "turn 7 · Medic, Ana"."""
    if game.problem or not game.options:
        return game.problem or "empty"
    stage = RESULTS[game.result] if game.result else f"turn {game.turn}"
    if game.options.deck_only:
        return f"{stage} · infection deck only"
    practice = "practice · " * (SEED in game.meta)
    return f"{practice}{stage} · {', '.join(map(style.who, game.players))}"


class PastScreen(FormScreen):
    TITLE_TEXT = "Past games"
    CARD_WIDTH = 116
    WITH_MAP = False

    _record = Text()
    _last: SavedGame | None = None

    def begin(self) -> None:
        saved = library.saved_games()
        self._record = group_record(saved, self.advisor.style)
        self._level = GroupLevel(saved, self.advisor.settings)
        self.start_dialogue(partial(self._choose, saved, self._last), self.carry_out)

    def head(self, width: int) -> list[Text]:
        record = [part for line in self._record.split() for part in wrap(line, width)]
        with_chart = not self.line.conversation.answers  # the menu that follows needs the room
        level = self._level.lines(self.advisor.style, width, with_chart)
        return [*super().head(width), *record, *level, Text()]

    def _choose(
        self, saved: Sequence[SavedGame], last: SavedGame | None
    ) -> Dialogue[Callable[[], object]]:
        app = self.advisor
        if not saved:
            return (yield from menu("No game is saved", [Choice(self.dismiss, "Back")]))
        game = yield from menu("Which game?", [_row(game, app.style) for game in saved], last)
        self._last, path = game, game.path
        first = ["Review", "Open"] if game.result else ["Open", "Review"]
        choices = [Choice(what, what) for what in (*first, "Export a transcript", "Delete")]
        guide = [_row(game, app.style).label, str(path)]
        match (yield from menu("What shall be done with it?", choices, guide=guide)):
            case "Open":
                return partial(app.open_path, path)
            case "Review" if game.options and game.options.deck_only:
                return partial(setattr, self, "remark", app.style.say(OnDeck.NEEDS_BOARD()))
            case "Review":
                return lambda: app.review(load(path), path)
            case "Delete":
                keep = yield from confirm("Delete it for good?", "Keep it", "Delete it", guide)
                return (lambda: None) if keep else partial(library.delete, path)
        return partial(self._export, path, (yield from export_dialogue(game.modified)))

    def _export(self, path: Path, target: Path | None) -> None:
        if target:
            self.remark = write_transcript(load(path), target)


def _row(game: SavedGame, style: PieceStyle) -> Choice[SavedGame]:
    kind = describe(game.options) if game.options else ""
    return Choice(
        game,
        f"{game.modified:%Y-%m-%d %H:%M}  {standing(game, style)}",
        note=f"{kind}  {accuracy_note(game)}".strip(),
    )
