"""The inferred cities against the Bio-Terrorist's true rules, and the check of the secret log."""

import pytest

from advisor.notation import parse
from advisor.rules.refusal import Refusal
from advisor.rules.state import Cover
from advisor.rules.terrorist.log import check_log
from harness.whereabouts import compare_with_brute_force, terrorist_game
from tests.advisor.rules.table import dealt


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
