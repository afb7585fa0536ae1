"""The end of `console` and `serve`, which must not lose entries without a word."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from advisor.record import RecordError
from tui.cli.output import warn
from tui.entry.files import typed_path
from tui.live.open_games import TERMINATIONS, OpenGames, why_unsaved

_QUESTION: Final = (
    "Make room and press Enter to try again. Or type save FILE to save the game elsewhere, "
    "or discard to lose those entries."
)


@contextmanager
def saving_when_terminated(games: OpenGames) -> Iterator[None]:
    """For a program without an event loop. Nobody is there to be asked."""

    def terminate(number: int, frame: object) -> None:
        raise SystemExit("\n".join(games.close()) or 128 + number)

    can_listen = threading.current_thread() is threading.main_thread()
    heard = [
        each for each in TERMINATIONS if can_listen and signal.getsignal(each) != signal.SIG_IGN
    ]
    before = {each: signal.signal(each, terminate) for each in heard}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def leave(games: OpenGames, answers: Iterator[str]) -> None:
    """Asks for as long as something is unsaved, and somebody answers."""
    try:
        while unsaved := games.unsaved():
            warn(f"{why_unsaved(unsaved[0])}\n{_QUESTION}")
            if (answer := next(answers, None)) is None:
                break
            verb, _, name = answer.strip().partition(" ")
            if verb.lower() == "discard" and not name:
                games.discard()
            elif verb.lower() == "save" and name.isprintable() and name:
                try:
                    unsaved[0].save_as(path := typed_path(name.strip(" \"'")))
                    warn(f"The game is saved as {path}.")
                except RecordError as error:
                    warn(str(error))
    finally:
        if fates := games.close():
            raise SystemExit("\n".join(fates))
