"""What a command is, who calls it, and what it can end in. The table is in `commands.py`."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Flag, auto
from typing import NamedTuple, TypeAlias

from advisor.rules.entries import Force
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.words import Fact
from advisor.words.refusals_and_notes.deck_only import OnDeck
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries, QuestionAt
from tui.entry.questions import Dialogue
from tui.entry.turn import step_question
from tui.live.game import LiveGame
from tui.live.setup import GameSetup
from tui.live.view import GameView
from tui.live.visibility import Audience, Viewer
from tui.words.refusals import OnCommands


class FrontEnd(Flag):
    APP = auto()
    CONSOLE = auto()
    PHONES = auto()


class Games(Flag):
    FULL = auto()
    DECK_ONLY = auto()

    @classmethod
    def of(cls, view: GameView) -> "Games":
        return cls.DECK_ONLY if view.deck_only else cls.FULL


@dataclass(frozen=True)
class Caller:
    front_end: FrontEnd
    live: LiveGame
    view: GameView
    style: PieceStyle
    viewer: Viewer = Audience.SCREEN
    question_at: QuestionAt = step_question
    refused: Force | None = None  # what it was last not allowed to enter
    desk: Hashable = None  # tells one phone from another

    @property
    def state(self) -> State:
        """What to ask about. The app's prompt knows the hidden cards, and does not show them."""
        return self.live.state if self.front_end is FrontEnd.APP else self.view.state


@dataclass(frozen=True)
class Repairs:
    """Entries that say how the table is, and are no choice of the players'."""

    entries: Entries
    marks: tuple[str, ...] = ()
    goes_on: bool = False  # the players have more to put right


Effect: TypeAlias = Callable[[], str | None]
"""Nothing has changed until it is called. It returns what to tell the players."""
Outcome: TypeAlias = Entries | Repairs | GameSetup | Effect
"""Each front end records entries, and opens a new game, in its own way."""


def at_once(effect: Callable[[], object] = lambda: None) -> Dialogue[Effect]:
    """A dialogue with no question, and nothing to tell."""
    yield from ()

    def silently() -> None:
        effect()

    return silently


class When(NamedTuple):
    holds: Callable[[Caller], object] = lambda _: True
    otherwise: Fact | None = None  # the refusal
    games: Games = ~Games(0)


class Command(NamedTuple):
    word: str
    title: str
    run: Callable[[Caller], Dialogue[Outcome]] | None = None  # None: each front end has its own
    when: When = When()
    where: FrontEnd = ~FrontEnd(0)
    key: str = ""
    usage: str = ""  # what follows the word in the console
    button: str | None = None  # under the phones' "More", if not the title; "" keeps it off there
    long: bool = False  # its answers are kept as a draft, whatever happens meanwhile

    @property
    def shortcut(self) -> str:
        return self.key.replace("ctrl+", "^").upper()

    def applies(self, caller: Caller) -> bool:
        return Games.of(caller.view) in self.when.games and bool(self.when.holds(caller))

    def check(self, caller: Caller) -> None:
        if caller.view.deck_only and Games.DECK_ONLY not in self.when.games:
            raise Refusal(OnDeck.NEEDS_BOARD())
        if not self.applies(caller):
            raise Refusal(self.when.otherwise or OnCommands.NOT_NOW(word=self.word))

    def begin(self, caller: Caller) -> Dialogue[Outcome]:
        self.check(caller)
        assert self.run, f"{self.word} has no function in {caller.front_end}"
        return self.run(caller)
