"""Risk, plans and counting."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from advisor.notation import canonical
from advisor.rules.names import card_name, counted
from advisor.words import capital, percent
from search.coach import telling
from search.levels.model import SIMULATED
from search.words.plans import Chance
from search.words.team import Team
from tui.cli.plain.position import name_of

if TYPE_CHECKING:
    from advisor.rules.state import State
    from search.analysis.counting import Counting
    from search.briefing import Briefing, Verdict
    from search.results import Plan, Risk

_CITIES_LISTED: Final = 6
_SEVERAL: Final = 1.05  # outbreaks


def risk_text(state: State, turn: Risk, coming_round: Risk) -> str:
    if state.result:
        return "The game is over."
    this = _risk(state, "This turn", turn)
    later = _risk(state, f"Over {counted(len(state.players), 'turn')}", coming_round)
    return "\n".join(["If nobody acts or plays an event:", "", *this, "", *later])


def _risk(state: State, span: str, risk: Risk) -> Iterator[str]:
    sampled = "" if risk.exact else " (sampled, to within half a point)"
    yield (
        f"{span}{sampled}: Epidemic {percent(risk.epidemic)}, outbreak {percent(risk.outbreak)}, "
        f"losing {percent(risk.loss)}. Outbreaks to expect: {risk.expected_outbreaks:.2f}."
    )
    threatened = [(city, odds) for city, odds in sorted(risk.cities.items()) if odds.outbreak > 0]
    threatened.sort(key=lambda pair: -pair[1].outbreak)
    for city, odds in threatened[:_CITIES_LISTED]:
        name = name_of(state, city)
        yield f"  {name}: outbreak {percent(odds.outbreak)}, card drawn {percent(odds.drawn)}"


def stakes_text(briefing: Briefing) -> str:
    stakes = briefing.stakes
    return f"{telling.headline(stakes, briefing.advice.plans)}." if stakes else ""


def briefing_text(briefing: Briefing, own: bool = False) -> str:
    """With `own`, the chances are the table's on its own."""
    advice = briefing.advice
    if not advice.plans:
        return "The game is over."
    parts = [stakes_text(briefing)]
    parts += [_plan(f"Plan {rank}", plan, own) for rank, plan in enumerate(advice.plans, 1)]
    parts.append("\n".join(str(tip.text) for tip in briefing.tips))
    if briefing.team_plan and briefing.team_plan.lines:
        parts.append("\n  ".join([f"{Team.TITLE()}:", *map(str, briefing.team_plan.lines)]))
    parts.append(briefing.team_plan_error or "")
    parts.append("\n".join(map(str, briefing.counting.notes)))
    if own:
        parts.append(f"On your own means at the {briefing.level} level. {SIMULATED}")
    parts.append(f"Thought for {advice.seconds:.1f} s ({advice.iterations:,} iterations).")
    return "\n\n".join(filter(None, parts))


def why_text(briefing: Briefing) -> str:
    plans = briefing.advice.plans
    lines = [*map(str, telling.behind_the_advice(briefing.stakes, briefing.level, plans[0]))]
    for rank, plan in enumerate(plans, 1):
        margin = round(100 * plan.margin)
        doubt = f" (give or take {margin})" if margin else ""
        lines.append(f"Plan {rank}: {_chance(plan, own=False)}{doubt}, {_chance(plan, own=True)}.")
    return "\n".join([*lines, f"On your own means at the {briefing.level} level. {SIMULATED}"])


def _chance(plan: Plan, own: bool) -> str:
    if own and plan.team_win is not None:
        return f"{percent(plan.team_win)} {Chance.OWN()}"
    return f"{percent(plan.win)} {Chance.ADVISED()}"


def verdict_text(verdict: Verdict, own: bool = False) -> str:
    plans = _plan("Your idea", verdict.idea, own), _plan("The advisor's plan", verdict.advised, own)
    return "\n\n".join([str(verdict.text), *plans])


def _plan(title: str, plan: Plan, own: bool) -> str:
    figures = capital(_chance(plan, own))
    if plan.risk:
        figures += f". Outbreak this turn: {percent(plan.risk.outbreak)}"
        if plan.risk.expected_outbreaks >= _SEVERAL:
            figures += f" ({plan.risk.expected_outbreaks:.1f} to expect)"
        figures += ", before the cards are put in order" * plan.risk.is_ceiling
        figures += ", if no event is played" * bool(plan.defences and plan.risk.outbreak)
    figures = f"{plan.title}. {figures}" if plan.title else figures
    lines = [f"{title}: {'; '.join(map(canonical, plan.entries)) or 'carry on'}"]
    if plan.then:
        lines.append(
            f"Then, unless the Bio-Terrorist is spotted: {'; '.join(map(canonical, plan.then))}"
        )
    return "\n  ".join([*lines, f"{figures}.", *map(str, plan.reasons)])


def counting_text(counting: Counting) -> str:
    turns = ", ".join(f"{card_name(role)} {left}" for role, left in counting.turns_left.items())
    cards = [
        f"{cards.color.capitalize()} cards: {cards.in_hands} in hands and {cards.in_deck} unseen; "
        f"the cure needs {cards.needed}."
        for cards in counting.colors
    ]
    return "\n".join([f"Turns left: {turns}.", *cards, *map(str, counting.notes)])
