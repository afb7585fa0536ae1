"""The phones' pages for the review and the drills."""

from functools import partial
from typing import Final
from xml.etree.ElementTree import Element

import orjson
from markupsafe import Markup

from advisor.rules.options import Options
from advisor.rules.state import State
from search.analysis.apply_entries import after
from search.review.commentary import sign_of
from tui.display.scene import Scene
from tui.display.waiting import health_text
from tui.live.view import GameView
from tui.report.graph import graph, graph_legend
from tui.report.markup import as_html
from tui.report.wording import Report
from tui.taps.reviews import STORY, key_of
from tui.taps.study import Place
from tui.web.page_data import Page, Sight
from tui.web.templating import render

_BOARD: Final = ("said", "marks", "status", "hands", "risk")


def review_page(sight: Sight) -> Page | None:
    context = sight.context
    if sight.menu.path[0] != "review":
        return None
    context.study.review(context.live, context.phone)
    report, place = context.study.report, context.study.place(context.phone)
    draw = partial(render, report=report, place=place, look=_look, STORY=STORY)
    dock = draw("review_dock", may_drill="drill" in sight.topics)
    if report is None:
        waiting = render("review", study=context.study, waiting=_waiting(sight))
        return Page("form review", sight.draw("said") | {"sheet": waiting, "dock": dock})
    # These stand where a question does, because a new one scrolls to the top.
    if place.at is None or not place.stepping:
        story = draw("review_story", graph=_graph(report, place), legend=_safe(graph_legend()))
        return Page("form review", sight.draw("said") | {"ask": story, "dock": dock})
    moment = report.review.moments[place.at]
    scene = report.scene(moment, place.better)
    step = draw("review_step", graph=_graph(report, place), moment=moment, sign_of=sign_of)
    regions = sight.draw(*_BOARD, **_position(sight, scene.state), scene=scene)
    return Page("game review", regions | {"ask": step, "dock": dock})


def drill_page(sight: Sight) -> Page | None:
    if sight.menu.path[0] != "drill":
        return None
    drill = sight.context.drill
    start = drill.puzzle.state if drill.puzzle else State(Options())
    regions = sight.draw(
        *("drill", "ask", "dock", *_BOARD),
        **_position(sight, after(start, sight.menu.route)),
        scene=Scene(start, route=drill.route or sight.menu.route),
        drill=drill,
        waiting=_waiting(sight),
    )
    regions["sheet"] = regions.pop("drill")
    if drill.puzzle is None:
        return Page("form", regions | {"status": render("title")})
    return Page("game drill no-map" if sight.has_grid else "game drill", regions)


def _position(sight: Sight, state: State) -> dict[str, object]:
    style = sight.context.style.at(state)
    return {"view": GameView.of_position(state), "state": state, "style": style, "seat": None}


def _waiting(sight: Sight) -> object:
    client = sight.context.host.client
    return health_text(client.health, client.compiled)


def _look(at: int, better: bool = False) -> list[str]:
    return ["look", key_of(at, better)]


def _graph(report: Report, place: Place) -> Markup:
    def link(at: int) -> dict[str, str]:
        return {"data-path": orjson.dumps(_look(at)).decode()}

    return _safe(graph(report, link, place.at if place.stepping and place.at is not None else -1))


def _safe(element: Element) -> Markup:
    """The tree has escaped its text."""
    return Markup(as_html(element))
