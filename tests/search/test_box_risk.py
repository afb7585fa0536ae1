"""The risk under the later boxes, against every way that the cards can fall for the referee."""

from collections import Counter
from dataclasses import replace
from itertools import permutations, product

import pytest

from advisor.rules.board import CITIES
from advisor.rules.drawing import cards_to_draw
from advisor.rules.entries import Draw, EmergencyCard, Epidemic, Infect
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import EPIDEMIC, UNANNOUNCED, Emergency
from advisor.rules.player_deck import STARTING_HAND, emergency_piles, piles_left, unseen_emergencies
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, Layer
from advisor.rules.status import awaiting
from search.analysis.risk import risk
from tests.search.tables import after, table

pytestmark = pytest.mark.slow

TOP, BOTTOM = ("lima", "osaka", "santiago", "tokyo"), ("bogota", "seoul")
CUBES = {"tokyo red": 3, "osaka red": 3, "seoul red": 2, "lima yellow": 3, "santiago yellow": 2}
CUBES |= {"bogota yellow": 1, "san-francisco red": 3}
PLAIN = "set player-top: paris essen milan"
STRAIN = ["set strain red", "set strain-effects: highly-contagious"]
MARKERS = ["set quarantine osaka 1", "set quarantine lima 2", "set quarantine seoul 1"]


def board(*then, challenges="quarantines,emergencies", more=""):
    game = f"brink=2013 boxes=lab,emergency event-count=23 challenges={challenges} {more}"
    cubes = [f"set cubes {place} {count}" for place, count in CUBES.items()]
    seats = ["dispatcher atlanta"] + ["scientist atlanta"] * ("seats=1" not in more)
    dealt = " ".join(
        list(CITIES)[24:][: len(seats) * STARTING_HAND[len(seats)]]
    )  # so the piles fit
    state = table(*seats, then=[*cubes, f"set player-discard: {dealt}"], game=game)
    middle = tuple(sorted(set(CITIES) - {*TOP, *BOTTOM}))
    return after(replace(state, layers=tuple(map(Layer, (TOP, middle, BOTTOM)))), *then)


def draws(state):
    """Every equally likely top of the player deck."""
    due = cards_to_draw(state)
    known, piles = state.player_top[:due], []
    due -= len(known)
    for pile, holds in list(zip(piles_left(state)[0], emergency_piles(state), strict=True))[
        len(known) :
    ]:
        cards = [EPIDEMIC] * pile.has_epidemic + [None] * holds
        cards += [UNANNOUNCED] * (pile.size - len(cards))
        piles.append(list(permutations(cards, min(due, pile.size))))
        due -= len(piles[-1][0])
    for parts in product(*piles):
        top = [card for part in parts for card in part]
        named = list(permutations(unseen_emergencies(state)[0], top.count(None)))
        for names in map(iter, named):
            yield Draw((*known, *(card or next(names) for card in top))), 1 / len(named)


def chances(state):
    match awaiting(state):
        case Awaiting.INFECT:
            return Counter(Infect((card,)) for card in state.layers[0].cards)
        case Awaiting.EPIDEMIC:
            return Counter(map(Epidemic, state.layers[-1].cards))
        case Awaiting.EMERGENCY:
            return Counter(map(EmergencyCard, state.layers[-1].cards))
    weights = Counter()
    for entry, weight in draws(state):
        weights[entry] += weight
    return weights


def endings(state, chance=1.0, drawn=frozenset(), burst=frozenset()):
    weights = chances(state)
    for entry, weight in weights.items():
        reached, _, notes = apply(state, entry)
        cards = drawn | set(entry.cards if isinstance(entry, Infect) else ())
        cities = burst | {note.city for note in notes if note.kind is NoteKind.OUTBREAK}
        way = reached, chance * weight / weights.total(), cards, cities
        is_over = reached.result or any(note.kind is NoteKind.TURN for note in notes)
        yield from [way] if is_over else endings(*way)


def assert_counted(state):
    counted = Counter()
    for end, chance, drawn, burst in endings(state):
        counted.update({(city, "drawn"): chance for city in drawn})
        counted.update({(city, "outbreak"): chance for city in burst})
        counted["epidemic"] += chance * (end.epidemics + end.turn.epidemics_due > state.epidemics)
        counted["outbreak"] += chance * bool(burst)
        counted["expected_outbreaks"] += chance * (end.outbreaks - state.outbreaks)
        counted["loss"] += chance * bool(end.result)
    found = risk(state)
    figures = {name: getattr(found, name) for name in counted if isinstance(name, str)}
    for (city, odds), name in product(found.cities.items(), ("drawn", "outbreak")):
        figures |= {(city, name): getattr(odds, name)} if getattr(odds, name) else {}
    assert found.exact
    assert found.outbreak > 0
    assert figures == pytest.approx(dict(counted), abs=1e-8)


@pytest.mark.parametrize(
    "lines",
    [
        [PLAIN, *MARKERS],
        ["set player-top: epidemic paris", *MARKERS],
        [PLAIN, "set running infection-zone-ban scientist"],
        [PLAIN, "set running advance-team dispatcher"],
        [PLAIN, "set emergencies: time-runs-out", "set patient-zero tokyo"],
    ],
    ids=["markers", "markers and an epidemic", "zone ban", "advance team", "lasting"],
)
def test_what_lies_on_the_table(lines):
    assert_counted(board(*lines))


@pytest.mark.parametrize("more", [[], MARKERS, ["set running infection-zone-ban scientist"]])
def test_highly_contagious(more):
    assert_counted(board(PLAIN, *STRAIN, *more, challenges="virulent,quarantines"))


@pytest.mark.parametrize("card", Emergency)
def test_an_emergency_event_that_is_known_to_be_next(card):
    lines = ["set outbreaks 3", "set quarantine seoul 1", f"set player-top: {card} paris essen"]
    assert_counted(board(*lines))


@pytest.mark.parametrize("piles", ["3,10,20,20,20", "5,8,20,20,20"])
def test_emergency_events_that_are_hidden_in_their_piles(piles):
    state = board("set quarantine osaka 1", more=f"piles={piles}")
    assert_counted(state)


def test_a_lone_players_risk_ends_with_the_turn():
    assert_counted(board(PLAIN, more="seats=1"))
