"""A review as one page that needs no network and runs no script."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Final
from xml.etree.ElementTree import Element, tostring

from advisor.record import RecordError
from advisor.record.atomic import write_atomically
from advisor.record.errors import cause
from advisor.rules.board import CITIES
from advisor.rules.names import counted
from advisor.rules.state import State
from search.review.findings import DECISIONS, Moment
from search.review.sentences import signed
from search.review.story import Share
from tui.display import secret_log
from tui.display.piece_style import STATION
from tui.display.scene import Scene
from tui.report import drawings
from tui.report.markup import tag
from tui.report.wording import LANDMARK_NAMES, LANDMARK_SIGNS, Report

_START: Final = '<!doctype html>\n<html lang="en" data-made-by="pandemic-advisor">'
_POLICY: Final = "default-src 'none'; style-src 'unsafe-inline'"
_METHOD: Final = (
    "Chances are the advisor's estimates. Points are of your own chance. A decision is graded only "
    "on what the table knew at the time, and by the chance following the advice. "
    "Luck is what the cards left, less the average over what could have come."
)


def page(report: Report, by_player: bool) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", f"Pandemic: {report.headline}"),
        tag("style", files("tui.report").joinpath("page.css").read_text("utf-8")),
    )
    body = tag(
        "body", _header(report), tag("main", _sections(report, by_player)), tag("footer", _METHOD)
    )
    return "\n".join(
        [_START, *(tostring(part, "unicode", method="html") for part in (head, body)), "</html>\n"]
    )


def write_page(text: str, path: Path) -> str:
    """Replaces an earlier page or an empty file, and nothing else. Returns what to tell."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                if not _START.encode().startswith(file.read(len(_START))):
                    raise RecordError(path, "It is not a review's page, so it is left as it is.")
        write_atomically(path, text.encode())
    except OSError as error:
        raise RecordError(path, f"Could not write it: {cause(error)}.") from error
    return f"The page is in {path.resolve()}."


def _header(report: Report) -> Element:
    options = report.state.options
    kind = [counted(options.epidemics, "Epidemic"), *sorted(options.challenges)]
    return tag(
        "header",
        tag("p.kicker", " · ".join(["Pandemic review", *kind])),
        tag("h1", report.headline),
        tag("ul.team", (tag("li", member) for member in report.team)),
    )


def _sections(report: Report, by_player: bool) -> Iterator[Element]:
    turning, (level, *rest) = report.own.turning_points, report.opening
    yield tag("section.story", tag("p", level), tag("p", " ".join(rest)))
    if report.lessons:
        yield tag("section", tag("h2", "What to work on"), tag("div.lessons", _lessons(report)))
    yield tag(
        "section",
        tag("h2", "Your chance of winning, turn by turn"),
        drawings.graph(report),
        _legend(),
    )
    longest = max(100, *(abs(share.points) for share in report.shares))
    ledger = tag("table.ledger", (_share(share, longest) for share in report.shares))
    accuracies = [
        tag("li", tag("b", who), f" {said}") for who, said in report.accuracies(by_player)
    ]
    habits = [tag("h2", "Habits"), tag("ul", (tag("li", habit) for habit in report.habits))]
    yield tag(
        "div.pair",
        tag("section", tag("h2", "Where your own chance went"), ledger),
        tag(
            "section",
            tag("h2", "Accuracy"),
            tag("ul", accuracies),
            habits if report.habits else None,
        ),
    )
    if report.secret:
        path = [*secret_log.trail(report.secret)]
        lines = (
            tag("li", line.plain) for line in secret_log.log_lines(report.secret, report.style)
        )
        world = drawings.world(Scene(report.state), None, report.style, "map-secret", path)
        yield tag("section", tag("h2", "The Bio-Terrorist's path"), world, tag("ul.hands", lines))
    if report.own_turns:
        title, total = tag("h2", "Your own turns, against the advice"), report.own_turns_total
        yield tag("section", title, tag("ul.turns", _own_turns(report)), tag("p.total", total))
    if turning:
        yield tag("h2", "Turning points")
        yield from (_moment(report, place, number) for number, place in enumerate(turning, 1))
    notable = [place for place in report.notable if place not in turning]
    if notable:
        yield tag("h2", "Other decisions of note")
        yield from (_moment(report, place, None) for place in notable)


def _lessons(report: Report) -> Iterator[Element]:
    for told in report.lessons:
        title = report.title(report.review.moments[told.example])
        yield tag(
            "div",
            tag("h3", told.title),
            tag("p.kicker", told.extent.capitalize()),
            tag("p", told.advice),
            tag("p", tag("a", title, href=f"#moment-{told.example}"), f". {told.fault}"),
        )


def _own_turns(report: Report) -> Iterator[Element]:
    for turn in report.own_turns:
        judgement = report.review.moments[turn.place].judgement
        name, figure = f"{turn.turn} {turn.who}", f"{turn.sign} {signed(turn.points / 100)}"
        yield tag(
            "li",
            tag("a", name, href=f"#moment-{turn.place}") if turn.sign else tag("span", name),
            tag(f"b.{judgement.grade}" if judgement else "b", figure),
        )


def _legend() -> Element:
    curves = [("own", "━", "on your own"), ("advised", "┅", "following the advice")]
    keys = [(mark, sign, LANDMARK_NAMES[mark]) for mark, sign in LANDMARK_SIGNS.items()]
    dots = [
        ("excellent", "excellent"),
        ("inaccuracy", "inaccuracy"),
        ("mistake", "mistake or blunder"),
    ]
    return _keys([*curves, *keys, *((kind, "●", name) for kind, name in dots)])


def _keys(keys: list[tuple[str, str, str]], remark: str = "") -> Element:
    parts = [tag("span", tag(f"b.{kind}", sign), f" {name}") for kind, sign, name in keys]
    return tag("p.legend", parts, tag("span", remark) if remark else None)


def _share(share: Share, longest: int) -> Element:
    side = "level" if share.is_level else "gain" if share.points > 0 else "loss"
    bar = tag(f"span.bar.{side}", style=f"width:{100 * abs(share.points) // longest}%")
    return tag(f"tr.{side}", tag("th", share.label), tag("td.figure", share.figure), tag("td", bar))


def _moment(report: Report, place: int, number: int | None) -> Element:
    """A turning point has a number. It comes with the map, as a lesson's example does."""
    moment = report.review.moments[place]
    judgement = moment.judgement
    change = report.change(moment)
    title = tag(
        "h3",
        tag("span.badge", str(number)) if number else None,
        tag("span.title", report.title(moment)),
        tag("span.swing." + ("gain" if change > 0 else "loss"), signed(change)),
    )
    label = "Played" if moment.episode.kind in DECISIONS else "Entered"
    plans = [tag("dt.played", label), tag("dd", report.happened(moment).plain)]
    if judgement and (other := judgement.obvious or judgement.best):
        name = tag("dt", "Obvious") if judgement.obvious else tag("dt.better", "Better")
        plans += [name, tag("dd", report.plan(other.lines).plain)]
    said = [*report.consequences(moment), *report.reasons(moment)]
    with_map = number or any(told.example == place for told in report.lessons)
    return tag(
        "section.moment",
        title,
        tag("p.verdict", report.verdict(moment)),
        tag("dl", plans),
        tag("ul", (tag("li", sentence) for sentence in said)) if said else None,
        _board(report, moment, place) if with_map else None,
        id=f"moment-{place}",
    )


def _board(report: Report, moment: Moment, place: int) -> list[Element]:
    scene = report.scene(moment)
    better = report.scene(moment, better=True) if moment.flagged else None
    keys = [("played", "━", "played")] * bool(scene.legs)
    keys += [("better", "━", "better")] * bool(better and better.legs)
    keys += [("fresh", "●", "new cubes")] * bool(scene.placed)
    keys.append(("station", STATION, "station"))
    state = scene.state
    tracks = f"{counted(state.outbreaks, 'outbreak')}, {counted(state.epidemics, 'Epidemic')}"
    world = drawings.world(scene, better, report.style, f"map-{place}")
    return [world, _keys(keys, tracks), tag("ul.hands", _hands(report, state))]


def _hands(report: Report, state: State) -> Iterator[Element]:
    style = report.style
    for player in state.players:
        cards = [
            tag(
                f"span.card.{CITIES[card].color if card in CITIES else 'event'}",
                style.card(card).plain,
            )
            for card in (*player.hand, player.stored)
            if card
        ]
        who = tag("b.pawn", style.pawn(player.role).plain), " ", tag("b", style.who(player))
        yield tag("li", who, cards or tag("span.card", "no cards"))
