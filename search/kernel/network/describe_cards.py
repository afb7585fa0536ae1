"""Inputs about the cards: who is close to which cure, and which hand-overs would help."""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, count, has, members
from search.kernel.game.actions import SAMPLES_FOR_CURE
from search.kernel.game.legal_actions import may_build
from search.kernel.game.pieces import CITIES_OF, COLOR_OF, PURPLE, EventCode
from search.kernel.game.position import (
    Position,
    can,
    cards_for_cure,
    purple_cities,
    purple_cities_needed,
    room_in_hand,
)
from search.kernel.jit import compiled, inlined
from search.kernel.network.inputs import CARDS, Inputs, add_item
from search.kernel.network.reach import ON_TURN_SLOTS, Reach, turns_until
from search.kernel.network.rows import rows_of
from search.kernel.network.tables import HandoverInput, HoldingInput

_NOBODY = 1 << 20


@compiled
def size_up_hands(inputs: Inputs, position: Position) -> None:
    """What every colour will ask about each player."""
    spent = 0
    for color in members(position.cured & 15):
        spent |= CITIES_OF[color]
    for seat in range(position.seats):
        actions = inputs.to_cure[seat] = _actions_to_station(inputs, position, seat)
        inputs.cure_turn[seat] = turns_until(inputs.reach, position, seat, actions + 1)
        inputs.room[seat] = room_in_hand(position, seat)
        inputs.spare[seat] = count(position.hand[seat] & spent)
        most = next_most = 0
        for color in range(4):
            held = count(position.hand[seat] & ~spent & CITIES_OF[color])
            most, next_most = max(most, held), max(next_most, min(most, held))
        inputs.most_held[seat, 0], inputs.most_held[seat, 1] = most, next_most


@compiled
def describe_cards(inputs: Inputs, position: Position, color: int) -> None:
    """For a colour that is not cured yet."""
    first = second = _NOBODY
    # Counted toward every cure, Sequencing Breakthrough would look too good to spend on one.
    extra = has(position.running, EventCode.SEQUENCING_BREAKTHROUGH) - (color == inputs.sequenced)
    held = 0
    for seat in range(position.seats):
        cards = count(position.hand[seat] & CITIES_OF[color])
        held += cards
        sampled = _samples(position, seat, color) >= SAMPLES_FOR_CURE
        missing = cards_for_cure(position, seat, color) + extra - cards - 2 * sampled
        inputs.missing[seat] = missing
        rank = max(missing, 0) << 8 | inputs.reach.slot[seat] << 3 | seat
        first, second = min(first, rank), min(second, max(first, rank))
    leader, runner_up = first & 7, second & 7
    others = held - count(position.hand[leader] & CITIES_OF[color])
    inputs.fewest_missing[color, 0], inputs.fewest_missing[color, 1] = first >> 8, second >> 8
    inputs.held_by_others[color] = others

    for seat in range(position.seats):
        cards = position.hand[seat] & CITIES_OF[color]
        if cards or _samples(position, seat, color):
            rank = 0 if seat == leader else 1 + (seat != runner_up)
            _describe_holding(inputs, position, color, seat, rank, held - count(cards))
        contested = (second >> 8) <= (first >> 8) + 1
        if color != PURPLE and (seat != leader or contested):
            for card in members(cards):
                taker = runner_up if seat == leader else leader
                _describe_handover(inputs, position, card, seat, taker, seat == leader)


@compiled
def _samples(position: Position, seat: int, color: int) -> int:
    samples: int = position.samples[color]
    return samples if can(position, seat, Power.SAMPLE) else 0


@inlined
def _describe_holding(
    inputs: Inputs, position: Position, color: int, seat: int, rank: int, others: int
) -> None:
    reach, hand, role = inputs.reach, position.hand[seat], position.role[seat]
    missing, slot = inputs.missing[seat] + 1, reach.slot[seat]
    steps = reach.to_station[0, position.pawn[seat]]
    arrival = inputs.cure_turn[seat]
    in_deck = count(inputs.in_deck & CITIES_OF[color])
    samples = 1 + position.samples[color] if can(position, seat, Power.SAMPLE) else 0
    payable = 0
    if color == PURPLE:
        payable = 1 + (count(hand & purple_cities(position)) >= purple_cities_needed(position))
    is_main = color != PURPLE and count(hand & CITIES_OF[color]) == inputs.most_held[seat, 0]
    picks = (
        (HoldingInput.ROLE, missing, role, inputs.most_held[seat, is_main + 0]),
        (HoldingInput.STATION, missing, slot, steps),
        (HoldingInput.DRAWS, missing, reach.turns[seat], in_deck),
        (HoldingInput.ROOM, missing, inputs.room[seat] + 1, inputs.spare[seat]),
        (HoldingInput.RANK, missing, rank, others),
        (HoldingInput.DEADLINE, missing, reach.turns_left - arrival + 1, arrival),
        (HoldingInput.SAMPLES, missing, samples, payable),
        (HoldingInput.FLIGHT, missing, slot, inputs.to_cure[seat]),
    )
    add_item(inputs, CARDS + color, rows_of(picks))


@inlined
def _describe_handover(
    inputs: Inputs, position: Position, card: int, giver: int, taker: int, giver_leads: bool
) -> None:
    reach, missing = inputs.reach, inputs.missing[taker]
    giving, taking = reach.steps[giver, card], reach.steps[taker, card]
    apart = reach.steps[giver, position.pawn[taker]]
    helper = 3 * (inputs.dispatcher != NONE)
    if can(position, giver, Power.GIVE_ANY_CARD):
        helper = 1
    elif can(position, taker, Power.CONSULT):
        helper = 2
    anywhere = helper in (1, 2)

    when = min(
        _meeting(reach, position, card, giver, taker), _meeting(reach, position, card, taker, giver)
    )
    if anywhere:
        when = min(when, reach.action[taker, position.pawn[giver]])
    if helper == 1:
        when = min(when, reach.action[giver, position.pawn[taker]])
    if inputs.dispatcher in (giver, taker):
        # One of the two walks there, the other is sent to join, and the card changes hands.
        actions = min(giving, taking) + 2
        when = min(when, turns_until(reach, position, inputs.dispatcher, actions))
    spare, to_station = reach.turns_left - when, reach.to_station[0, card]
    giver_slot, taker_slot = reach.slot[giver], reach.slot[taker]
    order = (giver_slot < taker_slot) + 2 * (min(giver_slot, taker_slot) < ON_TURN_SLOTS)
    flights, room = reach.flights, min(max(inputs.room[taker] + inputs.spare[taker], 0), 2)
    picks = (
        (HandoverInput.MISSING, missing + 1, inputs.missing[giver] + 1, giver_leads + 2 * room),
        (HandoverInput.GIVER, giver_slot, giving, anywhere + 0),
        (HandoverInput.TAKER, taker_slot, taking, anywhere + 0),
        (HandoverInput.STEPS, giving, taking, order),
        (HandoverInput.FLIGHTS, flights[giver, card], flights[taker, card], to_station),
        (HandoverInput.APART, helper, apart, taker_slot),
        (HandoverInput.HELP, helper, missing + 1, giver_slot),
        (HandoverInput.WHEN, when, missing, max(spare + 3, 0) // 3),
    )
    add_item(inputs, CARDS + COLOR_OF[card], rows_of(picks))


@inlined
def _meeting(reach: Reach, position: Position, city: int, actor: int, other: int) -> int:
    """The first turn in which `actor` can share a card in a city that both walk to."""
    when: int = reach.action[actor, city]
    other_there: int = reach.arrival[other, city] * (reach.steps[other, city] > 0)
    when += position.seats * (when < other_there)
    return when + position.seats * (when < other_there)


@compiled
def _actions_to_station(inputs: Inputs, position: Position, seat: int) -> int:
    """By any means, building one included."""
    reach = inputs.reach
    actions = 1 if may_build(position, seat) else 8
    for station in members(position.stations):
        actions = min(actions, reach.flights[seat, station])
    for card in members(0 if can(position, seat, Power.CANNOT_BUILD) else position.hand[seat]):
        actions = min(actions, reach.steps[seat, card] + 1)
    return actions
