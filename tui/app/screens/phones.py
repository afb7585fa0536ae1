"""The code that phones scan, and the laptop's say in who sits where."""

import os
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Final

from rich.text import Text

from advisor.record.errors import cause
from advisor.rules.refusal import Refusal
from tui.app.screens.form import FormScreen
from tui.display.lines import heading, wrap
from tui.entry.questions import Choice, Dialogue, menu
from tui.taps.context import Host
from tui.web.addresses import EVERYWHERE, TROUBLE, qr_rows
from tui.web.server import PhoneServer
from tui.words.refusals import OnPhones

HOST_VARIABLE: Final = "PANDEMIC_ADVISOR_HOST"


def start_server(owner: Host) -> PhoneServer:
    host = os.environ.get(HOST_VARIABLE) or EVERYWHERE
    try:
        return PhoneServer(owner, host)
    except OSError as error:
        raise Refusal(OnPhones.CANNOT_LISTEN(host=host, cause=cause(error))) from error


class PhonesScreen(FormScreen):
    CARD_WIDTH = 100
    WITH_MAP = False

    def __init__(self, server: PhoneServer) -> None:
        super().__init__()
        self._server, self._urls = server, server.urls

    def on_mount(self) -> None:
        self.set_interval(1, self.draw)  # phones come and go

    def begin(self) -> None:
        self.start_dialogue(self._ask, self.carry_out)

    def head(self, width: int) -> list[Text]:
        style, url = self.advisor.style, self._urls[0]
        code = qr_rows(url)
        room = max(width - len(code[0]) - 2, 10)
        locked = self._server.table.seating.locked
        said = [
            Text("The table is locked.", style.warning)
            if locked
            else Text("Scan the code, or open"),
            Text(url.removeprefix("http://"), style.accent),
            Text(),
            *(
                Text(place)
                for place in self._server.places().values() or ["Nobody has a place yet."]
            ),
            Text(),
            Text(TROUBLE, style.faint),
        ]
        beside = [line for text in said for line in wrap(text, room)][: len(code)]
        rows = zip_longest(code, beside, fillvalue="")
        lines = (Text.assemble((str(row), "#000000 on #ffffff"), "  ", line) for row, line in rows)
        return [heading("Phones", style, width), *lines]

    def _ask(self) -> Dialogue[Callable[[], object]]:
        table = self._server.table
        locked = table.seating.locked
        choices: list[Choice[Callable[[], object] | None]] = [
            Choice(self.dismiss, "Back", note="the phones stay connected"),
            Choice(
                partial(table.lock, not locked),
                "Unlock the table" if locked else "Lock the table",
                note="" if locked else "no other phone can join",
            ),
            Choice(None, "Free a seat"),
        ]
        if len(self._urls) > 1:
            choices.append(Choice(self._next_address, "Try another network's address"))
        choices.append(Choice(self._stop, "Stop serving"))
        if handler := (yield from menu("What now?", choices)):
            return handler
        places = [Choice(post, place) for post, place in self._server.places().items()]
        if not places:
            raise Refusal(OnPhones.NO_PHONE())
        return partial(table.free, (yield from menu("Free which?", places)))

    def _next_address(self) -> None:
        self._urls = [*self._urls[1:], self._urls[0]]

    def _stop(self) -> None:
        self.app.call_later(self.advisor.stop_phones)
        self.dismiss()
