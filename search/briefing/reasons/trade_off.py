"""Why this plan and not that one: what it does otherwise, what that costs and what it gains."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from advisor.rules.names import listing
from search.briefing.reasons import costs
from search.briefing.reasons.claims import THIS_TURN, by_weight, clause, clauses, is_too_close
from search.briefing.reasons.contrast import difference, own_gains
from search.briefing.reasons.story import Story
from search.results import FEWEST_FOR_A_CLAIM, Claim, Measure
from search.wording import percent, sentence

_CLAIMS_TOLD: Final = 2
# In log-odds, where the table's own chances differ as much: 99.0% against 98.8% is no tie to them.
# A wider gap within the error only shows that the search was short.
_LEVEL: Final = 0.06


class Told(NamedTuple):
    text: str
    claims: tuple[Claim, ...] = ()


def against(story: Story, rival: Story) -> list[Claim]:
    return [claim for claim in story.plan.differences if claim.rival == rival.plan.decisions]


def is_riskier(story: Story, rival: Story) -> bool:
    return any(c.measure in THIS_TURN and not c.is_gain for c in against(story, rival))


def puts_off(story: Story, rival: Story) -> list[str]:
    return sorted(map(str, costs.cures(rival) - costs.cures(story)))


def trade_off(story: Story, rival: Story, name: str, leads: bool) -> Told:
    """A plan that `leads` is told by what it gains, and one that trails by what it costs."""
    claims = by_weight(against(story, rival))
    gains, losses = [c for c in claims if c.is_gain], [c for c in claims if not c.is_gain]
    if leads and (is_riskier(story, rival) or puts_off(story, rival)):
        return _price_and_return(story, rival, name, gains[:_CLAIMS_TOLD], losses)
    main, rest = (gains, losses) if leads else (losses, gains)
    # This turn's risk is on show beside the plans, so it never goes unsaid.
    main, rest = _now_first(main)[:_CLAIMS_TOLD], _now_first(rest)[:1]
    text = difference(story, rival, name)
    if effects := ", though ".join(clauses(side) for side in (main, rest) if side):
        text = f"Against {name}, {effects}. {text}"
    return Told(text, (*main, *rest))


def _price_and_return(
    story: Story, rival: Story, name: str, gains: list[Claim], losses: list[Claim]
) -> Told:
    risks = [claim for claim in losses if claim.measure in THIS_TURN]
    prices = []
    if risks:
        prices.append(f"accepts {costs.accepted(story)}, {_theirs(risks[0], name)}")
    if colors := puts_off(story, rival):
        prices.append(f"puts off the {listing(colors)} cure, which {name} makes now")
    deeds = own_gains(story, rival)
    returns = [f"it {listing(deeds)}"] if deeds else []
    returns += [clauses(gains)] if gains else []
    text = f"It {', and '.join(prices)}."
    if returns:
        text += f" In return {'; '.join(returns)}."
    return Told(text, (*risks, *gains))


def _theirs(claim: Claim, name: str) -> str:
    if claim.measure is Measure.LOSS_NOW:
        return f"where {name} has {percent(claim.other)} to lose"
    if claim.measure is Measure.OUTBREAKS_NOW:
        return f"so that {clause(claim)} for {name}"
    return f"where {name} risks {percent(claim.other) if claim.other else 'none'}"


def _now_first(claims: Sequence[Claim]) -> list[Claim]:
    return sorted(claims, key=lambda claim: claim.measure not in THIS_TURN)


def standing(story: Story, first: Story) -> Told:
    """A later plan's chance beside the first's."""
    own, other = percent(story.plan.win), percent(first.plan.win)
    chances = f"both win {own}" if own == other else f"it wins {own} against {other}"
    if is_too_close(first.plan, story.plan):
        return Told(sentence(f"too close to call: {chances}"))
    claims = tuple(claim for claim in against(story, first) if claim.measure is Measure.WIN)
    if own == other:
        side = "ahead" if story.plan.win > first.plan.win else "behind"
        return Told(f"It is slightly {side}, though {chances}.", claims)
    return Told(sentence(chances), claims)


def lead(story: Story, second: Story, name: str, told: Told) -> Told:
    """The first plan's trade-off, with a word where the evidence does not explain its place."""
    if is_too_close(story.plan, second.plan):
        chance = (story.plan.win + second.plan.win) / 2
        is_level = abs(story.plan.win - second.plan.win) <= _LEVEL * chance * (1 - chance)
        doubt = (
            f"cannot tell it from {name}: take either"
            if is_level
            else f"is not yet sure that it beats {name}"
        )
        return Told(f"The search {doubt}. {told.text}", told.claims)
    if any(claim.is_gain for claim in told.claims) or (outlook := story.plan.outlook) is None:
        return told
    claims = tuple(claim for claim in against(story, second) if claim.measure is Measure.WIN)
    own, other = percent(story.plan.win), percent(second.plan.win)
    chances = "a little more often" if own == other else f"{own} against {other}"
    was_sought = story.steps and outlook.futures >= FEWEST_FOR_A_CLAIM
    cause = ", with no one cause standing out" if was_sought else ""
    text = f"{told.text} It wins {chances}{cause}."
    return Told(text, (*told.claims, *claims))
