from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest

from advisor.dealer import Dealer
from advisor.record import from_lines, load
from advisor.rules.board import CITIES
from advisor.rules.boxes import BASE
from advisor.rules.entries import Discard, Sign, TerroristSign
from advisor.rules.notes import NoteKind
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Layer, Result
from advisor.rules.status import awaiting, over_limit
from search.analysis.risk import risk
from tests.search.tables import after, table
from tests.tables import FIXTURES, game_after

pytestmark = pytest.mark.slow

CALM = ["set epidemics 5"]
BRINK = "brink=2013 challenges="


def board(*then, game="", second="scientist atlanta"):
    return table("dispatcher atlanta", second, then=then, game=game)


def test_the_first_draw_has_one_epidemic_in_its_pile_of_ten():
    found = risk(game_after().state)
    assert (found.epidemic, found.exact) == (0.2, True)


def test_a_round_covers_every_players_draw():
    assert risk(game_after().state, turns=2).epidemic == pytest.approx(0.4, abs=0.005)


def test_a_city_outbreaks_through_its_neighbours_chain():
    state = board(
        *CALM,
        "set cubes tokyo red 3",
        "set cubes osaka red 3",
        "set infection-top: tokyo lima paris cairo essen milan miami delhi",
    )
    found = risk(state)
    assert found.cities["tokyo"].drawn == 0.5  # four of the eight
    assert (found.cities["osaka"].drawn, found.cities["osaka"].outbreak) == (0, 0.5)
    assert (found.outbreak, found.expected_outbreaks, found.loss) == (0.5, 1.0, 0)


def test_counting_stops_at_the_loss():
    cubes = [f"set cubes {city} red 3" for city in ("tokyo", "osaka", "seoul")]
    found = risk(board(*CALM, *cubes, "set outbreaks 7", "set infection-top: tokyo / lima"))
    assert (found.loss, found.expected_outbreaks) == (1, 1)
    assert "lima" not in found.cities


def test_a_shielded_city_is_drawn_but_has_no_outbreak():
    lines = [*CALM, "set cubes miami yellow 3", "set infection-top: miami"]
    found = risk(board(*lines, second="quarantine-specialist atlanta"))
    assert (found.cities["miami"].drawn, found.outbreak) == (1, 0)


def test_a_forecast_makes_the_step_certain():
    state = after(
        board("set hand scientist: forecast", "set cubes lima yellow 3"),
        "draw paris essen",
        "play forecast",
        "see lima tokyo cairo delhi milan miami",
    )
    assert risk(state).outbreak == 1
    assert risk(after(state, "order tokyo cairo lima delhi milan miami")).outbreak == 0


def test_a_quiet_night_leaves_only_the_epidemics_own_outbreak():
    state = board("set cubes lima yellow 1", "set hand scientist: one-quiet-night")
    found = risk(after(state, "play one-quiet-night"))
    assert found.outbreak == pytest.approx(found.epidemic / 48)
    assert found.cities["lima"].drawn == 0


def test_an_empty_player_deck_is_a_certain_loss():
    state = board(*CALM, "set player-discard: " + " ".join([*CITIES, *BASE.events][1:]))
    assert risk(state).loss == 1


def test_there_is_no_risk_before_the_set_up_is_done():
    with pytest.raises(Refusal, match="set-up"):
        risk(from_lines(["game"]).state)


def test_card_odds_under_secret_draws_equal_enumeration():
    top, second = ("cairo", "essen", "lima"), ("delhi", "miami", "paris", "tokyo")
    state = board(*CALM, "set infection-top: " + " / ".join(map(" ".join, (top, second))),
                  game=BRINK + "bioterrorist")  # fmt: skip
    layers = (Layer(top, 2), Layer(second, 1), replace(state.layers[-1], secret=0))
    drawn, decks = Counter(), 0
    for held in combinations(top, 2):
        for also in second:
            for order in permutations(card for card in second if card != also):
                drawn.update([*(card for card in top if card not in held), *order][:4])
                decks += 1

    found = risk(replace(state, layers=layers))
    assert found.exact
    assert {city: odds.drawn for city, odds in found.cities.items()} == pytest.approx(
        {city: times / decks for city, times in drawn.items()}
    )


def simulate(state, turns, seed):
    """One way that the referee's cards fall, with nobody acting."""
    dealer, start, burst, drawn = Dealer(seed), state, set(), set()
    while turns and not state.result:
        moment, seat = awaiting(state), state.turn.seat
        if moment is Awaiting.DISCARD:
            entry = Discard(state.players[over_limit(state)].hand[0])
        elif moment is Awaiting.TERRORIST:
            entry = TerroristSign(Sign.DONE)
        else:
            entry = dealer.deal(state)
        if moment is Awaiting.INFECT and not state.turn.bottom_due:
            drawn.update(getattr(entry, "cards", ()))
        state, _, notes = apply(state, entry)
        burst.update(note.city for note in notes if note.kind is NoteKind.OUTBREAK)
        turns -= state.turn.seat != seat
    return {
        "epidemic": state.epidemics + state.turn.epidemics_due > start.epidemics,
        "outbreak": bool(burst),
        "loss": state.result not in (None, Result.WON),
        **{f"{city} drawn": True for city in drawn},
        **{f"{city} outbreak": True for city in burst},
    }


@pytest.mark.parametrize("turns", [1, 2])
@pytest.mark.parametrize(
    "challenges",
    ["", "virulent", "mutation", "bioterrorist", "virulent,mutation", "virulent,bioterrorist"],
)
def test_risk_agrees_with_plain_simulation_by_the_referee(challenges, turns):
    purple = ["set cubes cairo purple 3"] if challenges not in ("", "virulent") else []
    state = board(
        *(f"set cubes {city} black 3" for city in ("cairo", "baghdad", "delhi")),
        "set cubes karachi black 1",
        "set outbreaks 4",
        "set infection-discard: baghdad karachi",
        "set infection-top: cairo lima paris / delhi tokyo",
        *purple,
        game="epidemics=7 " + (BRINK + challenges if challenges else "brink=2013"),
    )
    games, found = 600, risk(state, turns)
    seen = Counter()
    for seed in range(games):
        seen.update(name for name, happened in simulate(state, turns, seed).items() if happened)

    expected = {"epidemic": found.epidemic, "outbreak": found.outbreak, "loss": found.loss}
    for city, odds in found.cities.items():
        expected |= {f"{city} drawn": odds.drawn, f"{city} outbreak": odds.outbreak}
    for name in {*expected, *seen} - {"mutation drawn"}:
        chance = expected.get(name, 0)
        error = (chance * (1 - chance) / games) ** 0.5
        assert seen[name] / games == pytest.approx(chance, abs=4 * error + 2 / games), name


def test_a_rare_survival_with_very_many_ways_beneath_it_is_sampled():
    state = load(FIXTURES / "faults" / "rare-survival.txt").state
    turn, coming_round = risk(state), risk(state, turns=3)
    assert (turn.exact, turn.loss) == (True, 0.9)
    assert not coming_round.exact
    assert 0.99 < coming_round.loss <= 1


def test_in_the_terrorists_turn_the_next_infect_step_counts_in_full():
    state = board(*CALM, "set infection-top: lima paris cairo essen", game=BRINK + "bioterrorist")
    state = after(state, "draw milan miami", "infect lima paris cairo essen")
    assert sum(city.drawn for city in risk(state).cities.values()) == pytest.approx(4, abs=0.01)
