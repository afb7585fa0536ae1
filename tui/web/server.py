"""Runs the server on the event loop of whoever owns the live game, which needs one thread."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Final

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from advisor.rules.names import player_name
from tui.live.seating import NO_GAME, Bystander, Post, last_served
from tui.live.seats_file import NOBODY, Listening, digest
from tui.taps.context import Host
from tui.taps.table import SharedTable
from tui.web.addresses import EVERYWHERE, LOOPBACK, NO_NETWORK, Reach, own_addresses
from tui.web.awake import StayAwake
from tui.web.connections import Connections
from tui.web.guards import Guards
from tui.web.routes import STATIC, application
from tui.web.streams import Streams

USUAL_PORT: Final = 4848  # always the same, so that the phones find a server that was restarted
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

    Without a `port` it takes the game's last one or the usual one, or else a free one.
    """

    def __init__(self, owner: Host, host: str = EVERYWHERE, port: int | None = None) -> None:
        last = last_served(owner.live.game.path if owner.live else None)
        ports = [*([last.port] if last else []), USUAL_PORT, 0] if port is None else [port]
        self._connections = connections = _listen(host, ports)
        self.address, self.port = connections.address, connections.port
        # Only one server can listen there, so two tables without a game never share a secret.
        is_usual = (self.address, self.port) == (EVERYWHERE, USUAL_PORT)
        where = "" if is_usual else f"-{digest(f'{self.address} {self.port}')[:12]}"
        self.table = SharedTable(owner, NO_GAME + where)
        self.table.seating.listen(Listening(host, self.port))
        self._streams = Streams(self.table)
        guarded = Guards(application(self.table, self._streams), self.table.seating, host, STATIC)
        config = uvicorn.Config(
            connections.watching(guarded),
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level=logging.ERROR,
            access_log=False,  # an address holds the secret
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=1,
        )
        self._server = _Uvicorn(config)
        self._serving = asyncio.create_task(self._server.serve([]))
        protocol = partial(H11Protocol, config, self._server.server_state, {})
        self._accepting = asyncio.create_task(connections.serve(protocol))
        self.awake = StayAwake()

    @property
    def urls(self) -> list[str]:
        """The likeliest first. Each holds the secret."""
        hosts = [each.ip for each in own_addresses()] if self._is_everywhere else [self.address]
        hosts = [f"[{host}]" if ":" in host else host for host in hosts or [LOOPBACK]]
        return [f"http://{host}:{self.port}/{self.table.seating.secret}" for host in hosts]

    @property
    def network_trouble(self) -> str:
        if self._is_everywhere and all(each.reach is Reach.VIRTUAL for each in own_addresses()):
            return NO_NETWORK
        return ""

    def places(self) -> dict[Post, str]:
        """Every place at the table, and how it stands."""
        live, seating = self.table.host.live, self.table.seating
        players = live.state.players if live else ()
        names: dict[Post, str] = {n: player_name(p, opens=True) for n, p in enumerate(players)}
        places = {}
        for post in self.table.posts():
            there = [phone for phone in seating.phones.values() if phone.post == post]
            if there:
                how = "connected" if any(map(self._streams.is_connected, there)) else "out of touch"
            else:
                how = "no phone" if seating.owner(post) in (None, NOBODY) else "kept for its phone"
            many = f" ({len(there)})" if len(there) > 1 else ""
            places[post] = f"{(names | _BYSTANDERS)[post]}{many}: {how}"
        return places

    async def stop(self) -> None:
        self._accepting.cancel()
        with suppress(asyncio.CancelledError):
            await self._accepting
        self._connections.close()
        self._streams.close()
        self.table.close()
        self.table.seating.close()
        self._server.should_exit = True
        await self._serving
        self.awake.stop()

    @property
    def _is_everywhere(self) -> bool:
        return self.address in (EVERYWHERE, "::")


def _listen(host: str, ports: list[int]) -> Connections:
    for port in ports[:-1]:
        with suppress(OSError, OverflowError):
            return Connections(host, port)
    return Connections(host, ports[-1])
