"""From the `game` line to the first turn (B2, O2 to O6, M2, BT2)."""

from typing import Final

from advisor.rules import cubes, hands, infection_deck, turns
from advisor.rules.board import CITIES
from advisor.rules.boxes import ON_THE_BRINK, QUARANTINES_ONLY
from advisor.rules.entries import First, Infected, NewGame, Seat
from advisor.rules.options import EXPANSIONS, EventSet, Expansion, Options
from advisor.rules.pieces import (
    INFECTION_RATES,
    MUTATION,
    UNANNOUNCED,
    Challenge,
    Color,
    Disease,
    Role,
)
from advisor.rules.player_deck import STARTING_HAND, cards_outside, deck_size, pile_sizes
from advisor.rules.refusal import Refusal
from advisor.rules.state import Player, State, Step
from advisor.rules.status import seat_of
from advisor.rules.table import Table, a_city, each_once, plus
from advisor.rules.terrorist import cover
from advisor.words.refusals_and_notes.boxes import OnBoxes
from advisor.words.refusals_and_notes.cards import OnCards
from advisor.words.refusals_and_notes.setup import OnSetup

MOST_EPIDEMICS: Final = len(INFECTION_RATES) - 1
FEWEST_EPIDEMICS: Final = 3
HOUSE_RULES: Final = {
    "seats": range(1, 7),
    "actions": range(1, 7),
    "hand_limit": range(3, 13),
}
CITIES_A_ROW: Final = 3
ROWS: Final = (3, 2, 1)


def new_game(table: Table, entry: NewGame) -> NewGame:
    options = entry.options
    _check_box(options)
    _check_expansions(table, options)
    _check_house_rules(options)
    _check_deck(table, options)
    diseases = dict.fromkeys(options.colors, Disease.ACTIVE)
    table.state = State(options, stations=frozenset({options.start}), diseases=diseases)
    table.say(OnSetup.NEW_GAME(n=options.epidemics))
    return entry


def _check_box(options: Options) -> None:
    if options.edition not in (2008, 2013):
        raise Refusal(OnSetup.EDITION())
    if options.brink not in (None, 2009, 2013):
        raise Refusal(OnSetup.PRINTING())
    if options.has_mutation and Challenge.BIOTERRORIST in options.challenges:
        raise Refusal(OnSetup.TWO_PURPLES())
    of_brink = options.has_mutation or options.challenges.intersection(ON_THE_BRINK.challenges)
    if not options.brink and (of_brink or options.events is EventSet.BRINK):
        raise Refusal(OnSetup.NEEDS_BRINK())


def _check_expansions(table: Table, options: Options) -> None:
    for name, box in EXPANSIONS.items():
        if name not in options.expansions and options.challenges.intersection(box.challenges):
            raise Refusal(OnBoxes.CHALLENGE_NEEDS(lab=name is Expansion.LAB, box=name))
    if {Challenge.QUARANTINES, Challenge.BIOTERRORIST} <= options.challenges:
        raise Refusal(OnBoxes.QUARANTINES_AND_TERRORIST())
    if Expansion.LAB in options.expansions and not options.brink:
        table.breach(OnBoxes.LAB_NEEDS_BRINK())


def _check_house_rules(options: Options) -> None:
    a_city(options.start)
    for field, allowed in HOUSE_RULES.items():
        if getattr(options, field) not in (None, *allowed):
            key = field.replace("_", "-")
            raise Refusal(OnBoxes.RANGE(key=key, least=allowed[0], most=allowed[-1]))
    if (players := options.seats or 0) > len(options.roles):
        raise Refusal(OnBoxes.TOO_FEW_ROLES(roles=len(options.roles), players=players))


def _check_deck(table: Table, options: Options) -> None:
    usual = OnSetup.EPIDEMICS()
    if not 1 <= options.epidemics <= MOST_EPIDEMICS:
        raise Refusal(usual)
    if not FEWEST_EPIDEMICS <= options.epidemics <= options.most_epidemics:
        table.breach(usual)
    pool = len(options.event_pool)
    if options.event_count is not None and not 0 <= options.event_count <= pool:
        raise Refusal(OnSetup.EVENT_COUNT(pool=pool, event_count=options.event_count))
    if Challenge.BIOTERRORIST in options.challenges and options.events is EventSet.BASE:
        table.breach(OnSetup.TOO_FEW_EVENTS())
    if options.piles is not None and len(options.piles) != options.epidemics:
        raise Refusal(OnSetup.PILE_COUNT(epidemics=options.epidemics))
    if options.piles is not None and min(options.piles) < 1 + bool(options.emergency_count):
        raise Refusal(OnSetup.EMPTY_PILE(both=options.emergency_count))


def check_role(table: Table, role: Role) -> None:
    """The role card must be free, and should be in the box."""
    if seat_of(table.state, role) is not None:
        raise Refusal(OnSetup.ROLE_TAKEN(role=role))
    if role in table.state.options.roles:
        return
    name = next((name for name, box in EXPANSIONS.items() if role in box.roles), None)
    if name is None:
        table.breach(OnSetup.ROLE_NOT_IN_BOX(role=role))
    elif role in QUARANTINES_ONLY and name in table.state.options.expansions:
        table.breach(OnBoxes.NEEDS_QUARANTINES(role=role))
    else:
        table.breach(OnBoxes.ROLE_NEEDS(role=role, lab=name is Expansion.LAB, box=name))


def check_name(table: Table, name: str | None, seat: int) -> None:
    for other, player in enumerate(table.state.players):
        if name and other != seat and (player.name or "").casefold() == name.casefold():
            raise Refusal(OnSetup.NAME_TAKEN(role=player.role, name=player.name))


def take_seat(table: Table, entry: Seat) -> Seat:
    state = table.state
    if state.turn.step is not Step.SETUP or state.infection_discard:
        raise Refusal(OnSetup.SEATED_LATE())
    check_role(table, entry.role)
    check_name(table, entry.name, len(state.players))
    _check_seat_count(table, len(entry.hand))
    each_once(entry.hand, but=[UNANNOUNCED])
    for card in entry.hand:
        if card == UNANNOUNCED:
            continue
        if hands.a_hand_card(card) in cards_outside(state):
            raise Refusal(OnCards.IS(card=card, where=hands.place_of(state, card)))
        if card not in CITIES and card not in state.options.event_pool:
            table.misplaced(OnCards.IS(card=card, where=OnCards.NOT_IN_GAME()))
    player = Player(entry.role, entry.name, state.options.start, hand=plus(entry.hand))
    table.change(players=(*state.players, player))
    table.say(OnSetup.STARTS_WITH(who=player, cards=entry.hand))
    return entry


def _check_seat_count(table: Table, cards: int) -> None:
    players, most = table.state.players, table.state.options.most_seats
    sizes = table.state.options.team_sizes
    if len(players) == sizes[-1]:
        raise Refusal(OnSetup.SEATS(most=most))
    if len(players) >= most:
        table.breach(OnSetup.SEATS_IN_THIS_GAME(most=most))
    held = [len(player.hand) for player in players]
    if _is_misdeal([*held, cards], sizes) and not _is_misdeal(held, sizes):
        table.breach(OnSetup.MISDEAL(alone=1 in sizes or cards == STARTING_HAND[1]))


def _is_misdeal(held: list[int], sizes: range) -> bool:
    """Whether no table starts with hands of these sizes, whoever else is still to be seated."""
    return not any(size >= len(held) and set(held) <= {STARTING_HAND[size]} for size in sizes)


def infect_at_start(table: Table, entry: Infected) -> Infected:
    """B2.2"""
    if table.state.turn.step is not Step.SETUP:
        raise Refusal(OnSetup.ALREADY_COMPLETE())
    if not table.state.infection_discard:
        _check_team(table)
    if entry.cubes not in ROWS or not entry.cities:
        raise Refusal(OnSetup.ROWS())
    so_far = row_length(table.state, entry.cubes)
    if so_far + len(entry.cities) > CITIES_A_ROW:
        raise Refusal(OnSetup.ROW_IS_FULL(n=entry.cubes))
    for place, city in enumerate(map(a_city, entry.cities), so_far):
        if city in table.state.infection_discard:
            raise Refusal(OnSetup.ALREADY_INFECTED(city=city))
        infection_deck.turn_over(table, city, infection_deck.End.TOP)
        cubes.place(table, city, CITIES[city].color, entry.cubes)
        if not place and Challenge.PANIC in table.state.options.challenges:
            cubes.place(table, city, Color.PURPLE, ROWS.index(entry.cubes) + 1)
    if len(table.state.infection_discard) == CITIES_A_ROW * len(ROWS):
        _complete(table)
    return entry


def row_length(state: State, row: int) -> int:
    """How many cities of the set-up have been given this many cubes of their own colour."""
    return sum(n == row and color is not Color.PURPLE for (_, color), n in state.cubes.items())


def cut_short(table: Table) -> None:
    """`set turn` ends the set-up where it is, for a table that joins a game in progress."""
    _need_team(table.state)
    _complete(table)
    table.notes.clear()


def _need_team(state: State) -> None:
    if len(state.players) < state.options.team_sizes[0]:
        seats = state.options.seats
        raise Refusal(OnBoxes.SEAT_ALL(n=seats) if seats else OnSetup.NO_TEAM())


def _check_team(table: Table) -> None:
    state = table.state
    size, options = len(state.players), state.options
    _need_team(state)
    held = [len(player.hand) for player in state.players]
    # A misdeal is forced only once.
    if held[0] != STARTING_HAND[size] and not _is_misdeal(held, options.team_sizes):
        table.breach(OnSetup.PLAYER_MISSING(size=size, n=STARTING_HAND[size]))
    dealt = sum(card in options.event_pool for card in cards_outside(state))
    if dealt > options.events_in_game(size):
        table.breach(OnSetup.TOO_MANY_EVENTS(n=options.events_in_game(size), dealt=dealt))
    if options.piles is not None and sum(options.piles) != deck_size(state):
        table.breach(OnSetup.WRONG_PILES(n=sum(options.piles), m=deck_size(state)))


def _complete(table: Table) -> None:
    state = table.state
    table.say(OnSetup.COMPLETE(piles=pile_sizes(state.options, len(state.players))))
    if state.options.has_mutation:
        table.change(infection_discard=plus(state.infection_discard, MUTATION, MUTATION))
        table.say(OnSetup.MUTATION_CARDS())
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
        raise Refusal(OnSetup.BEGUN())
    turns.start_turn(table, table.seat_of(entry.role))
    return entry
