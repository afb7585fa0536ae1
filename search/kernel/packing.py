"""The referee's state as the kernel's position. Whatever would not fit is refused here."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from typing import Final, cast

import numpy as np

from advisor.rules import player_deck, status
from advisor.rules.board import CITIES
from advisor.rules.brink.mutation import cubes_for_card
from advisor.rules.infection_deck import cards_in_deck
from advisor.rules.infections import cards_to_see
from advisor.rules.options import Expansion, Options
from advisor.rules.pieces import (
    EPIDEMIC,
    MUTATION,
    UNANNOUNCED,
    Card,
    Challenge,
    City,
    Color,
    Disease,
    Emergency,
    Event,
    MutationEvent,
    Role,
    StrainEffect,
)
from advisor.rules.refusal import Refusal
from advisor.rules.reshuffled import size_chances
from advisor.rules.state import Ability, Awaiting, Layer, Player, Reshuffled, State, Step
from advisor.words.refusals_and_notes.turns import OnTurns
from search.kernel.bits import NONE
from search.kernel.game import position as packed
from search.kernel.game.pieces import (
    CITY_COUNT,
    EVENT_COUNT,
    EVERYWHERE,
    FIRST_EMERGENCY,
    FIRST_EVENT,
    FIRST_MUTATION_EVENT,
    MAX_SEATS,
)
from search.kernel.game.position import Position
from search.kernel.game.reshuffled import EVERY_CHANCE, GRADES_IN_A_DOUBLING
from search.kernel.game.running import FIRST_LASTING, LAST_LASTING
from search.kernel.jit import Array, copy_of, new
from search.words.refusals import OnSearch

CARDS: Final[tuple[Card, ...]] = (*CITIES, *Event, *MutationEvent, *Emergency, EPIDEMIC)
"""Player cards by their number in the kernel."""
COLORS: Final = tuple(Color)
ROLES: Final = tuple(Role)
EFFECTS: Final = tuple(StrainEffect)

_NUMBERS: Final[dict[str | None, int]] = {None: NONE} | {
    name: number
    for names in (CARDS, COLORS, ROLES, EFFECTS, Ability)
    for number, name in enumerate(names)
}
_SUSPECT_SHARE: Final = 0.1  # of the likeliest city's chance
_FEWEST_INFECTION_CARDS: Final = 16  # more than events and the terrorist can take out of play


def number_of(name: str | None) -> int:
    """The kernel's number for a card, colour, role, effect or ability."""
    return _NUMBERS[name]


def mask_of(names: Iterable[str]) -> int:
    return sum(1 << _NUMBERS[name] for name in names)


def _cities_and_events(cards: Iterable[Card]) -> tuple[int, int]:
    mask = mask_of(cards)
    return mask & EVERYWHERE, mask >> FIRST_EVENT & (1 << EVENT_COUNT) - 1


@dataclass(frozen=True)
class _Same:
    """A state, equal only to itself. Holding it keeps its `id` from being used again."""

    identity: int
    state: State = field(compare=False)


def pack(state: State) -> Position:
    return copy_of(_packed(_Same(id(state), state)))


@lru_cache(maxsize=16)  # one search asks for the same state many times
def _packed(asked: _Same) -> Position:
    state = asked.state
    _check_fit(state)
    position = Position()  # a plain object, because a record's fields are slow to set one by one
    _pack_game(position, state)
    _pack_team(position, state)
    _pack_diseases(position, state)
    _pack_player_deck(position, state)
    _pack_infection_deck(position, state)
    _pack_turn(position, state)
    _pack_later_boxes(position, state)
    record: Array = new(Position)
    for name, value in vars(position).items():
        if isinstance(value, list):
            record[name][: len(value)] = value
        else:
            record[name] = value
    return cast(Position, record)


def pack_window(state: State) -> Position | None:
    """The moment before Intensify, if Resilient Population could still be played there."""
    paused = state.before_intensify
    event = Event.RESILIENT_POPULATION
    if paused is None or not any(event in (*p.hand, p.stored) for p in paused.players):
        return None
    position = pack(paused)
    position.step = packed.StepCode.INTENSIFY
    position.actions = 0
    return position if paused.turn.step is Step.DRAWN else None


def whereabouts(state: State) -> Array:
    """The chance that the Bio-Terrorist is in each city."""
    chances = np.zeros(CITY_COUNT)
    for city, chance in state.terrorist.whereabouts.items() if state.terrorist else ():
        chances[_NUMBERS[city]] = chance
    return chances


def _check_fit(state: State) -> None:
    if state.turn.step is Step.SETUP:
        raise Refusal(OnTurns.SETUP())
    if not 1 <= len(state.players) <= MAX_SEATS:
        raise Refusal(OnSearch.TEAM_SIZE(most=MAX_SEATS))
    if cards_in_deck(state) + len(state.infection_discard) < _FEWEST_INFECTION_CARDS:
        raise Refusal(OnSearch.FEW_CARDS(fewest=_FEWEST_INFECTION_CARDS))


def _twin(member: Enum, codes: type[Enum]) -> int:
    return int(codes[member.name].value)


def _pack_game(position: Position, state: State) -> None:
    options = state.options
    position.seats, position.colors = len(state.players), len(options.colors)
    position.roles = mask_of(options.roles)
    position.old_brink = options.brink == 2009
    position.has_ops_flight = options.has_ops_flight
    position.virulent = Challenge.VIRULENT in options.challenges
    position.effect_pool = mask_of(options.strain_effects)
    position.hand_limit, position.actions_a_turn = options.hand_limit, options.actions
    position.result = (
        _twin(state.result, packed.ResultCode) if state.result else packed.ResultCode.OPEN
    )
    position.stations = mask_of(state.stations)
    position.quiet_night, position.ban_face_up = state.quiet_night, state.ban_face_up
    position.ban_seat = NONE if state.ban_seat is None else state.ban_seat
    position.spotted_in = NONE
    if terrorist := state.terrorist:
        position.cover = _twin(terrorist.cover, packed.CoverCode)
        position.spotted_in = _NUMBERS[terrorist.city]
        position.suspects = mask_of(_suspects(state))
        position.reveal_due = terrorist.reveal_due and any(x.secret for x in state.layers)
        position.terrorist_acted = terrorist.acted


def _suspects(state: State) -> set[City]:
    chances = state.terrorist.whereabouts if state.terrorist else {}
    least = _SUSPECT_SHARE * max(chances.values(), default=0)
    return {city for city in chances if chances[city] >= least} - status.pawn_cities(state)


def _pack_team(position: Position, state: State) -> None:
    players = state.players
    position.role = [_NUMBERS[player.role] for player in players]
    position.pawn = [_NUMBERS[player.city] for player in players]
    hands = [_cities_and_events(set(player.hand) - {UNANNOUNCED}) for player in players]
    position.hand, position.events = map(list, zip(*hands, strict=True))
    position.unannounced = [p.hand.count(UNANNOUNCED) - _excused_cards(state, p) for p in players]
    position.stored = max(_NUMBERS[player.stored] for player in players)
    samples = [color for player in players for color in player.samples]
    position.samples = [samples.count(color) for color in COLORS]


def _excused_cards(state: State, player: Player) -> int:
    """After a skipped discard the excess does not count, until the next cards are turned."""
    return max(len(player.hand) - status.hand_limit(state, player), 0) if player.excused else 0


def _pack_diseases(position: Position, state: State) -> None:
    levels = [[0, 0, 0] for _ in COLORS]
    for (city, color), cubes in state.cubes.items():
        for level in range(cubes):
            levels[_NUMBERS[color]][level] |= 1 << _NUMBERS[city]
    position.cubes = levels
    diseases = state.diseases
    position.supply = [status.supply(state, color) for color in diseases]
    position.cured = mask_of(c for c in diseases if diseases[c] is not Disease.ACTIVE)
    position.eradicated = mask_of(c for c in diseases if diseases[c] is Disease.ERADICATED)
    position.outbreaks, position.epidemics = state.outbreaks, state.epidemics
    position.strain, position.effect_due = _NUMBERS[state.strain], _NUMBERS[state.effect_due]
    position.strain_effects = mask_of(state.strain_effects)


def _pack_player_deck(position: Position, state: State) -> None:
    unseen = player_deck.unseen_cards(state)
    pool, position.events_unseen = player_deck.unseen_events(state)
    possible = {*unseen, *(pool if position.events_unseen else ())}
    position.unseen, position.event_pool = _cities_and_events(possible)
    position.mutations_unseen = mask_of(unseen) >> FIRST_MUTATION_EVENT
    position.player_discard, position.event_discard = _cities_and_events(state.player_discard)
    known = position.top_known = len(state.player_top)
    position.player_top = sum(_NUMBERS[c] + 1 << 9 * at for at, c in enumerate(state.player_top))
    emergencies, position.emergencies_left = player_deck.unseen_emergencies(state)
    position.emergency_pool = mask_of(emergencies) >> FIRST_EMERGENCY
    piles = player_deck.piles_left(state)[0][known:]
    holds = player_deck.emergency_piles(state) if position.emergencies_left else ()
    position.emergencies_anywhere = holds is None
    hidden, position.pile_top = 0, [0]
    for number, pile in enumerate(reversed(piles)):
        hidden += pile.size
        has_emergency = bool(holds) and number < position.emergencies_left
        position.pile_top += [hidden] * (pile.has_epidemic or has_emergency)
    position.deck = hidden + known
    position.epidemics_left = sum(pile.has_epidemic for pile in piles)


def _pack_infection_deck(position: Position, state: State) -> None:
    twins = iter((CITY_COUNT, CITY_COUNT + 1))  # the two Mutation! cards, in any order

    def mask(cards: Iterable[Card]) -> int:
        return sum(1 << (next(twins) if card == MUTATION else _NUMBERS[card]) for card in cards)

    position.infection_discard = mask(state.infection_discard)
    layers = state.layers[::-1]
    if state.reshuffled and layers[0].size > 1:
        layers = (*_pack_reshuffled(position, state.reshuffled, layers[0]), *layers[1:])
    position.layer_count = len(layers)
    position.layer = [mask(layer.cards) for layer in layers]
    position.secret = [layer.secret for layer in layers]


def _pack_reshuffled(position: Position, known: Reshuffled, bottom: Layer) -> tuple[Layer, Layer]:
    """Returns the likeliest split, which the network reads until a world is sampled."""
    chances = size_chances(known, bottom.cards)
    odds = [known.odds.get(card, 1) for card in (*CITIES, MUTATION, MUTATION)]
    position.reshuffled, position.recent = True, mask_of(known.recent)
    position.reshuffled_odds = np.rint(GRADES_IN_A_DOUBLING * np.log2(odds)).clip(0, 255).tolist()
    position.reshuffled_sizes = np.rint(EVERY_CHANCE * np.cumsum(chances)).tolist()
    size = min(max(int(np.argmax(chances)), 1), bottom.size - 1)
    ranked = sorted(bottom.cards, key=lambda card: -known.odds.get(card, 1))
    return Layer(tuple(ranked[size:]), bottom.secret), Layer(tuple(ranked[:size]))


def _pack_turn(position: Position, state: State) -> None:
    turn = state.turn
    position.seat, position.step = turn.seat, _twin(turn.step, packed.StepCode)
    position.actions = min(turn.actions_left, 16)
    position.used, position.treated = mask_of(turn.used), mask_of(turn.treated)
    position.just_cured = _NUMBERS[turn.just_cured]
    position.hospital = turn.hospital
    position.ordered_seat = NONE if turn.ordered_seat is None else turn.ordered_seat
    position.epidemics_due, position.between_cards = turn.epidemics_due, turn.between_cards
    position.mutations_due = mask_of(turn.mutations_due) >> FIRST_MUTATION_EVENT
    position.revealed = min(turn.revealed, 16)
    position.infections_left = min(turn.infections_left, 16)
    position.rate_effect_used = turn.rate_effect_used
    position.bottom_due = turn.bottom_due
    position.bottom_cubes = turn.bottom_due * cubes_for_card(state)
    position.forecast = state.forecast is not None
    if state.forecast is Awaiting.SEE:
        position.looks_due = cards_to_see(state)
    elif state.forecast is Awaiting.ORDER:
        position.looked = cards_to_see(state)


def _pack_later_boxes(position: Position, state: State) -> None:
    options, turn, book = state.options, state.turn, Options()
    position.panic = Challenge.PANIC in options.challenges
    position.has_quarantines = Challenge.QUARANTINES in options.challenges
    position.has_responses = Expansion.EMERGENCY in options.expansions
    by_the_book = (options.actions, options.hand_limit) == (book.actions, book.hand_limit)
    position.extended = bool(options.expansions) or not (by_the_book and 1 < position.seats < 6)
    position.marked = mask_of(state.quarantines)
    position.fresh = mask_of(city for city, side in state.quarantines.items() if side > 1)
    position.running = _cities_and_events(state.running)[1]
    position.face_up = _cities_and_events(player_deck.face_up(state))[1]
    lasting = tuple(Event)[FIRST_LASTING : LAST_LASTING + 1]
    position.runs_until = [state.running.get(event, 0) for event in lasting]
    position.looking = _NUMBERS[state.looking] - FIRST_EVENT if state.looking else NONE
    position.struck, position.responded = _NUMBERS[state.struck], state.responded
    position.emergencies = mask_of(state.emergencies) >> FIRST_EMERGENCY
    due = (_NUMBERS[card] - FIRST_EMERGENCY for card in turn.emergencies_due)
    position.emergencies_due = sum(card + 1 << 4 * at for at, card in enumerate(due))
    position.patient_zero = _NUMBERS[state.patient_zero]
    position.rate_advanced, position.draw_due = state.rate_advanced, turn.draw_due
    position.second_step, position.rumor = turn.second_step, turn.rumor
