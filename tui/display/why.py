"""Two plans side by side: what follows each, and where they differ beyond the sampling error."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from advisor.rules.entries import Entry, Move, Way
from advisor.rules.names import card_names, city_name, counted, listing, player_name, sentence
from advisor.rules.state import Result, State
from search.results import LikelyTurn, Measure, Outlook, Plan
from search.wording import percent
from tui.live.view import GameView

NOTHING: Final = "–"
_CITIES_COMPARED: Final = 3
_LOSSES: Final = {
    Result.LOST_OUTBREAKS: "Of the losses, by outbreaks",
    Result.LOST_CUBES: "Of the losses, out of cubes",
    Result.LOST_CARDS: "Of the losses, out of cards",
}


class Row(NamedTuple):
    label: str
    figures: tuple[str, ...] = ()  # one for each plan; a heading has none
    better: int | None = None  # the plan that is better beyond the sampling error


@dataclass(frozen=True)
class Column:
    place: int  # in the shortlist
    plan: Plan
    next_turns: tuple[str, ...]
    route: tuple[Entry, ...]  # the plan, and then a hop to where each next turn ends most often


@dataclass(frozen=True)
class Why:
    """Sentences use English names."""

    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    method: str


def why(view: GameView, place: int | None = None) -> Why | None:
    """The first plan beside the one at `place`: by default the selected one, or else the second."""
    shortlist = view.advice.shortlist
    if not shortlist.plans:
        return None
    other = min(place or shortlist.place or 1, len(shortlist.plans) - 1)
    columns = tuple(_column(view.state, at, shortlist.plans[at]) for at in sorted({0, other}))
    plans = [column.plan for column in columns]
    method = "The search has not played these plans on yet."
    if ahead := plans[0].outlook:
        method = (
            f"Means over the same {counted(ahead.futures, 'future')}, played on by the advisor's "
            "quick judgement. A mark shows a difference beyond the sampling error."
        )
    return Why(columns, tuple(_rows(plans)), method)


def _column(state: State, place: int, plan: Plan) -> Column:
    turns = plan.outlook.next_turns if plan.outlook else ()
    hops = (Move(Way.DIRECT, turn.city, turn.role) for turn in turns)
    told = tuple(_next_turn(state, turn) for turn in turns)
    return Column(place, plan, told, (*plan.entries, *hops))


def _next_turn(state: State, turn: LikelyTurn) -> str:
    player = next(player for player in state.players if player.role is turn.role)
    deeds = [f"cures {color}" for color in turn.cured]
    for verb, cards in (
        ("shares", turn.received),
        ("builds in", turn.built),
        ("treats", turn.treated),
    ):
        deeds += [f"{verb} {card_names(cards)}"] if cards else []
    city = city_name(turn.city)
    deeds.append("ends there" if deeds and deeds[-1].endswith(f" {city}") else f"ends in {city}")
    return sentence(f"{player_name(player)} {listing(deeds)} ({percent(turn.share)}).")


def _rows(plans: Sequence[Plan]) -> Iterator[Row]:
    def row(label: str, figures: list[str], measure: Measure, subject: str | None = None) -> Row:
        return Row(label, tuple(figures), _better(plans, measure, subject))

    yield row("Chance of winning", [percent(plan.win) for plan in plans], Measure.WIN)
    if own := [percent(plan.team_win) for plan in plans if plan.team_win is not None]:
        yield row("The same, on your own", own, Measure.WIN)
    if len(risks := [plan.risk for plan in plans if plan.risk]) == len(plans):
        is_unordered = any(plan.awaits_order for plan in plans)
        yield Row("This turn, before ordering" if is_unordered else "This turn")
        yield row("Any outbreak", [percent(each.outbreak) for each in risks], Measure.OUTBREAK_NOW)
        if any(each.expected_outbreaks >= 1 for each in risks):
            counts = [f"{each.expected_outbreaks:.1f}" for each in risks]
            yield row("Outbreaks", counts, Measure.OUTBREAKS_NOW)
        if any(each.loss for each in risks):
            yield row("Losing", [percent(each.loss) for each in risks], Measure.LOSS_NOW)
    if len(ahead := [plan.outlook for plan in plans if plan.outlook]) < len(plans):
        return

    def means(figure: Callable[[Outlook], float | None]) -> list[str]:
        return [NOTHING if (mean := figure(each)) is None else f"{mean:.1f}" for each in ahead]

    yield Row("In two rounds")
    yield row("Outbreaks", means(lambda each: each.outbreaks), Measure.OUTBREAKS)
    claims = [claim for claim in plans[0].differences if claim.rival == plans[-1].decisions]
    cities = [claim for claim in claims if claim.measure is Measure.CITY_OUTBREAK]
    for claim in sorted(cities, key=lambda each: -abs(each.own - each.other))[:_CITIES_COMPARED]:
        label, chances = f"One in {city_name(claim.subject or '')}", (claim.own, claim.other)
        yield row(label, [*map(percent, chances)], claim.measure, claim.subject)
    yield row("Cubes on the board", means(lambda each: each.cubes), Measure.CUBES)

    yield Row(f"To the end, from turn {ahead[0].turn}")
    turns = {color: turn for each in reversed(ahead) for color, turn in each.cure_turns.items()}
    for color in sorted(turns, key=turns.__getitem__):
        figures = [
            f"{e.cure_turns[color]:.1f}" if color in e.cure_turns else NOTHING for e in ahead
        ]
        yield row(f"{color.capitalize()} is cured in turn", figures, Measure.CURE_TURN, color)
    yield row("Turns to spare in a win", means(lambda each: each.turns_to_spare), Measure.WIN_TURN)
    yield Row("Outbreaks to spare in a win", tuple(means(lambda each: each.outbreaks_to_spare)))
    for cause, words in _LOSSES.items():
        if any(cause in each.losses for each in ahead):
            shares = (percent(e.losses.get(cause, 0)) if e.losses else NOTHING for e in ahead)
            yield Row(words, tuple(shares))


def _better(plans: Sequence[Plan], measure: Measure, subject: str | None) -> int | None:
    wanted = plans[-1].decisions, measure, subject
    claims = (c for c in plans[0].differences if (c.rival, c.measure, c.subject) == wanted)
    return next((int(not claim.is_gain) for claim in claims), None)
