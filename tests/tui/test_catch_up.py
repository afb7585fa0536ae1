"""Catching up keeps what is shown, the turn and the step included."""

import pytest

from advisor.record import Game, from_lines
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from tests.tables import FIRST_TURN, game_after
from tui.display.piece_style import PieceStyle
from tui.entry import deck_only
from tui.entry.catch_up import catch_up
from tui.entry.questions import Choice, Conversation
from tui.live.settings import Settings

NINE = "infect cairo beijing lima atlanta baghdad lagos chicago kolkata bogota"


def answered(begin, **answers):
    """Keeps what is shown, but where a prompt starts with one of the keys."""
    talk = Conversation(begin)
    while question := talk.question:
        key = next((key for key in answers if question.prompt.startswith(key)), None)
        kept = question.default or next(each for each in question.choices if each.possible)
        talk.answer(Choice(answers[key], "") if key else kept)
    return talk.result


@pytest.mark.parametrize(
    "lines",
    [
        ["drive miami"],
        ["pass"],
        ["pass", "draw paris epidemic"],
        ["pass", "draw paris epidemic", "epidemic lima"],
        ["pass", "draw paris lima", "infect essen"],
        FIRST_TURN,
    ],
)
def test_keeping_every_answer_changes_nothing(lines):
    assert answered(lambda: catch_up(game_after(*lines).state, PieceStyle()))[0] == ()


def test_an_epidemic_that_was_missed_leaves_a_doubt_and_no_guess():
    game = game_after(*FIRST_TURN)
    game.enter(*answered(lambda: catch_up(game.state, PieceStyle()), Epidemics=1)[0])
    assert game.state.reshuffled and len(game.state.layers) == 1


@pytest.mark.parametrize("second_player", [False, True])
@pytest.mark.parametrize(
    ("lines", "waits_for", "revealed"),
    [
        ([], Awaiting.ACTION, 0),
        (["epidemic paris"], Awaiting.INFECT, 0),
        (["epidemic paris", "infect lima"], Awaiting.INFECT, 1),
    ],
)
def test_a_deck_only_game_is_taken_over_in_its_turn_and_step(
    lines, waits_for, revealed, second_player
):
    deck = from_lines(["game mode=deck-only players=2 epidemics=5", NINE, "set turn 9", *lines])

    def begin():
        return deck_only.catch_up(deck.state, Settings(), PieceStyle())

    game = Game()
    game.enter(*answered(begin).entries)
    role = game.state.players[second_player].role
    game.enter(*answered(begin, Whose=role).entries)
    state = game.state
    assert (awaiting(state), state.turn.revealed, state.active.role) == (waits_for, revealed, role)
    assert (game.steps[-1].next_turn, state.layers) == (9, deck.state.layers)
