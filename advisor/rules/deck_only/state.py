"""What the table knows in a deck-only game."""

from collections import Counter
from dataclasses import dataclass
from typing import Final, NamedTuple

from advisor.rules.board import CITIES
from advisor.rules.boxes import BASE
from advisor.rules.names import card_name
from advisor.rules.options import Options
from advisor.rules.pieces import INFECTION_RATES, Card, Color
from advisor.rules.refusal import Refusal
from advisor.rules.state import AnyState, InfectionDeck, State, Step
from advisor.words import Fact
from advisor.words.refusals_and_notes.deck_only import OnDeck
from advisor.words.refusals_and_notes.lines import OnLines
from advisor.words.refusals_and_notes.setup import OnSetup

MOST_CARDS: Final = 300
MOST_UNCOUNTED: Final = 12  # more would make the exact odds slow
LONGEST_NAME: Final = 40  # of a city or a deck
STANDARD_DECK: Final = Counter(CITIES.keys())


class Track(NamedTuple):
    """The infection rate's. The marker stays on the last space."""

    rates: tuple[int, ...] = INFECTION_RATES
    advances: bool = False  # the marker also moves when the deck runs out


@dataclass(frozen=True, slots=True)
class DeckOptions(Options):
    epidemics: int = 0  # 0: the table has not said
    players: int = 0  # likewise
    player_cards: int = len(CITIES) + len(BASE.events)  # before the deal, without Epidemics
    setup: int = 9  # infection cards that are turned before the first turn
    track: Track = Track()  # noqa: RUF009

    @property
    def deck_only(self) -> "DeckOptions":
        return self


@dataclass(frozen=True)
class DeckState(InfectionDeck):
    options: DeckOptions
    deck_name: str = ""
    flagged: frozenset[Card] = frozenset()  # as holding three cubes
    turn_number: int = 0  # 0 is the set-up
    turned: int = 0  # cards in this infect step, or in the set-up
    had_epidemic: bool = False  # in this turn
    just_intensified: bool = False  # so Resilient Population can still come before the shuffle

    deck_track: Track | None = None  # in the place of the `game` line's
    shift: int = 0  # how far the rate marker is ahead of the count of Epidemics
    old_rate: int = 0  # at which this step finishes, if the marker has moved during it
    step_begun: bool = False  # if only with a card that does not count
    uncounted: frozenset[Card] = frozenset()  # toward the rate
    starters: tuple[Card, ...] = ()  # they begin each game in the discard pile

    @property
    def deck_only(self) -> "DeckState":
        return self

    @property
    def track(self) -> Track:
        return self.deck_track or self.options.track

    @property
    def marker(self) -> int:
        return max(0, min(self.epidemics + self.shift, len(self.track.rates) - 1))

    @property
    def rate(self) -> int:
        return self.track.rates[self.marker]

    @property
    def begun(self) -> bool:
        """Whether a card has been turned."""
        turned = self.infection_discard != self.starters
        return bool(turned or self.infection_removed or self.epidemics)

    @property
    def cards_due(self) -> int:
        """What is left of the set-up or of this turn's infect step."""
        size = (self.old_rate or self.rate) if self.turn_number else self.options.setup
        return max(1, size - self.turned)

    @property
    def past_draw(self) -> bool:
        """Whether no Epidemic can come before the cards that are due."""
        return bool(self.turned or self.step_begun or self.had_epidemic or not self.turn_number)

    @property
    def contents(self) -> Counter[Card]:
        """Every card of this deck, wherever it lies."""
        in_layers = (card for layer in self.layers for card in layer.cards)
        return Counter((*in_layers, *self.infection_discard, *self.infection_removed))

    def color_of(self, card: Card) -> Color:
        return (self.own_cities.get(card) or CITIES[card]).color


def board_in_play(state: AnyState | None) -> State:
    """For whatever needs a board that has been set up."""
    if state and state.deck_only:
        raise Refusal(OnDeck.NEEDS_BOARD())
    if state is None or state.board.turn.step is Step.SETUP:
        raise Refusal(OnSetup.INCOMPLETE())
    return state.board


def card_in(state: InfectionDeck, card: Card) -> Fact | Card:
    """For a fact about a card that may be one of the group's own."""
    own = state.own_cities.get(card)
    return OnLines.AS_TYPED(words=own.name) if own else card


def name_in(state: InfectionDeck, card: Card) -> str:
    """The name of a card that may be one of the group's own."""
    own = state.own_cities.get(card)
    return own.name if own else card_name(card)
