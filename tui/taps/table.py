"""The phones around one live game. Every tap comes through here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple
from zlib import crc32

from advisor.notation import NotationError
from advisor.record import RecordError
from advisor.record.history import Cause
from advisor.rules.options import Options
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.words import Fact
from tui.display.phrases import phrase, phrases
from tui.display.piece_style import PieceStyle
from tui.entry.drafts import Drafts
from tui.entry.questions import Question
from tui.live.game import LiveGame
from tui.live.places import Secrets
from tui.live.seating import NO_GAME, Bystander, Carry, Phone, Post, Seating
from tui.live.seats_file import SHARED
from tui.live.terrorist import LOG
from tui.taps.context import Host, TapContext
from tui.taps.menus import Menu, TapPath
from tui.taps.people import LAPTOP, person, place_name
from tui.taps.progress import Progress, Receipt, outcome_of
from tui.taps.study import Study
from tui.taps.topics import NOW, topic_of
from tui.words.refusals import OnPhones
from tui.words.table import AtTable

NOT_SAVED: Final = "The laptop could not save the game, which goes on in its memory only."
_RECEIPTS_KEPT: Final = 16
_LISTED: Final = 6  # entries


class Tap(NamedTuple):
    id: str  # the same in a retry
    revision: str  # of the screen that was tapped
    path: TapPath


class SharedTable:
    """Call `follow` whenever the host has opened another game, or closed it.

    `lobby` names this table while it has no game.
    """

    def __init__(self, host: Host, lobby: str = NO_GAME) -> None:
        self.host = host
        self.seating = Seating(host.live.game.path if host.live else None, lobby)
        self.study = Study(host.client, self._changed)
        self.tell_laptop: Callable[[str], object] = lambda news: None
        self._live = host.live
        self._revision = host.live.revision if host.live else 0
        self._drafts = Drafts()
        self._progress: dict[str, Progress] = {}
        self._subscribers: list[Callable[[], object]] = []
        self._unsubscribe = host.live.subscribe(self._changed) if host.live else None
        self._changed()

    def follow(self) -> None:
        live = self.host.live
        if live is not self._live:
            self.close()
            self._live, self._progress = live, {}
            self.study = Study(self.host.client, self._changed)
            path = live.game.path if live else None
            if path is None or path != self.seating.game:
                self.seating.move_to(path, Carry.NOTHING)
            if live:
                self._revision, self._unsubscribe = live.revision, live.subscribe(self._changed)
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

    def posts(self) -> list[Post]:
        """Every place, taken or not, so that each keeps its number."""
        state = self.host.live.state if self.host.live else None
        hunting = [Bystander.TERRORIST] if state and state.terrorist else []
        return [*range(len(state.players)), *hunting, *SHARED] if state else []

    def free(self, post: Post) -> str:
        """Returns the sentence with the code that its next phone needs, if it needs one."""
        seating, secrets = self.seating, Secrets.of(self.host.live)
        was_owned = bool(seating.owner(post))
        seating.free(post)
        if was_owned and secrets.is_private(post):
            seating.tell(self._say(AtTable.FREED(place=self._place(post))))
            seating.news.pop()  # the laptop knows
        is_kept = secrets.is_private(post) and seating.owner(post) is not None
        said = self.give_code(post) if is_kept or (seating.locked and post not in SHARED) else ""
        self._changed()
        return said

    def give_code(self, post: Post) -> str:
        """The table's consent that some phone takes this place, as a sentence with the code."""
        code = self.seating.give_code(post, from_laptop=True)
        self._changed()
        return self._say(AtTable.CODE(place=self._place(post), code=code))

    def _place(self, post: Post) -> Fact:
        return place_name(post, self._live.state if self._live else State(Options()))

    def _say(self, fact: Fact) -> str:
        return PieceStyle(language=self.host.settings.language).say(fact)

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

    def remark(self, phone: Phone) -> str:
        return self._current(phone).remark

    def last_tap(self, phone: Phone) -> str:
        progress = self._progress.get(phone.key)
        return next(reversed(progress.receipts), "") if progress else ""

    def menu(self, context: TapContext) -> Menu:
        opened = self.host.live and self.host.live.opened
        surroundings = (
            self.host.settings,
            self.seating.version,
            opened,
            self.study.stage(context.phone),
        )
        return self._current(context.phone, context).menu(context, surroundings)

    def tap(self, phone: Phone, tap: Tap) -> Receipt:
        """What it records is on disk when this returns. A retry gets the same receipt."""
        context = self.context(phone)
        receipts = self._current(phone, context).receipts
        if tap.id in receipts:
            return receipts[tap.id]
        try:
            with self._acting_as(context):
                receipt = self._carry_out(context, tap)
        except (Refusal, NotationError) as error:
            receipt = Receipt(False, context.style.say(error))
        except RecordError as error:
            receipt = Receipt(False, error.reason)
        self.follow()
        context = self.context(phone)
        progress = self._current(phone, context)
        progress.said = receipt if receipt.message else None
        progress.receipts = dict([*receipts.items(), (tap.id, receipt)][-_RECEIPTS_KEPT:])
        self.menu(context)  # which saves a draft
        return receipt

    @contextmanager
    def _acting_as(self, context: TapContext) -> Iterator[None]:
        """Trying a card out would tell whether somebody holds it, so that must leave a trace."""
        phone = context.phone
        self._current(phone).remark = ""
        self.menu(context)  # which brings a draft up to date
        if (live := self.host.live) is None:
            yield
            return
        guesses, live.game.author = live.guesses, phone.author
        try:
            yield
        finally:
            live.game.author = LAPTOP
            if live.guesses > guesses:
                guessed = AtTable.GUESSED(who=person(phone.author, live.state))
                context.announce(guessed, but=phone)

    def _carry_out(self, context: TapContext, tap: Tap) -> Receipt:
        phone, progress = context.phone, self._current(context.phone)
        topic = topic_of(tap.path[0])
        if not topic.aside and progress.cancels(tap.path):
            return Receipt(True)
        seating = tap.path[0] == NOW and phone.post is None and self.host.live is not None
        stale = progress.is_stale(tap.revision) and not (seating or topic.timeless)
        if stale and (len(tap.path) > 1 or topic.fleeting) and not progress.follows_draft(tap.path):
            raise _out_of_date(context)
        outcome = outcome_of(context, tap.path)
        if isinstance(outcome, Question):
            progress.go(context, tap.path)
            return Receipt(True)
        if stale:
            raise _out_of_date(context)
        message = outcome() or ""
        if not topic.aside:
            progress.finish(topic.then)
        if self.host.live and self.host.live.game.save_error:
            return Receipt(False, NOT_SAVED)
        return Receipt(True, message)

    def _current(self, phone: Phone, context: TapContext | None = None) -> Progress:
        if phone.key not in self._progress:
            self._progress[phone.key] = Progress(phone.key, self._drafts)
        self._progress[phone.key].reach(self.revision(phone), context or self.context(phone))
        return self._progress[phone.key]

    def _changed(self) -> None:
        live = self._live if self._live is self.host.live else None
        if live and live.game.path and live.game.path != self.seating.game:
            self.seating.move_to(live.game.path, Carry.EVERYTHING)
        if live:
            live.game.author = live.game.author or LAPTOP
            Secrets.of(live).note_who_sees(self.seating)
        if live and live.revision != self._revision:
            self._revision, self.seating.agreed = live.revision, set()
            self._tell_overruled(live)
        while self.seating.news:
            self.tell_laptop(self.seating.news.pop(0))
        self._progress = {k: p for k, p in self._progress.items() if k in self.seating.phones}
        for changed in tuple(self._subscribers):
            changed()

    def _tell_overruled(self, live: LiveGame) -> None:
        """After an undo or a redo, the phone whose entry it was."""
        game, cause = live.game, live.corrected_by
        undone = cause is Cause.UNDO
        changes = game.redos if undone else game.undos if cause is Cause.REDO else ()
        if not changes or changes[-1].by == game.author:
            return
        for phone in self.seating.phones.values():
            context = self.context(phone)
            if phone.author == changes[-1].by and (recap := context.view.recap):
                first, second = (recap.removed, recap.added)[:: 1 if undone else -1]
                entry = phrases((first or second)[:_LISTED], context.style).plain
                who = person(game.author, live.state)
                words = AtTable.UNDID if undone else AtTable.REDID
                self._current(phone).remark = context.style.say(words(who=who, entry=entry))


def _out_of_date(context: TapContext) -> Refusal:
    live: LiveGame | None = context.host.live
    steps = context.view.steps if live else ()
    last = phrase(steps[-1].entry, context.style).plain if steps else ""
    return Refusal(OnPhones.MOVED_ON(last=last))
