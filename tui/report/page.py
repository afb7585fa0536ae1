"""A review as one page that needs no network. Its script only steps through the moments."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Final
from xml.etree.ElementTree import Element

from advisor.record import RecordError
from advisor.record.atomic import write_atomically
from advisor.record.errors import cause
from advisor.rules.board import CITIES
from advisor.rules.names import counted
from advisor.rules.state import State
from advisor.rules.status import is_cured
from search.review.commentary import sign_of
from search.review.findings import Moment
from search.review.story import Share
from tui.display import secret_log
from tui.display.box_names import box_names, challenge_names
from tui.display.piece_style import STATION, by_color
from tui.display.scene import Scene
from tui.report.board import board, world
from tui.report.graph import graph, graph_legend, keys
from tui.report.markup import as_html, tag
from tui.report.wording import Report

_START: Final = '<!doctype html>\n<html lang="en" data-made-by="pandemic-advisor">'
_METHOD: Final = (
    "Chances are the advisor's estimates. A decision is graded only on what the table knew at the "
    "time. Luck is what the cards left, less the average over what could have come."
)


def page(report: Report, by_player: bool) -> str:
    script = asset("page.js")
    allowed = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{allowed}'"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", f"Pandemic: {report.headline}"),
        tag("style", asset("page.css"), asset("graph.css")),
    )
    main = tag("main", _story(report), _figures(report, by_player), _game(report))
    ending = tag("footer", _METHOD), tag("script", script)
    body = tag("body", world(report.style), _header(report), main, ending)
    return "\n".join([_START, as_html(head), as_html(body), "</html>\n"])


def asset(name: str) -> str:
    return files("tui.report").joinpath(name).read_text("utf-8")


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
    kind = [counted(options.epidemics, "Epidemic"), *box_names(options)]
    kind += [challenge_names(options.challenges)] if options.challenges else []
    return tag(
        "header",
        tag("p.note", " · ".join(["Pandemic review", *kind])),
        tag("h1", report.headline),
        tag("ul.team", (tag("li", member) for member in report.team)),
    )


def _link(place: int) -> dict[str, str]:
    return {"href": f"#moment-{place}"}


def _story(report: Report) -> Element:
    told = (tag("p", sentence) for sentence in report.narrative)
    return tag("section.story", told, tag("p.note", report.scale))


def _figures(report: Report, by_player: bool) -> Iterator[Element]:
    if report.lessons:
        yield tag("section", tag("h2", "What to work on"), tag("div.lessons", _lessons(report)))
    longest = max(100, *(abs(share.percent) for share in report.shares))
    ledger = tag("table.ledger", (_share(share, longest) for share in report.shares))
    rows = (tag("li", tag("b", who), f" {said}") for who, said in report.accuracies(by_player))
    habits = [tag("h2", "Habits"), tag("ul", (tag("li", habit) for habit in report.habits))]
    level = tag("h2", "Your level"), tag("p", " ".join(report.level))
    yield tag(
        "div.pair",
        tag("section", tag("h2", "Where the chance went"), ledger, tag("p.note", report.on_shares)),
        tag("section", level, tag("h2", "Accuracy"), tag("ul", rows), habits * bool(report.habits)),
    )
    if report.secret:
        log = (tag("li", line.plain) for line in secret_log.log_lines(report.secret, report.style))
        path = board(Scene(report.state), None, report.style, [*secret_log.trail(report.secret)])
        yield tag("section", tag("h2", "The Bio-Terrorist's path"), path, tag("ul.hands", log))
    if report.own_decisions:
        title = tag("h2", "Your own decisions, in points")
        yield tag("section", title, tag("ul.turns", _own_decisions(report)))


def _lessons(report: Report) -> Iterator[Element]:
    for told in report.lessons:
        title = report.title(report.review.moments[told.example])
        yield tag(
            "div",
            tag("h3", told.title),
            tag("p.note", told.extent.capitalize()),
            tag("p", told.advice),
            tag("p", tag("a", title, **_link(told.example)), f". {told.fault}"),
        )


def _own_decisions(report: Report) -> Iterator[Element]:
    for place in report.own_decisions:
        moment = report.review.moments[place]
        yield tag("li", tag("a", report.title(moment), **_link(place)), _figure(report, moment))


def _figure(report: Report, moment: Moment) -> Element:
    grade = f".{moment.judgement.grade}" if moment.judgement and sign_of(moment) else ""
    return tag(f"b.figure{grade}", report.figure(moment))


def _share(share: Share, longest: int) -> Element:
    side = "level" if share.is_level else "gain" if share.percent > 0 else "loss"
    bar = tag(f"span.bar.{side}", style=f"width:{100 * abs(share.percent) // longest}%")
    return tag(f"tr.{side}", tag("th", share.label), tag("td", share.figure), tag("td", bar))


def _game(report: Report) -> Element:
    buttons = (tag("button", label) for label in ("‹ Previous", "Next mistake", "Next ›"))
    moments = (_moment(report, place) for place in range(len(report.review.moments)))
    return tag(
        "section",
        tag("h2", "The game, turn by turn"),
        graph(report, _link),
        graph_legend(),
        tag("nav", buttons, aria_label="Step through the game"),
        tag("div", moments, aria_live="polite"),
        id="game",
    )


def _moment(report: Report, place: int) -> Element:
    moment, turning = report.review.moments[place], report.turning_points
    badge = tag("span.badge", str(turning.index(place) + 1)) if place in turning else None
    played, other = report.played(moment), report.other(moment)
    plans = [tag("p", tag("b.played", played.label), f" {played.text.plain}")]
    if other:
        label = tag("b.better" if moment.flagged else "b", other.label)
        plans.append(tag("p", label, f" {other.text.plain}"))
    said = *report.consequences(moment), *report.reasons(moment)
    return tag(
        "article.moment" + ".flagged" * moment.flagged,
        tag("h3", badge, tag("span.title", report.title(moment)), _figure(report, moment)),
        tag("p", report.verdict(moment)),
        plans,
        tag("p", " ".join(said)) if said else None,
        tag("details", tag("summary", "The map and the hands"), _board(report, moment)),
        id=f"moment-{place}",
    )


def _board(report: Report, moment: Moment) -> list[Element]:
    scene = report.scene(moment)
    better = report.scene(moment, better=True) if moment.flagged else None
    signs = [("played", "━", "played")] * bool(scene.legs)
    signs += [("better", "━", "better")] * bool(better and better.legs)
    signs += [("fresh", "●", "new cubes")] * bool(scene.placed)
    signs.append(("station", STATION, "station"))
    state = scene.state
    cured = [f"{color} cured" for color in state.diseases if is_cured(state, color)]
    tracks = counted(state.outbreaks, "outbreak"), counted(state.epidemics, "Epidemic"), *cured
    hands = tag("ul.hands", _hands(report, state))
    return [board(scene, better, report.style), keys(signs, ", ".join(tracks)), hands]


def _hands(report: Report, state: State) -> Iterator[Element]:
    style = report.style
    for player in state.players:
        cards = [
            tag(
                f"span.card.{CITIES[card].color if card in CITIES else 'event'}",
                style.card(card).plain,
            )
            for card in (*by_color(player.hand), player.stored)
            if card
        ]
        who = tag("b.pawn", style.pawn(player.role).plain), " ", tag("b", style.who(player))
        yield tag("li", who, cards or tag("span.card", "no cards"))
