import random
from collections import Counter

import pytest

from advisor.dealer import Dealer, FixedDeal
from advisor.rules.board import CITIES
from advisor.rules.entries import Draw, Epidemic, Infect, Pass, Tell, TerroristSign
from advisor.rules.legal import legal_entries
from advisor.rules.options import EventSet, Options
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from harness.random_games import TERRORIST_VARIANTS, choose, play_on, random_game, set_up
from tests.advisor.rules.table import brink, dealt, game

NO_EVENTS = Options(epidemics=4, events=EventSet.NONE)


def idle(state, rng):
    if awaiting(state) is Awaiting.DISCARD:
        return legal_entries(state)[0]
    return Pass() if awaiting(state) is Awaiting.ACTION else None


def cards_turned(dealer, options, policy, kinds=(Draw, Epidemic, Infect)):
    *_, (_, state) = set_up(dealer, options, 4)
    played = play_on(dealer, state, random.Random(0), policy)
    return [entry for entry, _ in played if isinstance(entry, kinds)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("options", "kinds"), [(NO_EVENTS, (Draw, Epidemic, Infect)), (Options(), Draw)]
)
def test_two_policies_meet_the_same_cards(seed, options, kinds):
    one, other = (cards_turned(Dealer(seed), options, policy, kinds) for policy in (idle, choose))
    shared = min(len(one), len(other))
    assert shared > 2
    assert one[:shared] == other[:shared]


def test_seeds_differ_and_given_roles_are_seated():
    assert Dealer(1).setup(Options()) == Dealer(1).setup(Options()) != Dealer(2).setup(Options())
    *_, (_, state) = set_up(Dealer(1), Options(), ["medic", "scientist"])
    assert [player.role for player in state.players] == ["medic", "scientist"]
    with pytest.raises(Refusal, match="2 to 5"):
        Dealer(1).setup(Options(), 6)


def test_a_fixed_deal():
    cities = list(CITIES)
    deck = cities[8:]
    for place in (3, 12, 25, 40):
        deck.insert(place, "epidemic")
    hands = [cities[seat * 2 :][:2] for seat in range(4)]
    fixed = FixedDeal(["medic", "scientist", "researcher", "dispatcher"], hands, deck, cities)
    turned = cards_turned(Dealer(0, fixed), NO_EVENTS, idle)
    draws = [card for entry in turned if isinstance(entry, Draw) for card in entry.cards]
    assert draws == deck[: len(draws)]
    assert turned[1:3] == [Infect((cities[9],)), Infect((cities[10],))]
    assert turned[4] == Epidemic(cities[-1])


def test_the_seed_changes_only_what_is_unseen():
    table = game(lines="set infection-top: paris / lima tokyo; set step infect")
    dealers = [Dealer(seed) for seed in range(20)]
    assert {dealer.deal(table.state) for dealer in dealers} == {Infect(("paris",))}
    table("infect paris")
    assert {dealer.deal(table.state).cards for dealer in dealers} == {("lima",), ("tokyo",)}


def test_epidemics_fall_evenly_in_their_pile():
    first = dealt("medic scientist")
    last_three = dealt("medic scientist")(f"set player-discard: {' '.join(list(CITIES)[:7])}")
    for table, chance in ((first, 2 / 10), (last_three, 2 / 3)):
        hits = sum("epidemic" in Dealer(seed).deal(table.state).cards for seed in range(1000))
        assert hits / 1000 == pytest.approx(chance, abs=0.045)


def test_the_dealer_is_due_when_the_team_can_do_nothing():
    table = game(lines="set hand scientist: forecast")
    lines = ["pass", "draw epidemic epidemic", "epidemic lima", "play forecast"]
    assert [Dealer(0).is_due(table(line).state) for line in lines] == [False, True, False, True]


def test_a_look_shows_what_is_then_turned():
    table, dealer = brink("troubleshooter medic"), Dealer(5)
    first, second = dealer.look(table.state).cards
    assert dealer.deal(table("set step infect").state) == Infect((first,))
    assert dealer.deal(table(f"infect {first}").state) == Infect((second,))


def test_unannounced_cards_are_not_in_the_deck():
    state, dealer = dealt("medic scientist").state, Dealer(3)
    draw, behind = dealer.deal(state), iter(dealer._undrawn(state)[0])
    for player in state.players:
        state = apply(state, Tell(player.role, tuple(next(behind) for _ in player.hand))).state
    assert not any("?" in player.hand for player in state.players)
    assert dealer.deal(state) == draw


def test_a_tied_strain_is_drawn_by_lot():
    table = brink(lines="set cubes paris blue 3; draw epidemic lima", challenges="virulent")
    table(f"set infection-top: {' '.join(city for city in CITIES if city != 'tokyo')}")
    assert {Dealer(seed).deal(table.state).strain for seed in range(20)} == {"blue", "red"}


def test_a_sampled_terrorist_follows_the_whereabouts():
    table = brink(
        lines="set terrorist hidden: santiago; set step terrorist", challenges="bioterrorist"
    )
    state = table("terrorist draw; terrorist draw; terrorist done").state
    cities = Counter()
    for seed in range(500):
        dealer = Dealer(seed)
        assert not dealer.is_due(state)
        cities[dealer.secret.city] += 1
        assert len(dealer.secret.hand) == 4
    assert cities["lima"] / 500 == pytest.approx(state.terrorist.whereabouts["lima"], abs=0.06)


@pytest.mark.parametrize("seed", range(4))
def test_catching_up_after_an_undo(seed):
    dealer = Dealer(seed)
    history = list(random_game(TERRORIST_VARIANTS[seed], random.Random(seed), dealer))
    entries = [entry for entry, _ in history]
    cuts = [at for at, entry in enumerate(entries) if isinstance(entry, TerroristSign)]
    for cut in cuts[::3]:
        dealer.catch_up(entries[:cut])
        assert dealer.deal(history[cut - 1][1]) == entries[cut]
    assert cuts
