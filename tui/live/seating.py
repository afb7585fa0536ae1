"""Which phone sits where, and what a place at the table may enter.

The seating is kept on disk for each game, so that the phones find their seats after a restart.
"""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

import orjson

from advisor.record import library
from advisor.record.small_files import Store
from advisor.rules import entries as e
from advisor.rules.board import CITIES
from advisor.rules.pieces import EVENTS, UNANNOUNCED
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import SetHand
from advisor.rules.state import State
from tui.live.visibility import Audience, Viewer
from tui.words.refusals import OnPhones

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
_SHARED: Final = (Bystander.TABLE, Bystander.WATCHER)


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


class _Seats(NamedTuple):
    secret: str
    locked: bool
    phones: dict[str, Post | None]

    def changed(self, before: "_Seats", after: "_Seats") -> "_Seats":
        """These, with whatever differs between the other two."""
        gone = before.phones.keys() - after.phones.keys()
        phones = {key: post for key, post in self.phones.items() if key not in gone}
        phones |= (pair for pair in after.phones.items() if pair not in before.phones.items())
        locked = self.locked if after.locked == before.locked else after.locked
        return _Seats(self.secret, locked, phones)


class _SeatsFile(Store[_Seats | None]):
    after_damage = "Every phone has to scan the new code, and take its place again."

    def empty(self) -> None:
        return None

    def parse(self, text: str) -> _Seats:
        match orjson.loads(text):
            case {"secret": str(secret), "locked": bool(locked), "phones": dict(posts)} if secret:
                phones = {
                    key: post if post is None or _is_seat(post) else Bystander(post)
                    for key, post in posts.items()
                }
                own = [post for post in phones.values() if post not in (None, *_SHARED)]
                if len(set(own)) == len(own):  # or a phone would see another's hand
                    return _Seats(secret, locked, phones)
        raise ValueError("no seating")

    def dump(self, value: _Seats | None) -> bytes | None:
        return orjson.dumps(value._asdict()) if value else None


def _is_seat(post: object) -> bool:
    return type(post) is int and post >= 0


class Seating:
    """`game` is the saved game's file. Another game has another secret."""

    def __init__(self, game: Path | None) -> None:
        self.game = game
        self._file = _SeatsFile(_file(game))
        secret = "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))
        kept = self._saved = self._file.read() or _Seats(secret, False, {})
        self.secret, self.locked = kept.secret, kept.locked
        self.phones = {key: Phone(key, post if game else None) for key, post in kept.phones.items()}
        self._save()

    def take_notice(self) -> str:
        """What has gone wrong with the file, for the laptop to show."""
        return self._file.take_notice()

    def phone(self, token: str) -> Phone | None:
        return self.phones.get(_digest(token))

    def admit(self) -> str:
        """Returns the new phone's token."""
        if self.locked:
            raise Refusal(OnPhones.LOCKED_OUT())
        if len(self.phones) >= MAX_PHONES:
            idle = [p for p in self.phones.values() if p.post in (None, Bystander.WATCHER)]
            if not idle:
                raise Refusal(OnPhones.FULL())
            del self.phones[idle[0].key]
        token = secrets.token_urlsafe(24)
        self.phones[_digest(token)] = Phone(_digest(token))
        self._save()
        return token

    def is_taken(self, post: Post) -> bool:
        """Any number can watch, or enter for the table."""
        return post not in _SHARED and any(phone.post == post for phone in self.phones.values())

    def sit(self, phone: Phone, post: Post | None) -> None:
        if post == phone.post:
            return
        if self.locked and phone.post is not None:
            raise Refusal(OnPhones.LOCKED_IN())
        if post is not None and self.is_taken(post):
            raise Refusal(OnPhones.SEAT_TAKEN())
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
        self._file.change(lambda kept: kept if kept and kept.secret != self.secret else None)
        self.game, self._file = game, _SeatsFile(_file(game))
        for phone in () if same_players else self.phones.values():
            phone.post = None
        self._save(afresh=True)

    def _save(self, afresh: bool = False) -> None:
        posts = {key: phone.post for key, phone in self.phones.items()}
        before, now = self._saved, _Seats(self.secret, self.locked, posts)

        def edit(kept: _Seats | None) -> _Seats:
            same_table = kept and not afresh and kept.secret == now.secret
            return kept.changed(before, now) if kept and same_table else now

        self._file.change(edit)
        self._saved = now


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
                raise Refusal(OnPhones.THEIR_CARD(who=state.players[seat]))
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
        case e.Play(giver=giver, holder=holder) if giver is player.role is not holder:
            return False
    hand = after.players[seat].hand if seat < len(after.players) else ()
    return hand.count(UNANNOUNCED) < player.hand.count(UNANNOUNCED)
