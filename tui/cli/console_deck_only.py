"""The console's commands that only a deck-only game has."""

from typing import Final

from advisor.notation import NotationError, parse, terms
from advisor.notation.context import Context
from advisor.notation.grammar import FORMS
from advisor.notation.tokens import split
from advisor.rules.deck_only import full_game
from advisor.rules.deck_only.state import MOST_CARDS, DeckState
from advisor.rules.entries import Entry, NewGame
from advisor.rules.pieces import Role
from advisor.rules.refusal import Refusal
from tui.cli.console_options import read_options
from tui.words.refusals import OnConsole

AFTER_CATCH_UP: Final = (
    "This is now a full game with the same infection deck, and any flagged city has three cubes. "
    "The advice needs the rest of the table: use set hand, set pawn, set cubes, set stations, "
    "set disease, set outbreaks and set player-discard. `undo` brings the deck-only game back."
)
_GAME_KEYS: Final = [slot.key for slot in FORMS["game"].slots if slot.key]


def read_cards(text: str) -> int | None:
    """What follows `risk`."""
    given, rest = read_options(text, ["cards"])
    cards = given.get("cards", "0")
    if split(rest) or not (cards.isascii() and cards.isdigit() and int(cards) <= MOST_CARDS):
        raise NotationError(f"'risk' takes only cards=N, with N from 0 to {MOST_CARDS}.")
    return int(cards) if given else None


def catch_up(state: DeckState | None, text: str) -> list[Entry]:
    """The lines for `catch-up ROLE ROLE ...`, which also takes the options of a `game` line."""
    if state is None:
        raise Refusal(OnConsole.NOT_DECK_ONLY())
    full_game.check_standard(state)
    given, rest = read_options(text, _GAME_KEYS)
    words, roles = split(rest), []
    while words:
        match = terms.ROLE.match(words)
        if match is None or len(match.terms) > 1:
            raise Context(None).unknown(words, [terms.ROLE])
        roles.append(Role(match.terms[0].word))
        del words[: match.length]
    if not roles:
        raise NotationError(
            "Name the roles in turn order, from whose turn it is: catch-up medic scientist"
        )
    if not (state.options.epidemics or "epidemics" in given):
        raise NotationError("Say how many Epidemics the game has in all, as in: epidemics=5")
    given = {"epidemics": str(state.options.epidemics)} | given
    game = parse(" ".join(["game", *(f"{key}={value}" for key, value in given.items())]))
    assert isinstance(game, NewGame)
    return full_game.opening(state, game.options, roles)
