from collections import Counter

import numba
import pytest

from advisor.rules.entries import Sign
from advisor.rules.pieces import EPIDEMIC, MUTATION, Event, MutationEvent, Role, StrainEffect
from advisor.rules.state import Result
from search.kernel.game.moves import MoveKind, make_move
from search.kernel.packing import CARDS, pack
from tests.search.kernel.lockstep import VARIANTS, B, Lockstep, play_games
from tests.search.tables import after, table

pytestmark = pytest.mark.slow


def test_the_referee_and_the_kernel_agree_on_everything_in_the_box():
    # Sabotage is rare, so there are twice as many games with a terrorist.
    games, variants = 12 * len(VARIANTS), list(enumerate(VARIANTS * 12))
    more = [games + seed for seed, options in variants if B in options.challenges]
    seen = play_games([*range(games), *more])

    decisions = [kind for kind in MoveKind if kind < MoveKind.PLAY]
    # The search's terrorist never draws an eighth card, so it never discards one.
    signs = [sign for sign in Sign if sign is not Sign.DISCARD]
    results = [result for result in Result if result is not Result.CONCEDED]
    wanted = [*VARIANTS, *Role, *Event, *StrainEffect, *MutationEvent, *decisions, *signs, *results]
    wanted += [MUTATION, "window", *(f"{team} players" for team in (2, 3, 4, 5))]
    assert [part for part in wanted if not seen[type(part), part]] == []


def test_a_mutation_event_without_effect_opens_the_window_before_the_epidemic():
    game = Lockstep(0, Counter())
    game.state = table(
        "medic atlanta: airlift lima paris tokyo",
        "scientist atlanta: cairo delhi essen osaka",
        then=["set disease purple eradicated"],
        game="brink=2013 challenges=mutation",
    )
    game.state = after(game.state, "pass")
    game.future.base["position"] = pack(game.state)
    cards = CARDS.index(MutationEvent.SPREADS), CARDS.index(EPIDEMIC)
    game.chance(numba.njit(lambda one, other: make_move(MoveKind.DRAW, one, other))(*cards))
    assert game.position.between_cards


def test_python_is_told_that_it_cannot_call_an_inner_function():
    with pytest.raises(TypeError, match="make_move"):
        make_move(MoveKind.PASS)
