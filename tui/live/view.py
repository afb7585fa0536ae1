"""All that a front end may show to one viewer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from advisor.record import GameStep
from advisor.rules.deck_only.state import DeckState
from advisor.rules.state import AnyState, Awaiting, State
from advisor.rules.status import awaiting
from advisor.words import Fact
from search.briefing import Tip
from search.results import Plan, Stakes
from search.schedule.timeline import TeamPlan
from search.words.coach import AtStake
from tui.live.recap import Difference, Recap
from tui.live.settings import HelpLevel
from tui.live.shortlist import Shortlist
from tui.worker.jobs import Health, RiskReport


@dataclass(frozen=True)
class AdviceView:
    """What the search has said. Whatever the viewer may not see, or did not ask for, is empty."""

    risk: RiskReport | None = None
    shortlist: Shortlist = field(default_factory=Shortlist)
    team_plan: TeamPlan | None = None  # it goes on from the selected plan
    no_team_plan: str | None = None  # why there can be none
    tips: tuple[Tip, ...] = ()
    stakes: Stakes | None = None
    headline: Fact | None = None  # the stakes in a few words
    level: str = ""  # of the stakes
    lines: tuple[Fact, ...] = ()  # the selected plan's reasons, the needs or the hints so far
    coach: Fact | None = None  # on decisions that can still be taken back
    better: Plan | None = None  # the advisor's plan, to compare those with
    answered: bool = False
    thinking: bool = False
    weighing: bool = False  # an idea
    trouble: str = ""  # why there is no answer
    health: Health | None = None
    compiled: int = 0  # per cent
    worker_notice: str | None = None  # what has gone wrong with it in this position

    @property
    def is_hopeless(self) -> bool:
        """Then a free turn is no good news."""
        return self.headline is not None and self.headline.words is AtStake.NO_WIN


@dataclass(frozen=True)
class GameView:
    """It holds no secret from its viewer, so any part of it can be shown or sent."""

    revision: int
    state: State  # the board, which is empty if the game has none; a hidden card is `?`
    steps: Sequence[GameStep]
    conflicts: list[int]  # the places of the entries that no longer fit
    added: int  # how many of them the last change added; 0 after an undo or an edit
    help: HelpLevel
    hands_hidden: bool
    peek_hidden: bool  # the order of the infection deck, and the risk that follows from it
    revealed: bool  # the shared screen shows everything until the next change
    shows_risk: bool
    gives_hints: bool
    shows_advice: bool
    practice: bool
    can_deal: bool
    can_redo: bool
    save_error: str | None
    advice: AdviceView
    deck_only: DeckState | None = None  # what a game without a board shows instead
    sealed: bool = False  # it has ended, but its secrets stay until the table confirms that
    recap: Recap | None = None  # if the last change was a correction, an undo or a redo
    to_move: tuple[Difference, ...] = ()  # by a plan that was entered, until the next card

    @classmethod
    def of_position(cls, state: State) -> "GameView":
        """A position by itself, such as a puzzle's: nothing is hidden, and nothing is advised."""
        switches: dict[str, Any] = {each.name: False for each in fields(cls) if each.type is bool}
        return cls(
            revision=0,
            state=state,
            steps=(),
            conflicts=[],
            added=0,
            help=HelpLevel.RISK,
            save_error=None,
            advice=AdviceView(),
            **switches,
        )

    @property
    def position(self) -> AnyState:
        return self.deck_only or self.state

    @property
    def in_play(self) -> bool:
        return awaiting(self.state) not in (Awaiting.SETUP, Awaiting.OVER)

    @property
    def plan(self) -> Plan | None:
        """The one that a single key or tap would accept."""
        plan = self.advice.shortlist.selected
        return plan if plan and plan.entries else None
