"""Player cards on their way between hands and piles, unannounced ones included."""

from advisor.rules.board import CITIES
from advisor.rules.entries import Discard, Tell
from advisor.rules.names import card_name, card_names, player_name
from advisor.rules.pieces import EVENTS, UNANNOUNCED, Card, City, Event
from advisor.rules.player_deck import is_unseen, surplus_unannounced
from advisor.rules.refusal import Refusal
from advisor.rules.state import Player, State, Step
from advisor.rules.status import hand_limit, over_limit
from advisor.rules.table import Table, each_once, minus, plus


def city_cards(player: Player) -> list[City]:
    return [card for card in player.hand if card in CITIES]


def holder_of(state: State, card: Card) -> int | None:
    """The seat that is known to have the card in hand."""
    return next((seat for seat, player in enumerate(state.players) if card in player.hand), None)


def may_hold(state: State, seat: int, card: Card) -> bool:
    hand = state.players[seat].hand
    return card in hand or (UNANNOUNCED in hand and is_unseen(state, card))


def a_hand_card(card: Card) -> Card:
    if card == UNANNOUNCED:
        raise Refusal("Name the card: everybody gets to see it.")
    if card not in CITIES and card not in EVENTS:
        raise Refusal(f"{card_name(card)} is never held in a hand.")
    return card


def place_of(state: State, card: Card) -> str:
    """Where the card is, in words that follow its name."""
    for player in state.players:
        if card in player.hand:
            return f"is in {player_name(player)}'s hand"
        if card == player.stored:
            return f"is stored by {player_name(player)}"
    if card in state.player_discard:
        return "is in the player discard pile"
    if card in state.player_removed:
        return "has left the game"
    if card == Event.COMMERCIAL_TRAVEL_BAN and state.ban_face_up:
        return "lies face up on the table"
    if is_unseen(state, card):
        return "has not been drawn"
    if card in state.options.event_pool:
        return "cannot be in this game, as all of its events have been seen"
    return "is not in this game"


def lift(table: Table, card: Card) -> None:
    """Take the card from wherever it is. Until it is put down, it counts as in the deck."""
    state = table.state
    for seat, player in enumerate(state.players):
        if card in player.hand:
            table.change_player(seat, hand=minus(player.hand, card))
        elif card == player.stored:
            table.change_player(seat, stored=None)
    if card in state.player_discard:
        table.change(player_discard=minus(state.player_discard, card))
    elif card in state.player_removed:
        table.change(player_removed=minus(state.player_removed, card))
    elif card == Event.COMMERCIAL_TRAVEL_BAN and state.ban_face_up:
        table.change(ban_face_up=False)


def take_from_hand(table: Table, seat: int, card: Card) -> None:
    """The card leaves this hand. If it was unannounced, this names it."""
    player = table.state.players[seat]
    if card in player.hand:
        table.change_player(seat, hand=minus(player.hand, card))
    elif may_hold(table.state, seat, card):
        table.change_player(seat, hand=minus(player.hand, UNANNOUNCED))
    else:
        where = place_of(table.state, card)
        table.misplaced(f"{player_name(player)} does not hold {card_name(card)}: it {where}.")
        lift(table, card)


def receive(table: Table, seat: int, *cards: Card) -> None:
    table.change_player(seat, hand=plus(table.state.players[seat].hand, *cards), excused=False)


def to_discard(table: Table, card: Card) -> None:
    table.change(player_discard=plus(table.state.player_discard, card))


def pay(table: Table, seat: int, card: Card) -> None:
    take_from_hand(table, seat, card)
    to_discard(table, card)


def discard(table: Table, entry: Discard) -> Discard:
    """B6.2 and B6.3."""
    state, card = table.state, a_hand_card(entry.card)
    seat, holder = over_limit(state), holder_of(state, card)
    if seat is None:
        seat = _unprompted_discarder(table, card)
    elif holder is not None and holder != seat:
        table.breach(
            f"{player_name(state.players[seat])} has to discard, "
            f"and {card_name(card)} {place_of(state, card)}."
        )
        seat = holder
    pay(table, seat, card)
    table.say(f"{player_name(state.players[seat])} discards {card_name(card)}.")
    return entry


def _unprompted_discarder(table: Table, card: Card) -> int:
    """Who discards when play is not waiting for it. Only a skipped discard can be made up."""
    state = table.state
    seats = [seat for seat in range(len(state.players)) if may_hold(state, seat, card)]
    if state.turn.step is Step.DRAWN:
        table.breach("Resolve the drawn cards first: the hand limit comes after them.")
    for seat in seats:
        if len(state.players[seat].hand) > hand_limit(state.players[seat]):
            return seat
    table.breach("Only a player who is over the hand limit may discard.")
    return seats[0] if len(seats) == 1 else table.seat


def skip_discard(table: Table) -> None:
    seat = over_limit(table.state)
    if seat is None:
        raise Refusal("Nobody has to discard now.")
    table.change_player(seat, excused=True)
    player = table.state.players[seat]
    table.warn(f"Forgotten: {player_name(player)} keeps {len(player.hand)} cards for now.")


def tell(table: Table, entry: Tell) -> Tell:
    seat = table.seat_of(entry.role)
    name = player_name(table.state.players[seat])
    if not entry.cards:
        raise Refusal("Name the cards that are told.")
    each_once(map(a_hand_card, entry.cards))
    for card in entry.cards:
        if card not in table.state.players[seat].hand:
            if UNANNOUNCED not in table.state.players[seat].hand:
                raise Refusal(f"{name} has no unannounced card that could be {card_name(card)}.")
            table.change_player(seat, hand=minus(table.state.players[seat].hand, UNANNOUNCED))
            turn_up(table, card)
            table.change_player(seat, hand=plus(table.state.players[seat].hand, card))
    table.say(f"{name} holds {card_names(entry.cards)}.")
    return entry


def turn_up(table: Table, card: Card) -> None:
    """A card appears that should not have been seen before.

    If it had, the earlier record was wrong. Some unknown card is there instead, and marking
    it keeps the size of the deck right.
    """
    state = table.state
    if is_unseen(state, card):
        return
    table.misplaced(f"{card_name(card)} {place_of(state, card)}.")
    seat = holder_of(state, card)
    lift(table, card)
    if seat is not None:
        table.change_player(seat, hand=plus(table.state.players[seat].hand, UNANNOUNCED))
    else:
        table.change(player_removed=plus(table.state.player_removed, UNANNOUNCED))


def drop_surplus_unannounced(table: Table) -> None:
    """After a repair or an override, no `?` may be left without a card that it could be."""
    for _ in range(surplus_unannounced(table.state)):
        seat = holder_of(table.state, UNANNOUNCED)
        if seat is None or UNANNOUNCED in table.state.player_removed:
            table.change(player_removed=minus(table.state.player_removed, UNANNOUNCED))
        else:
            player = table.state.players[seat]
            table.change_player(seat, hand=minus(player.hand, UNANNOUNCED))
            table.warn(f"Every card is placed, so {player_name(player)} has one `?` fewer.")
