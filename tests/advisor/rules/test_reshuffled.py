"""A game that was joined or caught up after an Epidemic that nobody typed."""

from collections import Counter
from itertools import combinations
from math import prod

import pytest

from advisor.record import from_lines, load
from advisor.rules.options import Options
from advisor.rules.reshuffled import likely_on_top, size_chances, without
from advisor.rules.state import Layer, Reshuffled, State
from tests.advisor.rules.table import Table

JOINED = [
    "game epidemics=5",
    "player medic: ? ? ? ?",
    "player scientist: ? ? ? ?",
    "set turn medic",
    "set epidemics 2",
    *(f"set cubes {place} 2" for place in ("tokyo red", "osaka red", "lagos yellow")),
    *(f"set cubes {place} 2" for place in ("kinshasa yellow", "cairo black", "paris blue")),
    "set infection-discard: tokyo lagos cairo paris",
    "set reshuffled:",
]


def joined(*lines):
    return Table("; ".join([*JOINED, *lines]))


def test_at_least_the_set_up_and_the_epidemics_cards_were_shuffled_back():
    state = joined().state
    assert sum(size_chances(state.reshuffled, state.layers[-1].cards)[7:]) > 0.99
    assert likely_on_top(state)[0] == ("kinshasa", "osaka")


def test_any_card_of_the_deck_can_come_at_either_end():
    table = joined("set step infect", "infect bogota osaka", "set drawn: epidemic", "epidemic lima")
    assert likely_on_top(table.state)[0] == ("kinshasa",)
    assert table.state.layers[0].cards == (
        *("bogota", "cairo", "lagos", "lima", "osaka", "paris", "tokyo"),
    )
    table.refuses("infect kinshasa", "cannot be the top")


def test_the_doubt_ends_when_those_cards_must_all_have_been_turned():
    table = joined("set step infect", "infect osaka kinshasa")
    for card in table.state.layers[-1].cards[:22]:
        table(f"set cubes none; set step infect; infect {card}")
    assert table.state.reshuffled is None


def test_naming_the_layers_ends_the_doubt():
    assert joined("set infection-top: osaka lima").state.reshuffled is None


def test_the_doubt_is_saved(tmp_path):
    with from_lines([*JOINED, "set step infect", "infect bogota osaka"]) as game:
        game.save_as(tmp_path / "game.jsonl")
    opened = load(tmp_path / "game.jsonl")
    assert opened.state == game.state and not opened.notices


@pytest.mark.parametrize("from_top", [True, False, None])
def test_a_card_that_leaves_teaches_what_counting_every_deck_does(from_top):
    cards = ("cairo", "delhi", "essen", "lima", "milan", "paris")
    known = Reshuffled({"cairo": 9.0, "lima": 2.0, "paris": 0.5}, (0.3, 0.1, 0.4, 0.05))

    def decks(reshuffled, cards):
        return {
            top: size * prod(reshuffled.odds.get(card, 1) for card in top)
            for count, size in enumerate(reshuffled.sizes)
            for top in combinations(cards, count)
        }

    expected = Counter()
    for top, weight in decks(known, cards).items():
        rest = [card for card in cards if card not in top]
        end = {True: top or rest, False: rest, None: ["lima"]}[from_top]
        expected[tuple(c for c in top if c != "lima")] += weight * end.count("lima") / len(end)
    state = State(Options(), layers=(Layer(cards),), reshuffled=known)
    found = decks(without(state, "lima", from_top), [c for c in cards if c != "lima"])
    assert found == pytest.approx({top: x / expected.total() for top, x in expected.items()})
