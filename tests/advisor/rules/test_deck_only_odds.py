"""The odds of a deck-only game, against every order in which small decks can lie."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest

from advisor.record import from_lines
from advisor.rules.deck_only import odds
from advisor.rules.deck_only.entries import CardLine, Verb
from advisor.rules.deck_only.state import DeckOptions, DeckState, Track
from advisor.rules.referee import apply
from advisor.rules.state import Layer

CITIES = ("lima", "paris", "tokyo")
RATES = (2, 2, 2, 3, 3, 4, 4, 4)


def orders(cards):
    """Copies count as different cards, so that every order is as likely as any other."""
    every = Counter(permutations(cards))
    return [(order, Fraction(count, every.total())) for order, count in every.items()]


def futures(deck, discard, events):
    """Every way for the events to go: its chance, the cards drawn, and the Epidemics' cards."""
    if not events or not (deck or discard):
        yield Fraction(1), (), ()
    elif not deck:
        for order, chance in orders(discard):
            for p, drawn, struck in futures(order, (), events):
                yield chance * p, drawn, struck
    elif events[0] == "epidemic":
        for order, chance in orders((*discard, deck[-1])):
            for p, drawn, struck in futures(order + deck[:-1], (), events[1:]):
                yield chance * p, drawn, (deck[-1], *struck)
    else:
        for p, drawn, struck in futures(deck[1:], (*discard, deck[0]), events[1:]):
            yield p, (deck[0], *drawn), struck


def brute_force(state, courses):
    drawn, outbreak = Counter(), 0
    for layers in product(*(orders(layer.cards) for layer in state.layers)):
        deck, weight = (), Fraction(1)
        for order, chance in layers:
            deck, weight = deck + order, weight * chance
        for events, likelihood in courses:
            for p, cards, struck in futures(deck, state.infection_discard, events):
                drawn.update(dict.fromkeys(cards, weight * likelihood * p))
                outbreak += weight * likelihood * p * bool(state.flagged & {*cards, *struck})
    return odds.Odds({card: float(drawn[card]) for card in state.contents}, float(outbreak))


def turns(state, epidemics):
    events, count = ["card"] * (RATES[state.epidemics] - 1) * state.turned, state.epidemics
    for drawn in epidemics:
        count += drawn
        events += ["epidemic"] * drawn + ["card"] * RATES[count]
    return events


def small_deck(random, **fields):
    cards = [random.choice(CITIES) for _ in range(random.randint(2, 5))]
    cuts = sorted(random.choices(range(len(cards) + 1), k=3))
    *layers, discard = (cards[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True))
    return DeckState(
        layers=tuple(Layer(tuple(sorted(layer))) for layer in layers if layer),
        infection_discard=tuple(sorted(discard)),
        flagged=frozenset(random.sample(CITIES, random.randint(0, 2))),
        **{"options": DeckOptions(players=2), "turn_number": 1} | fields,
    )


@pytest.mark.parametrize("seed", range(60))
def test_the_odds_equal_enumeration(seed):
    random = Random(seed)
    state = small_deck(random, epidemics=random.randint(0, 3), turned=random.randint(0, 1))
    cards = random.randint(0, 4)
    assert odds.next_cards(state, cards) == brute_force(state, [(["card"] * cards, 1)])
    risk = odds.risk(state)
    for horizon, draws in ((risk.step, 1 - state.turned), (risk.round, 2 - state.turned)):
        assert horizon.calm == brute_force(state, [(turns(state, [0] * draws), 1)])
        struck = [(turns(state, [1, 0][:draws]), 1)]
        assert horizon.struck == (brute_force(state, struck) if draws else None)


@pytest.mark.parametrize("seed", range(12))
def test_counted_turns_weigh_every_place_of_the_epidemics(seed):
    # 22 cards and 8 Epidemics make six piles of 4 and two of 3; the last six cards are left.
    options = DeckOptions(players=2, epidemics=8, player_cards=30)
    state = small_deck(Random(seed), options=options, turn_number=13, epidemics=6)
    rates = (*RATES, 4)
    courses = []
    for first, second in product(range(3), range(3, 6)):
        events, count = [], 6
        for draw in (0, 1):
            drawn = (first // 2 == draw) + (second // 2 == draw)
            count += drawn
            events += ["epidemic"] * drawn + ["card"] * rates[count]
        courses.append((events, Fraction(1, 9)))
    risk = odds.risk(state)
    assert (risk.next_draw, risk.round.epidemic, risk.approximate) == (2 / 3, 1, False)
    assert risk.round.overall == brute_force(state, courses)


def test_the_chance_of_an_epidemic_follows_the_turns():
    game = from_lines(["game mode=deck-only players=4 epidemics=5 setup=0"])
    seen = []
    for _ in range(5):
        seen.append(odds.risk(game.state).next_draw)
        game.enter("one quiet night")
    assert seen == pytest.approx([2 / 10, 2 / 8, 2 / 6, 2 / 4, 1])
    assert odds.risk(game.state).approximate  # the first pile has passed without its Epidemic
    game.undo()
    game.enter("epidemic lima")
    risk = odds.risk(game.state)
    assert (risk.step.epidemic, risk.next_draw, risk.approximate) == (0, 0.2, False)
    assert risk.step.calm.drawn["lima"] == 1


def test_past_the_end_of_the_player_deck_the_infection_odds_go_on():
    game = from_lines(["game mode=deck-only players=4 epidemics=5", "set turn 40"])
    risk = odds.risk(game.state)
    assert risk.next_draw is None
    assert risk.step.calm.drawn["lima"] == 2 / 48


def played_out(state, epidemics, until):
    """As `futures`, but the referee counts the cards and moves the marker."""
    if state.turn_number == until:
        yield Fraction(1), (), ()
        return
    strikes = epidemics and not state.past_draw
    pile = state.layers[-1 if strikes else 0].cards if state.layers else state.infection_discard
    for card, copies in Counter(pile).items():
        after = apply(state, CardLine(Verb.EPIDEMIC if strikes else Verb.INFECT, (card,))).state
        for p, drawn, struck in played_out(after, epidemics and not strikes, until):
            cards = (drawn, (card, *struck)) if strikes else ((card, *drawn), struck)
            yield p * Fraction(copies, len(pile)), *cards


@pytest.mark.parametrize("seed", range(40))
def test_a_campaigns_odds_equal_every_way_through_the_referee(seed):
    random = Random(seed)
    track = Track(random.choice([(1, 2, 1, 3), (2, 1, 2)]), advances=seed % 4 > 0)
    fields = {"deck_track": track, "shift": random.randint(0, 1), "uncounted": frozenset({"lima"})}
    while {*(state := small_deck(random, **fields)).contents} == {"lima"}:
        pass
    if seed % 4 == 0:  # a bottom layer that cannot run out
        bottom = Layer(("cairo",) * 6 + ("lima", "paris"))
        state = replace(state, layers=(*state.layers, bottom))
    risk = odds.risk(state)
    for horizon, epidemics in product((risk.step, risk.round), (False, True)):
        drawn, outbreak = Counter(), 0
        for p, cards, struck in played_out(state, epidemics, 1 + horizon.turns):
            drawn.update(dict.fromkeys(cards, p))
            outbreak += p * bool(state.flagged & {*cards, *struck})
        counted = odds.Odds({card: float(drawn[card]) for card in state.contents}, float(outbreak))
        assert (horizon.struck if epidemics else horizon.calm) == counted


def test_a_step_in_which_the_deck_runs_out_finishes_at_the_old_rate():
    start = "game mode=deck-only setup=1 rates=2,3 reshuffle=advance"
    game = from_lines([start, "deck clear", "deck add lima", "infect lima", "infect lima"])
    assert (game.steps[0].line, game.state.rate, game.state.cards_due) == (start, 3, 1)
    game.enter("set rate 2; skip infect; skip epidemic")
    assert (game.state.rate, game.state.epidemics) == (2, 1)
