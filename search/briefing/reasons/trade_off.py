"""Why this plan and not that one: what it does otherwise, what that costs and what it gains."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from advisor.rules.pieces import Color
from advisor.words import Fact, Value
from search.briefing.reasons import costs
from search.briefing.reasons.claims import THIS_TURN, by_weight, clauses, is_too_close
from search.briefing.reasons.contrast import difference, own_gains
from search.briefing.reasons.story import Story
from search.results import FEWEST_FOR_A_CLAIM, Claim, Measure
from search.words import rounded, together
from search.words.plans import Versus

_CLAIMS_TOLD: Final = 2
# In log-odds, where the table's own chances differ as much: 99.0% against 98.8% is no tie to them.
# A wider gap within the error only shows that the search was short.
_LEVEL: Final = 0.06


class Told(NamedTuple):
    text: Fact
    claims: tuple[Claim, ...] = ()


def against(story: Story, rival: Story) -> list[Claim]:
    return [claim for claim in story.plan.differences if claim.rival == rival.plan.decisions]


def is_riskier(story: Story, rival: Story) -> bool:
    return any(c.measure in THIS_TURN and not c.is_gain for c in against(story, rival))


def puts_off(story: Story, rival: Story) -> list[Color]:
    return sorted(costs.cures(rival) - costs.cures(story))


def trade_off(story: Story, rival: Story, name: Fact, leads: bool) -> Told:
    """A plan that `leads` is told by what it gains, and one that trails by what it costs."""
    claims = by_weight(against(story, rival))
    gains, losses = [c for c in claims if c.is_gain], [c for c in claims if not c.is_gain]
    if leads and (is_riskier(story, rival) or puts_off(story, rival)):
        return _price_and_return(story, rival, name, gains[:_CLAIMS_TOLD], losses)
    main, rest = (gains, losses) if leads else (losses, gains)
    # This turn's risk is on show beside the plans, so it never goes unsaid.
    main, rest = _now_first(main)[:_CLAIMS_TOLD], _now_first(rest)[:1]
    text = difference(story, rival, name)
    if effects := [clauses(side) for side in (main, rest) if side]:
        text = Versus.EFFECTS(rival=name, effects=effects, difference=text)
    return Told(text, (*main, *rest))


def _price_and_return(
    story: Story, rival: Story, name: Fact, gains: list[Claim], losses: list[Claim]
) -> Told:
    risks = [claim for claim in losses if claim.measure in THIS_TURN]
    prices = [_accepted(costs.accepts(story), claim, name) for claim in risks[:1]]
    if colors := puts_off(story, rival):
        prices.append(Versus.PUTS_OFF(colors=colors, rival=name))
    deeds = own_gains(story, rival)
    returns: list[Value] = [Versus.RETURN(does=deeds)] if deeds else []
    returns += [clauses(gains)] if gains else []
    return Told(Versus.PRICE(prices=prices, returns=returns), (*risks, *gains))


def _accepted(accepts: Fact, claim: Claim, name: Fact) -> Fact:
    if claim.measure is Measure.OUTBREAKS_NOW:
        return Versus.THEIR_MEAN(accepts=accepts, effect=clauses([claim]), rival=name)
    words = Versus.THEIR_LOSS if claim.measure is Measure.LOSS_NOW else Versus.THEIR_RISK
    return words(accepts=accepts, rival=name, chance=claim.other)


def _now_first(claims: Sequence[Claim]) -> list[Claim]:
    return sorted(claims, key=lambda claim: claim.measure not in THIS_TURN)


def standing(story: Story, first: Story) -> Told:
    """A later plan's chance beside the first's."""
    own, other = story.plan.win, first.plan.win
    same = rounded(own) == rounded(other)
    if is_too_close(first.plan, story.plan):
        return Told(Versus.TOO_CLOSE(same=same, own=own, other=other))
    claims = tuple(claim for claim in against(story, first) if claim.measure is Measure.WIN)
    words = Versus.SLIGHTLY if same else Versus.WINS
    return Told(words(ahead=own > other, own=own, other=other), claims)


def lead(story: Story, second: Story, name: Fact) -> Told:
    """The first plan's trade-off, with a word where the evidence does not explain its place."""
    told, own, other = trade_off(story, second, name, leads=True), story.plan.win, second.plan.win
    if is_too_close(story.plan, second.plan):
        chance = (own + other) / 2
        doubt = (
            Versus.LEVEL if abs(own - other) <= _LEVEL * chance * (1 - chance) else Versus.UNSURE
        )
        return Told(together([doubt(rival=name), told.text]), told.claims)
    if any(claim.is_gain for claim in told.claims) or (outlook := story.plan.outlook) is None:
        return told
    claims = tuple(claim for claim in against(story, second) if claim.measure is Measure.WIN)
    sought = bool(story.steps) and outlook.futures >= FEWEST_FOR_A_CLAIM
    leads = Versus.LEADS(same=rounded(own) == rounded(other), own=own, other=other, sought=sought)
    return Told(together([told.text, leads]), (*told.claims, *claims))
