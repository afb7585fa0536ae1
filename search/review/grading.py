"""Grades one decision. It is given a position and some entries, so it cannot know what followed.

The best plan is chosen on one batch of futures, and priced beside the table's on another. An
inaccuracy is near the network's own error, so both plans are also played to the end 160 times, and
the flag stands only if those games show half of the loss. A decision that a sighting, a repair or
the record's end cut short is graded as if it had been finished in the best way.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from advisor.notation import canonical, parse
from advisor.rules.entries import Entry, Pass, Play
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from advisor.words import Fact
from search import widths
from search.analysis.apply_entries import after
from search.analysis.evaluation import playouts, win_chance
from search.analysis.risk import risk
from search.coach.coach import Coach
from search.mcts.advice import decide
from search.mcts.proposals import proposals
from search.mcts.tuning import Tuning
from search.results import Budget, Decisions, Plan
from search.review import scale
from search.review.episodes import is_open, may_play_event
from search.review.findings import Effort, Grade, Judgement, Priced
from search.review.lessons import diagnose
from search.review.pricing import price
from search.review.routine import is_routine, obvious_plan

# Each stage meets futures of its own: those that chose a plan would flatter it.
_CHOOSING, _PRICING, _PLAYING_OUT = 1, 2, 3
_MAY_MATTER: Final = 0.04
_AS_GOOD: Final = 0.02
_PRAISED: Final = (Grade.MISTAKE, Grade.BLUNDER)  # what the obvious plan would have been
_GLANCE: Final = Tuning(root_width=widths.GLANCE, plans=8)


def judge(state: State, entries: Decisions, effort: Effort) -> Judgement:
    """`entries` beside the best plan. If they leave the decision open, the best rest is added."""
    judgement, whole = _against_best(state, entries, effort)
    if judgement.grade is Grade.GOOD and scale.weight_lost(judgement) <= _AS_GOOD:
        return _praised(state, entries, whole, effort) or judgement
    return judgement


def judge_advised(state: State, entries: Decisions, effort: Effort) -> Judgement:
    """A longer search than the review's chose these, so they lose nothing unless it is plain."""
    own, network = price(state, (entries, proposals(state, _GLANCE)[0].entries or ()), 0, 0, 0)
    if scale.weight(network.win, own.win) >= _MAY_MATTER:
        judgement, _ = _against_best(state, entries, effort)
        if judgement.flagged:
            return judgement
    whole = _with_best_rest(state, entries, own.entries, effort)
    return _as_best(entries, _price(state, (whole,), effort)[0].win)


def judge_retry(state: State, entries: Decisions, best: Priced, effort: Effort) -> Judgement:
    """Another try, on the futures that priced the first. Actions that it leaves are given up."""
    if awaiting(state) is awaiting(after(state, entries)) is Awaiting.ACTION:
        entries += (Pass(),)
    answer = tuple(map(parse, best.lines))
    whole = _with_best_rest(state, entries, answer, effort)
    if after(state, whole) == after(state, answer):
        return _as_best(entries, best.win)
    plans = _price(state, (answer, whole), replace(effort, pricing=effort.confirming))
    return _judgement(state, entries, effort, *plans)


def has_choice(state: State) -> bool:
    """Whether the search sees more than one thing to do."""
    return len(proposals(state, _GLANCE)) > 1


def with_risk(state: State, *plans: Plan) -> list[Plan]:
    return [replace(plan, risk=risk(after(state, plan.entries))) for plan in plans]


def reasons_for(state: State, better: Plan) -> tuple[Fact, ...]:
    return Coach(state).tell([better])[0].reasons


def _against_best(state: State, entries: Decisions, effort: Effort) -> tuple[Judgement, Decisions]:
    best = _best(state, effort)
    whole = _with_best_rest(state, entries, best, effort)
    if after(state, whole) == after(state, best):
        return _as_best(entries, _price(state, (whole,), effort)[0].win), whole
    return _judgement(state, entries, effort, *_price(state, (best, whole), effort)), whole


def _share(state: State, iterations: int, effort: Effort) -> int:
    return int(iterations * (1 if awaiting(state) is Awaiting.ACTION else effort.side_share))


def _best(state: State, effort: Effort) -> Decisions:
    iterations, seed = _share(state, effort.choosing, effort), 4 * effort.seed + _CHOOSING
    plan = decide(state, Budget(iterations=iterations, seed=seed, threads=1), Tuning()).plans[0]
    return plan.decisions


def _price(state: State, plans: Sequence[Decisions], effort: Effort) -> tuple[Plan, ...]:
    least = effort.pricing * len(plans) // 2
    return price(state, plans, least, effort.confirming, 4 * effort.seed + _PRICING)


def _lines(entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(map(canonical, entries))


def _with_best_rest(state: State, entries: Decisions, best: Decisions, effort: Effort) -> Decisions:
    """A sighting, a repair or the end of the record may have cut the decision short.

    The events that may follow a discard or an order are a decision of their own.
    """
    reached = after(state, entries)
    events_follow = awaiting(state) in (Awaiting.DISCARD, Awaiting.ORDER) and (
        may_play_event(reached) and any(isinstance(entry, Play) for entry in best)
    )
    if not (is_open(state, reached) or events_follow):
        return entries
    return best if best[: len(entries)] == entries else entries + _best(reached, effort)


def _as_best(entries: Decisions, win: float, margin: float = 0.0, gain: float = 0.0) -> Judgement:
    played = Priced(_lines(entries), win)
    return Judgement(Grade.GOOD, played, played, margin, gain=gain)


def _judgement(
    state: State, entered: Decisions, effort: Effort, best: Plan, played: Plan
) -> Judgement:
    """It shows the lines that were really entered, and not the rest that was added."""
    gap, margin = best.win - played.win, played.gap_margin
    grade = scale.grade(best.win, played.win, margin)
    if grade is Grade.GOOD and gap <= margin:  # counting noise as loss would only ever add up
        return _as_best(entered, played.win, margin, gain=-gap if -gap > margin else 0.0)
    if grade is Grade.INACCURACY and not _playouts_agree(state, best, played, effort):
        grade = Grade.UNCLEAR
    own, better = Priced(_lines(entered), played.win), Priced(_lines(best.entries), best.win)
    judgement = Judgement(grade, own, better, margin)
    if not judgement.flagged:
        return judgement
    best, played = with_risk(state, best, played)
    fault = diagnose(state, played.entries, best.entries, (played.risk, best.risk))
    reasons = reasons_for(state, best)
    return replace(judgement, reasons=reasons, fault=fault)


def _playouts_agree(state: State, best: Plan, played: Plan, effort: Effort) -> bool:
    """Whether whole games show half of the gap, which is small enough to be the network's error."""
    seed = 4 * effort.seed + _PLAYING_OUT
    more, fewer = (
        sum(playouts(after(state, plan.entries), effort.playouts, seed)) for plan in (best, played)
    )
    return more - fewer >= effort.playouts * (best.win - played.win) / 2


def _praised(
    state: State, entries: Decisions, whole: Decisions, effort: Effort
) -> Judgement | None:
    """A good plan is a hard one if it takes more than the routine, and the routine is far worse."""
    if all(map(is_routine, entries)):
        return None
    chance = win_chance(after(state, whole))

    def is_nearly_as_good(plan: Decisions) -> bool:
        return scale.weight(chance, win_chance(after(state, plan))) < _MAY_MATTER

    found = (plan.entries for plan in proposals(state, _GLANCE) if plan.entries is not None)
    if any(all(map(is_routine, plan)) and is_nearly_as_good(plan) for plan in found):
        return None
    if (routine := obvious_plan(state)) is None or is_nearly_as_good(routine):
        return None
    played, obvious = _price(state, (whole, routine), effort)
    if scale.grade(played.win, obvious.win, obvious.gap_margin) not in _PRAISED:
        return None
    own, other = Priced(_lines(entries), played.win), Priced(_lines(routine), obvious.win)
    played, obvious = with_risk(state, played, obvious)
    reasons = reasons_for(state, played)
    return Judgement(Grade.EXCELLENT, own, own, obvious.gap_margin, reasons, other)
