"""What one screen or phone has chosen and asked for in this position."""

from dataclasses import dataclass, field

from advisor.rules.entries import Entry
from search.briefing import Verdict
from tui.live.shortlist import Shortlist


@dataclass
class Desk:
    shortlist: Shortlist = field(default_factory=Shortlist)
    asked: bool = False  # for the plans
    hints: int = 0  # how many have been asked for
    weighing: tuple[Entry, ...] | None = None  # an idea that waits for its verdict
    verdict: Verdict | None = None

    @property
    def follows_advice(self) -> bool:
        """An idea is priced on futures of its own, so other plans must not come beside it."""
        return self.weighing is None and self.verdict is None

    def after(self, entered: tuple[Entry, ...] | None) -> "Desk":
        """Once these have been entered, or after an undo or an edit."""
        rest = Shortlist() if entered is None else self.shortlist.after(entered)
        return Desk(rest, asked=self.asked and rest.held)
