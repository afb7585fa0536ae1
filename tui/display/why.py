"""Two plans side by side: what follows each, and where they differ beyond the sampling error."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, NamedTuple

from advisor.rules.entries import Entry, Move, Way
from advisor.rules.state import Result, State
from advisor.words import Fact, percent
from search.coach.telling import behind_the_advice
from search.results import LikelyTurn, Measure, Outlook, Plan
from search.words.plans import Compared, Deed
from tui.display.facts import at_most
from tui.live.view import GameView

NOTHING: Final = "–"
_CITIES_COMPARED: Final = 3
_USUAL: Final = 0.5
_percent: Final = partial(percent, short=True)
_LOSSES: Final = {
    Result.LOST_OUTBREAKS: Compared.LOST_OUTBREAKS(),
    Result.LOST_CUBES: Compared.LOST_CUBES(),
    Result.LOST_CARDS: Compared.LOST_CARDS(),
}


class Row(NamedTuple):
    label: Fact
    figures: tuple[str, ...] = ()  # one for each plan; a heading has none
    better: int | None = None  # the plan that is better beyond the sampling error


@dataclass(frozen=True)
class Column:
    place: int  # in the shortlist
    plan: Plan
    next_turns: tuple[Fact, ...]
    route: tuple[Entry, ...]  # the plan, and then a hop to where each next turn ends most often


@dataclass(frozen=True)
class Why:
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    method: Fact
    matters: tuple[Fact, ...]  # the rest of the best plan's reasons, its needs' worth, the stakes


def why(view: GameView, place: int | None = None) -> Why | None:
    """The first plan beside the one at `place`: by default the selected one, or else the second."""
    shortlist = view.advice.shortlist
    if not shortlist.plans:
        return None
    other = min(place or shortlist.place or 1, len(shortlist.plans) - 1)
    columns = tuple(_column(view.state, at, shortlist.plans[at]) for at in sorted({0, other}))
    plans = [column.plan for column in columns]
    ahead = plans[0].outlook
    method = Compared.METHOD(futures=ahead.futures) if ahead else Compared.NOT_YET()
    best = next((plan for plan in shortlist.plans if plan.gap is None), plans[0])
    matters = behind_the_advice(view.advice.stakes, view.advice.level, best)
    return Why(columns, tuple(_rows(plans)), method, matters)


def _column(state: State, place: int, plan: Plan) -> Column:
    turns = plan.outlook.next_turns if plan.outlook else ()
    hops = (Move(Way.DIRECT, turn.city, turn.role) for turn in turns)
    told = tuple(_next_turn(state, turn) for turn in turns)
    return Column(place, plan, told, (*plan.entries, *hops))


def _next_turn(state: State, turn: LikelyTurn) -> Fact:
    player = next(player for player in state.players if player.role is turn.role)
    done = {Deed.SHARES: turn.received, Deed.BUILDS: turn.built, Deed.TREATS: turn.treated}
    deeds = [Deed.CURES(what=color) for color in turn.cured]
    deeds += [verb(what=cities) for verb, cities in done.items() if cities]
    is_named = [city for cities in done.values() for city in cities][-1:] == [turn.city]
    deeds.append(Deed.ENDS(what=None if is_named else turn.city))
    return Compared.NEXT_TURN(who=player, does=deeds, usual=turn.share > _USUAL)


def _rows(plans: Sequence[Plan]) -> Iterator[Row]:
    def row(label: Fact, figures: list[str], measure: Measure, subject: str | None = None) -> Row:
        return Row(label, tuple(figures), _better(plans, measure, subject))

    yield row(Compared.WIN(), [_percent(plan.win) for plan in plans], Measure.WIN)
    if own := [_percent(plan.team_win) for plan in plans if plan.team_win is not None]:
        yield row(Compared.OWN_WIN(), own, Measure.WIN)
    if len(risks := [plan.risk for plan in plans if plan.risk]) == len(plans):
        yield Row(Compared.THIS_TURN(unordered=any(each.is_ceiling for each in risks)))
        yield row(
            Compared.ANY_OUTBREAK(),
            [
                at_most(plan, each.outbreak) + _percent(each.outbreak)
                for plan, each in zip(plans, risks, strict=True)
            ],
            Measure.OUTBREAK_NOW,
        )
        if any(each.expected_outbreaks >= 1 for each in risks):
            counts = [f"{each.expected_outbreaks:.1f}" for each in risks]
            yield row(Compared.OUTBREAKS(), counts, Measure.OUTBREAKS_NOW)
        if any(each.loss for each in risks):
            yield row(
                Compared.LOSING(),
                [
                    at_most(p, each.loss) + _percent(each.loss)
                    for p, each in zip(plans, risks, strict=True)
                ],
                Measure.LOSS_NOW,
            )
    if len(ahead := [plan.outlook for plan in plans if plan.outlook]) < len(plans):
        return

    def means(figure: Callable[[Outlook], float | None]) -> list[str]:
        return [NOTHING if (mean := figure(each)) is None else f"{mean:.1f}" for each in ahead]

    yield Row(Compared.TWO_ROUNDS())
    yield row(Compared.OUTBREAKS(), means(lambda each: each.outbreaks), Measure.OUTBREAKS)
    claims = [claim for claim in plans[0].differences if claim.rival == plans[-1].decisions]
    cities = [claim for claim in claims if claim.measure is Measure.CITY_OUTBREAK]
    for claim in sorted(cities, key=lambda each: -abs(each.own - each.other))[:_CITIES_COMPARED]:
        label, chances = Compared.CITY(city=claim.subject), (claim.own, claim.other)
        yield row(label, [*map(_percent, chances)], claim.measure, claim.subject)
    yield row(Compared.CUBES(), means(lambda each: each.cubes), Measure.CUBES)

    yield Row(Compared.TO_THE_END(turn=ahead[0].turn))
    turns = {color: turn for each in reversed(ahead) for color, turn in each.cure_turns.items()}
    for color in sorted(turns, key=turns.__getitem__):
        figures = [
            f"{e.cure_turns[color]:.1f}" if color in e.cure_turns else NOTHING for e in ahead
        ]
        yield row(Compared.CURED(color=color), figures, Measure.CURE_TURN, color)
    yield row(Compared.SPARE_TURNS(), means(lambda each: each.turns_to_spare), Measure.WIN_TURN)
    yield Row(Compared.SPARE_OUTBREAKS(), tuple(means(lambda each: each.outbreaks_to_spare)))
    for cause, words in _LOSSES.items():
        if any(cause in each.losses for each in ahead):
            shares = (_percent(e.losses.get(cause, 0)) if e.losses else NOTHING for e in ahead)
            yield Row(words, tuple(shares))


def _better(plans: Sequence[Plan], measure: Measure, subject: str | None) -> int | None:
    wanted = plans[-1].decisions, measure, subject
    claims = (c for c in plans[0].differences if (c.rival, c.measure, c.subject) == wanted)
    return next((int(not claim.is_gain) for claim in claims), None)
