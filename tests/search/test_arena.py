import re
from dataclasses import replace

import numpy as np
import orjson
import pytest

from advisor.dealer import Dealer
from advisor.record import load
from advisor.rules.entries import First, TerroristSign
from advisor.rules.options import Options
from advisor.rules.pieces import EPIDEMIC, Role
from advisor.rules.player_deck import deck_size
from advisor.rules.state import Result
from search.analysis.apply_entries import after, opening
from search.arena import statistics
from search.arena.games import Contestant, Deal, Takeover, play_game
from search.arena.luck import luck_of
from search.arena.match import play_deals
from search.arena.settings import options_from
from search.arena.terrorist import competent
from search.levels.players import FITTED
from search.results import Budget
from tests.search.kernel.lockstep import VARIANTS
from tests.tui.cli.running import run

pytestmark = pytest.mark.slow

WEAK_START = Takeover(6, FITTED["hoards events"])
QUICK = ("arena", "--iterations", "0", "--threads", "1", "--json")


def arena(*arguments):
    outcome = run(*QUICK, *arguments)
    assert outcome.status == 0, outcome.err
    return orjson.loads(outcome.out)


@pytest.mark.parametrize("options", list(dict.fromkeys(VARIANTS)))
def test_every_combination_is_played_to_the_end_with_legal_plans(options):
    for seed, (iterations, takeover) in enumerate([(0, None), (0, WEAK_START), (8, None)]):
        deal = Deal(options, 3, seed, takeover=takeover)
        game = play_game(deal, Contestant(Budget(iterations=iterations)))
        assert opening(game.entries).result is game.result


def test_the_advice_takes_over_from_a_weak_table_in_the_turn_that_is_named():
    alone, deal = Contestant(Budget(iterations=0)), Deal(Options(epidemics=4), 4, 0)
    advised, late = (play_game(replace(deal, takeover=t), alone) for t in (None, WEAK_START))
    assert late.turns[0].horizon == advised.turns[5].horizon and late.entries != advised.entries


def test_a_contestant_ties_with_itself_on_identical_deals():
    found = arena("--games", "6", "--versus", "")
    assert found["wins"] == found["rival"]["wins"]
    assert found["wins"] + sum(found["losses"].values()) == 6
    assert found["difference"]["value"] == 0


def test_saved_games_are_transcripts_that_end_as_they_did(tmp_path):
    arena("--games", "2", "--players", "2", "--save", str(tmp_path / "games"))
    saved = sorted((tmp_path / "games").iterdir())
    assert [f"{n}-{load(path).state.result}.txt" for n, path in enumerate(saved)] == [
        path.name for path in saved
    ]


def fixed_deal():
    setup = Dealer(3).setup(Options(), 2)
    state = opening(setup)
    seats, infected = setup[1:3], [city for entry in setup[3:6] for city in entry.cities]
    held = [card for seat in seats for card in seat.hand]
    cards = [*state.options.event_pool, *state.layers[0].cards, *infected]
    deck = [card for card in cards if card not in held]
    for pile in range(5):
        deck.insert(10 * pile + 4, EPIDEMIC)
    assert len(deck) == deck_size(state)
    return {
        "roles": [seat.role for seat in seats],
        "hands": [seat.hand for seat in seats],
        "deck": deck,
        "infections": [*infected, *state.layers[0].cards],
    }


def test_a_fixed_deal_is_drawn_in_its_order(tmp_path):
    deal = fixed_deal()
    (tmp_path / "deals.json").write_bytes(orjson.dumps({"deals": [deal]}))
    arena("--games", "1", "--deals", str(tmp_path / "deals.json"), "--save", str(tmp_path / "out"))
    (transcript,) = (tmp_path / "out").iterdir()
    lines = transcript.read_text().splitlines()
    drawn = [card for line in lines if line.startswith("draw") for card in line.split()[1:]]
    assert drawn == deal["deck"][: len(drawn)]
    assert len(drawn) > 6


@pytest.mark.parametrize(
    ("key", "spoil", "cause"),
    [
        ("deck", lambda cards: [c for c in cards if c != "lima"], "Missing from .*deck: lima"),
        ("deck", lambda cards: [*cards, "lima"], "lima is in .* more than once"),
        ("deck", lambda cards: [*cards, "limma"], "'limma', in .*deck, is not a card"),
        ("deck", lambda cards: [*cards, ["lima"]], r"\['lima'\], in"),
        ("deck", lambda cards: [*cards, "borrowed-time"], "'borrowed-time', in the deck"),
        ("deck", lambda cards: [*cards, EPIDEMIC], "The deck needs 5 Epidemics, not 6"),
        ("deck", lambda cards: sorted(cards, key=EPIDEMIC.__eq__), "Cards 1 to 10 need one"),
        ("deck", lambda cards: "lima", 'The list "deck" is missing'),
        ("hands", lambda hands: [["Paris"], hands[1]], "'Paris', in the hands"),
        ("hands", lambda hands: hands[:1], '"hands" needs a list of cards for each role'),
        ("infections", lambda cards: [*cards, "paris"], "paris is in the infections more"),
        ("infections", lambda cards: [c for c in cards if c != "paris"], "Missing .*: paris"),
        ("roles", lambda roles: ["juggler", "medic"], "'juggler'"),
    ],
)
def test_a_bad_deal_is_named_with_its_card(tmp_path, key, spoil, cause):
    deal = fixed_deal()
    deals = [deal, deal | {key: spoil(deal[key])}]
    (tmp_path / "deals.json").write_bytes(orjson.dumps({"deals": deals}))
    outcome = run(*QUICK, "--deals", str(tmp_path / "deals.json"))
    assert outcome.status == 2
    assert re.search(f"deals.json: deal 2: {cause}", outcome.err), outcome.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", "9"], "players"),
        (["--players", "5"], "at most 4"),
        (["--roles", "medic,medic"], "already"),
        (["--roles", "medic,juggler"], "juggler"),
        (["--game", "challenges=mutation"], "On the Brink"),
        (["--with", "visits=0"], "visits"),
        (["--with", "depth=3"], "depth"),
        (["--with", "root-prior-weight=nan"], "root_prior_weight"),
        (["--versus", "weights=missing.npz"], "missing.npz"),
        (["--gain", "3"], "--versus"),
        (["--deals", "missing.json"], "missing.json"),
    ],
)
def test_nonsense_is_refused_with_its_cause(arguments, cause):
    outcome = run(*QUICK, *arguments)
    assert outcome.status == 2
    assert cause in outcome.err


def test_the_interval_is_wilsons():
    rate = statistics.win_rate(81, 100)
    assert (rate.low, rate.high) == pytest.approx((0.7222, 0.8749), abs=1e-4)


@pytest.mark.parametrize(
    ("gained", "lost", "pairs", "verdict"),
    [(120, 60, 600, True), (90, 95, 600, None), (280, 310, 2000, False), (30, 0, 50, None)],
)
def test_the_sequential_test_waits_for_enough_evidence(gained, lost, pairs, verdict):
    gains = [1] * gained + [-1] * lost + [0] * (pairs - gained - lost)
    assert statistics.sequential_verdict(gains, 0.02) is verdict


@pytest.mark.parametrize(
    ("game", "team"), [("events=none", 4), ("brink=2013 challenges=bioterrorist", 3)]
)
def test_luck_averages_zero_and_explains_much_of_the_result(game, team):
    options, contestant = options_from(game), Contestant(Budget(iterations=0))
    deals = [Deal(options, team, seed) for seed in range(50)]
    games = [game for _, (game,) in play_deals(deals, [contestant], 1)]
    lucks, wins = [game.luck for game in games], [game.result is Result.WON for game in games]
    assert statistics.mean(lucks).low < 0 < statistics.mean(lucks).high
    assert np.corrcoef(lucks, wins)[0, 1] > 0.5


def test_a_turns_luck_is_that_of_the_cards_turned_after_its_advice():
    deal = Deal(options_from("events=none"), 4, 3)
    ((_, (game,)),) = play_deals([deal], [Contestant(Budget(iterations=0))], 1)
    assert game.luck == pytest.approx(luck_of(game.entries, deal.seed))
    for turn in game.turns[1::5]:
        before = luck_of(game.entries[: turn.place], deal.seed)
        assert before != 0 and before + turn.luck == pytest.approx(game.luck)


def test_what_the_troubleshooter_learns_by_looking_is_no_luck():
    options = options_from("brink=2013")
    dealer = Dealer(0)
    setup = dealer.setup(options, (Role.TROUBLESHOOTER, Role.MEDIC))
    setup += (First(Role.TROUBLESHOOTER),)
    assert luck_of([*setup, dealer.look(opening(setup))], 0) == 0


def test_a_second_dealer_follows_the_terrorists_hand_from_the_lines_alone():
    options = options_from("brink=2013 challenges=bioterrorist")
    game = play_game(Deal(options, 3, 1), Contestant(Budget(iterations=0)))
    playing, following, hands = Dealer(1, strategy=competent(1)), Dealer(1), set()
    setup = playing.setup(options, 3)
    state = opening(setup)
    for entry in game.entries[len(setup) :]:
        hand = following.terrorist_hand(state)
        if isinstance(entry, TerroristSign):
            assert playing.deal(state) == entry
        else:
            assert hand == playing.terrorist_hand(state)
            hands.add(hand)
        state = after(state, [entry])
    assert len(hands) > 3


def test_calibration_finds_a_forecast_that_is_too_gloomy():
    games = [([0.55, 0.55], game % 4 > 0) for game in range(400)]
    found = statistics.calibration(games)
    assert found.tenths[5].error.value == pytest.approx(0.2)
    assert 0.14 < found.overall.error.low < 0.18
    assert found.brier == pytest.approx(0.75 * 0.45**2 + 0.25 * 0.55**2)


def test_the_two_terrorists_meet_the_same_deal(tmp_path):
    game = ("--games", "1", "--players", "3", "--game", "brink=2013 challenges=bioterrorist")
    played = []
    for name in ("script", "lookahead"):
        arena(*game, "--terrorist", name, "--save", str(tmp_path / name))
        played.append(next((tmp_path / name).iterdir()).read_text().splitlines())
    assert played[0][:7] == played[1][:7]
    assert played[0] != played[1]
