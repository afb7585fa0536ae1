"""With closed hands, each phone enters its own cards."""

from collections.abc import Collection, Iterable

from advisor.rules import entries as e
from advisor.rules.board import CITIES
from advisor.rules.pieces import EVENTS, UNANNOUNCED
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import SetHand
from advisor.rules.state import State
from tui.words.refusals import OnPhones


def check_own_cards(state: State, entries: Iterable[e.Entry], others: Collection[int]) -> None:
    """Refuses entries that name a card in the closed hand of one of the `others`.

    `state` is the position as the one who enters sees it, so the answer gives nothing away.
    """
    for entry in entries:
        try:
            after = apply(state, entry).state
        except Refusal:
            return  # the live game will say why
        for seat in others:
            if seat < len(state.players) and _names_a_card(seat, e.unforced(entry), state, after):
                raise Refusal(OnPhones.THEIR_CARD(who=state.players[seat]))
        state = after


def _names_a_card(seat: int, entry: e.Entry, before: State, after: State) -> bool:
    player = before.players[seat]
    match entry:
        case e.Draw(cards):
            return seat == before.turn.seat and any(c in CITIES or c in EVENTS for c in cards)
        case e.Tell() | SetHand():
            return entry.role is player.role
        case e.Take() | e.Consult():  # the card is handed over in plain view
            return False
        case e.Play(giver=giver, holder=holder) if giver is player.role is not holder:
            return False
    hand = after.players[seat].hand if seat < len(after.players) else ()
    return hand.count(UNANNOUNCED) < player.hand.count(UNANNOUNCED)
