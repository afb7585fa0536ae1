"""The Bio-Terrorist's own side of the rules: the true city and hand (BT4 to BT9)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from advisor.rules.board import CITIES
from advisor.rules.entries import Deed, SecretAction, Sign, TerroristSign
from advisor.rules.pieces import City, Color
from advisor.rules.refusal import Refusal
from advisor.rules.state import Cover, State
from advisor.rules.status import HAND_LIMIT, pawn_cities, shield
from advisor.rules.table import a_city, minus, plus
from advisor.rules.terrorist.trails import ACTIONS
from advisor.words import Fact
from advisor.words.refusals_and_notes.terrorist import OnSecret

_ONCE_A_TURN = (Deed.INFECT, Deed.REMOTE, Deed.SABOTAGE)
_MOVES = (Deed.DRIVE, Deed.DIRECT, Deed.CHARTER, Deed.ESCAPE)
_WHILE_CAPTURED = (Deed.DRAW, Deed.PASS, Deed.ESCAPE)
_PAID_WITH_NAMED_CARD = (Deed.DIRECT, Deed.REMOTE, Deed.SABOTAGE, Deed.ESCAPE)


@dataclass(frozen=True, slots=True)
class Secret:
    """What only the Bio-Terrorist knows. Being captured is public, so it is in the state."""

    city: City
    hand: tuple[City, ...]
    turn: tuple[Deed, ...] = ()  # what has been done in this turn

    def next_turn(self) -> "Secret":
        return replace(self, turn=())


def _actions_spent(deeds: tuple[Deed, ...]) -> int:
    return len(deeds) - (Deed.DRIVE in deeds)


def _price(secret: Secret, action: SecretAction) -> City | None:
    if action.deed is Deed.CHARTER:
        return secret.city
    return action.city if action.deed in _PAID_WITH_NAMED_CARD else None


def objection(state: State, secret: Secret, action: SecretAction) -> Fact | None:
    """The rule that this action would break, or None."""
    deed, target, here = action.deed, action.city, secret.city
    captured = state.terrorist is not None and state.terrorist.cover is Cover.CAPTURED
    if captured and deed not in _WHILE_CAPTURED:
        return OnSecret.CAPTURED()
    if deed is Deed.ESCAPE and not captured:
        return OnSecret.NOT_CAPTURED()
    if _actions_spent((*secret.turn, deed)) > ACTIONS:
        return OnSecret.NO_ACTION_LEFT()
    if (card := _price(secret, action)) and card not in secret.hand:
        return OnSecret.NOT_HELD(card=card)
    if deed in _ONCE_A_TURN and deed in secret.turn:
        return OnSecret.ONCE_A_TURN(deed=deed)
    if deed in _ONCE_A_TURN and secret.city in pawn_cities(state):
        return OnSecret.SPOTTED(here=here)
    if deed is Deed.DRIVE and target not in CITIES[secret.city].links:
        return OnSecret.NOT_NEXT_TO(city=target, here=here)
    if deed in (Deed.DIRECT, Deed.CHARTER) and target == secret.city:
        return OnSecret.ALREADY_THERE(here=here)
    if deed is Deed.SABOTAGE and secret.city not in state.stations:
        return OnSecret.NO_STATION(here=here)
    if deed is Deed.SABOTAGE and target and CITIES[target].color is not CITIES[secret.city].color:
        return OnSecret.WRONG_COLOR(here=here, color=CITIES[secret.city].color)
    return None


def legal_actions(
    state: State, secret: Secret, charters: Iterable[City] = CITIES
) -> list[SecretAction]:
    """What can still be done in this turn. A draw has no card yet: the deck supplies it."""
    if _actions_spent(secret.turn) < ACTIONS:
        candidates = _candidates(state, secret, charters)
    elif Deed.DRIVE in secret.turn:
        return []
    else:
        candidates = _drives(secret)
    return [act for act in candidates if objection(state, secret, act) is None]


def _drives(secret: Secret) -> Iterator[SecretAction]:
    return (SecretAction(Deed.DRIVE, city) for city in CITIES[secret.city].links)


def _candidates(state: State, secret: Secret, charters: Iterable[City]) -> Iterator[SecretAction]:
    yield from _drives(secret)
    yield from (SecretAction(Deed.PASS), SecretAction(Deed.INFECT))
    if state.infection_discard or any(layer.size for layer in state.layers):
        yield SecretAction(Deed.DRAW)
    for deed in _PAID_WITH_NAMED_CARD:
        yield from (SecretAction(deed, card) for card in secret.hand)
    if secret.city in secret.hand:
        yield from (SecretAction(Deed.CHARTER, city) for city in charters)


def perform(
    state: State, secret: Secret, action: SecretAction
) -> tuple[Secret, tuple[TerroristSign, ...]]:
    """The truth after an action, and what the team gets to see of it. Checks no rule."""
    deed, after = action.deed, replace(secret, turn=(*secret.turn, action.deed))
    if deed is Deed.PASS or (deed is Deed.INFECT and shield(state, secret.city, Color.PURPLE)):
        return after, ()  # a blocked Infect Locally is not announced (A16)
    if deed is Deed.INFECT:
        return after, (TerroristSign(Sign.INFECT, secret.city),)

    target, card = named_city(action), _price(secret, action)
    if card and card in secret.hand:
        after = replace(after, hand=minus(secret.hand, card))
    if deed in _MOVES:
        return replace(after, city=target), _signs_of_move(state, secret, deed, target, card)
    if deed is Deed.REMOTE:
        return after, (TerroristSign(Sign.REMOTE, target),)
    if deed is Deed.SABOTAGE:
        return after, (TerroristSign(Sign.SABOTAGE, secret.city, (target,)),)
    if len(secret.hand) >= HAND_LIMIT:
        return after, (TerroristSign(Sign.DRAW), TerroristSign(Sign.DISCARD, target))
    return replace(after, hand=plus(secret.hand, target)), (TerroristSign(Sign.DRAW),)


def named_city(action: SecretAction) -> City:
    if action.city is None:
        raise Refusal(OnSecret.NAME_CITY(deed=action.deed))
    return a_city(action.city)


def _signs_of_move(
    state: State, secret: Secret, deed: Deed, target: City, card: City | None
) -> tuple[TerroristSign, ...]:
    """A flight or an escape takes the pawn off the board by itself, and a drive says so."""
    pawns = pawn_cities(state)
    if deed is Deed.ESCAPE:
        return (TerroristSign(Sign.ESCAPE, target),)
    signs = [TerroristSign(Sign.FLIGHT, card)] if card else []
    if target in pawns:
        signs.append(TerroristSign(Sign.SPOTTED, target))
    elif deed is Deed.DRIVE and secret.city in pawns:
        signs.append(TerroristSign(Sign.HIDDEN))
    return tuple(signs)


def owed(state: State, secret: Secret) -> TerroristSign | None:
    """What the Bio-Terrorist has to declare at once after the team's play: BT5, or the hand."""
    terrorist = state.terrorist
    if terrorist is None or state.result or state.forecast:
        return None
    if terrorist.reveal_due:
        return TerroristSign(Sign.REVEALS, cards=secret.hand)
    if terrorist.cover is Cover.HIDDEN and secret.city in pawn_cities(state):
        return TerroristSign(Sign.SPOTTED, secret.city)
    return None
