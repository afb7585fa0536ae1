"""The end of `console` and `serve`, which must not lose entries without a word."""

from collections.abc import Iterator
from typing import Final

from advisor.record import RecordError
from tui.cli.output import warn
from tui.entry.files import typed_path
from tui.live.open_games import OpenGames, why_unsaved

_QUESTION: Final = (
    "Make room and press Enter to try again. Or type save FILE to save the game elsewhere, "
    "or discard to lose those entries."
)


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
