"""Runs the server on the event loop of whoever owns the live game, which needs one thread."""

import asyncio
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

import uvicorn

from advisor.rules.names import player_name
from tui.live.seating import Bystander, Post
from tui.taps.context import Host
from tui.taps.table import SharedTable
from tui.web.addresses import EVERYWHERE, own_addresses
from tui.web.guards import Guards
from tui.web.routes import application
from tui.web.streams import Streams

USUAL_PORT: Final = 4848  # always the same, so that the phones find a server that was restarted
_MOST_CONNECTIONS: Final = 256
_BYSTANDERS: Final = {
    Bystander.TERRORIST: "The Bio-Terrorist",
    Bystander.TABLE: "The whole table",
    Bystander.WATCHER: "Watching",
}


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl+C is the owner's business."""
        yield


class PhoneServer:
    """It listens from the moment it is made, inside a running loop. Raises `OSError` if it cannot.

    Without a `port` it takes the usual one, or a free one if that is in use.
    """

    def __init__(self, owner: Host, host: str = EVERYWHERE, port: int | None = None) -> None:
        listener = _listen(host, port)
        self.address, self.port = listener.getsockname()[:2]
        self.table = SharedTable(owner)
        self._streams = Streams(self.table)
        config = uvicorn.Config(
            Guards(application(self.table, self._streams), self.table.seating, host),
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level=logging.ERROR,
            access_log=False,  # an address holds the secret
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=1,
        )
        self._server = _Uvicorn(config)
        self._serving = asyncio.create_task(self._server.serve([listener]))

    @property
    def urls(self) -> list[str]:
        """The likeliest first. Each holds the secret."""
        hosts = own_addresses() if self.address in (EVERYWHERE, "::") else [self.address]
        hosts = [f"[{host}]" if ":" in host else host for host in hosts]
        return [f"http://{host}:{self.port}/{self.table.seating.secret}" for host in hosts]

    def places(self) -> dict[Post, str]:
        """Each place that a phone has taken, and how it stands."""
        live, phones = self.table.host.live, self.table.seating.phones.values()
        players = live.state.players if live else ()
        names: dict[Post, str] = {n: player_name(p, opens=True) for n, p in enumerate(players)}
        places = {}
        for post, name in (names | _BYSTANDERS).items():
            if there := [phone for phone in phones if phone.post == post]:
                awake = any(map(self._streams.is_connected, there))
                many = f" ({len(there)})" if len(there) > 1 else ""
                places[post] = f"{name}{many}: {'connected' if awake else 'out of touch'}"
        return places

    async def stop(self) -> None:
        self._streams.close()
        self.table.close()
        self._server.should_exit = True
        await self._serving


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return _listen(host, USUAL_PORT)
    listener = socket.create_server((host, port or 0), family=family, dualstack_ipv6=False)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
