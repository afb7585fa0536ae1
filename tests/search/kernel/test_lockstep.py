from advisor.rules.entries import Sign
from advisor.rules.pieces import MUTATION, Event, MutationEvent, Role, StrainEffect
from advisor.rules.state import Result
from search.kernel.game import pieces as codes
from search.kernel.game.moves import Kind
from search.kernel.packing import CARDS, EFFECTS, ROLES
from tests.search.kernel.lockstep import VARIANTS, play_games


def test_the_referee_and_the_kernel_agree_on_everything_in_the_box():
    seen = play_games(range(12 * len(VARIANTS)))

    decisions = [kind for kind in Kind if kind < Kind.PLAY]
    # The search's terrorist never draws an eighth card, so it never discards one.
    signs = [sign for sign in Sign if sign is not Sign.DISCARD]
    results = [result for result in Result if result is not Result.CONCEDED]
    wanted = [*VARIANTS, *Role, *Event, *StrainEffect, *MutationEvent, *decisions, *signs, *results]
    wanted += [MUTATION, "window", *(f"{team} players" for team in (2, 3, 4, 5))]
    assert [part for part in wanted if not seen[type(part), part]] == []


def test_the_kernel_numbers_the_pieces_in_the_referees_order():
    assert [role.name for role in ROLES] == [role.name for role in codes.Role]
    assert [effect.name for effect in EFFECTS] == [effect.name for effect in codes.StrainEffect]
    assert [CARDS[event].name for event in codes.Event] == [event.name for event in codes.Event]
    first = codes.FIRST_MUTATION_EVENT
    assert all(CARDS[first + event].name == event.name for event in codes.MutationEvent)
