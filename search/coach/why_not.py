"""What is wrong with a plan that a table would be tempted by."""

from collections.abc import Iterator, Sequence
from typing import Final

from advisor.rules.entries import Play
from advisor.words import Fact
from search.analysis.risk import ROUGH_SAMPLES, risk_after
from search.coach.deeds_told import Telling, ranked_deeds
from search.coach.shunning import meets
from search.coach.story import Story
from search.coach.telling import task
from search.results import Aim, Gap, Goal, Instead, Need
from search.words.coach import Beside, Price, Says, Task

_VERDICTS: Final = {
    Gap.NONE: Beside.AS_GOOD(),
    Gap.SLIGHT: Beside.NEARLY(),
    Gap.UNSURE: Beside.MAY_BE_WEAKER(),
    Gap.CLEAR: Beside.WEAKER(),
}
_MEANS: Final = (Aim.PLAY, Aim.BUILD)
_RISKIER: Final = 0.08


def why_not(told: Telling, instead: Instead, needs: Sequence[Need]) -> Fact:
    goal, does = instead.goal, task(told.story.before, [instead.goal], does=True)
    if goal.aim is Aim.TREAT:
        does = Task.TREAT_ALL(also=False, cities=goal.cards)
    elif goal.aim is Aim.KEEP:
        does = Task.KEEP_CARD(card=goal.cards[0])
    flaw = _flaw(told, instead, needs)
    return Says.INSTEAD(does=does, verdict=_VERDICTS[instead.gap], flaw=flaw)


def answered(told: Telling, price: Fact, needs: Sequence[Need]) -> Fact:
    """With what becomes of the best plan that does not pay it."""
    for instead in told.plan.instead:
        if avoids(instead, price):
            flaw, verdict = _flaw(told, instead, needs), _VERDICTS[instead.gap]
            reply = Beside.REPLY(cure=instead.goal.aim is Aim.CURE, flaw=flaw, verdict=verdict)
            return price.words(**{**price.values, "reply": reply})
    return price


def avoids(instead: Instead, price: Fact) -> bool:
    if price.words is Price.CURE_WAITS:
        return instead.goal.aim is Aim.CURE
    is_card = price.words in (Price.CARD, Price.SCARCE)
    return is_card and instead.goal.aim is Aim.KEEP and price.values["card"] in instead.goal.cards


def _flaw(told: Telling, instead: Instead, needs: Sequence[Need]) -> Fact | None:
    if instead.gap is Gap.NONE:
        return None
    if instead.goal.aim is Aim.PLAY:
        return Beside.TOO_SOON()
    return next(
        _flaws(told, Story.of(told.story.before, instead.decisions), instead.goal.aim, needs), None
    )


def _flaws(told: Telling, other: Story, aim: Aim, needs: Sequence[Need]) -> Iterator[Fact]:
    """The most telling first. That it treats one city and not another tells nothing."""
    best, state = told.story, told.story.before

    def failed(wanted: Iterator[Sequence[Goal]]) -> Iterator[Fact]:
        return (Beside.FAILS(task=task(state, each)) for each in wanted if not meets(other, each))

    firm = [need for need in needs if need.is_firm]
    done = sorted(ranked_deeds(told, needs), key=lambda deed: deed.goal in told.optional)
    counted = [deed for deed in done if deed.goal not in told.optional]
    yield from failed(need.goals for need in firm if need.goals[0].aim not in _MEANS)
    yield from failed([d.goal] for d in counted if d.purpose or d.goal.aim in (Aim.CURE, Aim.GET))
    own, theirs = (risk_after(state, each.decisions, ROUGH_SAMPLES) for each in (best, other))
    if theirs.outbreak >= own.outbreak + _RISKIER:
        yield Beside.RISKS()
    paid, more = ([*s.spent, *(play.event for play, _ in s.each(Play))] for s in (best, other))
    if len(more) > len(paid):
        yield Beside.SPENDS(
            cards=[card for card in dict.fromkeys(more) if card not in paid] or more
        )
    if state.turn.actions_left and sum(other.removed.values()) < sum(best.removed.values()):
        yield Beside.FEWER_CUBES()
    rest = done if aim is Aim.KEEP else counted  # a card always pays for something
    yield from failed([deed.goal] for deed in rest if deed.goal.aim not in (*_MEANS, aim))
