"""Whole games on the dealer's cards, with a team that plays at random."""

import random
from collections import defaultdict
from itertools import product

from advisor.dealer import Dealer
from advisor.rules.entries import Move, Pass, Play
from advisor.rules.legal import legal_entries
from advisor.rules.options import Expansion, Options
from advisor.rules.pieces import Challenge
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting

V, M, B = Challenge.VIRULENT, Challenge.MUTATION, Challenge.BIOTERRORIST
VARIANTS = [Options(), Options(edition=2008, epidemics=4)] + [
    Options(edition, 5, brink, frozenset(challenges))
    for (edition, brink), challenges in product(
        [(2008, 2009), (2013, 2013)], [(), (V,), (M,), (B,), (V, M), (V, B)]
    )
]
TERRORIST_VARIANTS = [options for options in VARIANTS if B in options.challenges]
P, Q, E = Challenge.PANIC, Challenge.QUARANTINES, Challenge.EMERGENCIES


def with_boxes(boxes, *challenges, **more):
    expansions = frozenset(map(Expansion, boxes.split()))
    return Options(challenges=frozenset(challenges), expansions=expansions, **more)


BOX_VARIANTS = [
    with_boxes("lab", brink=2013),
    with_boxes("lab", V, P, brink=2013, event_count=16),
    with_boxes("emergency", event_count=11),
    with_boxes("emergency", Q, E, epidemics=6, event_count=12),
    with_boxes("lab emergency", V, P, Q, E, brink=2013, event_count=23),
    with_boxes("lab emergency", V, M, Q, brink=2009, edition=2008),
    with_boxes("lab emergency", V, B, E, brink=2013, event_count=22),
    with_boxes("lab emergency", Q, E, brink=2013, seats=6, hand_limit=5, event_count=23),
    with_boxes("emergency", E, seats=1, epidemics=3, actions=6, event_count=11),
    Options(epidemics=3, seats=1, hand_limit=9, start="cairo"),
    Options(brink=2013, seats=6, actions=2, event_count=3),
]
"""In the Lab, State of Emergency and the house rules."""


def kind(entry):
    if isinstance(entry, Play):
        return entry.event
    return entry.way if isinstance(entry, Move) else type(entry)


def choose(state, rng):
    """A kind of decision first, so that the 47 charters do not crowd out the one cure."""
    kinds = defaultdict(list)
    for entry in legal_entries(state):
        kinds[kind(entry)].append(entry)
    needed = awaiting(state) in (Awaiting.ACTION, Awaiting.DISCARD, Awaiting.ORDER)
    if not kinds or (not needed and rng.random() < 0.8):
        return None
    if len(kinds) > 1 and rng.random() < 0.8:
        kinds.pop(Pass, None)
    return rng.choice(rng.choice(list(kinds.values())))


def erratic(city, hand, state, legal):
    """A quick Bio-Terrorist: any kind of action, with a taste for meeting the team."""
    rng = random.Random(repr(legal))
    meetings = [act for act in legal if any(act.city == p.city for p in state.players)]
    deed = rng.choice(sorted({action.deed for action in legal}))
    fitting = [action for action in legal if action.deed is deed]
    return rng.choice(meetings if meetings and rng.random() < 0.5 else fitting)


def set_up(dealer, options, players):
    state = None
    for entry in dealer.setup(options, players):
        state = apply(state, entry).state
        yield entry, state


def play_on(dealer, state, rng, policy=choose):
    """Each entry to the end of the game, with the state after it."""
    while not state.result:
        entry = dealer.declaration(state)
        if not entry and state.turn.may_look and rng.random() < 0.5:
            entry = dealer.look(state)
        entry = entry or policy(state, rng) or dealer.deal(state)
        state, entry, _ = apply(state, entry)
        yield entry, state


def random_game(options, rng, dealer=None):
    dealer = dealer or Dealer(rng.getrandbits(32), strategy=erratic)
    most = 5 if options.brink and B not in options.challenges else 4
    opening = list(set_up(dealer, options, options.seats or rng.randint(2, most)))
    yield from opening
    yield from play_on(dealer, opening[-1][1], rng)
