"""The inferred cities against the Bio-Terrorist's true rules, and the check of the secret log."""

import random
from dataclasses import replace

import pytest

from advisor.dealer import Dealer
from advisor.notation import parse
from advisor.rules.board import CITIES
from advisor.rules.entries import Deed, Sign, TerroristSign
from advisor.rules.refusal import Refusal
from advisor.rules.state import Cover
from advisor.rules.status import pawn_cities
from advisor.rules.terrorist import secret as truth
from advisor.rules.terrorist.log import check_log
from advisor.rules.terrorist.strategy import plausible
from tests.advisor.rules.simulation import TERRORIST_VARIANTS, random_game
from tests.advisor.rules.table import dealt

DONE = TerroristSign(Sign.DONE)


def erratic(city, hand, state, legal):
    """Any kind of action, with a taste for meeting the team."""
    rng = random.Random(repr(legal))
    meetings = [act for act in legal if any(act.city == p.city for p in state.players)]
    deed = rng.choice(sorted({action.deed for action in legal}))
    fitting = [action for action in legal if action.deed is deed]
    return rng.choice(meetings if meetings and rng.random() < 0.5 else fitting)


def terrorist_game(seed):
    dealer = Dealer(seed, strategy=erratic if seed % 2 else plausible)
    options = TERRORIST_VARIANTS[seed // 2 % len(TERRORIST_VARIANTS)]
    return dealer, random_game(options, random.Random(seed), dealer)


@pytest.mark.parametrize("seed", range(24))
def test_the_true_city_is_always_possible_and_the_true_log_passes(seed):
    dealer, game = terrorist_game(seed)
    history = []
    for entry, state in game:
        history.append((entry, state))
        if dealer.secret and state.terrorist.cover is not Cover.OUT:
            assert dealer.secret.city in state.terrorist.whereabouts
    for line in dealer.log:
        history.append((line, state))
        notes = check_log(history)
    assert notes[-1].text == "The log is complete: the Bio-Terrorist kept the rules."


def brute_force_turn(secrets, turn, drawn):
    """Every secret that some legal turn leads to while showing exactly these signs."""
    signs = [sign for _, sign in turn[:-1]]
    ends, todo, seen = set(), [(secret, 0) for secret in secrets], set()
    while todo:
        secret, shown = todo.pop()
        if shown == len(signs):
            ends.add(secret.next_turn())
        state = turn[shown][0]
        for action in truth.legal_actions(state, secret):
            if action.deed is Deed.DRAW:
                if secret.turn.count(Deed.DRAW) == len(drawn):
                    continue
                action = drawn[secret.turn.count(Deed.DRAW)]
            after, more = truth.perform(state, secret, action)
            node = (replace(after, turn=tuple(sorted(after.turn))), shown + len(more))
            if list(more) == signs[shown : node[1]] and node not in seen:
                seen.add(node)
                todo.append(node)
    return ends


def compare_with_brute_force(seed, turns):
    """The search starts from every city. Cards are shown when used, so it may know the hand."""
    dealer, game = terrorist_game(seed)
    before, secrets, turn, compared = None, None, [], 0
    for entry, state in game:
        sign = entry if isinstance(entry, TerroristSign) else None
        if dealer.secret and secrets is None:
            secrets = {replace(dealer.secret, city=city) for city in CITIES}
        if sign and sign.sign is Sign.REVEALS:
            secrets = {replace(secret, hand=()) for secret in secrets}
        elif sign and (turn or dealer.secret.turn or sign == DONE):
            turn.append((before, sign))
        elif sign:
            secrets = {secret for secret in secrets if secret.city == sign.city}
        if secrets and not turn and hidden(state) and not dealer.declaration(state):
            secrets = {secret for secret in secrets if secret.city not in pawn_cities(state)}
        if sign == DONE:
            drawn = [action for action in dealer.log[-1].actions if action.deed is Deed.DRAW]
            secrets, turn = brute_force_turn(secrets, turn, drawn), []
            assert {secret.city for secret in secrets} == set(state.terrorist.whereabouts)
            compared += 1
            if compared == turns:
                break
        before = state
    return compared


def hidden(state):
    return state.terrorist.cover is Cover.HIDDEN


@pytest.mark.parametrize("seed", range(12))
def test_the_possible_cities_are_those_that_brute_force_finds(seed):
    assert compare_with_brute_force(seed, turns=4) > 0


def finished_game():
    table = dealt("medic scientist", "brink=2009 challenges=bioterrorist")
    table("draw ? ?; infect paris essen; terrorist infect tehran; terrorist flight tehran")
    table("terrorist done; drive washington; draw ? ?; infect cairo delhi; terrorist draw")
    table.refuses("log start karachi: tehran lima", "when a game with one is over")
    return table("terrorist done; concede")


START = "log start karachi: tehran lima"
FIRST = "log turn: drive tehran / infect / charter milan"


def check(lines):
    table = finished_game()
    for line in lines.split(";"):
        table.history.append((parse(line.strip()), table.state))
        notes = check_log(table.history)
    return " ".join(note.text for note in notes)


def test_an_honest_log():
    """BT12"""
    said = check(f"{START}; {FIRST}; log turn: draw osaka / drive paris / pass")
    assert "is in Paris" in said
    assert "kept the rules" in said


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (FIRST, "begins with `log start"),
        ("log start karachi: tehran", "starts with 2 cards"),
        ("log start atlanta: tehran lima", "did not say so"),
        ("log start karachi: tehran paris", "Paris turned up elsewhere"),
        (f"log start lima: tehran lima; {FIRST}", "Tehran is not next to Lima"),
        (f"log start karachi: osaka lima; {FIRST}", "Tehran was not in the hand"),
        (f"{START}; {FIRST} / drive essen", "two actions and one free drive"),
        (f"{START}; log turn: infect / direct tehran", "would have seen `infect karachi`"),
        (f"{START}; log turn: drive tehran / infect / charter washington", "did not say so"),
        (f"{START}; {FIRST}; log turn: draw paris", "cannot have been the top card"),
        (f"{START}; {FIRST}; log turn: draw osaka; log turn:", "only 2 turns"),
    ],
)
def test_a_log_that_does_not_fit(lines, reason):
    with pytest.raises(Refusal, match=reason):
        check(lines)


def test_a_forced_log_line_goes_on_and_is_remembered():
    assert "broke the rules" in check(f"{START}; force {FIRST} / drive essen; log turn: draw osaka")
