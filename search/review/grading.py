"""Grades one decision. It is given a position and some entries, so it cannot know what followed.

The best plan is chosen on one batch of futures, and priced beside the table's on another. A
decision that a sighting, a repair or the record's end cut short is graded as if it had been
finished in the best way.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from advisor.notation import canonical, parse
from advisor.rules.entries import Entry, Pass, Play
from advisor.rules.state import Awaiting, Result, State
from advisor.rules.status import awaiting
from search import widths
from search.analysis.apply_entries import after
from search.analysis.risk import risk, risk_after, survival
from search.mcts.advice import decide
from search.mcts.proposals import proposals
from search.mcts.tuning import Tuning
from search.results import Budget, Decisions, Plan
from search.review import scale
from search.review.episodes import is_open, may_play_event
from search.review.findings import Effort, Grade, Judgement, Priced
from search.review.mistakes import diagnose
from search.review.praise import praised
from search.review.pricing import price, price_as_foreseen

# Each stage meets futures of its own: those that chose a plan would flatter it.
_CHOOSING, _PRICING = 1, 2
_MAY_MATTER: Final = 5.0  # points
_FLAGGED_FROM: Final = scale.THRESHOLDS[Grade.INACCURACY]
_GLANCE: Final = Tuning(root_width=widths.GLANCE, plans=8)
_GLANCE_SAMPLES: Final = 4000


def judge(state: State, entries: Decisions, effort: Effort) -> Judgement:
    """`entries` beside the best plan. If they leave the decision open, the best rest is added."""
    judgement, whole = _against_best(state, entries, effort)
    is_whole = after(state, whole) == after(state, entries)
    return (
        praised(state, whole, judgement, effort) if is_whole and not judgement.loss else judgement
    )


def judge_advised(state: State, entries: Decisions, effort: Effort) -> Judgement:
    """A longer search than the review's chose these, so they lose nothing unless it is plain."""
    plans = entries, proposals(state, _GLANCE)[0].entries or ()
    own, network = price(state, plans, replace(effort, most_futures=0), 0)
    if scale.change(own.win, network.win) >= _MAY_MATTER:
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
    effort = replace(effort, futures=effort.most_futures)
    plans = compared(state, answer, whole, effort, least=scale.PASS_MARK + 1)
    return _judgement(state, entries, effort, *plans)


def compared(
    state: State, best: Decisions, other: Decisions, effort: Effort, least: int = _FLAGGED_FROM
) -> tuple[Plan, ...]:
    """Both with their chances. A cost from `least` points up to a blunder's is priced again, as it
    often comes only from an exact follow-up that the narrow beam overlooks."""
    ahead, behind = plans = _price(state, (best, other), effort)
    cost = round(scale.cost(ahead.win, behind.win, behind.gap_margin))
    is_slight = least <= cost < scale.THRESHOLDS[Grade.BLUNDER]
    return (
        _price(state, (best, other), effort.deeper) if is_slight and not effort.is_deep else plans
    )


def at_best(state: State, effort: Effort) -> Plan:
    """The best plan, with its chance."""
    return _over(state) or _price(state, (_best(state, effort),), effort)[0]


def foreseen(state: State, effort: Effort) -> Plan:
    """The chance that the search of an earlier position expects here."""
    return _over(state) or price_as_foreseen(state, effort, 4 * effort.seed + _PRICING)


def has_choice(state: State) -> bool:
    """Whether the search sees more than one thing to do."""
    return len(proposals(state, _GLANCE)) > 1


def _over(state: State) -> Plan | None:
    return Plan((), float(state.result is Result.WON), 0.0) if state.result else None


def _against_best(state: State, entries: Decisions, effort: Effort) -> tuple[Judgement, Decisions]:
    best = _best(state, effort)
    whole = _with_best_rest(state, entries, best, effort)
    if after(state, whole) == after(state, best):
        return _as_best(entries, _price(state, (whole,), effort)[0].win), whole
    return _judgement(state, entries, effort, *compared(state, best, whole, effort)), whole


def _share(state: State, iterations: int, effort: Effort) -> int:
    return int(iterations * (1 if awaiting(state) is Awaiting.ACTION else effort.side_share))


def _best(state: State, effort: Effort) -> Decisions:
    iterations, seed = _share(state, effort.choosing, effort), 4 * effort.seed + _CHOOSING
    budget = Budget(iterations=iterations, seed=seed, threads=1)
    tuning = Tuning(race_beam=widths.RACE_LINES, race_work=effort.race_work)
    return decide(state, budget, tuning).plans[0].decisions


def _price(state: State, plans: Sequence[Decisions], effort: Effort) -> tuple[Plan, ...]:
    return price(state, plans, effort, 4 * effort.seed + _PRICING)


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


def _as_best(entries: Decisions, win: float, margin: float = 0.0) -> Judgement:
    played = Priced(_lines(entries), win)
    return Judgement(Grade.GOOD, played, played, margin)


def _survival(state: State, plan: Decisions) -> float:
    """The full count is slow, and most turns cannot lose."""
    reached = after(state, plan)
    can_lose = risk(reached, samples=_GLANCE_SAMPLES).loss
    return survival(state, reached, risk_after(state, plan)) if can_lose else 1.0


def _judgement(
    state: State, entered: Decisions, effort: Effort, best: Plan, played: Plan
) -> Judgement:
    """It shows the lines that were really entered, and not the rest that was added."""
    margin, limits = played.gap_margin, [1.0, 1.0]
    if round(scale.cost(best.win, played.win, margin)):
        limits = [_survival(state, plan.entries) for plan in (best, played)]
        best, played = (
            replace(p, win=min(p.win, most)) for p, most in zip((best, played), limits, strict=True)
        )
    cost = scale.cost(best.win, played.win, margin)
    if not round(cost):
        return _as_best(entered, max(best.win, played.win), margin)
    win = played.win and scale.chance_at(scale.points(best.win) - cost)
    win = min(win, limits[1])
    own, better = (
        Priced(_lines(entered), win, limits[1]),
        Priced(_lines(best.entries), best.win, limits[0]),
    )
    judgement = Judgement(scale.grade_of(scale.change(win, best.win)), own, better, margin)
    if not judgement.flagged:
        return judgement
    fault, reasons = diagnose(state, best, played, effort)
    return replace(judgement, reasons=reasons, fault=fault)
