"""Accepts the phones' connections, and closes those that lie idle.

asyncio's own server keeps a silent connection for ever, and on Windows it stops listening when a
client resets during the accept (https://github.com/python/cpython/issues/93821).
"""

import asyncio
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST: Final = 160  # macOS lets a program open 256 files
STRANGER_SECONDS: Final = 10.0  # from the moment it was opened
PHONE_SECONDS: Final = 70.0  # from the last answer
_PAUSE_SECONDS: Final = 0.1
_BACKLOG: Final = 1024


@dataclass
class _Connection:
    transport: asyncio.Transport
    since: float
    is_phones: bool = False


class Connections:
    """It listens from the moment it is made. Raises `OSError` if it cannot."""

    def __init__(self, host: str, port: int) -> None:
        self._listener = _listen(host, port)
        self.address, self.port = self._listener.getsockname()[:2]
        self._open: dict[tuple[str, int], _Connection] = {}

    def watching(self, app: ASGIApp) -> ASGIApp:
        """The app, whose guards put a phone in the scope of each request that one has sent."""

        async def watched(scope: Scope, receive: Receive, send: Send) -> None:
            async def note(message: Message) -> None:
                await send(message)
                if "phone" in scope and (connection := self._open.get(tuple(scope["client"]))):
                    connection.since, connection.is_phones = time.monotonic(), True

            await app(scope, receive, note)

        return watched

    async def serve(self, protocol: Callable[[], asyncio.Protocol]) -> None:
        """Until it is cancelled."""
        sweeping = asyncio.create_task(self._sweep())
        try:
            while True:
                try:
                    await self._accept(protocol)
                except OSError:
                    await asyncio.sleep(_PAUSE_SECONDS)
        finally:
            sweeping.cancel()

    def close(self) -> None:
        self._listener.close()

    async def _accept(self, protocol: Callable[[], asyncio.Protocol]) -> None:
        loop = asyncio.get_running_loop()
        if self._listener.fileno() < 0:
            self._listener = _listen(self.address, self.port)
        accepted, client = await loop.sock_accept(self._listener)
        self._open = {
            at: each for at, each in self._open.items() if not each.transport.is_closing()
        }
        if len(self._open) >= MOST:
            least = min(self._open.values(), key=lambda each: (each.is_phones, each.since))
            least.transport.abort()
        with suppress(OSError):
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        transport, _ = await loop.connect_accepted_socket(protocol, accepted)
        self._open[client[:2]] = _Connection(transport, time.monotonic())

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(STRANGER_SECONDS / 4)
            for each in self._open.values():
                patience = PHONE_SECONDS if each.is_phones else STRANGER_SECONDS
                if time.monotonic() - each.since > patience and not each.transport.is_closing():
                    each.transport.abort()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    listener.setblocking(False)
    return listener
