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
from search.words.coach import Beside, Says, Task

_VERDICTS: Final = {
    Gap.NONE: Beside.AS_GOOD(),
    Gap.SLIGHT: Beside.NEARLY(),
    Gap.UNSURE: Beside.MAY_BE_WEAKER(),
    Gap.CLEAR: Beside.WEAKER(),
}
_RISKIER: Final = 0.08


def why_not(told: Telling, instead: Instead, needs: Sequence[Need]) -> Fact:
    goal, does = instead.goal, task(told.story.before, [instead.goal], does=True)
    flaws = _flaws(told, Story.of(told.story.before, instead.decisions), needs)
    return Says.INSTEAD(
        does=Task.TREAT_ALL(also=False, cities=goal.cards) if goal.aim is Aim.TREAT else does,
        verdict=_VERDICTS[instead.gap],
        flaw=None if instead.gap is Gap.NONE else next(flaws, None),
    )


def _flaws(told: Telling, other: Story, needs: Sequence[Need]) -> Iterator[Fact]:
    """The most telling first. That it treats one city and not another tells least."""
    best, state = told.story, told.story.before

    def failed(wanted: Iterator[Sequence[Goal]]) -> Iterator[Fact]:
        return (Beside.FAILS(task=task(state, each)) for each in wanted if not meets(other, each))

    counted = [deed for deed in ranked_deeds(told, needs) if deed.goal not in told.optional]
    yield from failed(need.goals for need in needs if need.is_firm)
    yield from failed([d.goal] for d in counted if d.purpose or d.goal.aim in (Aim.CURE, Aim.GET))
    own, theirs = (risk_after(state, each.decisions, ROUGH_SAMPLES) for each in (best, other))
    if theirs.outbreak >= own.outbreak + _RISKIER:
        yield Beside.RISKS()
    paid, more = ([*s.spent, *(play.event for play, _ in s.each(Play))] for s in (best, other))
    if len(more) > len(paid):
        yield Beside.SPENDS(
            cards=[card for card in dict.fromkeys(more) if card not in paid] or more
        )
    if sum(other.removed.values()) < sum(best.removed.values()):
        yield Beside.FEWER_CUBES()
    yield from failed([deed.goal] for deed in counted)
