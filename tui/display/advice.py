"""The plans' figures and marks, as every front end shows them."""

from typing import Final

from rich.style import Style
from rich.text import Text

from advisor.words import Fact
from search.results import Gap, Plan, Stake
from search.words.coach import SoThat
from search.words.plans import Chance, Mark
from tui.display.piece_style import PieceStyle
from tui.live.settings import HelpLevel
from tui.live.view import GameView

_REVERSED: Final = Style(reverse=True, bold=True)


def chance(view: GameView, plan: Plan) -> float:
    """A table that is shown the plans is taken to follow them. Any other plays on its own."""
    return plan.win if _follows(view) or plan.team_win is None else plan.team_win


def chance_label(view: GameView) -> Fact:
    return Chance.ADVISED() if _follows(view) else Chance.OWN()


def _follows(view: GameView) -> bool:
    return view.help is HelpLevel.ADVICE


def mark(view: GameView, place: int) -> Fact | None:
    shortlist = view.advice.shortlist
    plan = shortlist.plans[place]
    if place == shortlist.better:
        return Mark.BETTER()
    if shortlist.is_idea(plan):
        return Mark.IDEA()
    if place == shortlist.place and shortlist.begun:
        return Mark.BEGUN()
    return Mark.AS_GOOD() if plan.gap is Gap.NONE and not view.advice.thinking else None


def tells_coming_turns(view: GameView) -> bool:
    whys = (line.values.get("why") for line in view.advice.lines)
    return any(isinstance(why, Fact) and isinstance(why.words, SoThat) for why in whys)


def headline(view: GameView, style: PieceStyle) -> Text | None:
    stakes, said = view.advice.stakes, view.advice.headline
    if not (stakes and said):
        return None
    if stakes.kind is Stake.FREE and not view.advice.is_hopeless:
        return Text(f"{style.say(said)}.", style.good)
    ink = style.danger if stakes.kind is Stake.CRITICAL else style.warning
    return Text(f" {style.say(said)} ", ink + _REVERSED)
