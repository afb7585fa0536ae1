"""Player cards on their way between hands and piles, unannounced ones included."""

from advisor.rules.board import CITIES
from advisor.rules.entries import Discard, Tell
from advisor.rules.pieces import EVENTS, UNANNOUNCED, Card, City, Color, Event
from advisor.rules.player_deck import face_up, is_unseen, surplus_unannounced
from advisor.rules.refusal import Refusal
from advisor.rules.state import Player, State, Step
from advisor.rules.status import hand_limit, over_limit
from advisor.rules.table import Table, each_once, minus, plus
from advisor.words import Fact
from advisor.words.refusals_and_notes.cards import OnCards


def city_cards(player: Player) -> list[City]:
    return [card for card in player.hand if card in CITIES]


def of_color(player: Player, color: Color) -> list[City]:
    return [card for card in city_cards(player) if CITIES[card].color is color]


def holder_of(state: State, card: Card) -> int | None:
    """The seat that is known to have the card in hand."""
    return next((seat for seat, player in enumerate(state.players) if card in player.hand), None)


def may_hold(state: State, seat: int, card: Card) -> bool:
    hand = state.players[seat].hand
    return card in hand or (UNANNOUNCED in hand and is_unseen(state, card))


def a_hand_card(card: Card) -> Card:
    if card == UNANNOUNCED:
        raise Refusal(OnCards.NAME_IT())
    if card not in CITIES and card not in EVENTS:
        raise Refusal(OnCards.NEVER_HELD(card=card))
    return card


def place_of(state: State, card: Card) -> Fact:
    for player in state.players:
        if card in player.hand:
            return OnCards.IN_HAND(who=player)
        if card == player.stored:
            return OnCards.STORED(who=player)
    if card in state.player_discard:
        return OnCards.DISCARDED()
    if card in state.player_removed:
        return OnCards.REMOVED()
    if card in face_up(state) or (card == Event.COMMERCIAL_TRAVEL_BAN and state.ban_face_up):
        return OnCards.FACE_UP()
    if card in state.player_top:
        return OnCards.NOT_DRAWN()
    if is_unseen(state, card):
        hidden = holder_of(state, UNANNOUNCED) is not None
        return OnCards.NOT_IN_SIGHT() if hidden else OnCards.NOT_DRAWN()
    if card in state.options.event_pool:
        return OnCards.ALL_EVENTS_SEEN()
    return OnCards.NOT_IN_GAME()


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
    elif card in state.player_top:
        table.change(player_top=minus(state.player_top, card))
    if card in state.running:
        table.change(running={event: at for event, at in state.running.items() if event != card})


def take_from_hand(table: Table, seat: int, card: Card) -> None:
    """The card leaves this hand. If it was unannounced, this names it."""
    player = table.state.players[seat]
    if card in player.hand:
        table.change_player(seat, hand=minus(player.hand, card))
    elif may_hold(table.state, seat, card):
        table.change_player(seat, hand=minus(player.hand, UNANNOUNCED))
    else:
        table.misplaced(OnCards.NOT_HELD(who=player, card=card, where=place_of(table.state, card)))
        lift(table, card)


def show(table: Table, seat: int, card: Card) -> None:
    """The card is needed, but stays in the hand."""
    take_from_hand(table, seat, card)
    table.change_player(seat, hand=plus(table.state.players[seat].hand, card))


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
        where = place_of(state, card)
        table.breach(OnCards.OTHERS_DISCARD(who=state.players[seat], card=card, where=where))
        seat = holder
    pay(table, seat, card)
    table.say(OnCards.DISCARDS(who=state.players[seat], card=card))
    return entry


def _unprompted_discarder(table: Table, card: Card) -> int:
    """Who discards when play is not waiting for it. Only a skipped discard can be made up."""
    state = table.state
    seats = [seat for seat in range(len(state.players)) if may_hold(state, seat, card)]
    if state.turn.step is Step.DRAWN:
        table.breach(OnCards.DRAWN_CARDS_FIRST())
    for seat in seats:
        if len(state.players[seat].hand) > hand_limit(state, state.players[seat]):
            return seat
    table.breach(OnCards.WITHIN_LIMIT())
    return seats[0] if len(seats) == 1 else table.seat


def skip_discard(table: Table) -> None:
    seat = over_limit(table.state)
    if seat is None:
        raise Refusal(OnCards.NO_DISCARD_DUE())
    table.change_player(seat, excused=True)
    player = table.state.players[seat]
    table.warn(OnCards.FORGOT_DISCARD(who=player, n=len(player.hand)))


def tell(table: Table, entry: Tell) -> Tell:
    seat = table.seat_of(entry.role)
    who = table.state.players[seat]
    if not entry.cards:
        raise Refusal(OnCards.NONE_TOLD())
    each_once(map(a_hand_card, entry.cards))
    for card in entry.cards:
        if card not in table.state.players[seat].hand:
            if UNANNOUNCED not in table.state.players[seat].hand:
                raise Refusal(OnCards.NONE_UNANNOUNCED(who=who, card=card))
            table.change_player(seat, hand=minus(table.state.players[seat].hand, UNANNOUNCED))
            turn_up(table, card)
            table.change_player(seat, hand=plus(table.state.players[seat].hand, card))
    table.say(OnCards.TELLS(who=who, cards=entry.cards))
    return entry


def turn_up(table: Table, card: Card) -> None:
    """A card appears that should not have been seen before.

    If it had, the earlier record was wrong. Some unknown card is there instead, and marking
    it keeps the size of the deck right.
    """
    state = table.state
    if is_unseen(state, card):
        return
    table.misplaced(OnCards.IS(card=card, where=place_of(state, card)))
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
            table.warn(OnCards.ALL_PLACED(who=player))
