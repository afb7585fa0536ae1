from typing import Annotated

import typer

from advisor.record import RecordError
from advisor.rules.deck_only.state import MOST_CARDS
from tui.cli import answers
from tui.cli.commands.options import GameArgument, JsonOption
from tui.cli.sources import board_of, position_of, read_game


def command(
    game: GameArgument,
    as_json: JsonOption = False,
    cards: Annotated[
        int | None,
        typer.Option(
            min=0, max=MOST_CARDS, help="In a deck-only game, look this many cards ahead."
        ),
    ] = None,
) -> None:
    """Print what can go wrong in GAME if nobody acts: this turn, and over the coming round."""
    state = position_of(played := read_game(game), game)
    if state.deck_only:
        answers.deck_risk(state.deck_only, cards).print(as_json)
    elif cards is not None:
        raise RecordError(game, "--cards is for a deck-only game.", 1)
    else:
        answers.risk(board_of(played, game)).print(as_json)
