import asyncio
import gc
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Final

import typer

from advisor.record import Game, RecordError, library
from advisor.record.errors import cause
from tui.cli.leaving import leave
from tui.cli.orders import Orders
from tui.cli.output import print_json, say, warn
from tui.cli.sources import STANDARD_INPUT
from tui.live import saves
from tui.live.game import LiveGame
from tui.live.open_games import OpenGames
from tui.live.seating import was_served
from tui.live.settings import load_settings
from tui.web.addresses import EVERYWHERE, TROUBLE, qr_rows
from tui.web.server import USUAL_PORT, PhoneServer
from tui.web.standalone import Standalone
from tui.worker.process import ProcessWorker

_ORDERS: Final = "Type seats, free N, lock, unlock or quit."


def command(
    game: Annotated[
        Path | None,
        typer.Argument(
            metavar="[GAME]",
            help="A saved game or a transcript. Without it, the last game goes on if phones "
            "were playing it, and otherwise they set one up.",
        ),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on; all by default.")
    ] = EVERYWHERE,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"{USUAL_PORT} by default; 0 takes a free one."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the address as JSON.")] = False,
) -> None:
    """Let the table play from its phones, without the app."""
    if game is not None and str(game) == STANDARD_INPUT:
        raise RecordError(game, "The game has to be saved as it goes, so give a file.")
    gc.freeze()  # or a full collection would go through every module in the middle of a tap
    games, orders = OpenGames(), Orders()
    try:
        asyncio.run(_serve(_open(game), games, orders, host, port, as_json))
    finally:
        leave(games, orders.answers())


def _open(path: Path | None) -> Game | None:
    if path is None:
        last = library.saved_games()[:1]
        path = next((g.path for g in last if not g.result and was_served(g.path)), None)
    elif not path.exists():
        raise RecordError(path, "There is no such file. Leave it out to set a game up.")
    game = saves.open_game(path) if path else None
    if game and game.state is None:
        raise RecordError(path, "There is no game in it.")
    return game


async def _serve(
    game: Game | None, games: OpenGames, orders: Orders, host: str, port: int | None, as_json: bool
) -> None:
    notices: list[str] = []  # for after the QR code, which would scroll them away
    owner = Standalone(ProcessWorker(), load_settings(notices.append), _announce, games)
    stop = asyncio.Event()
    try:
        if game:
            owner.open_game(game)
        try:
            server = PhoneServer(owner, host, port)
        except (OSError, UnicodeError) as error:
            why = cause(error) if isinstance(error, OSError) else "it is no address"
            raise SystemExit(f"Could not listen on {host}: {why}.") from None
        loop = asyncio.get_running_loop()

        def terminate() -> None:
            orders.end()  # nobody is there to be asked
            stop.set()

        with suppress(NotImplementedError):  # on Windows
            loop.add_signal_handler(signal.SIGTERM, terminate)
        if as_json:
            print_json({"url": server.urls[0]})
        else:
            _invite(server)
        for notice in filter(None, (*notices, server.table.seating.take_notice())):
            warn(notice)
        orders.start(partial(_obey, server, stop), stop)
        try:
            await stop.wait()
        finally:
            stop.set()
            await server.stop()
    finally:
        owner.close()


def _announce(live: LiveGame) -> None:
    """Says where the game is saved or that it is not, now and whenever that changes."""
    game = live.game
    saved = f"The game is saved as {game.path}."
    said = saved if game.notices else ""

    def report() -> None:
        nonlocal said
        if (news := game.save_error or saved) != said:
            warn(said := news)

    for notice in game.notices:
        warn(notice)
    report()
    live.subscribe(report)


def _invite(server: PhoneServer) -> None:
    first, *others = server.urls
    if sys.stdout.isatty():  # black on white, whatever the terminal's own colours
        typer.echo("\n".join(typer.style(row, fg=16, bg=231) for row in qr_rows(first)))
    say(f"Open this on each phone: {first}")
    for url in others:
        say(f"On another of this computer's networks: {url}")
    say(f"{TROUBLE}\n{_ORDERS}")


def _obey(server: PhoneServer, stop: asyncio.Event, order: str) -> None:
    posts = {str(number): post for number, post in enumerate(server.places(), 1)}
    match order.casefold().split():
        case ["lock" | "unlock" as word]:
            server.table.lock(word == "lock")
        case ["free", number] if number in posts:
            server.table.free(posts[number])
        case ["quit"]:
            return stop.set()
        case words if words != ["seats"]:
            return warn(_ORDERS)
    places = [f"{number}. {place}" for number, place in enumerate(server.places().values(), 1)]
    lock = "The table is locked." if server.table.seating.locked else "Phones can join."
    return warn("\n".join([*places, lock]))
