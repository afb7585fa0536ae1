"""A Bio-Terrorist's secret play: the log, what is legal, and the signs that the table gets.

The log is kept in the game's `meta`, so it is saved with the game and is in no entry. It is always
read beside the entries: an action counts only while its signs are among them. So the secret follows
an undo or a redo by itself, and a crash between the two writes leaves an action that never was.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

import orjson

from advisor.documents import as_seen_by
from advisor.record import Game, GameStep
from advisor.rules.entries import Deed, Entry, SecretAction, Sign, TerroristSign, unforced
from advisor.rules.infection_deck import End, layer_at, secret_cards
from advisor.rules.pieces import City
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Cover, State, Step
from advisor.rules.status import awaiting
from advisor.rules.table import a_city, each_once, plus
from advisor.rules.terrorist import lookahead
from advisor.rules.terrorist import secret as truth
from advisor.rules.terrorist.secret import Secret
from advisor.words import Fact
from advisor.words.refusals_and_notes.terrorist import OnSecret, OnTerrorist

LOG: Final = "terrorist-log"  # a key of the game's `meta`


@dataclass(frozen=True)
class SecretTurn:
    """One of the Bio-Terrorist's turns, with the team's turn before it."""

    start: Secret | None = None  # the city and the hand, where they were stated anew
    actions: tuple[SecretAction, ...] = ()
    earlier: "SecretTurn | None" = None  # what was played before they were stated in mid-turn

    @property
    def parts(self) -> tuple["SecretTurn", ...]:
        return (*(self.earlier.parts if self.earlier else ()), self)


@dataclass
class SecretStanding:
    """The log as far as the entries bear it out."""

    secret: Secret | None = None  # None until the city and the hand have been stated
    turns: list[SecretTurn] = field(default_factory=list)  # the last is in progress
    last_signs: tuple[TerroristSign, ...] = ()  # of that turn's last action


class _Shown(NamedTuple):
    sign: TerroristSign
    after: State


class SecretPlay:
    """It writes only the log. The signs that it returns are for the live game to enter.

    What it offers and refuses follows from the position as it is `seen`, and from a `preview` that
    is as discreet, so that nothing gives away a look that the team has had at the deck.
    """

    def __init__(
        self,
        game: Game,
        seen: Callable[[State], State] = lambda state: state,
        preview: Callable[..., object] | None = None,
    ) -> None:
        self._game, self._seen, self._preview = game, seen, preview or game.preview

    def standing(self) -> SecretStanding:
        log, standing = self._read(), SecretStanding()
        for number, steps in enumerate(_rounds(self._game.steps)):
            _follow(standing, log[number] if number < len(log) else SecretTurn(), steps)
        return standing

    @property
    def begun(self) -> bool:
        return LOG in self._game.meta

    def misfit(self) -> Fact | None:
        """Why the secret cannot be right, by what the table has entered."""
        secret, state = self.standing().secret, self._state
        return _misfit(state, secret) if secret else None

    def holdable(self) -> list[City]:
        """The cards that can be in the hand, for all that the table knows."""
        return [card for layer in self._state.layers if layer.secret for card in layer.cards]

    def drawable(self) -> list[City]:
        state, hand = self._state, self._secret().hand
        top = layer_at(state, End.TOP)
        cards = state.infection_discard if top is None else state.layers[top].cards
        return [card for card in cards if card not in hand]

    def legal(self) -> list[SecretAction]:
        """A draw has no card yet. To pass is to end the turn, which is always allowed."""
        actions = truth.legal_actions(self._state, self._on_turn())
        return [action for action in actions if action.deed is not Deed.PASS]

    def suggest(self) -> SecretAction:
        """What the dealer's Bio-Terrorist would do, without a look at the team's cards."""
        secret, state = self._on_turn(), as_seen_by(self._state, None)
        legal = truth.legal_actions(state, secret) or [SecretAction(Deed.PASS)]
        return lookahead.choose(state, secret, legal)

    def state_secret(self, city: City, hand: Sequence[City]) -> tuple[TerroristSign, ...]:
        """Begins the log, at the start or in mid-game, or puts it right."""
        each_once(map(a_city, hand))
        standing = self.standing()
        done = standing.secret.turn if standing.secret else ()
        secret = Secret(a_city(city), plus(hand), done)
        if reason := _misfit(self._state, secret):
            raise Refusal(reason)
        *turns, turn = standing.turns
        self._write([*turns, SecretTurn(secret, (), turn if turn.actions else turn.earlier)])
        return tuple(filter(None, [truth.owed(self._state, secret)]))

    def act(self, action: SecretAction) -> tuple[TerroristSign, ...]:
        state, secret = self._state, self._on_turn()
        if reason := truth.objection(state, secret, action):
            raise Refusal(OnSecret.FORBIDDEN(reason=reason))
        if action.deed is Deed.DRAW and action.city not in self.drawable():
            raise Refusal(OnSecret.CANNOT_BE_ON_TOP(card=truth.named_city(action)))
        signs = truth.perform(state, secret, action)[1]
        self._preview(*signs)  # a refusal must leave nothing in the log
        *earlier, turn = self.standing().turns
        self._write([*earlier, replace(turn, actions=(*turn.actions, action))])
        return signs

    def end_turn(self) -> tuple[TerroristSign, ...]:
        self._on_turn()
        self._write(self.standing().turns)  # without any action that was taken back
        return (TerroristSign(Sign.DONE),)

    @property
    def has_just_ended(self) -> bool:
        return self._game.steps[-1].entry == TerroristSign(Sign.DONE)

    def take_back(self) -> bool:
        """Takes back this turn's last action, or returns True if that takes an undo."""
        standing = self.standing()
        *earlier, turn = standing.turns
        if not turn.actions and self.has_just_ended:
            return True
        if not turn.actions:
            raise Refusal(OnSecret.NOTHING_TO_UNDO())
        if not standing.last_signs:
            self._write([*earlier, replace(turn, actions=turn.actions[:-1])])
        elif self._game.steps[-1].entry != standing.last_signs[-1]:
            raise Refusal(OnSecret.OVERTAKEN())
        return bool(standing.last_signs)

    def with_declarations(self, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        """The team's entries, with what the Bio-Terrorist must declare at once.

        They stop there: who spots the Bio-Terrorist in mid-turn may change plans.
        """
        state = self._game.board
        if not (self.begun and state) or any(isinstance(e, TerroristSign) for e in entries):
            return entries
        secret = self.standing().secret
        if secret is None or _misfit(state, secret):
            return entries
        for count, entry in enumerate(entries, 1):
            state = apply(state, entry).state
            if (sign := truth.owed(state, secret)) and not _misfit(state, secret):
                return (*entries[:count], sign)
        return entries

    @property
    def _state(self) -> State:
        if self._game.board is None or self._game.board.terrorist is None:
            raise Refusal(OnTerrorist.NONE())
        return self._seen(self._game.board)

    def _secret(self) -> Secret:
        secret = self.standing().secret
        if secret is None:
            raise Refusal(OnSecret.NOT_NAMED())
        return secret

    def _on_turn(self) -> Secret:
        state = self._state
        if awaiting(state) is not Awaiting.TERRORIST or state.turn.step is not Step.TERRORIST:
            raise Refusal(OnSecret.TEAMS_TURN())
        return self._secret()

    def _read(self) -> list[SecretTurn]:
        """A log that cannot be read counts as none, so the Bio-Terrorist is asked again."""
        try:
            return [_turn_of(turn) for turn in orjson.loads(str(self._game.meta.get(LOG, "[]")))]
        except (ValueError, TypeError, LookupError, Refusal):
            return []

    def _write(self, turns: Sequence[SecretTurn]) -> None:
        self._game.set_meta(**{LOG: orjson.dumps([*map(_saved, turns)]).decode()})


def revealed_log(game: Game) -> tuple[SecretTurn, ...]:
    """Empty until the game is over."""
    play = SecretPlay(game)
    return tuple(play.standing().turns) if play.begun and game.board and game.board.result else ()


def _saved(turn: SecretTurn) -> list[object]:
    actions = [[action.deed, action.city] for action in turn.actions]
    return [turn.start, actions, *([_saved(turn.earlier)] if turn.earlier else [])]


def _turn_of(saved: object) -> SecretTurn:
    match saved:
        case [None, list(actions), *earlier]:
            start = None
        case [
            {"city": str(city), "hand": list(hand), "turn": list(deeds)},
            list(actions),
            *earlier,
        ]:
            start = Secret(a_city(city), tuple(map(a_city, hand)), tuple(map(Deed, deeds)))
        case _:
            raise ValueError("not a turn")
    done = tuple(SecretAction(Deed(deed), city and a_city(city)) for deed, city in actions)
    return SecretTurn(start, done, _turn_of(earlier[0]) if earlier else None)


def _rounds(steps: Sequence[GameStep]) -> Iterator[list[GameStep]]:
    """The steps, cut after each turn of the Bio-Terrorist."""
    since: list[GameStep] = []
    for step in (step for step in steps if not step.conflict):
        since.append(step)
        if unforced(step.entry) == TerroristSign(Sign.DONE):
            yield since
            since = []
    yield since


def _follow(standing: SecretStanding, logged: SecretTurn, steps: Sequence[GameStep]) -> None:
    """Moves the secret on through one round."""
    state: State | None = None
    shown: list[_Shown] = []
    revealed: set[City] = set()
    for step in steps:
        sign = unforced(step.entry)
        if isinstance(sign, TerroristSign) and sign.sign is Sign.REVEALS:
            revealed.update(sign.cards)
        elif isinstance(sign, TerroristSign) and state:
            shown.append(_Shown(sign, step.board))
        if not shown and step.board.turn.step is Step.TERRORIST:
            state = step.board
    secret, borne_out = standing.secret and standing.secret.next_turn(), None
    for part in logged.parts:
        secret = part.start or secret
        secret = secret and replace(secret, hand=plus(set(secret.hand) - revealed))
        count, standing.last_signs = 0, ()
        for action in part.actions:
            if secret is None or state is None:
                break
            after, signs = truth.perform(state, secret, action)
            if (end := _end_of(signs, shown)) is None:
                break
            state, shown = shown[end - 1].after if end else state, shown[end:]
            secret, count, standing.last_signs = after, count + 1, signs
        borne_out = SecretTurn(part.start, part.actions[:count], borne_out)
    standing.secret = secret
    standing.turns.append(borne_out or logged)


def _end_of(signs: Sequence[TerroristSign], shown: Sequence[_Shown]) -> int | None:
    """Where these signs first end among those that were shown."""
    entered, count = [each.sign for each in shown], len(signs)
    return next(
        (n for n in range(count, len(shown) + 1) if entered[n - count : n] == [*signs]), None
    )


def _misfit(state: State, secret: Secret) -> Fact | None:
    terrorist, count = state.terrorist, secret_cards(state)
    if terrorist is None or (terrorist.cover is Cover.OUT and not terrorist.reveal_due):
        return None
    if len(secret.hand) != count:
        return OnSecret.OTHER_HAND_SIZE(n=count)
    for layer in state.layers:
        if sum(card in layer.cards for card in secret.hand) < layer.secret:
            return OnSecret.CARD_ELSEWHERE()
    if terrorist.city not in (None, secret.city):
        return OnSecret.OTHER_CITY(city=terrorist.city)
    return None
