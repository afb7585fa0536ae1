"""Random games in a kernel that is compiled for ten more events and seven more roles.

Run it in a process of its own, with a cache of its own. The invented events do nothing, and the
invented roles have the powers of the base game's.
"""

import random
from collections import Counter
from enum import StrEnum

from advisor.dealer import Dealer
from advisor.rules import pieces, powers
from advisor.rules.options import Options
from search.analysis.apply_entries import opening

START = opening(Dealer(0).setup(Options(brink=2013, challenges=frozenset(["mutation"])), 5))


def with_more(members, count):
    names = {f"NEW_{number}": f"{members.__name__}-{number}" for number in range(count)}
    return StrEnum(members.__name__, members.__members__ | names)


pieces.Event = with_more(pieces.Event, 10)
pieces.Role = powers.Role = with_more(pieces.Role, 7)
powers.POWERS |= dict(zip(list(pieces.Role)[13:], powers.POWERS.values(), strict=False))
powers.roles_with.cache_clear()

# ruff: noqa: E402
from search.kernel.game.legal import list_legal
from search.kernel.game.moves import MoveKind, MoveList, fields_of
from search.kernel.game.pieces import EPIDEMIC, FIRST_EVENT, ROLE_COUNT
from search.kernel.game.simulator import apply_move
from search.kernel.game.turn import Wait
from search.kernel.jit import new
from search.kernel.lookahead.chance import Future
from search.kernel.network.move_tables import DeedInput
from search.kernel.network.tables import NARROW_ROWS, POLICY_ROWS, span_of
from search.kernel.packing import pack
from tests.search.kernel.lockstep import _ask

CARDS, SEATS = 71, 6


def six_players_and_a_whole_deck(seed):
    future = new(Future)
    future.base["position"] = pack(START)
    position = future.position
    position.seats, position.role, position.pawn = SEATS, range(14, 20), position.pawn[0]
    position.hand = position.events = 0
    position.unseen, position.event_pool, position.events_unseen = 2**48 - 1, 2**23 - 1, 23
    position.roles, position.deck = 2**20 - 1, CARDS + 3 + 5
    position.pile_top[:6] = 0, 15, 31, 47, 63, position.deck
    _ask(future, 0, seed)
    return future


def places(position):
    """The player cards in each place where they can be."""
    cities = position.unseen, position.player_discard, *position.hand
    events = position.event_pool, position.event_discard, *position.events
    return [int(some) | int(more) << FIRST_EVENT for some, more in zip(cities, events, strict=True)]


def play(seed, seen):
    """To the last card, with no cube left on the board for long."""
    future, moves, chance = six_players_and_a_whole_deck(seed), new(MoveList), random.Random(seed)
    position, drawn = future.position, []
    while not position.result:
        position.cubes, position.supply, position.outbreaks = 0, 24, 0
        list_legal(position, moves)
        is_choice = _ask(future, 1, 0) < Wait.DRAW
        move = chance.choice(moves.items[: moves.length]) if is_choice else _ask(future, 3, 0)
        kind, subject, (second, *_), _ = fields_of(int(move))
        seen.update([(kind, subject), (kind, "seat", position.seat)])
        seen.update([(kind, "role", position.role[position.seat])])
        drawn += [subject, second] if kind is MoveKind.DRAW and subject >= 0 else []
        apply_move(position, move)
        cards = places(position)
        assert sum(cards).bit_count() == sum(map(int.bit_count, cards)), "a card is in two places"
    repeated = [card for card, times in Counter(drawn).items() if times > 1]
    assert (len(drawn), repeated) == (78, [EPIDEMIC])
    seen.update(drawn)


seen = Counter()
for seed in range(12):
    play(seed, seen)
assert (ROLE_COUNT, EPIDEMIC) == (20, CARDS + 3)
wanted = [*range(EPIDEMIC + 1), *((MoveKind.PLAY, card) for card in range(61, CARDS))]
wanted += [(MoveKind.DRIVE, "seat", 5), (MoveKind.DISPATCH, "role", 14)]
wanted += [(MoveKind.OPS_FLIGHT, "role", 16), (MoveKind.DRIVE, "role", 19)]
assert [part for part in wanted if not seen[part]] == []
assert NARROW_ROWS < 1 << 16
assert span_of(DeedInput.ROLE)[1].stop <= POLICY_ROWS
