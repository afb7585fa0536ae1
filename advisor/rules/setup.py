"""From the `game` line to the first turn (B2, O2 to O6, M2, BT2)."""

from typing import Final

from advisor.rules import cubes, hands, infection_deck, turns
from advisor.rules.board import CITIES
from advisor.rules.entries import First, Infected, NewGame, Seat
from advisor.rules.names import card_name, card_names, counted, player_name, role_name
from advisor.rules.options import EventSet, Options
from advisor.rules.pieces import INFECTION_RATES, MUTATION, UNANNOUNCED, Challenge, Disease, Role
from advisor.rules.player_deck import STARTING_HAND, cards_outside, deck_size, pile_sizes
from advisor.rules.refusal import Refusal
from advisor.rules.state import Player, State, Step
from advisor.rules.status import seat_of
from advisor.rules.table import Table, a_city, each_once, plus
from advisor.rules.terrorist import cover

MOST_EPIDEMICS: Final = len(INFECTION_RATES) - 1
MOST_SEATS: Final = max(STARTING_HAND)
CITIES_A_ROW: Final = 3
ROWS: Final = (3, 2, 1)


def new_game(table: Table, entry: NewGame) -> NewGame:
    options = entry.options
    _check_box(options)
    _check_deck(table, options)
    table.state = State(options, diseases=dict.fromkeys(options.colors, Disease.ACTIVE))
    table.say(f"A new game with {counted(options.epidemics, 'Epidemic')}.")
    return entry


def _check_box(options: Options) -> None:
    if options.edition not in (2008, 2013):
        raise Refusal("The edition is 2008 or 2013.")
    if options.brink not in (None, 2009, 2013):
        raise Refusal("On the Brink was printed in 2009 and 2013: `brink=2009` or `brink=2013`.")
    if {Challenge.MUTATION, Challenge.BIOTERRORIST} <= options.challenges:
        raise Refusal("Mutation and Bio-Terrorist never combine: both use the purple disease.")
    if not options.brink and (options.challenges or options.events is EventSet.BRINK):
        raise Refusal("That needs On the Brink: add `brink=2009` or `brink=2013`.")


def _check_deck(table: Table, options: Options) -> None:
    usual = "A game has 4, 5 or 6 Epidemics, or 7 with On the Brink."
    if not 1 <= options.epidemics <= MOST_EPIDEMICS:
        raise Refusal(usual)
    if not 4 <= options.epidemics <= (7 if options.brink else 6):
        table.breach(usual)
    pool = len(options.event_pool)
    if options.event_count is not None and not 0 <= options.event_count <= pool:
        raise Refusal(f"This game has {pool} events to choose from, not {options.event_count}.")
    if Challenge.BIOTERRORIST in options.challenges and options.events is EventSet.BASE:
        table.breach("A Bio-Terrorist game needs 6 events or more: use On the Brink's too.")
    if options.piles is not None and len(options.piles) != options.epidemics:
        raise Refusal(f"Each Epidemic has a pile: give {options.epidemics} sizes in `piles=`.")
    if options.piles is not None and min(options.piles) < 1:
        raise Refusal("A pile holds at least its Epidemic.")


def check_role(table: Table, role: Role) -> None:
    """The role card must be free, and should be in the box."""
    if seat_of(table.state, role) is not None:
        raise Refusal(f"The {role_name(role)} is already in play.")
    if role not in table.state.options.roles:
        table.breach(f"The {role_name(role)} is not in this edition of the game.")


def check_name(table: Table, name: str | None, seat: int) -> None:
    for other, player in enumerate(table.state.players):
        if name and other != seat and (player.name or "").casefold() == name.casefold():
            raise Refusal(f"The {role_name(player.role)} is already called {player.name}.")


def take_seat(table: Table, entry: Seat) -> Seat:
    state = table.state
    if state.turn.step is not Step.SETUP or state.infection_discard:
        raise Refusal("The players are seated before the first city is infected.")
    check_role(table, entry.role)
    check_name(table, entry.name, len(state.players))
    _check_seat_count(table, len(entry.hand))
    each_once(entry.hand, but=[UNANNOUNCED])
    for card in entry.hand:
        if card == UNANNOUNCED:
            continue
        if hands.a_hand_card(card) in cards_outside(state):
            raise Refusal(f"{card_name(card)} {hands.place_of(state, card)}.")
        if card not in CITIES and card not in state.options.event_pool:
            table.misplaced(f"{card_name(card)} is not in this game.")
    player = Player(entry.role, entry.name, hand=plus(entry.hand))
    table.change(players=(*state.players, player))
    table.say(f"{player_name(player)} starts with {card_names(entry.hand)}.")
    return entry


def _check_seat_count(table: Table, cards: int) -> None:
    players, options = table.state.players, table.state.options
    with_terrorist = Challenge.BIOTERRORIST in options.challenges
    most = MOST_SEATS if options.brink and not with_terrorist else MOST_SEATS - 1
    if len(players) == MOST_SEATS:
        raise Refusal(f"The team has at most {most} players.")
    if len(players) >= most:
        table.breach(f"The team has at most {most} players in this game.")
    held = [len(player.hand) for player in players]
    if _is_misdeal([*held, cards]) and not _is_misdeal(held):
        table.breach("Two players start with 4 cards each, three with 3, and more with 2.")


def _is_misdeal(held: list[int]) -> bool:
    """Whether no table starts with hands of these sizes, whoever else is still to be seated."""
    return not any(size >= len(held) and set(held) <= {n} for size, n in STARTING_HAND.items())


def infect_at_start(table: Table, entry: Infected) -> Infected:
    """B2.2"""
    if table.state.turn.step is not Step.SETUP:
        raise Refusal("The set-up is complete. In the infect step, the line is `infect CITY`.")
    if not table.state.infection_discard:
        _check_team(table)
    if entry.cubes not in ROWS or not entry.cities:
        raise Refusal("The set-up puts 3, 2 and 1 cubes on three cities each.")
    so_far = list(table.state.cubes.values()).count(entry.cubes)
    if so_far + len(entry.cities) > CITIES_A_ROW:
        raise Refusal(f"Only three cities start with {counted(entry.cubes, 'cube')}.")
    for city in map(a_city, entry.cities):
        if city in table.state.infection_discard:
            raise Refusal(f"{card_name(city)} is already infected.")
        infection_deck.turn_over(table, city, infection_deck.End.TOP)
        cubes.place(table, city, CITIES[city].color, entry.cubes)
    if len(table.state.infection_discard) == CITIES_A_ROW * len(ROWS):
        _complete(table)
    return entry


def cut_short(table: Table) -> None:
    """`set turn` ends the set-up where it is, for a table that joins a game in progress."""
    _need_team(table.state)
    _complete(table)
    table.notes.clear()


def _need_team(state: State) -> None:
    if len(state.players) < min(STARTING_HAND):
        raise Refusal("Seat at least two players first, with `player ROLE: CARD ...`.")


def _check_team(table: Table) -> None:
    state = table.state
    size, options = len(state.players), state.options
    _need_team(state)
    held = [len(player.hand) for player in state.players]
    if held[0] != STARTING_HAND[size] and not _is_misdeal(held):  # a misdeal is forced only once
        table.breach(
            f"{size} players start with {STARTING_HAND[size]} cards each. Is a player missing?"
        )
    dealt = sum(card in options.event_pool for card in cards_outside(state))
    if dealt > options.events_in_game(size):
        table.breach(f"This game has {options.events_in_game(size)} events, but {dealt} are dealt.")
    if options.piles is not None and sum(options.piles) != deck_size(state):
        table.breach(
            f"The piles of the `game` line hold {sum(options.piles)} cards, "
            f"but the deck has {deck_size(state)} with its Epidemics."
        )


def _complete(table: Table) -> None:
    state = table.state
    piles = ", ".join(map(str, pile_sizes(state.options, len(state.players))))
    table.say(f"The set-up is complete. The player deck's piles, top first: {piles}.")
    if Challenge.MUTATION in state.options.challenges:
        table.change(infection_discard=plus(state.infection_discard, MUTATION, MUTATION))
        table.say("Put both Mutation! cards on the infection discard pile.")
    if Challenge.BIOTERRORIST in state.options.challenges:
        cover.enter_game(table)
    table.change(opening=True)
    turns.start_turn(table, _first_seat(state))


def _first_seat(state: State) -> int:
    """B2.7 and A1. The 2008 edition has no populations (F4)."""
    if state.options.edition == 2008:
        return 0
    largest = [
        max((CITIES[city].population for city in hands.city_cards(player)), default=0)
        for player in state.players
    ]
    return largest.index(max(largest))


def choose_first(table: Table, entry: First) -> First:
    if not table.before.opening:
        raise Refusal("Play has begun. To change whose turn it is, use `set turn ROLE`.")
    turns.start_turn(table, table.seat_of(entry.role))
    return entry
