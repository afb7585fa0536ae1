"""The phones around one live game. Every tap comes through here."""

from collections.abc import Callable
from typing import Final, NamedTuple
from zlib import crc32

from advisor.notation import NotationError
from advisor.record import RecordError
from advisor.rules.refusal import Refusal
from tui.display.phrases import phrase
from tui.entry.drafts import Drafts
from tui.entry.questions import Question
from tui.live.game import LiveGame
from tui.live.seating import Bystander, Phone, Post, Seating
from tui.live.terrorist import LOG
from tui.taps.context import Host, TapContext
from tui.taps.menus import Menu, TapPath
from tui.taps.progress import Progress, Receipt, outcome_of
from tui.taps.study import Study
from tui.taps.topics import NOW, topic_of
from tui.words.refusals import OnPhones

NOT_SAVED: Final = "The laptop could not save the game, which goes on in its memory only."
_RECEIPTS_KEPT: Final = 16


class Tap(NamedTuple):
    id: str  # the same in a retry
    revision: str  # of the screen that was tapped
    path: TapPath


class SharedTable:
    """Call `follow` whenever the host has opened another game, or closed it."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.seating = Seating(host.live.game.path if host.live else None)
        self.study = Study(host.client, self._changed)
        self._live = host.live
        self._drafts = Drafts()
        self._progress: dict[str, Progress] = {}
        self._subscribers: list[Callable[[], object]] = []
        self._unsubscribe = host.live.subscribe(self._changed) if host.live else None

    def follow(self) -> None:
        live = self.host.live
        if live is not self._live:
            self.close()
            self._live, self._progress = live, {}
            self.study = Study(self.host.client, self._changed)
            if live:
                same = live.game.path is not None and live.game.path == self.seating.game
                self.seating.move_to(live.game.path, same_players=same)
                self._unsubscribe = live.subscribe(self._changed)
        self._changed()

    def close(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self._unsubscribe = None

    def subscribe(self, changed: Callable[[], object]) -> Callable[[], None]:
        """`changed` is called whenever some phone's screen may differ."""
        self._subscribers.append(changed)
        return lambda: self._subscribers.remove(changed)

    # The laptop's part

    def lock(self, locked: bool) -> None:
        self.seating.lock(locked)
        self._changed()

    def free(self, post: Post) -> None:
        self.seating.free(post)
        self._changed()

    # A phone's part

    def context(self, phone: Phone) -> TapContext:
        return TapContext(self.host, self.seating, self.study, phone)

    def revision(self, phone: Phone) -> str:
        """A secret action changes the Bio-Terrorist's, and nobody else's."""
        live = self.host.live
        if live is None:
            return "no game"
        if phone.post is Bystander.TERRORIST:
            return f"{live.revision}.{crc32(str(live.game.meta.get(LOG)).encode())}"
        return f"{live.revision}.{phone.post}"

    def said(self, phone: Phone) -> Receipt | None:
        """The answer to the phone's last tap, until the game moves on."""
        return self._current(phone).said

    def last_tap(self, phone: Phone) -> str:
        return next(reversed(self._current(phone).receipts), "")

    def menu(self, context: TapContext) -> Menu:
        posts = [phone.post for phone in self.seating.phones.values()]
        surroundings = self.host.settings, posts, self.seating.locked, self.study.stage
        return self._current(context.phone).menu(context, surroundings)

    def tap(self, phone: Phone, tap: Tap) -> Receipt:
        """What it records is on disk when this returns. A retry gets the same receipt."""
        receipts = self._current(phone).receipts
        if tap.id in receipts:
            return receipts[tap.id]
        try:
            receipt = self._carry_out(self.context(phone), tap)
        except (Refusal, NotationError) as error:
            receipt = Receipt(False, self.context(phone).style.say(error))
        except RecordError as error:
            receipt = Receipt(False, error.reason)
        self.follow()
        progress = self._current(phone)
        progress.said = receipt if receipt.message else None
        progress.receipts = dict([*receipts.items(), (tap.id, receipt)][-_RECEIPTS_KEPT:])
        self.menu(self.context(phone))  # which saves a draft
        return receipt

    def _carry_out(self, context: TapContext, tap: Tap) -> Receipt:
        phone, progress = context.phone, self._current(context.phone)
        self.menu(context)  # which brings a draft up to date
        if progress.cancels(tap.path):
            return Receipt(True)
        topic = topic_of(tap.path[0])
        seating = tap.path[0] == NOW and phone.post is None and self.host.live is not None
        stale = tap.revision != self.revision(phone) and not (seating or topic.timeless)
        if stale and len(tap.path) > 1 and not progress.follows_draft(tap.path):
            raise _out_of_date(context)
        outcome = outcome_of(context, tap.path)
        if isinstance(outcome, Question):
            progress.go(context, tap.path)
            return Receipt(True)
        if stale:
            raise _out_of_date(context)
        message = outcome() or ""
        progress.finish(topic.then)
        if self.host.live and self.host.live.game.save_error:
            return Receipt(False, NOT_SAVED)
        return Receipt(True, message)

    def _current(self, phone: Phone) -> Progress:
        if phone.key not in self._progress:
            self._progress[phone.key] = Progress(phone.key, self._drafts)
        self._progress[phone.key].reach(self.revision(phone))
        return self._progress[phone.key]

    def _changed(self) -> None:
        live = self._live
        if live and live.game.path and live.game.path != self.seating.game:
            self.seating.move_to(live.game.path, same_players=True)
        self._progress = {k: p for k, p in self._progress.items() if k in self.seating.phones}
        for changed in tuple(self._subscribers):
            changed()


def _out_of_date(context: TapContext) -> Refusal:
    live: LiveGame | None = context.host.live
    steps = context.view.steps if live else ()
    last = phrase(steps[-1].entry, context.style).plain if steps else ""
    return Refusal(OnPhones.MOVED_ON(last=last))
