"""What a briefing holds. Cheap to import, and safe to pickle."""

from dataclasses import dataclass
from enum import StrEnum

from advisor.rules.entries import Entry, Play
from advisor.words import Fact
from search.analysis.counting import Counting
from search.results import Advice, Need, Plan, Stakes
from search.schedule.timeline import TeamPlan


class TipMoment(StrEnum):
    BEFORE_INTENSIFY = "before-intensify"
    BEFORE_INFECT = "before-infect"


@dataclass(frozen=True)
class Tip:
    """An event to play at a moment that will have passed before the cards are typed in."""

    text: Fact
    moment: TipMoment
    play: Play  # as advised in one of the sampled futures; the target may depend on the cards
    epidemic: bool | None  # whether the draw must hold an Epidemic; None: whatever is drawn
    share: float  # of the sampled futures of that kind, those in which the search plays it


@dataclass(frozen=True)
class Briefing:
    advice: Advice  # its plans carry their reasons
    counting: Counting
    level: str  # that of the stakes, and of the plans' `team_win`
    stakes: Stakes | None = None  # None in the very first answer, and once the game is over
    hints: tuple[Fact, ...] = ()  # from the gentlest to the plainest
    team_plan: TeamPlan | None = None  # begins with the first plan; None until that is solved
    tips: tuple[Tip, ...] = ()  # for the cards that follow the first plan
    final: bool = False
    team_plan_error: str | None = None  # why there will be no team plan


@dataclass(frozen=True)
class Verdict:
    """The players' idea beside the advisor's plan, both priced on the same futures."""

    idea: Plan  # completed with the best rest of the turn, and with its reasons
    advised: Plan
    entered: tuple[Entry, ...]  # the part of the idea that the players gave
    text: Fact
    missed: Need | None = None  # what the advisor's plan does, if the idea is clearly behind
