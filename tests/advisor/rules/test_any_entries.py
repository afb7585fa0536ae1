"""Whatever is entered, in whatever order, gives a sound state or a clean refusal."""

import dataclasses
import random
import types
import typing
from enum import Enum

import pytest

from advisor.dealer import Dealer
from advisor.rules import entries, repairs
from advisor.rules.audit import BrokenState, audit
from advisor.rules.board import CITIES
from advisor.rules.entries import Entry, Force
from advisor.rules.legal import legal_entries
from advisor.rules.pieces import Emergency, Event, MutationEvent, Role
from advisor.rules.player_deck import unannounced
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Layer
from harness.random_games import BOX_VARIANTS, VARIANTS, choose, random_game, set_up
from tests.advisor.rules.table import DECISIONS, game

GAMES = [*VARIANTS, *BOX_VARIANTS]
KINDS = [
    kind
    for module in (entries, repairs)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Entry) and kind.__module__ == module.__name__
    if kind not in (Entry, Force, repairs.Repair, entries.NewGame)
]
HINTS = {kind: typing.get_type_hints(kind) for kind in (*KINDS, entries.SecretAction)}
ODD_CARDS = [*Event, *MutationEvent, *Emergency, *["epidemic", "mutation", "?"] * 4]


def any_word(state, rng):
    """Mostly a card or a city that matters just now."""
    near = [*CITIES[state.active.city].links, *(p.city for p in state.players)]
    held = [card for player in state.players for card in player.hand]
    piles = [state.player_discard, state.infection_discard, *(x.cards for x in state.layers[:1])]
    pools = [near, held, state.active.hand, sorted(state.stations), list(CITIES), ODD_CARDS]
    return rng.choice(rng.choice([pool for pool in (*pools, *piles) if pool]))


def any_value(hint, state, rng):
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return any_value(rng.choice(parts), state, rng)
    if origin is tuple and parts[-1] is Ellipsis:
        parts = parts[:1] * rng.choice([0, 1, 1, 2, 2, 2, 3, 5, 6, 9])
    if origin is tuple:
        return tuple(any_value(part, state, rng) for part in parts)
    if hint is Role and rng.random() < 0.8:
        return rng.choice(state.players).role
    if issubclass(hint, Enum):
        return rng.choice(list(hint))
    if dataclasses.is_dataclass(hint):
        return hint(**{name: any_value(h, state, rng) for name, h in HINTS[hint].items()})
    simple = {bool: [False, True], int: [-1, 0, 0, 1, 1, 2, 3, 3, 7, 8, 99], type(None): [None]}
    return rng.choice(simple[hint]) if hint in simple else any_word(state, rng)


def attempt(state, entry):
    """The state after the entry, if it or its forced form is taken."""
    try:
        outcome = apply(state, entry)
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))
        try:
            outcome = apply(state, Force(entry))
        except Refusal:
            assert not refusal.can_force
            return state
        assert refusal.can_force
        assert outcome.notes[0].kind == "warning"
    if isinstance(outcome.entry, DECISIONS) and not (unannounced(state) or state.result):
        assert outcome.entry in legal_entries(state)
    assert apply(state, outcome.entry)[:2] == outcome[:2]
    audit(outcome.state)
    return outcome.state


def sensible_entry(state, rng):
    try:
        return choose(state, rng) or Dealer(rng.getrandbits(32)).deal(state)
    except Refusal:
        return None


def scramble(options, seed, steps):
    rng = random.Random(seed)
    *_, (_, state) = set_up(Dealer(seed), options, options.seats or rng.randint(2, 4))
    for _ in range(steps):
        if state.result and rng.random() < 0.5:
            state = attempt(attempt(state, repairs.SetOutbreaks(0)), repairs.SetResult(None))
        elif rng.random() < 0.25 and (entry := sensible_entry(state, rng)):
            state = apply(state, entry).state  # neither list nor dealer may ever be refused
            audit(state)
        else:
            kind = rng.choice([*KINDS, *[entries.Play, entries.TerroristSign, entries.Move] * 5])
            state = attempt(state, any_value(kind, state, rng))
        yield state


@pytest.mark.parametrize("variant", range(len(GAMES)))
def test_any_entry_gives_a_sound_state_or_a_refusal(variant):
    for seed in range(2):
        assert len(list(scramble(GAMES[variant], 100 * variant + seed, steps=500))) == 500


@pytest.mark.parametrize("variant", range(len(GAMES)))
def test_each_legal_entry_is_listed_once_and_taken_as_it_is(variant):
    rng = random.Random(variant)
    for _, state in random_game(GAMES[variant], rng):
        audit(state)
        legal = legal_entries(state)
        assert len(set(legal)) == len(legal)
        for entry in rng.sample(legal, min(len(legal), 15)):
            assert apply(state, entry).entry == entry


@pytest.mark.parametrize(
    ("fields", "claim"),
    [
        ({"player_discard": ("paris", "paris")}, "each player card is in one place"),
        ({"infection_discard": ("paris",)}, "each infection card is in one place"),
        ({"layers": (Layer(("paris",)),)}, "each infection card is in one place"),
        ({"cubes": {(city, "red"): 1 for city in CITIES}}, "no cube is used twice"),
        ({"ban_seat": 2}, "seats exist"),
        ({"stations": frozenset({"atlantis"})}, "on the map"),
        ({"strain": "purple"}, "standard colour"),
        ({"outbreaks": 8}, "a finished game has a result"),
    ],
)
def test_the_audit_finds_what_is_wrong(fields, claim):
    with pytest.raises(BrokenState, match=claim):
        audit(dataclasses.replace(game().state, **fields))
