"""Where one phone is in its dialogue."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Final, NamedTuple

from advisor.notation import NotationError
from advisor.rules.names import counted
from advisor.rules.refusal import Refusal
from tui.entry.answers import walk
from tui.entry.calling import Effect
from tui.entry.drafts import Answer, Draft, Drafts, resume
from tui.entry.questions import Choice, Question
from tui.taps.context import TapContext
from tui.taps.menus import Menu, TapPath, menu_of
from tui.taps.topics import NEW, NOW, begin, own_question, topic_of

CANCEL: Final = "cancel"  # a path of its own, as are the two answers to its question
_GO_ON: Final = (CANCEL, "Keep my answers")
_GIVE_UP: Final = (CANCEL, "Throw them away")
_ALIKE_KEPT: Final = 32


class Receipt(NamedTuple):
    ok: bool
    message: str = ""


class Progress:
    """A short dialogue is about one position, and ends with it. A long one has a draft."""

    def __init__(self, owner: str, drafts: Drafts) -> None:
        self.path: TapPath = (NOW,)
        self.said: Receipt | None = None
        self.remark = ""  # what somebody has done to its entry, until its next tap
        self.receipts: dict[str, Receipt] = {}
        self._owner, self._drafts = owner, drafts
        self._draft: Draft | None = None
        self._revision = ""
        self._basis: tuple[object, object] = None, None  # its own question, and the position
        self._alike: list[str] = []  # the revisions in which a tap meant what it means now
        self._cancelling = False
        self._menu: tuple[object, Menu] | None = None  # with all that it depends on

    def reach(self, revision: str, context: TapContext) -> None:
        """An entry that changes nothing here, such as another's closed card, disturbs nothing."""
        if revision == self._revision:
            return
        was_asked, was_seen = self._basis
        is_placed = context.host.live and context.phone.post is not None
        asked, seen = own_question(context), context.view.position if is_placed else None
        same_phone = revision.partition(".")[2] == self._revision.partition(".")[2]
        lasts = seen == was_seen or (self.path[0] == NOW and asked and asked == was_asked)
        self._revision, self._basis, self.said = revision, (asked, seen), None
        self._alike = (
            [*self._alike[-_ALIKE_KEPT:], revision] if same_phone and lasts else [revision]
        )
        if len(self._alike) == 1 and not (topic_of(self.path[0]).timeless or self._is_drafting):
            self.path, self._cancelling = (NOW,), False

    def is_stale(self, revision: str) -> bool:
        return revision not in self._alike

    def menu(self, context: TapContext, surroundings: object) -> Menu:
        def given() -> object:
            return self.path, self._draft, self._cancelling, self._revision, surroundings

        if self._menu is None or self._menu[0] != given():
            menu = self._resume(context) or _menu(context, self.path)
            self.path = menu.path
            if self._cancelling:
                menu = _cancel_menu(len(self.path) - 1 + len(self._waiting))
            self._menu = given(), menu.in_place_of(self._menu[1]) if self._menu else menu
        return self._menu[1]

    def cancels(self, path: TapPath) -> bool:
        """Deals with a tap that would throw answers away, or with the answer to that."""
        if path == _GIVE_UP and self._cancelling:
            self.finish(NOW)
        elif path[0] == CANCEL:
            self._cancelling = path == (CANCEL,) and len(self.path) > 1
        elif self._is_drafting and path[0] != self.path[0] and len(self.path) > 1:
            self._cancelling = True
        else:
            return False
        return True

    def follows_draft(self, path: TapPath) -> bool:
        """Whether the tap builds on answers that still stand."""
        return self._is_drafting and path[:-1] == self.path[: len(path) - 1]

    def go(self, context: TapContext, path: TapPath) -> None:
        """To the question that `path` leads to."""
        topic = NEW if path[0] == NOW and context.host.live is None else path[0]
        if topic_of(topic).long and len(path) > 1:
            answers = tuple(Answer("", key) for key in path[1:])
            self._draft = Draft(topic, answers, self._waiting)  # saved once it has its prompts
        elif self._is_drafting:
            self._keep(None)
        at_rest = path == (NEW,) and context.host.live is None
        self.path, self._cancelling = (NOW,) if at_rest else path, False

    def finish(self, then: str) -> None:
        if self._is_drafting:
            self._keep(None)
        self.path, self._cancelling = (then,), False

    @property
    def _is_drafting(self) -> bool:
        return self._draft is not None and self._draft.topic == self.path[0]

    @property
    def _waiting(self) -> tuple[Answer, ...]:
        return self._draft.waiting if self._draft and self._is_drafting else ()

    def _resume(self, context: TapContext) -> Menu | None:
        """A draft that does not apply just now, as after a mis-tap that lost the game, waits."""
        if new_here := self._menu is None:  # so the draft may come from another game
            self._draft = self._drafts.read().get(self._owner)
        if self._drafts.damage:
            self._drafts.damage = None  # its notice names files, which phones are not told
            self._warn(self._drafts.after_damage)
        if (draft := self._draft) is None:
            return None
        live = context.host.live
        game = str(live.game.path or "unsaved") if live else ""
        if new_here and draft.game != game and draft.topic == NEW:
            self._warn("Another game has been opened. Your answers are kept: cancel to join it.")
        elif (new_here and draft.game != game) or not topic_of(draft.topic).long:
            self._warn("Another game has been opened, so what you had begun no longer applies.")
            self._keep(None)
            return None
        try:
            resumed = resume(partial(begin, context, draft.topic), draft)
        except Refusal:
            if self._is_drafting:
                self._warn("You cannot go on just now. Your answers are kept until you can.")
                self.path, self._cancelling = (NOW,), False
            return None
        self._keep(replace(resumed.draft, game=game))
        self._warn(resumed.notice)
        return menu_of(resumed.question, (draft.topic, *resumed.draft.keys))

    def _keep(self, draft: Draft | None) -> None:
        if draft != self._draft:
            self._drafts.keep(self._owner, draft)
            if draft and self._drafts.save_error:
                self._warn("The laptop could not save your answers, so a restart would lose them.")
        self._draft = draft

    def _warn(self, message: str) -> None:
        self.said = Receipt(False, message) if message else self.said


def outcome_of(context: TapContext, path: TapPath) -> Question[Any] | Effect:
    return walk(begin(context, path[0]), path[1:])


def _menu(context: TapContext, path: TapPath) -> Menu:
    """A dialogue that no longer applies starts again, or gives way to the game's own question."""
    for keys in (path, path[:1]):
        with suppress(Refusal, NotationError):
            if isinstance(question := outcome_of(context, keys), Question):
                return menu_of(question, keys)
    return _menu(context, (NOW,)) if path != (NOW,) else menu_of(Question(""), path)


def _cancel_menu(answers: int) -> Menu:
    prompt = f"Cancel, and lose {counted(answers, 'answer')}?"
    give_up, go_on = Choice(None, _GIVE_UP[1]), Choice(None, _GO_ON[1])
    return menu_of(Question(prompt, [give_up], go_on), (CANCEL,))
