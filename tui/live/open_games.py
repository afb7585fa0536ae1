"""The games that a program has open. None is let go while it has entries that are not on disk."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Final

from advisor.record import Game, RecordError, library, load
from tui.live.game import LiveGame

TERMINATIONS: Final = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
"""How a shutdown, or the closing of the terminal, ends a program."""


class OpenGames:
    def __init__(self) -> None:
        self._playing: LiveGame | None = None
        self._open: list[LiveGame] = []

    def play(self, live: LiveGame | None) -> None:
        """The table turns to this game, or to none."""
        self._playing = live
        self.unsaved()
        if live:
            self._open = [*(each for each in self._open if each.game is not live.game), live]

    def unsaved(self) -> list[Game]:
        """Tries once more to save each game, and returns those for which that failed."""
        behind = [live for live in self._open if not _catch_up(live)]
        for live in [live for live in self._open if live not in behind]:
            if self._playing is None or live.game is not self._playing.game:
                live.game.close()
                self._open.remove(live)
        return [live.game for live in behind]

    def discard(self) -> None:
        for live in self._open:
            live.game.close()
        self._open = []

    def close(self) -> list[str]:
        """With nobody left to ask. Says what has become of each game that could not be saved."""
        fates = [_rescue(game) for game in self.unsaved()]
        self.discard()
        return fates


def on_termination(leave: Callable[[], object]) -> None:
    """Has the running loop call `leave`, so that there is a last save. `nohup` still holds."""
    with suppress(NotImplementedError, RuntimeError):  # on Windows, or off the main thread
        for each in TERMINATIONS:
            if signal.getsignal(each) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(each, leave)


def why_unsaved(game: Game) -> str:
    return f"The latest entries are not saved. {game.save_error}"


def _catch_up(live: LiveGame) -> bool:
    """Tells whether the disk now has all of the game."""
    game = live.game
    live.decks.follow()
    if game.save_error and game.steps:
        game.save()
    if not (game.save_error and game.steps and game.path):
        return True
    try:  # a read-only game may only have been looked at
        kept = load(game.path)
    except RecordError:
        return False
    return (kept.fingerprint, kept.meta) == (game.fingerprint, game.meta)


def _rescue(game: Game) -> str:
    failure = f"The latest entries could not be saved in {game.path}"
    try:
        game.save_as(Path(mkdtemp(prefix="pandemic-advisor-")) / library.new_path().name)
    except (OSError, RecordError):
        return f"{failure}, nor in the temporary folder. They are lost."
    return f"{failure}. The whole game is in {game.path}: move it to a safe place."
