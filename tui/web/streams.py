"""Pushes each phone the parts of its page that have changed, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

import orjson

from tui.live.seating import Bystander, Phone
from tui.taps.table import SharedTable
from tui.web.page_data import PANELS
from tui.web.pages import page_for

PER_PHONE: Final = 3  # a further one ends the oldest, which a sleeping phone may have left behind
IN_ALL: Final = 48
HEARTBEAT_SECONDS: Final = 5.0
_ADVICE_SECONDS: Final = 0.15  # the search reports faster than anybody reads


@dataclass(eq=False)
class _Stream:
    phone: Phone
    due: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False
    replaced: bool = False  # by a newer page of the same phone

    def end(self) -> None:
        self.ended = True
        self.due.set()


class Streams:
    def __init__(self, table: SharedTable) -> None:
        self._table = table
        self._open: list[_Stream] = []
        self._sent: dict[_Stream, tuple[str, str]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._loop = asyncio.get_running_loop()
        self._unsubscribe = table.subscribe(self._changed)

    def has_room(self, phone: Phone) -> bool:
        own = [stream for stream in self._open if stream.phone is phone]
        for stream in own[: 1 - PER_PHONE]:
            stream.replaced = True
            stream.end()
            self._open.remove(stream)
        # A phone with a place always gets its first page.
        return len(self._open) < IN_ALL or (not own and phone.post not in (None, Bystander.WATCHER))

    def is_connected(self, phone: Phone) -> bool:
        return any(stream.phone is phone for stream in self._open)

    def close(self) -> None:
        self._unsubscribe()
        for stream in self._open:
            stream.end()

    async def events(self, phone: Phone) -> AsyncIterator[bytes]:
        table, stream = self._table, _Stream(phone)
        self._open.append(stream)
        shown: Mapping[str, str] = {}
        head: dict[str, str] = {}
        try:
            while not stream.ended and table.seating.phones.get(phone.key) is phone:
                stream.due.clear()
                is_entry = _is_entry(head.get("revision", ""), table.revision(phone))
                page = page_for(table, phone, PANELS if is_entry else ())
                if is_entry:  # the other tabs follow with the advice
                    self._wake_later()
                changed = {
                    name: html for name, html in page.regions.items() if shown.get(name) != html
                }
                self._sent[stream] = self._mark(phone)
                latest = {"page": page.name, "revision": table.revision(phone)}
                latest["tap"] = table.last_tap(phone)
                if changed or latest != head:
                    shown, head = {**shown, **page.regions}, latest
                    yield b"data: %b\n\n" % orjson.dumps({**head, "regions": changed}, default=str)
                if not await _happens(stream.due, HEARTBEAT_SECONDS):
                    yield b"data: {}\n\n"
            if stream.replaced:  # or it would come back, and push the next one out
                yield b'data: {"replaced":true}\n\n'
        finally:
            self._sent.pop(stream, None)
            with suppress(ValueError):
                self._open.remove(stream)

    def _mark(self, phone: Phone) -> tuple[str, str]:
        return self._table.revision(phone), self._table.last_tap(phone)

    def _changed(self) -> None:
        """An entry goes out at once. Advice waits a moment, so that it holds no entry up."""
        for stream in self._open:
            if self._sent.get(stream) != self._mark(stream.phone):
                stream.due.set()
        if self._timer is None:
            self._wake_later()

    def _wake_later(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(_ADVICE_SECONDS, self._wake_all)

    def _wake_all(self) -> None:
        self._timer = None
        for stream in self._open:
            stream.due.set()


def _is_entry(old: str, new: str) -> bool:
    """Whether the game has moved on, for a phone that has stayed in its place."""
    return old != new and "." in old and old.partition(".")[2] == new.partition(".")[2]


async def _happens(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
