"""The set-up wizard's screen."""

from dataclasses import replace

from rich.text import Text

from advisor.dealer import Dealer
from advisor.notation import NotationError, canonical, parse
from advisor.rules.entries import NewGame
from advisor.rules.options import Options
from tui.app.entry.setup import Opening, Start, wizard
from tui.app.screens.form import FormScreen
from tui.display.lines import heading
from tui.live import saves
from tui.live.game import WATCHED
from tui.live.practice import SEED


class SetupScreen(FormScreen):
    def __init__(self, start: Start) -> None:
        super().__init__()
        self._start = start

    def begin(self) -> None:
        settings, style = self.advisor.settings, self.advisor.style
        last = _options(settings.last_game)
        self.start_dialogue(
            lambda: wizard(self._start, last, style, settings.hide_hands), self._open
        )

    def head(self, width: int) -> list[Text]:
        return [heading(self._start.value, self.advisor.style, width), Text()]

    def _open(self, opening: Opening) -> None:
        app, entries = self.advisor, opening.entries
        meta = {WATCHED: 1} if opening.watched else {}
        if self._start is Start.PRACTICE:
            meta[SEED] = app.new_seed()
            entries = Dealer(meta[SEED]).setup(opening.options, opening.team_size)
        game = saves.new_game(**meta)
        game.enter(*entries, marks=opening.marks)
        line = canonical(NewGame(replace(opening.options, piles=None)))
        app.adopt(replace(app.settings, last_game=line))
        app.open_game(game)


def _options(line: str) -> Options:
    try:
        entry = parse(line)
    except NotationError:
        return Options()
    return entry.options if isinstance(entry, NewGame) else Options()
