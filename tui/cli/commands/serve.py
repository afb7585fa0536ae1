import asyncio
import gc
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Final

import typer

from advisor.record import Game, RecordError, library
from advisor.record.errors import GameInUse, cause
from tui.cli.leaving import leave
from tui.cli.orders import Orders
from tui.cli.output import print_json, say, warn
from tui.cli.sources import STANDARD_INPUT
from tui.live import saves
from tui.live.game import LiveGame
from tui.live.open_games import OpenGames, on_termination
from tui.live.seating import was_served
from tui.live.settings import load_settings
from tui.web.addresses import EVERYWHERE, TROUBLE
from tui.web.awake import MAY_SLEEP
from tui.web.qr_code import qr_rows
from tui.web.server import USUAL_PORT, PhoneServer
from tui.web.standalone import Standalone
from tui.worker.process import ProcessWorker

_ORDERS: Final = "Type seats, code N, free N, lock, unlock, reveal or quit."
_AWAKE_SECONDS: Final = 3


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
        games = [game for game in library.saved_games()[:1] if game.options or game.problem]
        last = next((game.path for game in games if was_served(game.path)), None)
        with suppress(GameInUse):  # then this is a second table
            return saves.open_game(last) if last else None
        return None
    if not path.exists():
        raise RecordError(path, "There is no such file. Leave it out to set a game up.")
    game = saves.open_for_table(path)
    if game.state is None:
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

        def terminate() -> None:
            orders.end()  # nobody is there to be asked
            stop.set()

        on_termination(terminate)
        if as_json:
            print_json({"url": server.urls[0]})
        else:
            _invite(server)
        notices += [server.table.seating.take_notice(), server.network_trouble]
        for notice in filter(None, notices):
            warn(notice)
        server.table.tell_laptop = warn
        orders.start(partial(_obey, server, stop), stop)
        try:
            await asyncio.to_thread(server.awake.settled.wait, _AWAKE_SECONDS)
            if server.awake.failed and not as_json:
                warn(MAY_SLEEP)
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
        typer.echo("\n".join(row.ansi for row in qr_rows(first)))
    say(f"Open this on each phone: {first}")
    for url in others:
        say(f"On another of this computer's networks: {url}")
    say(f"{TROUBLE}\n{_ORDERS}")


def _obey(server: PhoneServer, stop: asyncio.Event, order: str) -> None:
    table, live, said = server.table, server.table.host.live, ""
    posts = {str(number): post for number, post in enumerate(server.places(), 1)}
    match order.casefold().split():
        case ["lock" | "unlock" as word]:
            table.lock(word == "lock")
        case ["free", number] if number in posts:
            said = table.free(posts[number])
        case ["code", number] if number in posts:
            return warn(table.give_code(posts[number]))
        case ["reveal"] if live and live.sealed:
            live.open_hands()
            return warn("The game is over, and every phone now sees everything.")
        case ["reveal"]:
            return warn("That confirms the end of a game with secrets, and none has just ended.")
        case ["quit"]:
            return stop.set()
        case words if words != ["seats"]:
            return warn(_ORDERS)
    places = [f"{number}. {place}" for number, place in enumerate(server.places().values(), 1)]
    lock = "The table is locked." if table.seating.locked else "Phones can join."
    return warn("\n".join(filter(None, [*places, lock, said])))
