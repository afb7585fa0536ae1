"""An arena's result, in words and as JSON."""

from collections.abc import Iterator
from typing import Final

from advisor.rules.endings import RESULTS
from advisor.rules.state import Result
from search.arena.match import Scorecard, Standing
from search.arena.statistics import Band, Estimate, calibration

_CAUSES: Final = (Result.LOST_OUTBREAKS, Result.LOST_CUBES, Result.LOST_CARDS)
_VERDICTS: Final = {True: "better", False: "no better", None: "undecided"}


def arena_document(standing: Standing, gain: float | None, calibrate: bool) -> dict[str, object]:
    first, *rivals = (_record_document(record, calibrate) for record in standing.records)
    if rivals:
        first |= {"rival": rivals[0], "difference": standing.difference}
        first["difference_without_luck"] = standing.difference_without_luck
    if gain:
        first["verdict"] = _VERDICTS[standing.verdict(gain / 100)]
    return first


def _record_document(record: Scorecard, calibrate: bool) -> dict[str, object]:
    document: dict[str, object] = {
        "games": record.results.total(),
        "wins": record.results[Result.WON],
        "win_rate": record.win_rate,
        "without_luck": record.without_luck,
        "losses": {cause: record.results[cause] for cause in _CAUSES},
        "seconds_a_turn": record.seconds / record.turns,
        "depth": record.depth,
    }
    return document | {"calibration": calibration(record.forecasts)} if calibrate else document


def progress_text(standing: Standing) -> str:
    return " against ".join(f"{record.win_rate.value:.1%}" for record in standing.records)


def arena_text(standing: Standing, gain: float | None, calibrate: bool) -> str:
    lines = []
    for title, record in zip(("Won", "The rival won"), standing.records, strict=False):
        rate, merit = record.win_rate, record.without_luck
        losses = ", ".join(f"{record.results[cause]} {RESULTS[cause]}" for cause in _CAUSES)
        lines += [
            f"{title} {record.results[Result.WON]} of {standing.deals} games: {rate.value:.1%} "
            f"(95% interval {rate.low:.1%} to {rate.high:.1%})",
            f"  With the luck taken out: {merit.value:.1%} ({merit.low:.1%} to {merit.high:.1%})",
            f"  Lost: {losses}",
            f"  {record.seconds / record.turns:.3f} s of one core a turn, "
            f"looking up to {record.depth} turns ahead",
        ]
        lines += calibration_lines(record) if calibrate else ()
    if len(standing.records) > 1:
        lines.append(f"The rival's gain on the same deals: {_points(standing.difference)}")
        lines.append(f"  With the luck taken out: {_points(standing.difference_without_luck)}")
    if gain:
        lines.append(
            f"Sequential test for {gain:g} points: {_VERDICTS[standing.verdict(gain / 100)]}"
        )
    return "\n".join(lines)


def _points(estimate: Estimate) -> str:
    value, low, high = (100 * part for part in (estimate.value, estimate.low, estimate.high))
    return f"{value:+.1f} points ({low:+.1f} to {high:+.1f})"


def calibration_lines(record: Scorecard) -> Iterator[str]:
    def line(title: str, band: Band) -> str:
        return (
            f"  {title:>9}: {band.turns:>6} turns, shown {band.shown:5.1%}, {_points(band.error)}"
        )

    found = calibration(record.forecasts)
    yield "  Won minus shown, by the chance shown:"
    for tenth, band in enumerate(found.tenths):
        if band:
            yield line(f"{10 * tenth}-{10 * tenth + 10}%", band)
    yield line("all", found.overall)
    yield f"  Brier score {found.brier:.4f}"
    yield f"  True log-odds = {found.slope:.3f} x shown {found.shift:+.3f}"
