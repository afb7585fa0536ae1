"""Who sits where at one table, and the file that keeps it."""

from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias

import orjson

from advisor.record import library
from advisor.record.small_files import Store
from tui.live.visibility import Audience, Viewer


class Bystander(StrEnum):
    """The places that are not one of the team's seats."""

    TERRORIST = "terrorist"
    TABLE = "table"  # a tablet in the middle: it enters for everybody, and sees no closed hand
    WATCHER = "watcher"


Post: TypeAlias = int | Bystander
"""Where a phone sits. A number is a seat."""
SHARED: Final = (Bystander.TABLE, Bystander.WATCHER)
NOBODY: Final = ""  # the owner of a place that the laptop has freed


@dataclass(eq=False)
class Phone:
    key: str  # a hash of its token. It never changes, and no other phone may learn it
    post: Post | None = None
    seen: list[Post] = field(default_factory=list)  # the places whose secrets it has been shown
    told: list[str] = field(default_factory=list)  # and has not yet acknowledged
    address: str = ""  # on the network
    second_key: str = ""  # of another browser on the same device
    is_guest: bool = False  # of a locked table, let in only to type a code

    @property
    def viewer(self) -> Viewer:
        if isinstance(self.post, int):
            return self.post
        return Audience.TERRORIST if self.post is Bystander.TERRORIST else Audience.WATCHER

    @property
    def is_of_team(self) -> bool:
        return isinstance(self.post, int) or self.post is Bystander.TABLE

    @property
    def author(self) -> str:
        """Its name in the game's history. What a seat has entered goes with the seat."""
        return f"{self.post} {digest(self.key)[:6]}" if self.post in SHARED else str(self.post)


class Listening(NamedTuple):
    host: str
    port: int


@dataclass
class Seats:
    secret: str | None = None  # None once the table has gone on to another game, and taken it along
    locked: bool = False
    phones: dict[str, Phone] = field(default_factory=dict)
    kept: dict[Post, str] = field(default_factory=dict)  # empty places with secrets: their owners
    listening: Listening | None = None  # None once the laptop has stopped serving on purpose
    speaker: str = ""  # the phone that says aloud what to do


class SeatsFile(Store[Seats | None]):
    after_damage = "Every phone has to scan the new code, and take its place again."

    @classmethod
    def of(cls, game: Path) -> "SeatsFile":
        return cls.named(digest(str(game.resolve()))[:24])

    @classmethod
    def named(cls, name: str) -> "SeatsFile":
        return cls(library.home() / "phones" / f"{name}.json")

    def empty(self) -> None:
        return None

    def parse(self, text: str) -> Seats:
        saved = orjson.loads(text)
        match {"details": {}, "kept": [], "listening": None, "speaker": ""} | saved:
            case {
                "secret": str() | None as secret,
                "locked": bool(locked),
                "phones": dict(posts),
                "details": dict(details),
                "kept": list(kept),
                "listening": None | [str(), int()] as listening,
                "speaker": str(speaker),
            } if secret != "":
                phones = {key: _phone(key, at, details.get(key, {})) for key, at in posts.items()}
                own = [p.post for p in phones.values() if p.post not in (None, *SHARED)]
                if len(set(own)) == len(own):  # or a phone would see another's hand
                    owners = {post_of(post): str(key) for post, key in kept}
                    where = Listening(*listening) if listening else None
                    return Seats(secret, locked, phones, owners, where, speaker)
        raise ValueError("no seating")

    def dump(self, value: Seats | None) -> bytes | None:
        if value is None:
            return None
        phones = [phone for phone in value.phones.values() if not phone.is_guest]
        details = {
            p.key: {"seen": p.seen, "told": p.told, "address": p.address, "second": p.second_key}
            for p in phones
        }
        posts, kept = {phone.key: phone.post for phone in phones}, [*value.kept.items()]
        saved = vars(value) | {"phones": posts, "details": details, "kept": kept}
        return orjson.dumps(saved, default=list)


def _phone(key: str, post: object, details: dict[str, Any]) -> Phone:
    seen, told = map(post_of, details.get("seen", ())), map(str, details.get("told", ()))
    address, second = str(details.get("address", "")), str(details.get("second", ""))
    return Phone(key, None if post is None else post_of(post), [*seen], [*told], address, second)


def post_of(saved: object) -> Post:
    return saved if type(saved) is int and saved >= 0 else Bystander(str(saved))


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
