"""Which phone sits where, and what a place at the table may enter.

The seating is kept on disk for each game, so that the phones find their seats after a restart.
"""

import secrets
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import Final, TypeAlias

import orjson

from advisor.record import library
from advisor.record.atomic import write_atomically
from advisor.rules import entries as e
from advisor.rules.board import CITIES
from advisor.rules.names import player_name, sentence
from advisor.rules.pieces import EVENTS, UNANNOUNCED
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import SetHand
from advisor.rules.state import State
from tui.live.visibility import Audience, Viewer

MAX_PHONES: Final = 32
_LETTERS: Final = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be taken for another
_SECRET_LENGTH: Final = 14  # 69 bits


class Bystander(StrEnum):
    """The places that are not one of the team's seats."""

    TERRORIST = "terrorist"
    TABLE = "table"  # a tablet in the middle: it enters for everybody, and sees no closed hand
    WATCHER = "watcher"


Post: TypeAlias = int | Bystander
"""Where a phone sits. A number is a seat."""


@dataclass
class Phone:
    key: str  # a hash of its token, so that the file alone lets nobody sit in its place
    post: Post | None = None

    @property
    def viewer(self) -> Viewer:
        if isinstance(self.post, int):
            return self.post
        return Audience.TERRORIST if self.post is Bystander.TERRORIST else Audience.WATCHER

    @property
    def is_of_team(self) -> bool:
        return isinstance(self.post, int) or self.post is Bystander.TABLE


class Seating:
    """`game` is the saved game's file. Another game has another secret."""

    def __init__(self, game: Path | None) -> None:
        self.game = game
        self.secret = "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))
        self.locked = False
        self.phones: dict[str, Phone] = {}
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError):
            self._restore(orjson.loads(_file(game).read_bytes()))
        self._save()

    def phone(self, token: str) -> Phone | None:
        return self.phones.get(_digest(token))

    def admit(self) -> str:
        """Returns the new phone's token."""
        if self.locked:
            raise Refusal("The table is locked. Ask whoever has the laptop to unlock it.")
        if len(self.phones) >= MAX_PHONES:
            idle = [p for p in self.phones.values() if p.post in (None, Bystander.WATCHER)]
            if not idle:
                raise Refusal("The table is full. Ask whoever has the laptop to free a place.")
            del self.phones[idle[0].key]
        token = secrets.token_urlsafe(24)
        self.phones[_digest(token)] = Phone(_digest(token))
        self._save()
        return token

    def is_taken(self, post: Post) -> bool:
        """Any number can watch, or enter for the table."""
        shared = post in (Bystander.TABLE, Bystander.WATCHER)
        return not shared and any(phone.post == post for phone in self.phones.values())

    def sit(self, phone: Phone, post: Post | None) -> None:
        if post == phone.post:
            return
        if self.locked and phone.post is not None:
            raise Refusal("The table is locked, so everybody keeps their place.")
        if post is not None and self.is_taken(post):
            raise Refusal("Another phone has that seat. Whoever has the laptop can free it.")
        phone.post = post
        self._save()

    def free(self, post: Post) -> None:
        """At a locked table, the phones that sat there are shut out as well."""
        for phone in [phone for phone in self.phones.values() if phone.post == post]:
            phone.post = None
            if self.locked:
                del self.phones[phone.key]
        self._save()

    def lock(self, locked: bool) -> None:
        self.locked = locked
        if locked:  # or whoever had only looked in could still take a seat
            self.phones = {key: p for key, p in self.phones.items() if p.post is not None}
        self._save()

    def move_to(self, game: Path | None, same_players: bool) -> None:
        """The table goes on with another game, or with this one in another file."""
        with suppress(OSError):
            _file(self.game).unlink()
        self.game = game
        for phone in () if same_players else self.phones.values():
            phone.post = None
        self._save()

    def _restore(self, saved: dict[str, object]) -> None:
        match saved:
            case {"secret": str(secret), "locked": bool(locked), "phones": dict(posts)}:
                self.phones = {
                    key: Phone(key, post if post is None or type(post) is int else Bystander(post))
                    for key, post in (posts if self.game else dict.fromkeys(posts)).items()
                }
                self.secret, self.locked = secret or self.secret, locked

    def _save(self) -> None:
        """If it fails, the phones will only have to scan the code again after a restart."""
        posts = {key: phone.post for key, phone in self.phones.items()}
        saved = {"secret": self.secret, "locked": self.locked, "phones": posts}
        with suppress(OSError):
            _file(self.game).parent.mkdir(0o700, parents=True, exist_ok=True)
            write_atomically(_file(self.game), orjson.dumps(saved))


def was_served(game: Path) -> bool:
    return _file(game).exists()


def _file(game: Path | None) -> Path:
    name = _digest(str(game.resolve()))[:24] if game else "no-game"
    return library.home() / "phones" / f"{name}.json"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def check_own_cards(state: State, entries: Iterable[e.Entry], others: Collection[int]) -> None:
    """Refuses entries that name a card in the closed hand of one of the `others`.

    `state` is the position as the one who enters sees it, so the answer gives nothing away.
    """
    for entry in entries:
        try:
            after = apply(state, entry).state
        except Refusal:
            return  # the live game will say why
        for seat in others:
            if seat < len(state.players) and _names_a_card(seat, e.unforced(entry), state, after):
                who = player_name(state.players[seat])
                raise Refusal(sentence(f"{who} enters that, on their own phone."))
        state = after


def _names_a_card(seat: int, entry: e.Entry, before: State, after: State) -> bool:
    player = before.players[seat]
    match entry:
        case e.Draw(cards):
            return seat == before.turn.seat and any(c in CITIES or c in EVENTS for c in cards)
        case e.Tell() | SetHand():
            return entry.role is player.role
        case e.Take() | e.Consult():  # the card is handed over in plain view
            return False
    hand = after.players[seat].hand if seat < len(after.players) else ()
    return hand.count(UNANNOUNCED) < player.hand.count(UNANNOUNCED)
