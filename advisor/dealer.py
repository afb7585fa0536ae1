"""A table without the box: the dealer turns the hidden cards, and plays the Bio-Terrorist.

Every shuffle is the order of a hash of (seed, shuffle number, card), so two ways of playing meet
the same cards. The dealer keeps no deck. It puts in order whatever the state calls unknown, so it
deals correctly from any state: after an undo, on a branch, or in somebody's recorded game. Only
the Bio-Terrorist's secret has to be remembered (see `Dealer.catch_up`).
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from math import log
from typing import TypeAlias, TypeVar

from advisor.rules import player_deck
from advisor.rules.board import CITIES
from advisor.rules.brink import mutation, virulent
from advisor.rules.drawing import cards_to_draw
from advisor.rules.emergency.cards import in_kindest_order
from advisor.rules.entries import (
    Deed,
    Draw,
    EmergencyCard,
    Entry,
    Epidemic,
    First,
    Force,
    Infect,
    Infected,
    LogStart,
    LogTurn,
    Mutate,
    NewGame,
    Seat,
    SecretAction,
    See,
    Sign,
    TerroristSign,
)
from advisor.rules.infections import cards_to_see
from advisor.rules.options import Options
from advisor.rules.pieces import EPIDEMIC, MUTATION, Card, Challenge, City, Event, Role
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Cover, Layer, State
from advisor.rules.status import HAND_LIMIT, awaiting
from advisor.rules.terrorist import lookahead
from advisor.rules.terrorist import secret as truth
from advisor.rules.terrorist.secret import Secret
from advisor.rules.timing import event_bar, waiting_for
from advisor.words.refusals_and_notes.challenges import OnStrain
from advisor.words.refusals_and_notes.infection import OnInfection
from advisor.words.refusals_and_notes.setup import OnSetup
from advisor.words.refusals_and_notes.turns import OnTurns

T = TypeVar("T")
Strategy: TypeAlias = Callable[
    [City, tuple[City, ...], State, Sequence[SecretAction]], SecretAction
]
"""A Bio-Terrorist. From the true city, the hand, the state and the legal actions, it chooses one.

The dealer lists the actions in shuffled order, so ties may go to the first. A pass ends the turn.
"""


@dataclass(frozen=True)
class FixedDeal:
    """Cards in a given order, top first. The first seat starts; later shuffles follow the seed."""

    roles: Sequence[Role]
    hands: Sequence[Sequence[Card]]
    deck: Sequence[Card]
    infections: Sequence[City]  # the first nine are the set-up


class Dealer:
    """Deals from a seed.

    >>> dealer, state = Dealer(seed=1), None
    >>> for entry in dealer.setup(Options(), players=2):
    ...     state = apply(state, entry).state
    >>> len(dealer.deal(state).cards)
    2
    """

    def __init__(
        self, seed: int, fixed: FixedDeal | None = None, strategy: Strategy | None = None
    ) -> None:
        self.seed = seed
        self.fixed = fixed
        self.strategy = strategy  # None: the Bio-Terrorist that looks ahead
        self._forget()

    def _forget(self) -> None:
        self.secret: Secret | None = None  # the Bio-Terrorist's true city and hand
        self._logged: tuple[LogStart | LogTurn, ...] = ()
        self._turn: tuple[SecretAction, ...] = ()
        self._unshown: tuple[TerroristSign, ...] = ()

    @property
    def log(self) -> tuple[LogStart | LogTurn, ...]:
        """The Bio-Terrorist's secret log so far."""
        return (*self._logged, LogTurn(self._turn)) if self._turn else self._logged

    def setup(self, options: Options, players: int | Sequence[Role] = 0) -> tuple[Entry, ...]:
        """The lines of a new game, for a team of this size or with these roles."""
        fixed = self.fixed or self._shuffle_box(options, players or options.seats or 4)
        entries: list[Entry] = [NewGame(options)]
        entries += [
            Seat(Role(role), tuple(hand))
            for role, hand in zip(fixed.roles, fixed.hands, strict=True)
        ]
        entries += [Infected(3 - row, tuple(fixed.infections[3 * row :][:3])) for row in range(3)]
        return (*entries, First(Role(fixed.roles[0]))) if self.fixed else tuple(entries)

    def is_due(self, state: State) -> bool:
        """Whether the dealer has a line that the team must wait for.

        A draw and an infection card are not among them: the team may play events first.
        """
        if state.result:
            return False
        if self.declaration(state) or awaiting(state) in (Awaiting.SEE, Awaiting.TERRORIST):
            return True
        return not state.forecast and event_bar(state) is not None

    def declaration(self, state: State) -> TerroristSign | None:
        """What the Bio-Terrorist must say after the team's last move. `deal` gives it first."""
        if state.terrorist is None or self._unshown:
            return None
        return truth.owed(state, self._secret_in(state))

    def terrorist_hand(self, state: State) -> tuple[City, ...]:
        """Asked after every line of a game of this seed, it is the hand that was really held."""
        return self._secret_in(state).hand if state.terrorist else ()

    def deal(self, state: State) -> Entry:
        """Whatever is turned next: in the action step the draw, in the infect step one card.

        With a Bio-Terrorist, apply each line that was dealt before asking for the next.
        """
        if sign := self.declaration(state):
            return sign
        match awaiting(state):
            case Awaiting.ACTION | Awaiting.DRAW:
                return Draw(in_kindest_order(self._player_cards(state, cards_to_draw(state))))
            case Awaiting.EMERGENCY:
                return EmergencyCard(next(self._from_bottom(state)))
            case Awaiting.MUTATION:
                return self._mutation(state)
            case Awaiting.EPIDEMIC:
                return self._epidemic(state)
            case Awaiting.INFECT:
                cards = self._from_bottom(state) if state.turn.bottom_due else self._from_top(state)
                return Infect((next(cards),))
            case Awaiting.SEE:
                return self.look(state)
            case Awaiting.TERRORIST:
                return self._terrorist_sign(state)
        raise Refusal(OnTurns.NOTHING_TO_DEAL(wait=waiting_for(state)))

    def look(self, state: State) -> See:
        """What an open event shows, or else the Troubleshooter's look."""
        if state.looking is Event.RESOURCE_PLANNING:
            return See(self._player_cards(state, cards_to_see(state)))
        cards = self._from_top(state)
        return See(tuple(next(cards) for _ in range(cards_to_see(state))))

    def catch_up(self, entries: Iterable[Entry]) -> None:
        """Relive a game of this seed from its first line, to recover the Bio-Terrorist's secret."""
        self._forget()
        state: State | None = None
        for entry in entries:
            if state and isinstance(entry, TerroristSign) and awaiting(state) is Awaiting.TERRORIST:
                self._relive(state, entry)
            state = apply(state, entry).state
            self.declaration(state)

    def _relive(self, state: State, recorded: TerroristSign) -> None:
        """Where the record shows another turn than this dealer's, as in a game that an earlier
        version dealt, the record stands, and a secret that fits it is sampled."""
        before = self._secret_in(state)
        if self.deal(state) != recorded:
            self.secret, self._unshown = before.next_turn(), ()
            self._turn = () if recorded.sign is Sign.DONE else (SecretAction(Deed.PASS),)

    # Shuffling

    def _hash(self, *key: object) -> int:
        text = "/".join(map(str, (self.seed, *key)))
        return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big")

    def _shuffled(self, shuffle: object, cards: Iterable[T]) -> list[T]:
        return sorted(cards, key=lambda card: self._hash(shuffle, card))

    # The player deck

    def _shuffle_box(self, options: Options, players: int | Sequence[Role]) -> FixedDeal:
        apply(None, Force(NewGame(options)))  # which refuses a game that no box can hold
        size = players if isinstance(players, int) else len(players)
        if size not in options.team_sizes:
            raise Refusal(OnSetup.TEAM_SIZE())
        roles = self._shuffled("roles", options.roles) if isinstance(players, int) else players
        events = self._shuffled("events", options.event_pool)[: options.events_in_game(size)]
        cards = self._shuffled("hands", [*CITIES, *events])
        hands = [cards[seat::size][: player_deck.STARTING_HAND[size]] for seat in range(size)]
        return FixedDeal(roles[:size], hands, (), self._shuffled(0, CITIES))

    def _undrawn(self, state: State) -> tuple[list[Card], list[Card]]:
        """The cards behind the `?`, and the unseen deck without Epidemics or Emergency Events."""
        pool, count = player_deck.unseen_events(state)
        cards = [*player_deck.unseen_cards(state), *self._shuffled("events", pool)[:count]]
        held: list[Card] = []
        if unannounced := player_deck.unannounced(state):
            mutations = state.options.mutation_events
            holdable = [card for card in cards if card not in mutations]
            held = self._shuffled("unannounced", holdable)[:unannounced]
        return held, self._shuffled("deck", [card for card in cards if card not in held])

    def _player_cards(self, state: State, count: int) -> tuple[Card, ...]:
        known, size = state.player_top, player_deck.deck_size(state)
        if size < count:
            return ()
        size -= len(known)
        if self.fixed:
            return (*known, *self.fixed.deck[-size:])[:count]
        deck, (pool, left) = self._undrawn(state)[1], player_deck.unseen_emergencies(state)
        emergencies = self._shuffled("emergencies", pool)[:left]
        piles, holds = player_deck.piles_left(state)[0], player_deck.emergency_piles(state)
        if holds is None:
            deck, holds = self._shuffled("deck", [*deck, *emergencies]), (False,) * len(piles)
        top = 0
        for pile, has_emergency in list(zip(piles, holds, strict=True))[len(known) : count]:
            # Places count from the bottom, so that they stay the same as cards are drawn.
            places = range(size - top - pile.size, size - top)
            cards: dict[int, Card] = {}
            if pile.has_epidemic:
                cards[self._shuffled("epidemics", places)[0]] = EPIDEMIC
            if has_emergency:
                free = [place for place in places if place not in cards]
                cards[self._shuffled("emergencies", free)[0]] = emergencies.pop(0)
            for place in sorted(cards, reverse=True):
                deck.insert(size - 1 - place, cards[place])
            top += pile.size
        return (*known, *deck)[:count]

    # The infection deck

    def _in_order(self, state: State, layer: Layer) -> list[Card]:
        """Each Epidemic starts a new shuffle of all that is unknown, which nobody can tell from
        a shuffle of the new layer alone."""
        if self.fixed and layer is state.layers[-1] and MUTATION not in layer.cards:
            return sorted(layer.cards, key=self.fixed.infections.index)
        # The second Mutation! card is shuffled under a name of its own.
        names = {
            card + "'" * layer.cards[:at].count(card): card for at, card in enumerate(layer.cards)
        }
        return [names[name] for name in self._shuffled(state.epidemics, names)]

    def _layers(self, state: State, layers: Iterable[Layer]) -> Iterator[list[Card]]:
        """An empty deck goes on with the discard pile (A21)."""
        hand = self.terrorist_hand(state)
        for layer in (*layers, Layer(state.infection_discard)):
            yield [card for card in self._in_order(state, layer) if card not in hand]
        raise Refusal(OnInfection.NO_CARD_LEFT())

    def _from_top(self, state: State) -> Iterator[Card]:
        for cards in self._layers(state, state.layers):
            yield from cards

    def _from_bottom(self, state: State) -> Iterator[Card]:
        for cards in self._layers(state, reversed(state.layers)):
            yield from reversed(cards)

    def _mutation(self, state: State) -> Mutate:
        event, bottom = state.turn.mutations_due[0], self._from_bottom(state)
        cards: list[Card] = []
        while len(cards) - cards.count(MUTATION) < mutation.BOTTOM_CITIES[event]:
            cards.append(next(bottom))
        return Mutate(event, tuple(cards))

    def _epidemic(self, state: State) -> Epidemic:
        card = next(self._from_bottom(state))
        if Challenge.VIRULENT not in state.options.challenges or card == MUTATION:
            return Epidemic(card)
        if not (effects := virulent.unseen_effects(state)):
            raise Refusal(OnStrain.ALL_DRAWN())
        effect = self._shuffled("effects", effects)[0]
        tied = [] if state.strain else virulent.candidates(state, card)
        strain = self._shuffled("strain", tied)[0] if len(tied) > 1 else None
        return Epidemic(card, effect, strain)

    # The Bio-Terrorist

    def _secret_in(self, state: State) -> Secret:
        """The secret as remembered. Where it does not fit the state, one that does is sampled."""
        terrorist, old = state.terrorist, self.secret
        assert terrorist is not None
        if old and self._unshown:
            return old
        hand: list[City] = []
        for layer in (layer for layer in state.layers if layer.secret):
            cards = [card for card in layer.cards if old and card in old.hand]
            if len(cards) < layer.secret:
                cards += [card for card in self._in_order(state, layer) if card not in cards]
            hand += cards[: layer.secret]
        chances = terrorist.whereabouts
        if old and (old.turn or terrorist.cover is Cover.OUT or old.city in chances):
            self.secret = replace(old, hand=tuple(sorted(hand)))
            return self.secret

        def waiting_time(city: City) -> float:  # the shortest wins, in proportion to its chance
            return -log((self._hash("city", city) + 1) / 2**64) / chances.get(city, 1.0)

        self.secret = Secret(min(chances or CITIES, key=waiting_time), tuple(sorted(hand)))
        if terrorist.acted:  # joined in mid-turn: what was spent unseen is unknown, so stop here
            self._turn = (SecretAction(Deed.PASS),)
        if old is None:
            self._logged = (LogStart(self.secret.city, self.secret.hand),)
        return self.secret

    def _terrorist_sign(self, state: State) -> TerroristSign:
        while not self._unshown:
            self._terrorist_step(state)
        sign, self._unshown = self._unshown[0], self._unshown[1:]
        return sign

    def _terrorist_step(self, state: State) -> None:
        secret = self._secret_in(state)
        if len(secret.hand) > HAND_LIMIT:  # only in a position that the dealer did not deal
            self._unshown = (TerroristSign(Sign.DISCARD, secret.hand[-1]),)
            return
        legal = truth.legal_actions(state, secret)
        if not legal or SecretAction(Deed.PASS) in self._turn:
            self._unshown = (TerroristSign(Sign.DONE),)
            self._logged += (LogTurn(self._turn),)
            self.secret, self._turn = secret.next_turn(), ()
            return
        moment = ("terrorist", player_deck.deck_size(state), len(self._turn))
        legal.sort(key=lambda action: self._hash(*moment, action.deed, action.city))
        if self.strategy:
            action = self.strategy(secret.city, secret.hand, state, legal)
        else:
            action = lookahead.choose(state, secret, legal)
        if action.deed is Deed.DRAW:
            action = SecretAction(Deed.DRAW, next(self._from_top(state)))
        self.secret, self._unshown = truth.perform(state, secret, action)
        self._turn += (action,)
