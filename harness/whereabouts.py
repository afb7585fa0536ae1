"""Games with a Bio-Terrorist, and a brute-force check of where they may be."""

import random
from dataclasses import replace

from advisor.dealer import Dealer
from advisor.rules.board import CITIES
from advisor.rules.entries import Deed, Sign, TerroristSign
from advisor.rules.state import Cover
from advisor.rules.status import pawn_cities
from advisor.rules.terrorist import secret as truth
from harness.random_games import TERRORIST_VARIANTS, erratic, random_game

DONE = TerroristSign(Sign.DONE)


def terrorist_game(seed):
    dealer = Dealer(seed, strategy=erratic if seed % 2 else None)
    options = TERRORIST_VARIANTS[seed // 2 % len(TERRORIST_VARIANTS)]
    return dealer, random_game(options, random.Random(seed), dealer)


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
