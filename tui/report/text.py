"""The summary and a single moment as styled lines, for the app and for the command."""

from itertools import zip_longest
from typing import Final

from rich.text import Text

from search.review import commentary, summary
from search.review.commentary import sign_of, signed
from search.review.findings import Kind, Moment
from tui.display.lines import flow, heading, lead_in, spread, wrap
from tui.display.piece_style import picks
from tui.display.secret_log import log_lines
from tui.report.text_graph import grade_style
from tui.report.wording import Report

_LEDGER_WIDTH: Final = 29
_NAME_WIDTH: Final = 14
_GAP: Final = 3


def opening(report: Report, width: int) -> list[Text]:
    """The story."""
    return wrap(" ".join(report.narrative), width)


def lessons(report: Report, width: int, practice: str) -> list[Text]:
    """The scale, the lessons and the level. `practice` says how to start a drill."""
    style = report.style
    lines = wrap(Text(report.scale, style.faint), width)
    if report.lessons:
        lines += [Text(), heading("What to work on", style, width)]
    for told in report.lessons:
        moment = report.review.moments[told.example]
        example = Text.assemble((f"{report.title(moment)}. ", style.accent), told.fault)
        example.stylize(picks(str(told.example)))
        lines += wrap(Text.assemble((f"{told.title}: ", style.strong), f"{told.extent}."), width, 2)
        for line in (Text(told.advice), example):
            lines += wrap(Text.assemble("  ", line), width, 2)
    lines += wrap(Text(practice, style.faint), width) if report.lessons else []
    return [*lines, Text(), *wrap(" ".join(report.level), width)]


def overview(report: Report, width: int, by_player: bool) -> list[Text]:
    """The ledger beside the turning points, then each turn, accuracy and habits."""
    style, right = report.style, max(width - _LEDGER_WIDTH - _GAP, 20)
    columns = zip_longest(_ledger(report), _turning_points(report, right), fillvalue=Text())
    lines = [
        Text.assemble(spread(left, Text(), _LEDGER_WIDTH + _GAP), rest) for left, rest in columns
    ]
    lines += wrap(Text(report.on_shares, style.faint), width) if report.on_shares else []
    if report.own_decisions:
        lines += [Text(), heading("Your own decisions, in points", style, width)]
        lines += _own_decisions(report, width)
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
    return [heading("Where the chance went", style, _LEDGER_WIDTH)] + [
        spread(Text(share.label), Text(share.figure, style.strong), _LEDGER_WIDTH)
        for share in report.shares
    ]


def _own_decisions(report: Report, width: int) -> list[Text]:
    moments = {place: report.review.moments[place] for place in report.own_decisions}
    names = {place: _name(report, moment) for place, moment in moments.items()}
    room, cells = min(max(name.cell_len for name in names.values()), 11 + _NAME_WIDTH) + 8, []
    for place, moment in moments.items():
        figure = f"{signed(summary.points(moment))} {sign_of(moment):<2}"
        cell = spread(names[place], Text(figure, grade_style(moment, report.style)), room)
        cell.stylize(picks(str(place)))
        cells.append(cell)
    return flow(cells, width, gap=2)


def _name(report: Report, moment: Moment) -> Text:
    episode, name = moment.episode, Text(f"{moment.episode.turn:>2} {_short(report.who(moment))}")
    kind = Kind.EVENT if episode.kind is Kind.HELD else episode.kind
    return name if kind is Kind.ACTIONS else name.append(f" {kind}", report.style.faint)


def _short(name: str) -> str:
    """A long role is known by its first word."""
    return name if len(name) <= _NAME_WIDTH else name.split()[0]


def _turning_points(report: Report, width: int) -> list[Text]:
    style, lines = report.style, []
    for number, place in enumerate(report.turning_points, 1):
        moment = report.review.moments[place]
        title = Text.assemble((f"{number}  {report.title(moment)}: ", style.strong))
        title = spread(title.append_text(report.happened(moment)), Text(), width)
        title.stylize(picks(str(place)))
        lines += [title, *wrap(Text.assemble("   ", _verdict(report, moment)), width, 3)]
    return [
        heading("Turning points", style, width),
        *(lines or [Text("No moment moved the chance much.")]),
    ]


def _verdict(report: Report, moment: Moment) -> Text:
    return lead_in(commentary.verdict(moment), report.style, grade_style(moment, report.style))


def details(report: Report, moment: Moment, width: int, with_answer: bool) -> list[Text]:
    style, played, other = report.style, report.played(moment), report.other(moment)
    said = [
        Text.assemble((f"{played.label}: ", style.faint), played.text),
        _verdict(report, moment),
        *map(Text, report.consequences(moment)),
    ]
    is_praised = bool(moment.judgement and moment.judgement.obvious)
    if other and (with_answer or is_praised):
        ink = style.faint if is_praised else style.good
        said.append(Text.assemble((f"{other.label}: ", ink), other.text))
        said += map(Text, report.reasons(moment))
    figure = Text(report.figure(moment), grade_style(moment, style))
    title = heading(report.title(moment), style, width, figure)
    return [title, *(part for line in said for part in wrap(line, width, 2))]
