"""Which phone sits where. `places.py` says which of them may.

The seating is kept on disk for each game, so that the phones find their seats after a restart.
"""

import re
import secrets
from copy import deepcopy
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Final

from advisor.rules.refusal import Refusal
from tui.live.seats_file import (
    NOBODY,
    SHARED,
    Bystander,
    Listening,
    Phone,
    Post,
    Seats,
    SeatsFile,
    digest,
)
from tui.words.refusals import OnPhones

__all__ = ["Bystander", "Carry", "Phone", "Post", "Seating", "last_served", "was_served"]

MAX_PHONES: Final = 32
NO_GAME: Final = "no-game"
_LETTERS: Final = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be taken for another
_SECRET_LENGTH: Final = 14  # 69 bits
_TOKEN: Final = re.compile(r"[\w-]{32}", re.ASCII)
_TICKET_LENGTH: Final = 20
_TRIES: Final = 5  # at one code
_NOTICES_KEPT: Final = 4


@dataclass
class Code:
    """It lets one phone take one place. A restart voids it."""

    digits: str
    from_laptop: bool  # or else from the place's owner
    tries: int = _TRIES


class Carry(Enum):
    """What the phones take along to another game's file."""

    NOTHING = auto()
    SEATS = auto()  # the same players begin the next game
    EVERYTHING = auto()  # it is the same game


class Seating:
    """`game` is the saved game's file. Without one, the seating is kept as the `lobby`."""

    def __init__(self, game: Path | None, lobby: str = NO_GAME) -> None:
        self.game, self._lobby = game, lobby
        self._file = self._file_of(game)
        self._seats = self._file.read() or Seats()
        self.secret = self._seats.secret or _new_secret()
        self.invitations = {self.secret}  # with those that this server has shown before
        self.codes: dict[Post, Code] = {}
        self.agreed: set[Post] = set()  # that the game is over
        self.news: list[str] = []  # what the phones were told, and the laptop not yet
        self.version = 0  # it changes whenever anything here does
        if game is None:
            self._clear_places(Carry.NOTHING)
        self.save()

    @property
    def phones(self) -> dict[str, Phone]:
        return self._seats.phones

    @property
    def locked(self) -> bool:
        return self._seats.locked

    @property
    def speaker(self) -> Phone | None:
        return self.phones.get(self._seats.speaker)

    def take_notice(self) -> str:
        """What has gone wrong with the file, for the laptop to show."""
        return self._file.take_notice()

    # Coming in

    def phone(self, token: str) -> Phone | None:
        key = digest(token)
        return next((p for p in self.phones.values() if key in (p.key, p.second_key)), None)

    def admit(self, known_as: str = "", address: str = "") -> str:
        """Returns the new phone's token. A browser keeps the one that any table has given it, so
        that it is the same phone to a game that is opened later."""
        if self.locked and not self.codes:
            raise Refusal(OnPhones.LOCKED_OUT())
        if len(self.phones) >= MAX_PHONES:
            idle = [p for p in self.phones.values() if p.post in (None, Bystander.WATCHER)]
            if not idle:
                raise Refusal(OnPhones.FULL())
            del self.phones[min(idle, key=lambda p: (bool(p.seen), p.post is not None)).key]
        token = _token(known_as)
        self.phones[digest(token)] = Phone(digest(token), address=address, is_guest=self.locked)
        self.save()
        return token

    @staticmethod
    def ticket(phone: Phone) -> str:
        """It names the phone in its page's address, for a browser that lacks the cookie."""
        return digest(f"ticket {phone.key}")[:_TICKET_LENGTH]

    def bearer(self, ticket: str, address: str) -> Phone | None:
        """A ticket holds only on its own device, so a link that is passed on gives nothing away."""
        here = (phone for phone in self.phones.values() if phone.address == address)
        return next((phone for phone in here if self.ticket(phone) == ticket), None)

    def add_browser(self, phone: Phone, known_as: str) -> str:
        """Returns the token by which another browser is that phone too."""
        token = _token(known_as)
        if (twin := self.phone(token)) and twin is not phone:
            phone.seen += self.phones.pop(twin.key).seen
        phone.second_key = digest(token)
        self.save()
        return token

    # Sitting

    def sitter(self, post: Post) -> Phone | None:
        """Any number can watch, or enter for the table, so those places have none."""
        there = (phone for phone in self.phones.values() if phone.post == post)
        return None if post in SHARED else next(there, None)

    def is_taken(self, post: Post) -> bool:
        return self.sitter(post) is not None

    def owner(self, post: Post) -> str | None:
        """A place stays the phone's that has seen its secrets, even while that sits elsewhere."""
        sitter = self.sitter(post)
        return sitter.key if sitter else self._seats.kept.get(post)

    def sit(self, phone: Phone, post: Post | None) -> None:
        """Whoever sat there has to choose again."""
        if post is not None and (sitter := self.sitter(post)):
            self._stand_up(sitter)
        self._stand_up(phone)
        phone.post, phone.is_guest = post, False
        if post is not None:
            self._seats.kept.pop(post, None)
        self._drop_guests()
        self.save()

    def forget(self, phone: Phone, posts: list[Post]) -> None:
        """The table has agreed that the phone leaves these secrets behind."""
        phone.seen = [post for post in phone.seen if post not in posts]
        kept = self._seats.kept
        kept |= {post: NOBODY for post in posts if kept.get(post) == phone.key}
        self.save()

    def free(self, post: Post) -> None:
        """At a locked table, the phones that sat there are shut out as well."""
        for phone in [phone for phone in self.phones.values() if phone.post == post]:
            self._stand_up(phone)
            if self.locked:
                del self.phones[phone.key]
        if post in self._seats.kept:
            self._seats.kept[post] = NOBODY
        self.save()

    def give_code(self, post: Post, from_laptop: bool) -> str:
        self.codes[post] = Code(f"{secrets.randbelow(10_000):04}", from_laptop)
        self.version += 1
        return self.codes[post].digits

    def spend_code(self, post: Post, typed: str, needs_laptop: bool) -> None:
        code = self.codes.get(post)
        if code is None:
            raise Refusal(OnPhones.WRONG_CODE())
        fits = "".join(typed.split()) == code.digits and (code.from_laptop or not needs_laptop)
        code.tries -= 1
        if fits or not code.tries:
            self.void_code(post)
        if not fits:
            raise Refusal(OnPhones.WRONG_CODE())

    def void_code(self, post: Post) -> None:
        self.codes.pop(post, None)
        self.version += 1

    def tell(self, notice: str, but: Phone | None = None) -> None:
        self.news.append(notice)
        for phone in self.phones.values():
            if phone is not but and phone.post is not None and notice not in phone.told:
                phone.told = [*phone.told, notice][-_NOTICES_KEPT:]
        self.save()

    def choose_speaker(self, phone: Phone | None) -> None:
        self._seats.speaker = phone.key if phone else ""
        self.save()

    # The table as a whole

    def lock(self, locked: bool) -> None:
        self._seats.locked, self.codes = locked, {}
        for phone in self.phones.values():  # or whoever had only looked in could still take a seat
            phone.is_guest = locked and phone.post is None
        self._drop_guests()
        self.save()

    def listen(self, where: Listening | None) -> None:
        self._seats.listening = where
        self.save()

    def move_to(self, game: Path | None, carry: Carry) -> None:
        """A game that has been served before gets its phones back, and its secret if it has one."""
        left, leaving = deepcopy(self._seats) if self.game else None, self._file
        self.game, self._file = game, self._file_of(game)
        earlier = self._file.read() if game and carry is Carry.NOTHING else None
        self._clear_places(carry)
        if earlier:
            self._return_to(earlier)
        self.save()
        if leaving.path != self._file.path:  # it keeps its owners, but no two tables share a secret
            leaving.change(lambda _: left and replace(left, secret=None))

    def close(self) -> None:
        if self.game is None and not self.phones:
            self._file.change(lambda _: None)
        else:
            self._file.save()

    def save(self) -> None:
        self.version += 1
        self._seats.secret = self.secret
        self._file.change(lambda _: self._seats)

    # Inside

    def _file_of(self, game: Path | None) -> SeatsFile:
        return SeatsFile.of(game) if game else SeatsFile.named(self._lobby)

    def _stand_up(self, phone: Phone) -> None:
        post, phone.post = phone.post, None
        if post is not None and post not in SHARED:
            self.codes.pop(post, None)
            if post in phone.seen:
                self._seats.kept[post] = phone.key

    def _drop_guests(self) -> None:
        if not self.codes:
            self._seats.phones = {key: p for key, p in self.phones.items() if not p.is_guest}

    def _clear_places(self, carry: Carry) -> None:
        if carry is Carry.EVERYTHING:
            return
        self._seats.kept, self.codes, self.agreed = {}, {}, set()
        for phone in self.phones.values():
            phone.seen, phone.told = [], []
            phone.post = phone.post if carry is Carry.SEATS else None

    def _return_to(self, earlier: Seats) -> None:
        """A phone that is here already stays the same object, because its streams hold that."""
        present = dict(self.phones)
        for key, then in earlier.phones.items():
            if now := present.pop(key, None):
                now.post, now.seen, now.told = then.post, then.seen, then.told
                now.second_key, now.is_guest = now.second_key or then.second_key, False
                earlier.phones[key] = now
            present.pop(then.second_key, None)
        earlier.phones |= {} if earlier.locked else present
        self._seats = replace(earlier, listening=self._seats.listening)
        self.secret = earlier.secret or self.secret
        self.invitations.add(self.secret)


def _new_secret() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))


def _token(known_as: str) -> str:
    return known_as if _TOKEN.fullmatch(known_as) else secrets.token_urlsafe(24)


def was_served(game: Path) -> bool:
    return SeatsFile.of(game).path.exists()


def last_served(game: Path | None) -> Listening | None:
    """Where phones that have a place in this game will look for it."""
    seats = SeatsFile.of(game).read() if game else None
    is_awaited = seats and any(phone.post is not None for phone in seats.phones.values())
    return seats.listening if seats and is_awaited else None
