"""After the game: does the Bio-Terrorist's secret log keep the rules, and fit what was seen?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from advisor.rules.entries import (
    Deed,
    Entry,
    Force,
    LogStart,
    LogTurn,
    NewGame,
    SecretAction,
    Sign,
    TerroristSign,
    unforced,
)
from advisor.rules.infection_deck import End, layer_at
from advisor.rules.notes import Note, NoteKind
from advisor.rules.refusal import Refusal
from advisor.rules.state import Cover, State, Step
from advisor.rules.status import pawn_cities
from advisor.rules.table import a_city, each_once, plus
from advisor.rules.terrorist.cover import STARTING_CARDS
from advisor.rules.terrorist.secret import Secret, named_city, objection, perform
from advisor.words import Fact
from advisor.words.refusals_and_notes.terrorist import OnSecret


class PublicEntry(NamedTuple):
    before: State
    entry: Entry
    after: State


def check_log(history: Sequence[tuple[Entry, State]]) -> tuple[Note, ...]:
    """Check the `log` line that ends the history: each entry with the state after it.

    Raises `Refusal` at the first thing that is wrong with it, unless the line is forced.
    A new `log start` begins the log again.
    """
    game, log = _split(history)
    if not log or not isinstance(log[0], LogStart):
        raise Refusal(OnSecret.NO_START())
    reader = _Reader(game, log[0])
    for line in log[1:]:
        if isinstance(line, LogTurn):
            reader.read_turn(line.actions)

    faults, (entry, state) = reader.faults, history[-1]
    if faults and not isinstance(entry, Force):
        raise Refusal(OnSecret.MISFIT(fault=faults[0]).on(state), can_force=True)
    notes = [Note(OnSecret.FORCED(fault=fault).on(state), NoteKind.WARNING) for fault in faults]
    notes.append(Note(OnSecret.SO_FAR(n=reader.turns, city=reader.secret.city).on(state)))
    if not reader.game:
        notes.append(Note(OnSecret.COMPLETE(faulty=reader.ever_faulty), NoteKind.RESULT))
    return tuple(notes)


def _split(history: Sequence[tuple[Entry, State]]) -> tuple[list[PublicEntry], list[Entry]]:
    """The last game from the end of its set-up, and its log."""
    game: list[PublicEntry] = []
    log: list[Entry] = []
    before: State | None = None
    for entry, state in history:
        entry = unforced(entry)
        if isinstance(entry, NewGame):
            game, log = [], []
        elif isinstance(entry, LogStart):
            log = [entry]
        elif isinstance(entry, LogTurn):
            log.append(entry)
        elif before and state.terrorist:
            game.append(PublicEntry(before, entry, state))
        before = state
    return game, log


def _sign_of(public: PublicEntry) -> TerroristSign | None:
    return public.entry if isinstance(public.entry, TerroristSign) else None


def _lines(signs: Sequence[TerroristSign]) -> list[Fact]:
    return [OnSecret.SIGN(line=" ".join(filter(None, (s.sign, s.city, *s.cards)))) for s in signs]


class _Reader:
    """Walks the recorded game beside the log. `faults` are those of the last line read."""

    def __init__(self, game: list[PublicEntry], start: LogStart) -> None:
        each_once(map(a_city, start.hand))
        self.game = game  # what has not been walked yet
        self.secret = Secret(a_city(start.city), plus(start.hand))
        self.turns = 0
        self.faults: list[Fact] = []
        self.ever_faulty = False
        if len(start.hand) != STARTING_CARDS:
            self._fault(OnSecret.WRONG_START(n=STARTING_CARDS))
        self._follow_team()

    def read_turn(self, actions: Sequence[SecretAction]) -> None:
        if not self.game:
            raise Refusal(OnSecret.TOO_MANY_TURNS(n=self.turns))
        self.turns += 1
        self.faults = []
        state, seen = self.game[0].before, list(self._take_turn())
        shown = [sign for sign, _ in seen]
        expected: list[TerroristSign] = []
        for action in actions:
            expected += self._act(state, action)
            if 0 < len(expected) <= len(seen):
                state = seen[len(expected) - 1][1]
        if expected != shown:
            self._fault(OnSecret.OTHER_SIGNS(expected=_lines(expected), shown=_lines(shown)))
        self.secret = self.secret.next_turn()
        self._follow_team()

    def _act(self, state: State, action: SecretAction) -> tuple[TerroristSign, ...]:
        if action.deed not in (Deed.PASS, Deed.INFECT):
            named_city(action)
        if reason := objection(state, self.secret, action):
            self._fault(reason)
        if action.deed is Deed.DRAW:
            top = layer_at(state, End.TOP)
            cards = state.infection_discard if top is None else state.layers[top].cards
            if action.city not in cards or action.city in self.secret.hand:
                self._fault(OnSecret.NOT_ON_TOP(card=named_city(action)))
        self.secret, signs = perform(state, self.secret, action)
        return signs

    def _take_turn(self) -> Iterator[tuple[TerroristSign, State]]:
        """The signs of the next terrorist turn, without those that only repeat what was known."""
        while self.game and self.game[0].before.turn.step is Step.TERRORIST:
            public = self.game.pop(0)
            sign, terrorist = _sign_of(public), public.before.terrorist
            if sign is None or terrorist is None or sign.sign is Sign.DONE:
                continue
            if sign.sign is Sign.HIDDEN and terrorist.cover is Cover.HIDDEN:
                continue
            if sign.sign is not Sign.SPOTTED or sign.city != terrorist.city:
                yield sign, public.after

    def _follow_team(self) -> None:
        """Up to the next terrorist turn, the declarations and the cards must fit the secret."""
        while self.game and not self._begins_turn(self.game[0]):
            public = self.game.pop(0)
            sign, city = _sign_of(public), self.secret.city
            if sign and sign.sign is Sign.SPOTTED and sign.city != city:
                self._fault(OnSecret.ELSEWHERE(sign=_lines([sign]), city=city))
            if sign and sign.sign is Sign.REVEALS:
                if plus(sign.cards) != self.secret.hand:
                    self._fault(OnSecret.OTHER_HAND(cards=self.secret.hand))
                self.secret = replace(self.secret, hand=())
            self._check_hiding(public.after)
            self._check_hand(public.after)

    def _begins_turn(self, public: PublicEntry) -> bool:
        """Events may come first, and so may being spotted by an airlifted pawn."""
        sign = _sign_of(public)
        if public.before.turn.step is not Step.TERRORIST or sign is None:
            return False
        found = sign.sign is Sign.SPOTTED and sign.city == self.secret.city
        return not found and sign.sign is not Sign.REVEALS

    def _check_hiding(self, state: State) -> None:
        city, terrorist = self.secret.city, state.terrorist
        if not (terrorist and terrorist.cover is Cover.HIDDEN and city in pawn_cities(state)):
            return
        spotted = TerroristSign(Sign.SPOTTED, city)
        declared = any(public.entry == spotted for public in self.game[:2])  # `first` may intervene
        if self.game and not declared:
            self._fault(OnSecret.UNDECLARED(city=city))

    def _check_hand(self, state: State) -> None:
        for card in self.secret.hand:
            if not any(layer.secret and card in layer.cards for layer in state.layers):
                self._fault(OnSecret.TURNED_UP(card=card))

    def _fault(self, reason: Fact) -> None:
        self.ever_faulty = True
        if reason not in self.faults:
            self.faults.append(reason)
