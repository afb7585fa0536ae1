"""Why a plan is advised: a title, and one to three short reasons from the position and evidence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Final

from advisor.rules.pieces import UNANNOUNCED, Color
from advisor.rules.state import State
from advisor.rules.status import over_limit
from advisor.words import Fact
from search.briefing.reasons import costs, danger, progress, trade_off
from search.briefing.reasons.claims import is_too_close, plain_differences
from search.briefing.reasons.story import Reason, Story
from search.briefing.reasons.titles import titles
from search.briefing.reasons.trade_off import Told
from search.results import Plan, Risk
from search.schedule.timeline import TeamPlan
from search.words import mentions, together
from search.words.plans import Deed, Rival
from search.words.reasons import Cost, Headway

if TYPE_CHECKING:
    from search.briefing.evidence import Evidence

__all__ = ["explain", "is_too_close"]

_MOST: Final = 3


def explain(
    state: State,
    risk: Risk,
    plans: Sequence[Plan],
    team_plan: TeamPlan | None = None,
    evidence: "Evidence | None" = None,
    first: Fact | None = None,
) -> tuple[Plan, ...]:
    """The plans with their titles and reasons. Each later plan is set against the first.

    `risk` is the position's own, and `team_plan` follows the first plan. Without `evidence` there
    is no outlook. A first plan that has a name, `first`, need not be the best, and is not defended.
    """
    stories = [Story.of(state, risk, plan) for plan in _measured(plans, evidence)]
    explained = []
    said: set[object] = set()
    for index, (story, title) in enumerate(zip(stories, titles(stories), strict=True)):
        merits = _merits(story, None if index else team_plan)
        if index:
            told = _trailing(story, stories[0], first or Rival.NUMBERED(number=1))
            others = [merit.text for merit in merits if _is_news(merit, said, told[:1])]
        else:
            told = _leading(stories if first is None else stories[:1])
            others = [merit.text for merit in merits if _is_news(merit, said, told)]
            others = others or ([] if told else [danger.nothing_to_do(story)])
            said.update(each for merit in merits for each in (merit.text, merit.subject) if each)
        reasons = [each.text for each in told]
        if len(reasons) > _MOST:  # what must be said shares the last place
            reasons[_MOST - 1 :] = [together(reasons[_MOST - 1 :])]
        shown = tuple(reason.on(state) for reason in (*reasons, *others)[:_MOST])
        claims = tuple(claim for each in told for claim in each.claims)
        explained.append(replace(story.plan, title=title.on(state), reasons=shown, claims=claims))
    return tuple(explained)


def _measured(plans: Sequence[Plan], evidence: "Evidence | None") -> list[Plan]:
    futures = evidence.shared([plan.decisions for plan in plans]) if evidence else 0
    measured = []
    for plan in plans:
        # The margins are of gaps from the first plan, so the others are compared with it alone.
        rivals = plans[1:] if plan is plans[0] else plans[:1]
        differences = [claim for rival in rivals for claim in plain_differences(plan, rival)]
        outlook = None
        if evidence and futures:
            outlook = evidence.outlook(plan.decisions, futures)
            for rival in rivals:
                differences += evidence.differences(plan.decisions, rival.decisions, futures)
        measured.append(replace(plan, outlook=outlook, differences=tuple(differences)))
    return measured


def _leading(stories: Sequence[Story]) -> list[Told]:
    """Against the second plan, and against the third if that is safer or makes a cure."""
    story, *rivals = stories
    if story.wins:
        return []
    told = [Told(text) for text in (*_missing_cards(story.before), *_spare(story.plan))]
    trades: list[Told] = []
    put_off: set[Color] = set()
    is_explained = False
    for place, rival in enumerate(rivals, 1):
        is_riskier, colors = trade_off.is_riskier(story, rival), trade_off.puts_off(story, rival)
        is_safer = is_riskier and not is_explained and _is_accepted(story)
        # A price is what the table would object to, so it is told first.
        has_price = is_safer or not put_off.issuperset(colors)
        if place == 1 or has_price:
            trade = trade_off.lead(story, rival, Rival.NUMBERED(number=place + 1))
            trades.insert(0 if has_price and not (is_explained or put_off) else len(trades), trade)
            is_explained |= is_riskier
            put_off.update(colors)
    objections = [None if is_explained else costs.outbreak(story)]
    objections += [costs.out_of_reach(story, stories), *progress.warnings(story)]
    return told + trades + [Told(text) for text in (*objections, *costs.spent_cards(story)) if text]


def _is_accepted(story: Story) -> bool:
    return story.plan.risk is not None and costs.is_accepted(story.plan.risk)


def _trailing(story: Story, first: Story, name: Fact) -> list[Told]:
    leads = story.plan.win > first.plan.win and not is_too_close(story.plan, first.plan)
    told = [trade_off.trade_off(story, first, name, leads), trade_off.standing(story, first)]
    objections = [*progress.warnings(story), *costs.spent_cards(story)]
    return told + [Told(text) for text in objections]


def _spare(plan: Plan) -> list[Fact]:
    """When the game is nearly won, the margin is what still varies."""
    spare = plan.to_spare
    return [Headway.NEARLY_WON(turns=spare[0], outbreaks=spare[1])] if spare else []


def _missing_cards(state: State) -> list[Fact]:
    """A discard can be chosen only among cards that have been named."""
    seat = over_limit(state)
    if seat is None or UNANNOUNCED not in (player := state.players[seat]).hand:
        return []
    return [Cost.UNANNOUNCED(who=player, role=player.role)]


def _merits(story: Story, team_plan: TeamPlan | None) -> list[Reason]:
    """Most telling first, and one for each subject."""
    if story.wins:
        return [Reason(100, progress.win(story), (Deed.WINS, None))]
    found = [*progress.reasons(story, team_plan), *danger.reasons(story)]
    merits: dict[object, Reason] = {}
    for reason in sorted(found, key=lambda reason: -reason.weight):
        merits.setdefault(reason.subject or reason.text, reason)
    return list(merits.values())


def _is_news(merit: Reason, said: set[object], told: Sequence[Told]) -> bool:
    is_covered = merit.subject and any(mentions(each.text, *merit.subject) for each in told)
    return not (is_covered or merit.text in said or merit.subject in said)
