"""The race for the last cures: turns in which no card comes, and what such a line is worth."""

from search.kernel.bits import NONE, evenly, first, fraction, members, mix
from search.kernel.game.legal import list_legal
from search.kernel.game.moves import MoveKind, MoveList, kind_of, make_move
from search.kernel.game.pieces import FIRST_EVENT, STANDARD_COLORS
from search.kernel.game.player_deck import cards_a_turn, cards_to_draw
from search.kernel.game.position import Position, ResultCode, StepCode, cubes_of, over_limit
from search.kernel.game.simulator import decide
from search.kernel.game.turn import Wait, start_next_turn, waiting_for
from search.kernel.game.world import hide_terrorist, sample_world
from search.kernel.jit import Array, compiled, copy_to, entry_point
from search.kernel.lookahead.chance import Future, advance

CARDS = NONE  # in a line of moves: here the cards are turned
_ANY_TURNS = 30


@entry_point
def skip_cards(position: Position, turns: int) -> bool:
    """Go on to the next decision as if no card came, in a game that has so many turns left.

    Nothing can be drawn and no outbreak has happened, so the network thinks only of the cures.
    Returns whether there is such a decision.
    """
    wait = waiting_for(position)
    if wait == Wait.INFECT or (wait == Wait.DRAW and position.step == StepCode.ACTIONS):
        position.deck -= cards_to_draw(position) if wait == Wait.DRAW else 0
        start_next_turn(position)
    elif wait not in (Wait.ACTION, Wait.DISCARD):
        return False
    position.deck = min(position.deck, cards_a_turn(position) * (turns - 1))
    position.unseen = position.events_unseen = position.epidemics_left = position.outbreaks = 0
    position.looks_due = position.top_known = position.player_top = 0
    for color in members(STANDARD_COLORS & ~(1 << position.strain + 1 >> 1)):
        position.supply[color] += cubes_of(position, color)
        for level in range(3):
            position.cubes[color, level] = 0
    has_turn: bool = position.deck >= 0
    return has_turn


@entry_point
def line_wins(
    future: Future, moves: MoveList, start: Position, line: Array, whereabouts: Array, futures: int
) -> float:
    """The share of futures in which a line wins, with no defence against the cards.

    The first try turns none. It shows which cards the line uses, and those are never discarded.
    """
    position, cities, events, wins = future.position, 0, 0, 0
    copy_to(position, start)
    for move in line:
        copy_to(future.scratch, position)
        if move == CARDS:
            skip_cards(position, _ANY_TURNS)
        elif not _play(position, moves, move):
            return 0.0
        for seat in range(position.seats if kind_of(move) != MoveKind.DISCARD else 0):
            cities |= future.scratch.hand[seat] & ~position.hand[seat]
            events |= future.scratch.events[seat] & ~position.events[seat]
    for number in range(futures if position.result == ResultCode.WON else 0):
        copy_to(position, start)
        hide_terrorist(future.world, whereabouts, fraction(mix(number, -2)))
        sample_world(future.world, position, mix(number, 0), evenly(0.5, number))
        for move in line:
            _go_on(future, cities, events, move == CARDS)
            is_done = move == CARDS or kind_of(move) == MoveKind.DISCARD
            if not (is_done or _play(position, moves, move)):
                break
        wins += position.result == ResultCode.WON
    return wins / futures


@compiled
def _go_on(future: Future, cities: int, events: int, turns_cards: bool) -> None:
    """To the line's next move. Any card but these may be discarded on the way."""
    position = future.position
    while True:
        wait = waiting_for(position)
        if wait == Wait.DISCARD:
            seat = over_limit(position)
            spare = position.hand[seat] & ~cities
            spare_events = position.events[seat] & ~events
            if not (spare or spare_events):
                return
            card = first(spare) if spare else FIRST_EVENT + first(spare_events)
            decide(position, make_move(MoveKind.DISCARD, card))
        elif turns_cards and Wait.DRAW <= wait < Wait.OVER:
            advance(future)
        else:
            return


@compiled
def _play(position: Position, moves: MoveList, move: int) -> bool:
    """If the move is legal."""
    list_legal(position, moves)
    for index in range(moves.length):
        if moves.items[index] == move:
            decide(position, move)
            return True
    return False
