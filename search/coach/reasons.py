"""The few sentences that stand under a plan: its needs, its purpose and its price."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from advisor.rules.emergency.events import responses
from advisor.rules.entries import Build
from advisor.rules.pieces import UNANNOUNCED
from advisor.rules.state import State
from advisor.rules.status import held_events, over_limit
from advisor.words import Fact
from search.coach.at_once import used_at_once
from search.coach.choices import choices
from search.coach.deeds_told import Deed, Telling, ranked_deeds
from search.coach.goals import deeds
from search.coach.story import Story
from search.coach.telling import sentence
from search.coach.why_not import answered, why_not
from search.results import Aim, Gap, Goal, Need, Purpose
from search.words import when
from search.words.coach import Because, Says, Task

MOST: Final = 3
_USUAL: Final = 2  # unless a purpose or a price is left to say
_PLACING: Final = (Aim.GO, Aim.GUARD)
_BEHIND: Final = {
    Gap.NONE: Says.AS_GOOD,
    Gap.SLIGHT: Says.NEARLY,
    Gap.UNSURE: Says.MAY_BE_WEAKER,
    Gap.CLEAR: Says.WEAKER,
}


class Said(NamedTuple):
    facts: list[Fact]
    explained: set[Goal]  # those whose why is among them


def leading(told: Telling, needs: Sequence[Need], is_free: bool) -> Said:
    """For the best plan. A step that would be a riddle comes before one that speaks for itself."""
    story, firm = told.story, _apart([need for need in needs if need.is_firm])[:_USUAL]
    # A cure is what the table sees in the plan, so it is said first, whether a need or not.
    is_ordered = any(need.goals[0].aim in (Aim.CURE, Aim.WIN) for need in firm)
    cures = [] if is_ordered else [d for d in ranked_deeds(told) if d.goal.aim is Aim.CURE][:1]
    firm = firm[: MOST - len(cures) - bool(told.price)]
    said = [*_unannounced(story.before), *_texts(cures), *map(sentence, firm)]
    if told.plan.wins_in is not None and not any(_promises_win(need.purpose) for need in firm):
        said.append(Says.RACE(when=when(told.plan.wins_in)))
    rest = [d for d in ranked_deeds(told, needs, firm) if d.goal not in (c.goal for c in cures)]
    rest = _with_spare_deeds(told, list(_without_echoes(rest, firm)), bool(said))
    room = MOST - len(said) - bool(told.price)
    riddles = [deed for at, deed in enumerate(rest) if not deed.is_minor or not (at or said)]
    chosen = riddles[:room]
    # Without a need, only the plan to avoid can show why the turn matters.
    worse = [e for e in told.plan.instead if e.gap is Gap.CLEAR and not (is_free or firm or cures)]
    aside = told.left_alone or next((why_not(told, each, needs) for each in worse), None)
    price = told.price and answered(told, told.price, needs)
    last = price or (aside if len(chosen) < room else None)
    usual = min(_USUAL + (not is_free), MOST - bool(last))
    chosen += [deed for deed in rest if deed not in chosen][: max(usual - len(said + chosen), 0)]
    said += _with_choices(story, [deed for deed in rest if deed in chosen], not cures or bool(firm))
    facts = [*(said or [_idle(story)])[: MOST - bool(last)], *filter(None, [last])]
    whys = [fact.values.get("why") for fact in facts]
    explained = {deed.goal for deed in (*cures, *chosen) if deed.why and deed.why in whys}
    return Said(facts, explained | {need.goals[0] for need in firm})


def _without_echoes(told: Sequence[Deed], needs: Sequence[Need]) -> Iterator[Deed]:
    """A city that is both treated and guarded is named once, and so is an event that treats."""
    heard = [(need.goals[0].cards, need.why) for need in needs]
    for deed in told:
        means = [(why.values["event"],) for _, why in heard if why and why.words is Because.DONE_BY]
        if deed.goal.cards not in means and not (deed.why and (deed.goal.cards, deed.why) in heard):
            yield deed
        heard.append((deed.goal.cards, deed.why))


def _with_spare_deeds(told: Telling, rest: list[Deed], has_begun: bool) -> list[Deed]:
    """Those that matter little share the last sentence, unless one has to open the account."""
    spare = [deed for deed in rest if _is_spare(told, deed)]
    spare = spare[1:] if spare == rest and not has_begun else spare
    if not spare:
        return rest
    one, is_riddle = spare[0], len(spare) == 1 and not spare[0].is_minor
    tasks = one.task if len(spare) == 1 else Task.BOTH(tasks=[deed.task for deed in spare])
    joined = Deed(one.goal, tasks, one.why if is_riddle else None, None, is_spare=True)
    return [*(deed for deed in rest if deed not in spare), joined]


def _is_spare(told: Telling, deed: Deed) -> bool:
    goal = deed.goal
    if goal.aim is Aim.TREAT:  # which stands for every city that is treated
        goals = (replace(each, count=1) for each in deeds(told.story) if each.aim is Aim.TREAT)
        return deed.is_minor and all(each in told.optional for each in goals)
    has_use = deed.purpose or used_at_once(told.story, goal)
    if goal.aim is Aim.BUILD and not any(told.story.each(Build)):
        return False  # a Government Grant takes no action
    is_small = goal.aim in (Aim.GO, Aim.BUILD) or (deed.why and deed.why.words is Because.FREES)
    return bool(is_small) and goal in told.optional and not has_use


def _promises_win(purpose: Purpose | None) -> bool:
    return purpose is not None and purpose.aim is Aim.WIN


def _apart(needs: Sequence[Need]) -> list[Need]:
    """Two orders with the same way out, the same end or the same pawn would read as one."""
    kept: list[Need] = []
    for need in needs:
        is_other = not need.purpose or all(need.purpose != earlier.purpose for earlier in kept)
        places = [each.goals[0].seat for each in (*kept, need) if each.goals[0].aim in _PLACING]
        is_other &= len(places) == len(set(places))
        if is_other and all({*need.goals}.isdisjoint(earlier.goals) for earlier in kept):
            kept.append(need)
    return kept


def trailing(told: Telling, failed: Sequence[Need]) -> list[Fact]:
    """For any other plan. `failed` are the best plan's needs that it does not meet."""
    gap = told.plan.gap or Gap.UNSURE
    standing = Says.FAILS(task=failed[0].task) if failed else _BEHIND[gap]()
    own = _with_choices(told.story, ranked_deeds(told))[:1] or [_idle(told.story)]
    return [*own, standing, *filter(None, [told.price])]


def _texts(told: Sequence[Deed], opens: bool = True) -> list[Fact]:
    return [
        (Says.SPARE if d.is_spare else Says.DEED)(first=opens and not at, task=d.task, why=d.why)
        for at, d in enumerate(told)
    ]


def _with_choices(story: Story, told: Sequence[Deed], opens: bool = True) -> list[Fact]:
    texts = _texts(told, opens)
    others = [] if story.wins else [*choices(story)]
    return [*texts, *others] if story.before.turn.actions_left else [*others, *texts]


def _idle(story: Story) -> Fact:
    if story.before.turn.actions_left:
        return Says.STAYS()
    if events := held_events(story.after):
        return Says.WAITS(events=events)
    return Says.STAYS() if story.steps or any(responses(story.before)) else Says.NO_CHOICE()


def _unannounced(state: State) -> list[Fact]:
    """A discard can be chosen only among cards that have been named."""
    seat = over_limit(state)
    if seat is None or UNANNOUNCED not in (player := state.players[seat]).hand:
        return []
    return [Says.UNANNOUNCED(who=player, role=player.role)]
