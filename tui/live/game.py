"""One game at the table: its record, how much help the players want, and what may be shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from advisor.notation import NotationError
from advisor.record import ADVISED, Game, GameStep
from advisor.rules.entries import Entry, Force
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State
from advisor.rules.state import Step as Stage
from advisor.rules.status import awaiting
from search.analysis import counting
from search.results import Plan
from tui.app.commands import Command
from tui.display.phrases import reason, told
from tui.display.piece_style import PieceStyle
from tui.live.latest_advice import LatestAdvice, has_choice
from tui.live.practice import Practice
from tui.live.recent import peeked
from tui.live.settings import HelpLevel, Settings
from tui.worker.client import WorkerClient

WATCHED: Final = "terrorist-sees-screen"  # a key of the game's `meta`


@dataclass(frozen=True)
class Notice:
    text: str
    alarm: bool = False


class LiveGame:
    def __init__(
        self, game: Game, settings: Settings, style: PieceStyle, client: WorkerClient
    ) -> None:
        self.game = game
        self.settings = settings
        self.advice = LatestAdvice(client)
        self.messages = [Notice(notice, alarm=True) for notice in game.notices]
        self.refused: Force | None = None  # what one key would record all the same
        self.revealed = False
        self.fresh = 1  # how many steps the last change added; 0 once that has been dismissed
        self.practice = Practice.of(game)
        self._style = style
        self._hinted = False
        self._ask(None)

    @property
    def state(self) -> State:
        assert self.game.state, "the table is never shown an empty game"
        return self.game.state

    @property
    def style(self) -> PieceStyle:
        return self._style.at(self.state)

    @property
    def in_play(self) -> bool:
        return awaiting(self.state) not in (Awaiting.SETUP, Awaiting.OVER)

    @property
    def _watched(self) -> bool:
        return bool(self.game.meta.get(WATCHED))

    @property
    def hands_hidden(self) -> bool:
        return (self.settings.hide_hands or self._watched) and self.in_play and not self.revealed

    @property
    def peek_hidden(self) -> bool:
        return self._watched and self.hands_hidden and bool(peeked(self.game.steps))

    @property
    def shows_risk(self) -> bool:
        return self.settings.help is not HelpLevel.RECORD and self.in_play and not self.peek_hidden

    @property
    def gives_hints(self) -> bool:
        return self.settings.help in (HelpLevel.HINTS, HelpLevel.ADVICE) and self.in_play

    @property
    def shows_advice(self) -> bool:
        """Plans name cards, so with hidden hands they wait to be asked for."""
        unasked = self.settings.help is HelpLevel.ADVICE and not self.hands_hidden
        return self.gives_hints and (unasked or self._hinted)

    @property
    def plan(self) -> Plan | None:
        """The plan that one key would accept."""
        plan = self.advice.shortlist.selected
        return plan if plan and plan.entries and self.shows_advice else None

    @property
    def commands(self) -> list[Command]:
        """Those that apply now."""
        applies = {
            Command.REDO: self.game.can_redo,
            Command.FORCE: self.refused is not None,
            Command.POSITION: self.state.turn.step is not Stage.SETUP,
            Command.CATCH_UP: self.in_play and not self.practice,
            Command.DEAL: bool(self.practice) and Practice.deals_now(self.state),
            Command.HINT: self.gives_hints and not self.shows_advice,
            Command.THINK: self.shows_advice,
            Command.IDEA: self.gives_hints and has_choice(self.state),
            Command.ROUTE: self.in_play,
            Command.REVEAL: self.hands_hidden or self.revealed,
        }
        return [command for command in Command if applies.get(command, True)]

    def enter(self, entries: tuple[Entry, ...], marks: Iterable[str] = ()) -> None:
        """Records them all, or says why not."""
        try:
            resolved = tuple(step.entry for step in self.game.preview(*entries))
        except (Refusal, NotationError) as error:
            self.refuse(error)
            if isinstance(error, Refusal) and error.can_force and len(entries) == 1:
                self.refused = Force(entries[0])
            return
        advised = self.shows_advice and self.advice.shortlist.is_advised(resolved)
        start = len(self.game.steps)
        self.game.enter(*resolved, marks=(*marks, ADVISED) if advised else marks)
        if self.practice:
            self.practice.carry_on()
        self._moved(tuple(step.entry for step in self.game.steps[start:]))

    def force(self) -> None:
        if self.refused:
            self.enter((self.refused,))

    def deal(self) -> None:
        if self.practice:
            start = len(self.game.steps)
            self.practice.deal()
            self.practice.carry_on()
            self._moved(tuple(step.entry for step in self.game.steps[start:]))

    def warning(self, entries: tuple[Entry, ...]) -> str | None:
        """What to ask before entries of the players' own that would cost a cure."""
        wanted = self.gives_hints or self.settings.coach
        if not wanted or self.advice.shortlist.is_advised(entries):
            return None
        try:
            steps = self.game.preview(*entries)
        except (Refusal, NotationError):
            return None
        warnings = (counting.warning(step.before, step.entry) for step in steps if step.before)
        return next(filter(None, warnings), None)

    def undo(self) -> None:
        """Raises `Refusal` if there is nothing to undo. The same goes for `redo`."""
        steps = self.game.undo()
        if self.game.state is None:
            self.game.redo()
            raise Refusal("Only the set-up is left. To change it, open the history with ^R.")
        self._moved(None)
        self.say(f"Undone: {self._recap(steps)}")

    def redo(self) -> None:
        steps = self.game.redo()
        self._moved(None)
        self.say(f"Redone: {self._recap(steps)}")

    def edited(self) -> None:
        self._moved(None)

    def hint(self) -> None:
        if not self.shows_advice:
            self._hinted = True
            self.advice.advise(self.state, self.settings.seconds)

    def think_longer(self) -> None:
        self._hinted = True
        self.advice.think_longer(self.state, self.settings.seconds)

    def weigh(self, idea: tuple[Entry, ...]) -> None:
        self._hinted = True
        self.advice.judge(self.state, idea, self.settings.seconds)

    def reveal(self) -> None:
        self.revealed = not self.revealed
        self._ask(())

    def adopt(self, settings: Settings, style: PieceStyle) -> None:
        self.settings, self._style = settings, style
        self._ask(())

    def say(self, text: str, alarm: bool = False) -> None:
        self.messages, self.refused = [Notice(text, alarm)], None

    def refuse(self, error: Exception) -> None:
        self.say(reason(error), alarm=True)

    def dismiss(self) -> None:
        self.messages, self.refused = [], None

    def _recap(self, steps: Sequence[GameStep]) -> str:
        if not steps or len(steps) > 6:
            return "an edit"
        return " › ".join(told(step.entry, self.style, self.hands_hidden).plain for step in steps)

    def _moved(self, entered: tuple[Entry, ...] | None) -> None:
        self.dismiss()
        self.revealed, self.fresh = False, len(entered or ()) or 1
        if self.practice and entered is None:
            self.practice.rewind()
        self._ask(entered)
        if entered and self.settings.coach and self.in_play:
            self.advice.coach(self.game.steps)

    def _ask(self, entered: tuple[Entry, ...] | None) -> None:
        self.game.language = self.settings.language
        self.advice.move_on(self.state, entered)
        self._hinted &= bool(self.advice.shortlist.held)
        if self.shows_advice:
            self.advice.advise(self.state, self.settings.seconds)
        if self.shows_risk:
            self.advice.assess(self.state)
