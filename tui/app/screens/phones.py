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
from tui.live.seating import Post
from tui.taps.context import Host
from tui.web.addresses import EVERYWHERE, TROUBLE
from tui.web.awake import MAY_SLEEP
from tui.web.qr_code import qr_rows
from tui.web.server import PhoneServer
from tui.words.refusals import OnPhones

HOST_VARIABLE: Final = "PANDEMIC_ADVISOR_HOST"


def start_server(owner: Host, last_host: str | None = None) -> PhoneServer:
    host = os.environ.get(HOST_VARIABLE) or last_host or EVERYWHERE
    try:
        return PhoneServer(owner, host)
    except (OSError, UnicodeError, ValueError, TypeError) as error:
        why = cause(error) if isinstance(error, OSError) else "it is no address"
        raise Refusal(OnPhones.CANNOT_LISTEN(host=host, cause=why)) from error


class PhonesScreen(FormScreen):
    CARD_WIDTH = 100
    WITH_MAP = False

    def __init__(self, server: PhoneServer) -> None:
        super().__init__()
        self._server = server
        self._tried = 0  # addresses
        self._code = ""  # the sentence with the last one that was given

    def on_mount(self) -> None:
        self.set_interval(1, self.draw)  # phones and networks come and go

    def begin(self) -> None:
        self.start_dialogue(self._ask, self.carry_out)

    def head(self, width: int) -> list[Text]:
        style, server, urls = self.advisor.style, self._server, self._server.urls
        url = urls[self._tried % len(urls)]
        is_colorless = self.advisor.ansi_color
        code = [row.colorless if is_colorless else row.text for row in qr_rows(url)]
        room = max(width - len(code[0]) - 2, 10)
        seating = server.table.seating
        is_closed = seating.locked and not seating.codes
        alarms = [server.network_trouble, self._code if seating.codes else ""]
        places = [place for post, place in server.places().items() if self._has_phone(post)]
        said = [
            *(Text(alarm, style.warning) for alarm in alarms if alarm),
            Text("The table is locked.", style.warning)
            if is_closed
            else Text("Scan the code, or open"),
            Text(url.removeprefix("http://"), style.accent),
            Text(),
            *map(Text, places or ["Nobody has a place yet."]),
            Text(),
            *([Text(MAY_SLEEP, style.warning)] if server.awake.failed else []),
            Text(TROUBLE, style.faint),
        ]
        beside = [line for text in said for line in wrap(text, room)][: len(code)]
        rows = zip_longest(code, beside, fillvalue=Text())
        return [heading("Phones", style, width), *(Text("  ").join(row) for row in rows)]

    def _has_phone(self, post: Post) -> bool:
        seating = self._server.table.seating
        return bool(seating.owner(post)) or any(p.post == post for p in seating.phones.values())

    def _ask(self) -> Dialogue[Callable[[], object]]:
        table = self._server.table
        locked = table.seating.locked
        choices: list[Choice[Callable[[], object] | str]] = [
            Choice(self.dismiss, "Back", note="the phones stay connected"),
            Choice("code", "Give a code", note="with which a phone can take a place"),
            Choice("free", "Free a seat"),
            Choice(
                partial(table.lock, not locked),
                "Unlock the table" if locked else "Lock the table",
                note="" if locked else "no other phone can join",
            ),
        ]
        if len(self._server.urls) > 1:
            choices.append(Choice(self._next_address, "Try another network's address"))
        choices.append(Choice(self._stop, "Stop serving"))
        if not isinstance(chosen := (yield from menu("What now?", choices)), str):
            return chosen
        places = [Choice(post, place) for post, place in self._server.places().items()]
        if not places:
            raise Refusal(OnPhones.NO_GAME())
        post = yield from menu("Free which?" if chosen == "free" else "For which place?", places)
        give = table.free if chosen == "free" else table.give_code
        return lambda: setattr(self, "_code", give(post))

    def _next_address(self) -> None:
        self._tried += 1

    def _stop(self) -> None:
        self._server.table.seating.listen(None)  # so that resuming the game serves nothing
        self.app.call_later(self.advisor.stop_phones)
        self.dismiss()
