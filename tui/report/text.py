"""The summary and a single moment as styled lines, for the app and for the command."""

from itertools import zip_longest
from typing import Final

from rich.text import Text

from search.review.findings import DECISIONS, Moment
from search.review.sentences import sign_of, signed
from tui.display.lines import flow, heading, lead_in, spread, wrap
from tui.display.piece_style import picks
from tui.display.secret_log import log_lines
from tui.report.text_graph import grade_style
from tui.report.wording import Report

_LEDGER_WIDTH: Final = 29
_NAME_WIDTH: Final = 14
_GAP: Final = 3


def opening(report: Report, width: int, practice: str) -> list[Text]:
    """The story and the lessons. `practice` says how to start a drill."""
    style, (level, *rest) = report.style, report.opening
    lines = [*wrap(level, width), *wrap(" ".join(rest), width)]
    if report.lessons:
        lines += [Text(), heading("What to work on", style, width)]
    for told in report.lessons:
        moment = report.review.moments[told.example]
        example = Text.assemble((f"{report.title(moment)}. ", style.accent), told.fault)
        example.stylize(picks(str(told.example)))
        lines += wrap(Text.assemble((f"{told.title}: ", style.strong), f"{told.extent}."), width, 2)
        for line in (Text(told.advice), example):
            lines += wrap(Text.assemble("  ", line), width, 2)
    return lines + (wrap(Text(practice, style.faint), width) if report.lessons else [])


def overview(report: Report, width: int, by_player: bool) -> list[Text]:
    """The ledger beside the turning points, then each turn, accuracy and habits."""
    style, right = report.style, max(width - _LEDGER_WIDTH - _GAP, 20)
    columns = zip_longest(_ledger(report), _turning_points(report, right), fillvalue=Text())
    lines = [
        Text.assemble(spread(left, Text(), _LEDGER_WIDTH + _GAP), rest) for left, rest in columns
    ]
    if report.own_turns:
        lines += [Text(), heading("Your own turns, against the advice", style, width)]
        lines += [*_own_turns(report, width), *wrap(report.own_turns_total, width)]
    if report.secret:
        lines += [Text(), heading("The Bio-Terrorist's path", style, width)]
        lines += [part for line in log_lines(report.secret, style) for part in wrap(line, width, 2)]
    lines += [Text(), heading("Accuracy", style, width)]
    for who, figures in report.accuracies(by_player):
        lines += wrap(Text.assemble((f"{who}: ", style.strong), figures), width, 2)
    if report.habits:
        lines += [Text(), heading("Habits", style, width)]
        lines += [part for habit in report.habits for part in wrap(habit, width, 2)]
    return lines


def _ledger(report: Report) -> list[Text]:
    style = report.style
    return [heading("Your own chance", style, _LEDGER_WIDTH)] + [
        spread(Text(share.label), Text(share.figure, style.strong), _LEDGER_WIDTH)
        for share in report.shares
    ]


def _own_turns(report: Report, width: int) -> list[Text]:
    names = [Text(f"{turn.turn:>2} {_short(turn.who)}") for turn in report.own_turns]
    room, cells = min(max(name.cell_len for name in names), 3 + _NAME_WIDTH) + 7, []
    for turn, name in zip(report.own_turns, names, strict=True):
        ink = grade_style(report.review.moments[turn.place], report.style)
        cell = spread(name, Text(f"{signed(turn.points / 100)} {turn.sign:<2}", ink), room)
        cell.stylize(picks(str(turn.place)))
        cells.append(cell)
    return flow(cells, width, gap=2)


def _short(name: str) -> str:
    """A long role is known by its first word."""
    return name if len(name) <= _NAME_WIDTH else name.split()[0]


def _turning_points(report: Report, width: int) -> list[Text]:
    style, lines = report.style, []
    for number, place in enumerate(report.own.turning_points, 1):
        moment = report.review.moments[place]
        title = Text.assemble((f"{number}  {report.title(moment)}: ", style.strong))
        title = spread(title.append_text(report.happened(moment)), Text(), width)
        title.stylize(picks(str(place)))
        lines += [title, *wrap(Text.assemble("   ", _verdict(report, moment)), width, 3)]
    return [heading("Turning points", style, width), *(lines or [Text("Nothing stands out.")])]


def _verdict(report: Report, moment: Moment) -> Text:
    return lead_in(report.verdict(moment), grade_style(moment, report.style))


def details(report: Report, moment: Moment, width: int, with_answer: bool) -> list[Text]:
    style, judgement = report.style, moment.judgement
    label = "Played: " if moment.episode.kind in DECISIONS else ""
    said = [
        Text.assemble((label, style.faint), report.happened(moment)),
        _verdict(report, moment),
        *map(Text, report.consequences(moment)),
    ]
    if judgement and judgement.obvious:
        said.append(Text.assemble(("Obvious: ", style.faint), report.plan(judgement.obvious.lines)))
        said += map(Text, report.reasons(moment))
    elif judgement and with_answer and judgement.loss:
        label = "Better: " if judgement.flagged else "The advisor's: "
        said.append(Text.assemble((label, style.good), report.plan(judgement.best.lines)))
        said += map(Text, report.reasons(moment))
    chance = report.own.after(moment, moment.win)
    figures = f"{sign_of(moment)} {signed(report.change(moment))} → {chance:.0%}".lstrip()
    title = heading(report.title(moment), style, width, Text(figures, grade_style(moment, style)))
    return [title, *(part for line in said for part in wrap(line, width, 2))]
