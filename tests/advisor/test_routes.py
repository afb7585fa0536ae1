import random
import subprocess
import sys
from dataclasses import replace

import pytest

from advisor.routes import WhichRoute, go, routes
from advisor.rules.board import CITIES
from advisor.rules.entries import Move, Play, Treat
from advisor.rules.legal import legal_actions
from advisor.rules.pieces import Role
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from tests.search.tables import after, cured, lines_of, table

INTERFERENCE = ["set strain blue", "set strain-effects: government-interference"]
VIRULENT = "brink=2013 challenges=virulent"


def brute_force(state, seat):
    """Per city, each set of cards spent with its fewest actions, unless a subset is as fast."""
    hand = set(state.active.hand)
    best = {city: {} for city in CITIES}
    frontier, seen, actions = [state], set(), 0
    while frontier:
        following = []
        for now in frontier:
            city, spent = now.players[seat].city, frozenset(hand - set(now.active.hand))
            if not any(cards <= spent for cards in best[city]):
                best[city][spent] = actions
            now = replace(now, turn=replace(now.turn, actions_left=4))
            for entry in legal_actions(now):
                if isinstance(entry, Move | Treat):
                    key = _key(now, seat, entry, spent)
                    if key and key not in seen:
                        seen.add(key)
                        following.append(apply(now, entry).state)
        following.sort(key=lambda later: -len(later.active.hand))
        frontier, actions = following, actions + 1
    return best


def _key(state, seat, entry, spent):
    """What an entry leads to, as far as travel goes. None if it moves another pawn."""
    traveller = state.players[seat]
    if isinstance(entry, Treat):
        return traveller.city, spent, "treated", entry.color, state.turn.used
    if (entry.pawn or state.active.role) is not traveller.role:
        return None
    paid = {"direct": entry.city, "charter": traveller.city, "ops-flight": entry.card}
    card = paid.get(entry.way)
    if entry.way == "direct" and state.active.role is Role.TROUBLESHOOTER:
        card = None
    return entry.city, spent | {card} - {None}, entry.way == "ops-flight" or bool(state.turn.used)


def random_table(seed, role):
    rng = random.Random(seed)
    cities = rng.sample(list(CITIES), 8)
    hand = " ".join([cities[0], *rng.sample(cities[1:], 2)][seed % 2 :])
    then = [f"set stations: {' '.join(rng.sample(cities, 3))}"]
    if seed % 3 == 0:
        then += INTERFERENCE + [f"set cubes {c} blue 2" for c in rng.sample(list(CITIES), 12)]
    seats = (f"{role} {cities[0]}: {hand}", f"scientist {cities[1]}", f"researcher {cities[2]}")
    return table(*seats, then=then, game=VIRULENT)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("role", "seat"),
    [
        ("medic", 0),
        ("operations-expert", 0),
        ("troubleshooter", 0),
        ("dispatcher", 0),
        ("dispatcher", 1),
    ],
)
def test_routes_equal_brute_force_over_the_referees_moves(role, seat, seed):
    state = random_table(seed, role)
    pawn = state.players[seat]
    for city, expected in brute_force(state, seat).items():
        if city != pawn.city:
            found = [route for route in routes(state, city, pawn.role) if route.mover == role]
            assert {frozenset(route.cards): route.actions for route in found} == expected, city
            for route in found:
                now = replace(state, turn=replace(state.turn, actions_left=99))
                for entry in route.moves:
                    now = apply(now, entry).state
                assert now.players[seat].city == city


def test_the_walk_comes_first_and_then_each_faster_way():
    state = table("medic atlanta: airlift chicago tokyo lima", "scientist paris")
    assert [str(route.text) for route in routes(state, "osaka")] == [
        "4 actions, no card: drive chicago; drive san-francisco; drive tokyo; drive osaka",
        "2 actions, spending Chicago: drive chicago; charter osaka",
        "2 actions, spending Tokyo: direct tokyo; drive osaka",
        "No action, spending Airlift: play airlift osaka pawn=medic",
    ]
    assert isinstance(routes(state, "osaka")[-1].moves[0], Play)


def test_another_pawn_travels_with_its_own_cards():
    state = table("medic atlanta: tokyo", "scientist paris: lima")
    assert [str(route.text) for route in routes(state, "lima", Role.SCIENTIST)][1:] == [
        "1 action by the Scientist, spending Lima: direct lima"
    ]


BOXES = "brink=2013 boxes=lab challenges=virulent"


def ways(state, city, pawn):
    return [str(route.text) for route in routes(state, city, pawn)]


def test_the_field_directors_free_drive_begins_a_way_where_it_helps():
    state = table("field-director atlanta", "medic miami: tokyo", "pilot miami", game=BOXES)
    assert ways(state, "lima", Role.MEDIC)[0].startswith("1 action by the Medic, no card: escort")
    assert ways(state, "bogota", Role.MEDIC) == ["No action, no card: escort bogota pawn=medic"]
    assert ways(state, "tokyo", Role.MEDIC)[-1].endswith("spending Tokyo: direct tokyo")
    assert "escort" not in ways(state, "bogota", Role.PILOT)[0]
    assert lines_of(go(after(state, "pass"), "bogota", pawn=Role.MEDIC)) == [
        "escort bogota pawn=medic"
    ]
    with pytest.raises(Refusal, match="not next to"):
        go(state, "lima", pawn=Role.MEDIC)
    spent = after(state, "escort washington pawn=medic")
    assert "escort" not in ways(spent, "lima", Role.MEDIC)[0]


def test_the_pilot_takes_along_a_pawn_that_stands_with_him():
    then = [*INTERFERENCE, "set cubes atlanta blue 2"]
    state = table("pilot atlanta", "medic atlanta", "scientist lima", game=BOXES)
    assert lines_of(go(state, "london", pawn=Role.MEDIC)) == ["pilot london with=medic"]
    ride, walk = routes(after(state, *then), "delhi", Role.MEDIC)
    assert (ride.mover, ride.actions, walk.mover) == (Role.PILOT, 3, Role.MEDIC)
    assert after(state, *then, *lines_of(ride.moves)).players[1].city == "delhi"
    assert [route.mover for route in routes(state, "delhi", Role.SCIENTIST)] == [Role.SCIENTIST]


def test_go_walks_several_steps():
    state = table("scientist atlanta: tokyo", "medic paris")
    assert lines_of(go(state, "tokyo")) == ["drive chicago", "drive san-francisco", "drive tokyo"]


def test_go_asks_before_it_spends_a_card():
    state = table("scientist atlanta: cairo", "medic paris")
    with pytest.raises(WhichRoute, match=r"Cairo is 5 actions away.*`direct cairo`") as asked:
        go(state, "cairo")
    assert [route.cards for route in asked.value.options] == [("cairo",)]


def test_go_asks_when_the_medic_would_clear_different_cities():
    then = ["set cubes chicago blue 2", *cured("blue")]
    state = table("medic atlanta", "scientist paris", then=then)
    with pytest.raises(WhichRoute) as asked:
        go(state, "montreal")
    assert "`go montreal via chicago` (removes 2 cubes)" in str(asked.value)
    assert "`go montreal via washington`" in str(asked.value)
    assert lines_of(go(state, "montreal", ("washington",))) == [
        "drive washington",
        "drive montreal",
    ]


def test_go_does_not_ask_when_equal_walks_have_one_effect():
    state = table("scientist atlanta", "medic paris", then=["set cubes chicago blue 2"])
    assert len(go(state, "montreal")) == 2


def test_go_never_treats_unasked():
    then = [*INTERFERENCE, "set cubes atlanta blue 2"]
    state = table("scientist atlanta", "medic paris", then=then, game=VIRULENT)
    with pytest.raises(
        WhichRoute, match=r"Government Interference.*`treat blue` then `drive miami`"
    ):
        go(state, "miami")


@pytest.mark.parametrize(
    ("city", "pawn", "then", "reason"),
    [
        ("atlanta", None, [], "already in Atlanta"),
        ("delhi", None, [], "Delhi is 6 actions away without a card, and the Medic has 4 left"),
        ("london", Role.SCIENTIST, [], "Only the Dispatcher"),
        ("miami", Role.RESEARCHER, [], "Nobody plays the Researcher"),
        ("miami", None, ["pass"], "no action left"),
    ],
)
def test_go_says_why_not(city, pawn, then, reason):
    with pytest.raises(Refusal, match=reason):
        go(table("medic atlanta", "scientist paris", then=then), city, pawn=pawn)


def test_routes_and_the_briefings_types_load_nothing_heavy():
    script = (
        "import sys, advisor.routes, search.analysis.counting, search.briefing;"
        "print([name for name in ('numba', 'ortools', 'networkx') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
