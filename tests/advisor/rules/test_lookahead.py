"""The Bio-Terrorist of practice games."""

import random
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from advisor.dealer import Dealer
from advisor.documents import as_seen_by
from advisor.record import from_lines, load
from advisor.rules.entries import Deed, SecretAction, TerroristSign
from advisor.rules.notes import NoteKind
from advisor.rules.referee import apply
from advisor.rules.state import Layer, Result
from advisor.rules.terrorist import secret as truth
from advisor.rules.terrorist.lookahead import choose
from advisor.rules.terrorist.secret import Secret
from harness.random_games import play_on

OLD_GAME = Path(__file__).parents[3] / "fixtures" / "practice-first-release.jsonl"


def position(*lines, purple=(), held=1):
    """The terrorist's turn, with both pawns in Atlanta and the hand from the bottom layer."""
    cubes = [f"set cubes {city} purple {count}" for city, count in dict(purple).items()]
    seats = ["player medic: ? ? ? ?", "player scientist: ? ? ? ?", "set turn medic"]
    turn = [f"set terrorist-cards: {held}", "set step terrorist"]
    return from_lines(
        ["game brink=2013 challenges=bioterrorist", *seats, *cubes, *lines, *turn]
    ).state


def turn(state, city, *hand):
    secret, actions = Secret(city, hand), []
    while not state.result and (legal := truth.legal_actions(state, secret)):
        actions.append(action := choose(state, secret, legal))
        if action.deed is Deed.PASS:
            break
        drawn = replace(action, city=action.city or "kolkata")
        secret, signs = truth.perform(state, secret, drawn if action.deed is Deed.DRAW else action)
        for sign in signs:
            state = apply(state, sign).state
    return actions, state, secret


def test_it_finds_the_two_cubes_that_empty_the_supply():
    purple = {"lima": 2, "tokyo": 2, "cairo": 2, "delhi": 2, "lagos": 2, "osaka": 1}
    assert turn(position(purple=purple), "sydney", "essen")[1].result is Result.LOST_CUBES


def test_it_flies_and_drives_to_the_eighth_outbreak():
    state = position("set outbreaks 7", purple={"osaka": 3})
    actions, state, _ = turn(state, "lagos", "tokyo")
    assert [action.deed for action in actions] == [Deed.DIRECT, Deed.DRIVE, Deed.INFECT]
    assert state.result is Result.LOST_OUTBREAKS


def test_it_wrecks_a_station():
    _, state, _ = turn(position("set stations: atlanta delhi"), "delhi", "cairo")
    assert state.stations == {"atlanta"}


def test_it_leaves_the_pawns_and_escapes():
    spotted = position("set terrorist spotted: atlanta")
    assert turn(spotted, "atlanta", "sydney")[2].city != "atlanta"
    captured = position("set terrorist captured: atlanta", held=0)
    assert turn(captured, "atlanta")[0][1] == SecretAction(Deed.ESCAPE, "kolkata")


@pytest.mark.parametrize("peeked", [("manila", "jakarta"), ("los-angeles", "tokyo")])
def test_it_uses_neither_the_hands_nor_a_look_at_the_deck(peeked):
    blind = position()
    told = position("set hand medic: paris airlift sydney")
    rest = tuple(card for card in told.layers[0].cards if card not in peeked)
    told = replace(told, layers=(*(Layer((card,)) for card in peeked), Layer(rest, 1)))
    assert turn(told, "sydney", "essen")[0] == turn(as_seen_by(blind, None), "sydney", "essen")[0]


def test_a_practice_game_of_the_first_release_goes_on_from_any_entry():
    game = load(OLD_GAME)
    entries = [step.entry for step in game.steps]
    cuts = [at + 1 for at, entry in enumerate(entries) if isinstance(entry, TerroristSign)]
    assert len(cuts) > 8 and not game.notices
    for cut in cuts[-8:]:
        dealer = Dealer(game.meta["practice-seed"])
        dealer.catch_up(entries[:cut])
        state = game.steps[cut - 1].state
        for entry, _ in islice(play_on(dealer, state, random.Random(cut)), 15):
            state, _, notes = apply(state, entry)
            assert NoteKind.WARNING not in [note.kind for note in notes]
