from collections import Counter

import numba
import pytest

from advisor.rules import entries
from advisor.rules.boxes import BASE, IN_THE_LAB, ON_THE_BRINK, STATE_OF_EMERGENCY
from advisor.rules.entries import Sign
from advisor.rules.pieces import EMERGENCIES, EPIDEMIC, MUTATION, MutationEvent, Role
from advisor.rules.state import Result
from harness.random_games import BOX_VARIANTS
from search.kernel.game.moves import MoveKind, make_move
from search.kernel.packing import CARDS, pack
from tests.search.kernel.lockstep import VARIANTS, B, Lockstep, play_games
from tests.search.tables import after, table

pytestmark = pytest.mark.slow


def pieces_of(*boxes):
    parts = ("roles", "events", "strain_effects", "mutation_events")
    return [piece for box in boxes for part in parts for piece in getattr(box, part)]


def missing(seen, wanted):
    return [part for part in wanted if not seen[type(part), part]]


def test_the_referee_and_the_kernel_agree_on_the_base_game_and_on_the_brink():
    # Sabotage is rare, so there are twice as many games with a terrorist.
    games, variants = 12 * len(VARIANTS), list(enumerate(VARIANTS * 12))
    more = [games + seed for seed, options in variants if B in options.challenges]
    seen = play_games([*range(games), *more])

    decisions = [kind for kind in MoveKind if kind < MoveKind.PLAY]
    # The search's terrorist never draws an eighth card, so it never discards one.
    signs = [sign for sign in Sign if sign is not Sign.DISCARD]
    results = [result for result in Result if result is not Result.CONCEDED]
    wanted = [*VARIANTS, *pieces_of(BASE, ON_THE_BRINK), *decisions, *signs, *results]
    wanted += [MUTATION, "window", *(f"{team} players" for team in (2, 3, 4, 5))]
    assert missing(seen, wanted) == []


def test_they_agree_on_the_later_boxes_and_the_house_rules():
    seen = play_games(range(22 * len(BOX_VARIANTS)), BOX_VARIANTS)

    decisions = [kind for kind in MoveKind if MoveKind.PILOT <= kind <= MoveKind.ARRANGE]
    powers = [
        (Role.FIELD_DIRECTOR, entries.Treat),
        (Role.LOCAL_LIAISON, entries.Give),
        (Role.PILOT, entries.Move),
        (Role.VIROLOGIST, entries.Treat),
        (Role.VIROLOGIST, entries.Cure),
        (Role.COLONEL, entries.Quarantine),
        (Role.GENE_SPLICER, entries.Cure),
        (Role.PHARMACIST, entries.Treat),
    ]
    wanted = [*BOX_VARIANTS, *pieces_of(IN_THE_LAB, STATE_OF_EMERGENCY), *EMERGENCIES]
    assert missing(seen, [*wanted, *decisions, *powers, "1 players", "6 players"]) == []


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
