"""What the table knows in a deck-only game."""

from collections import Counter
from dataclasses import dataclass
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.boxes import BASE
from advisor.rules.names import card_name
from advisor.rules.options import Options
from advisor.rules.pieces import INFECTION_RATES, Card, Color
from advisor.rules.refusal import Refusal
from advisor.rules.state import AnyState, InfectionDeck, State, Step
from advisor.words import Fact
from advisor.words.deck_only import OnDeck
from advisor.words.lines import OnLines

MOST_CARDS: Final = 300
LONGEST_NAME: Final = 40  # of a city or a deck
STANDARD_DECK: Final = Counter(CITIES.keys())
NEEDS_BOARD: Final = str(OnDeck.NEEDS_BOARD())


@dataclass(frozen=True, slots=True)
class DeckOptions(Options):
    epidemics: int = 0  # 0: the table has not said
    players: int = 0  # likewise
    player_cards: int = len(CITIES) + len(BASE.events)  # before the deal, without Epidemics
    setup: int = 9  # infection cards that are turned before the first turn


@dataclass(frozen=True)
class DeckState(InfectionDeck):
    options: DeckOptions
    deck_name: str = ""
    flagged: frozenset[Card] = frozenset()  # as holding three cubes
    turn_number: int = 0  # 0 is the set-up
    turned: int = 0  # cards in this infect step, or in the set-up
    had_epidemic: bool = False  # in this turn
    just_intensified: bool = False  # so Resilient Population can still come before the shuffle

    @property
    def rate(self) -> int:
        return rate_after(self.epidemics)

    @property
    def cards_due(self) -> int:
        """What is left of the set-up or of this turn's infect step."""
        return max(1, (self.rate if self.turn_number else self.options.setup) - self.turned)

    @property
    def past_draw(self) -> bool:
        """Whether no Epidemic can come before the cards that are due."""
        return bool(self.turned or self.had_epidemic or not self.turn_number)

    @property
    def contents(self) -> Counter[Card]:
        """Every card of this deck, wherever it lies."""
        in_layers = (card for layer in self.layers for card in layer.cards)
        return Counter((*in_layers, *self.infection_discard, *self.infection_removed))

    def color_of(self, card: Card) -> Color:
        return (self.own_cities.get(card) or CITIES[card]).color


def rate_after(epidemics: int) -> int:
    return INFECTION_RATES[min(epidemics, len(INFECTION_RATES) - 1)]


def board_in_play(state: AnyState | None) -> State:
    """For whatever needs a board that has been set up."""
    if isinstance(state, DeckState):
        raise Refusal(OnDeck.NEEDS_BOARD())
    if state is None or state.board.turn.step is Step.SETUP:
        raise Refusal("The set-up is not complete.")
    return state.board


def card_in(state: InfectionDeck, card: Card) -> Fact | Card:
    """For a fact about a card that may be one of the group's own."""
    own = state.own_cities.get(card)
    return OnLines.AS_TYPED(words=own.name) if own else card


def name_in(state: InfectionDeck, card: Card) -> str:
    """The name of a card that may be one of the group's own."""
    own = state.own_cities.get(card)
    return own.name if own else card_name(card)
