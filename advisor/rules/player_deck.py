"""What is left in the player deck, worked out from the cards that are anywhere else."""

from typing import Final, NamedTuple

from advisor.rules.board import CITIES
from advisor.rules.options import Options
from advisor.rules.pieces import EMERGENCIES, EPIDEMIC, EVENTS, UNANNOUNCED, Card, Emergency, Event
from advisor.rules.state import State

STARTING_HAND: Final = {1: 5, 2: 4, 3: 3, 4: 2, 5: 2, 6: 2}


class Pile(NamedTuple):
    size: int  # with the Epidemic, if it is still there
    has_epidemic: bool


def cards_outside(state: State) -> list[Card]:
    """Every player card that has left the unseen deck, `?` included and Epidemics aside."""
    cards = [*state.player_discard, *state.player_removed]
    for player in state.players:
        cards += player.hand
        if player.stored:
            cards.append(player.stored)
    if state.ban_face_up:
        cards.append(Event.COMMERCIAL_TRAVEL_BAN)
    if state.running or state.player_top:
        cards += [*face_up(state), *(card for card in state.player_top if card != EPIDEMIC)]
    return cards


def face_up(state: State) -> list[Event]:
    """The cards of the running events. One that was stored has left the game instead."""
    return [event for event in state.running if event not in state.player_removed]


def unseen_cards(state: State) -> tuple[Card, ...]:
    """The cities and Mutation events that are in the deck or unannounced in a hand."""
    seen = set(cards_outside(state))
    return tuple([card for card in (*CITIES, *state.options.mutation_events) if card not in seen])


def unseen_events(state: State) -> tuple[tuple[Event, ...], int]:
    """The events that nobody has seen, and how many of them are in this game."""
    seen = set(cards_outside(state))
    whole = state.options.event_pool
    pool = tuple([event for event in whole if event not in seen])
    count = state.options.events_in_game(len(state.players)) - (len(whole) - len(pool))
    return pool, max(0, min(count, len(pool)))


def unseen_emergencies(state: State) -> tuple[tuple[Emergency, ...], int]:
    """The Emergency Events that nobody has seen, and how many of them are in the deck."""
    if not (count := state.options.emergency_count):
        return (), 0
    seen = EMERGENCIES.intersection(cards_outside(state))
    return tuple(card for card in Emergency if card not in seen), max(0, count - len(seen))


def is_unseen(state: State, card: Card) -> bool:
    """Whether the card can be in the deck, or behind a `?`."""
    if card in CITIES or card in state.options.mutation_events:
        return card not in cards_outside(state)
    pool, count = unseen_emergencies(state) if card in EMERGENCIES else unseen_events(state)
    return count > 0 and card in pool


def unannounced(state: State) -> int:
    return cards_outside(state).count(UNANNOUNCED)


def surplus_unannounced(state: State) -> int:
    """How many more `?` there are than cards that they could be. Above 0, the state is wrong."""
    cities = sum(card in CITIES for card in unseen_cards(state))
    return unannounced(state) - cities - unseen_events(state)[1]


def epidemics_left(state: State) -> int:
    return max(0, state.options.epidemics - state.epidemics - state.turn.epidemics_due)


def deck_size(state: State) -> int:
    options, outside = state.options, cards_outside(state)
    seen = [card for card in outside if card in EVENTS]
    strays = sum(event not in options.event_pool for event in seen)  # only a repair brings them
    events = max(options.events_in_game(len(state.players)), len(seen) - strays) + strays
    cards = len(CITIES) + len(options.mutation_events) + events
    if options.emergency_count:
        cards += max(options.emergency_count, len(EMERGENCIES.intersection(outside)))
    known = len(state.player_top) - state.player_top.count(EPIDEMIC)
    return cards - len(outside) + known + epidemics_left(state)


def pile_sizes(options: Options, team_size: int) -> tuple[int, ...]:
    """The piles at set-up, top first, each with its Epidemic (B2.6, O5)."""
    if options.piles is not None:
        return options.piles
    dealt = team_size * STARTING_HAND.get(team_size, 0)
    cards = len(CITIES) + options.events_in_game(team_size) + len(options.mutation_events)
    return split(cards - dealt + options.epidemics + options.emergency_count, options.epidemics)


def piles_left(state: State) -> tuple[tuple[Pile, ...], bool]:
    """What remains of the piles, top first, and whether that is only approximate.

    It is approximate when the cards and Epidemics drawn do not fit the piles that were built.
    The remaining Epidemics then count as spread evenly. Each known card is a pile of its own.
    """
    built = pile_sizes(state.options, len(state.players))
    top = state.player_top
    size, left = deck_size(state) - len(top), epidemics_left(state) - top.count(EPIDEMIC)
    piles, approximate = remains_of(built, size, left)
    return (*(Pile(1, card == EPIDEMIC) for card in top), *piles), approximate


def emergency_piles(state: State) -> tuple[bool, ...] | None:
    """Whether each of `piles_left` holds an Emergency Event. None if they may be anywhere."""
    (piles, approximate), top = piles_left(state), state.player_top
    if not state.options.emergency_count:
        return (False,) * len(piles)
    left = unseen_emergencies(state)[1]
    spent = len(piles) - len(top) - left
    if approximate or spent not in (0, 1):
        return None
    holds = (*(card in EMERGENCIES for card in top), *[False] * spent, *[True] * left)
    fits = all(pile.has_epidemic + has <= pile.size for pile, has in zip(piles, holds, strict=True))
    return holds if fits else None


def mixes_possible(state: State, cards: int) -> set[tuple[int, int]] | None:
    """How many Epidemics and Emergency Events the next cards can hold, if the piles tell."""
    if (holds := emergency_piles(state)) is None:
        return None
    mixes = {(0, 0)}
    for pile, has_emergency in zip(piles_left(state)[0], holds, strict=True):
        taken, plain = min(cards, pile.size), pile.size - pile.has_epidemic - has_emergency
        cards -= taken
        mixes = {
            (epidemics + epidemic, emergencies + emergency)
            for epidemics, emergencies in mixes
            for epidemic in range(pile.has_epidemic + 1)
            for emergency in range(has_emergency + 1)
            if 0 <= taken - epidemic - emergency <= plain
        }
    return mixes


def cards_drawn(state: State) -> int | None:
    """Since the deal, unless the cards that have been entered do not fit the piles."""
    built = pile_sizes(state.options, len(state.players))
    return None if piles_left(state)[1] else sum(built) - deck_size(state)


def remains_of(built: tuple[int, ...], size: int, left: int) -> tuple[tuple[Pile, ...], bool]:
    """`piles_left` for a deck that is down to `size` cards, of which `left` are Epidemics."""
    whole: list[Pile] = []
    rest = size
    for pile in reversed(built):
        if pile > rest:
            break
        whole.insert(0, Pile(pile, True))
        rest -= pile
    on_top = left - len(whole)
    if rest == 0 and on_top == 0:
        return tuple(whole), False
    if rest > 0 and on_top in (0, 1) and len(whole) < len(built):
        return (Pile(rest, bool(on_top)), *whole), False
    if left == 0:
        return (Pile(size, False),), True
    return tuple(Pile(pile, True) for pile in split(size, left)), True


def epidemics_possible(state: State, cards: int) -> range:
    """How many Epidemics the next `cards` cards can hold."""
    piles, approximate = piles_left(state)
    if approximate:
        left = epidemics_left(state)
        return range(max(0, cards - deck_size(state) + left), min(cards, left) + 1)
    least = most = 0
    for pile in piles:
        if cards <= 0:
            break
        most += pile.has_epidemic
        least += pile.has_epidemic and pile.size <= cards
        cards -= pile.size
    return range(least, most + 1)


def split(cards: int, piles: int) -> tuple[int, ...]:
    size, larger = divmod(cards, piles)
    return (size + 1,) * larger + (size,) * (piles - larger)
