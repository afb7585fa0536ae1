"""What the screens of a game share: the table's question, the commands, and what was said."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeVar

from advisor.notation import NotationError
from advisor.record import Game
from advisor.rules.entries import Force
from advisor.rules.refusal import Refusal
from tui.app.panels.notice import Notices
from tui.app.screens.drafting import DraftingScreen
from tui.app.screens.history import HistoryScreen
from tui.app.screens.settings import SettingsScreen
from tui.app.screens.why import WhyScreen
from tui.display.piece_style import PieceStyle, Said
from tui.entry import commands
from tui.entry.calling import Caller, Command, FrontEnd, Games, Outcome, Repairs
from tui.entry.drafts import Draft
from tui.entry.ending import is_over
from tui.entry.intents import Entries
from tui.entry.questions import Dialogue
from tui.entry.turn import reconsidered
from tui.live import saves
from tui.live.game import LiveGame
from tui.live.setup import GameSetup

T = TypeVar("T")


class GameScreen(DraftingScreen):
    games: ClassVar[Games]

    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        self.live, self.game = live, live.game
        self._notices = Notices(live.game.notices)
        self._aside = False  # the dialogue in progress is not the turn's own
        self._revision, self._settings = live.revision, live.settings  # when it began

    def turn(self) -> Callable[[], Dialogue[Entries | Command]]:
        """The question that the table faces now."""
        raise NotImplementedError

    @property
    def _style(self) -> PieceStyle:
        return self.advisor.style.at(self.live.state)

    @property
    def caller(self) -> Caller:
        live = self.live
        return Caller(FrontEnd.APP, live, live.view(), self._style, refused=self._notices.refused)

    def on_screen_resume(self) -> None:
        self.update()

    def update(self) -> None:
        self.act(lambda: None)

    def act(self, handler: Callable[[], object]) -> None:
        """A question about an earlier position must not be answered."""
        if (self._revision, self._settings) != (self.live.revision, self.live.settings):
            kept = self.kept
            self._resume_turn()
            command = kept and commands.known(FrontEnd.APP, self.games)[kept.draft.topic]
            if kept and command and command.applies(self.caller):
                self._ask_at_length(command, kept.draft)
        super().act(handler)

    def tell(self, notice: str) -> None:
        self._notices.say(notice)

    def show_error(self, error: Exception) -> None:
        self._say(error, alarm=True)

    def shortcut(self, key: str) -> bool:
        if super().shortcut(key):  # these leave the line as it is
            return True
        for command in commands.known(FrontEnd.APP, self.games).values():
            if command.key == key:
                self.run_command(command)
                return True
        return False

    def run_command(self, command: Command) -> None:
        live, app, caller = self.live, self.advisor, self.caller
        try:
            command.check(caller)
        except Refusal as refusal:
            return self._say(refusal)
        if command.word == "review" and live.sealed:
            return self._step_aside(is_over, self._review_if_over)
        own: dict[str, Callable[[], object]] = {
            "undo": self._undo,
            "history": lambda: app.push_screen(HistoryScreen(live)),
            "why": lambda: app.push_screen(WhyScreen(live)),
            "review": partial(app.review, self.game),
            "settings": lambda: app.push_screen(SettingsScreen()),
            "phones": app.show_phones,
            "home": app.go_home,
            "powers": app.show_powers,
            "help": app.show_help,
            "quit": app.exit,
        }
        if command.word in own:
            own[command.word]()
            return self._resume_turn()
        if command.long:
            fresh, self._aside = Draft(command.word, game=str(self.game.path)), True
            return self.offer_draft(fresh, command.word, partial(self._ask_at_length, command))
        return self._step_aside(partial(command.begin, caller), partial(self._finish, command))

    def _review_if_over(self, over: bool) -> None:
        if over:
            self.live.open_hands()
            self.advisor.review(self.game)
        self._resume_turn()

    def _ask_at_length(self, command: Command, draft: Draft) -> None:
        self.start_draft(partial(command.begin, self.caller), partial(self._finish, command), draft)
        self._aside = True

    def _undo(self) -> None:
        """With a line half entered, that is what is taken back."""
        if self.line.done or self.line.untouched:
            self.live.undo()

    def _finish(self, command: Command, outcome: Outcome) -> None:
        match outcome:
            case tuple():
                self._carry_out(outcome)
            case Repairs(entries, marks, goes_on):
                if self._enter(entries, marks) and goes_on:
                    self.run_command(command)
            case GameSetup():
                self._resume_turn()
                self.advisor.open_game(saves.in_library(Game()), outcome)
            case _:
                if said := outcome():
                    self._say(said)
                self._resume_turn()

    def _carry_out(self, intent: Entries | Command) -> None:
        if isinstance(intent, Command):
            self.run_command(intent)
        elif intent and (warning := self.live.warning(*intent)):
            self._step_aside(partial(reconsidered, intent, warning, self._style), self._enter)
        else:
            self._enter(intent)

    def _enter(self, entries: Entries, marks: tuple[str, ...] = ()) -> bool:
        try:
            self.live.enter(*entries, marks=marks)
        except (Refusal, NotationError) as error:
            can_force = isinstance(error, Refusal) and error.can_force and len(entries) == 1
            self._say(error, alarm=True, refused=Force(entries[0]) if can_force else None)
            return False
        self._resume_turn()
        return True

    def _say(self, *messages: Said, alarm: bool = False, refused: Force | None = None) -> None:
        self._forget_notices()
        self._notices.say(*messages, alarm=alarm, refused=refused)
        self._resume_turn()

    def _forget_notices(self) -> None:
        """Those that were about an earlier position, whoever changed it."""
        if self._revision != self.live.revision:
            self._revision, self._notices.tasks_dismissed = self.live.revision, False
            self._notices.say()

    def _resume_turn(self) -> None:
        self._forget_notices()
        self.start_dialogue(self.turn(), self._carry_out)
        self._aside, self._settings = False, self.live.settings

    def _step_aside(self, begin: Callable[[], Dialogue[T]], then: Callable[[T], object]) -> None:
        self.start_dialogue(begin, then)
        self._aside = True
