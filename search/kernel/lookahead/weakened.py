"""Players with faults, who stand in for human tables when the levels are fitted."""

import math

from search.kernel.bits import NONE, count, fraction, has, members, mix
from search.kernel.game.moves import MoveKind, argument, kind_of, move_hash, subject_of
from search.kernel.game.pieces import CITIES_OF, CITY_COUNT, COLOR_OF, DRIVES, STANDARD_COLORS
from search.kernel.game.position import (
    Position,
    ResultCode,
    cards_for_cure,
    cubes_on_board,
    turn_of,
)
from search.kernel.game.simulator import decide
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.jit import Array, Flag, Int, Mask, Real, compiled, copy_to, entry_point
from search.kernel.lookahead.candidates import list_candidates
from search.kernel.lookahead.chance import Future, advance, sample
from search.kernel.lookahead.keys import key_of
from search.kernel.lookahead.one_turn import best_score, odds_of
from search.kernel.lookahead.planner import MAX_LINES, Planner, replay
from search.kernel.lookahead.root import Proposal
from search.kernel.network.evaluator import score
from search.kernel.network.forward import Weights

_RULED_OUT = 1000.0  # such a move is made only if there is no other


class Faults:
    """In a share of its turns the player chooses move by move, with these faults."""

    share: Real
    noise: Real  # added to the log-odds of each move
    avoided: Mask  # kinds of move
    cube_bias: Real  # the log-odds that it adds for each cube taken off the board
    wandering: Real  # the chance that an action is a drive to anywhere
    by_thumb: Flag  # rules of thumb, in place of the network


class DecisionTrace:
    acting: Flag  # the turn's actions, or a part of them
    deck: Int
    best: Real
    played: Real
    regret: Real


class Choice:
    """A move, in the terms by which a weakened player chooses."""

    kind: Int
    odds: Real
    cubes: Real
    thumb: Real
    is_played: Flag


@entry_point
def list_choices(
    planner: Planner, weights: Weights, position: Position, played: Position, into: Array
) -> int:
    """Fill `into` with the actions on offer, and mark the one that led to `played`."""
    moves, child = planner.moves, planner.child
    list_candidates(position, moves, Wait.ACTION, False, True)
    for index in range(min(moves.length, len(into))):
        move, choice = moves.items[index], into[index]
        copy_to(child, position)
        decide(child, move)
        choice.kind, choice.is_played = kind_of(move), key_of(child) == key_of(played)
        choice.odds = odds_of(score(planner.evaluator, weights, child), position)
        choice.cubes = cubes_on_board(child)
        choice.thumb = _thumb(child, position.seat) + _thumb_for_move(position, move)
    found: int = min(moves.length, len(into))
    return found


@entry_point
def play_weakened(
    planner: Planner,
    weights: Weights,
    future: Future,
    faults: Faults,
    start: Position,
    seed: int,
    traces: Array,
) -> int:
    """Play one game, tracing its decisions. Returns how many. The end is left in `future`."""
    position, root, made = future.position, future.scratch, 0
    sample(future, start, mix(seed, -2) % CITY_COUNT, seed, fraction(mix(seed, -1)))
    while position.result == ResultCode.OPEN and made < len(traces):
        copy_to(root, position)
        trace = traces[made]
        trace.acting, trace.deck = waiting_for(root) == Wait.ACTION, root.deck
        trace.best = best_score(planner, weights, root)
        if fraction(mix(mix(seed, -3), root.deck - 2 * trace.acting)) < faults.share:
            _choose_moves(planner, weights, faults, position, mix(mix(seed, -4), made))
        else:
            replay(planner, root, planner.plans[0], position)
        trace.played = score(planner.evaluator, weights, position)
        trace.regret = odds_of(trace.best, root) - odds_of(trace.played, root)
        made += 1
        advance(future)
    return made


@entry_point
def try_weakened(
    planner: Planner,
    weights: Weights,
    faults: Faults,
    root: Position,
    seed: int,
    number: int,
    turn: Proposal,
) -> None:
    """Make `turn` what such a player might do with one decision, at the try of this number."""
    copy_to(turn.end, root)
    turn.length = _choose_moves(planner, weights, faults, turn.end, mix(seed, number))
    turn.value, turn.outcome = score(planner.evaluator, weights, turn.end), key_of(turn.end)
    for place in range(turn.length):
        turn.line[place] = planner.line[place]


@compiled
def _choose_moves(
    planner: Planner, weights: Weights, faults: Faults, position: Position, seed: int
) -> int:
    """Returns how many, and leaves them in `planner.line`."""
    turn, moves, child = turn_of(position), planner.moves, planner.child
    for made in range(MAX_LINES):
        wait = waiting_for(position)
        if wait == Wait.OVER or turn_of(position) != turn:
            return made
        if planner.stop_at_actions and wait == Wait.ACTION:
            return made
        chosen, most, seed = NONE, -2 * _RULED_OUT, mix(seed, made)
        if wait >= Wait.DRAW and wait != Wait.INTENSIFY:
            most = _appeal(planner, weights, faults, position, position, seed)
        wanders = wait == Wait.ACTION and fraction(mix(seed, -1)) < faults.wandering
        list_candidates(position, moves, wait, False, True)
        for index in range(moves.length):
            move = moves.items[index]
            copy_to(child, position)
            decide(child, move)
            if wanders:
                appeal = (kind_of(move) == MoveKind.DRIVE) + fraction(move_hash(seed, move))
            else:
                appeal = _appeal(planner, weights, faults, position, child, move_hash(seed, move))
            if faults.by_thumb:
                appeal += _thumb_for_move(position, move)
            appeal -= _RULED_OUT * has(faults.avoided, kind_of(move))
            if appeal > most:
                chosen, most = move, appeal
        if chosen == NONE:
            return made
        decide(position, chosen)
        planner.line[made] = chosen
    return MAX_LINES


@compiled
def _appeal(
    planner: Planner, weights: Weights, faults: Faults, before: Position, end: Position, seed: int
) -> float:
    if end.result == ResultCode.WON:
        return _RULED_OUT
    gumbel = -math.log(-math.log(fraction(seed) + 1e-12))
    if faults.by_thumb:
        return _thumb(end, before.seat) + faults.noise * gumbel
    odds = odds_of(score(planner.evaluator, weights, end), before)
    return odds + faults.noise * gumbel - faults.cube_bias * cubes_on_board(end)


@compiled
def _thumb(position: Position, seat: int) -> float:
    """Cure, gather cards of a colour, treat the high stacks, and head for the next such job."""
    worth, here, pull = 30.0 * count(position.cured), position.pawn[seat], 0.0
    for color in members(STANDARD_COLORS & ~position.cured):
        fewest = 5
        for other in range(position.seats):
            held = count(position.hand[other] & CITIES_OF[color])
            lacking = max(cards_for_cure(position, other, color) - held, 0)
            fewest = min(fewest, lacking)
            if lacking == 0 and other == seat:
                for station in members(position.stations):
                    pull = max(pull, 20 - 2.0 * DRIVES[here, station])
        worth += 0.5 * (5 - fewest) ** 2
    for color in range(position.colors):
        for level in range(3):
            worth -= (2 + level) * count(position.cubes[color, level])
            for city in members(position.cubes[color, level]):
                pull = max(pull, (1 + level) / (2 + DRIVES[here, city]))
    return worth + pull


@compiled
def _thumb_for_move(position: Position, move: int) -> float:
    """Cards and events are spent grudgingly, and a station is built far from the others."""
    kind, subject = kind_of(move), subject_of(move)
    if kind == MoveKind.BUILD:
        nearest = 9
        for station in members(position.stations):
            nearest = min(nearest, DRIVES[position.pawn[position.seat], station])
        return 1.0 if nearest > 3 else -1.0
    if kind == MoveKind.DISCARD:
        return -1.0 if subject >= CITY_COUNT else 1.0 * has(position.cured, COLOR_OF[subject])
    if kind <= MoveKind.DISPATCH and argument(move, 0) != position.seat:
        return -1.0
    if kind == MoveKind.PLAY:
        return 0.1 if position.outbreaks >= 4 else -0.7
    if kind in (MoveKind.DIRECT, MoveKind.CHARTER, MoveKind.OPS_FLIGHT):
        return -0.5
    return -2.0 * (kind == MoveKind.PASS)
