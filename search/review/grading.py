"""Grades one decision. It is given a position and some entries, so it cannot know what followed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from advisor.notation import canonical, parse
from advisor.rules.entries import Entry, Pass
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.analysis.apply_entries import after
from search.analysis.risk import risk
from search.briefing.reasons import explain
from search.mcts.advice import compare, decide
from search.mcts.proposals import proposals
from search.mcts.tuning import Tuning
from search.results import Budget, Plan
from search.review import scale
from search.review.episodes import is_open
from search.review.findings import Effort, Grade, Judgement, Priced
from search.review.luck import glance
from search.review.routine import is_routine, obvious_plan
from search.wording import percent

Entries = tuple[Entry, ...]

# Each stage meets futures of its own: those that chose a plan would flatter it.
_CHOOSING, _PRICING, _CONFIRMING = 1, 2, 3
_MAY_MATTER: Final = 0.04
_AS_GOOD: Final = 0.02
_PRAISED: Final = (Grade.MISTAKE, Grade.BLUNDER)  # what the obvious plan would have been


def judge(state: State, entries: Entries, effort: Effort) -> Judgement:
    """`entries` beside the best plan. If they leave the decision open, the best rest is added."""
    best = _best(state, effort)
    whole = _with_best_rest(state, entries, _whole(best), effort)
    if after(state, whole) == after(state, _whole(best)):
        played = Priced(_lines(entries), best.win)
        judgement = Judgement(Grade.GOOD, played, played)
    else:
        plans = _price(state, _whole(best), whole, effort)
        judgement = _shown_as(_judgement(state, *plans), _lines(entries))
    if judgement.grade is Grade.GOOD and scale.weight_lost(judgement) <= _AS_GOOD:
        return _praised(state, entries, whole, effort) or judgement
    return judgement


def judge_retry(state: State, entries: Entries, earlier: Judgement, effort: Effort) -> Judgement:
    """Another try, on the futures that priced the first. Actions that it leaves are given up."""
    if awaiting(state) is awaiting(after(state, entries)) is Awaiting.ACTION:
        entries += (Pass(),)
    best = tuple(map(parse, earlier.best.lines))
    whole = _with_best_rest(state, entries, best, effort)
    if after(state, whole) == after(state, best):
        played = Priced(_lines(entries), earlier.best.win)
        return Judgement(Grade.GOOD, played, played)
    return _shown_as(_judgement(state, *_confirm(state, best, whole, effort)), _lines(entries))


def has_choice(state: State) -> bool:
    """Whether the search sees more than one thing to do."""
    return len(proposals(state, Tuning(root_width=8, plans=2))) > 1


def _budget(state: State, iterations: int, stage: int, effort: Effort) -> Budget:
    share = 1 if awaiting(state) is Awaiting.ACTION else effort.side_share
    return Budget(iterations=int(iterations * share), seed=4 * effort.seed + stage, threads=1)


def _best(state: State, effort: Effort) -> Plan:
    return decide(state, _budget(state, effort.choosing, _CHOOSING, effort), Tuning()).plans[0]


def _whole(plan: Plan) -> Entries:
    return plan.entries + plan.then


def _lines(entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(map(canonical, entries))


def _with_best_rest(state: State, entries: Entries, best: Entries, effort: Effort) -> Entries:
    """A sighting, a repair or the end of the record may have cut the decision short."""
    reached = after(state, entries)
    if not is_open(state, reached):
        return entries
    return best if best[: len(entries)] == entries else entries + _whole(_best(reached, effort))


def _confirm(state: State, first: Entries, second: Entries, effort: Effort) -> tuple[Plan, ...]:
    return compare(state, (first, second), _budget(state, effort.confirming, _CONFIRMING, effort))


def _price(state: State, first: Entries, second: Entries, effort: Effort) -> tuple[Plan, ...]:
    """A quick look, and a longer one on other futures if the first plan may be clearly ahead."""
    plans = compare(state, (first, second), _budget(state, effort.pricing, _PRICING, effort))
    ahead, behind = plans
    if scale.weight(ahead.win, behind.win - behind.gap_margin / 2) < _MAY_MATTER:
        return plans
    return _confirm(state, first, second, effort)


def _judgement(state: State, best: Plan, played: Plan) -> Judgement:
    own = _priced(played)
    if played.win >= best.win:
        return Judgement(Grade.GOOD, own, own, played.gap_margin)
    grade = scale.grade(best.win, played.win, played.gap_margin)
    reasons = () if grade is Grade.GOOD else _why(state, best, played, "your plan")
    return Judgement(grade, own, _priced(best), played.gap_margin, reasons)


def _priced(plan: Plan) -> Priced:
    return Priced(_lines(_whole(plan)), plan.win)


def _shown_as(judgement: Judgement, lines: tuple[str, ...]) -> Judgement:
    """With the lines that were really entered, and not the rest that was added to price them."""
    played = replace(judgement.played, lines=lines)
    return replace(judgement, played=played, best=judgement.best if judgement.loss else played)


def _why(state: State, better: Plan, worse: Plan, name: str) -> tuple[str, ...]:
    plans = worse, replace(better, gap_margin=max(better.gap_margin, worse.gap_margin))
    reasons = explain(state, risk(state), plans, first=name)[1].reasons
    bare = f"It wins {percent(better.win)} against {percent(worse.win)}."  # the grade says so
    return tuple(reason for reason in reasons if reason != bare)


def _praised(state: State, entries: Entries, whole: Entries, effort: Effort) -> Judgement | None:
    """A good plan is a hard one if it takes more than the routine, and the routine is far worse."""
    if all(map(is_routine, entries)) or (routine := obvious_plan(state)) is None:
        return None
    if scale.weight(glance(after(state, whole)), glance(after(state, routine))) < _MAY_MATTER:
        return None
    played, obvious = _price(state, whole, routine, effort)
    if scale.grade(played.win, obvious.win, obvious.gap_margin) not in _PRAISED:
        return None
    own = Priced(_lines(entries), played.win)
    reasons = _why(state, played, obvious, "the obvious plan")
    return Judgement(Grade.EXCELLENT, own, own, obvious.gap_margin, reasons, _priced(obvious))
