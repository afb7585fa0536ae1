"""The few addresses that there are. None takes a file's name or a game's."""

from importlib.resources import files
from typing import Final

import orjson
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route

from tui.report.page import asset
from tui.taps.table import SharedTable, Tap
from tui.web.pages import first_page
from tui.web.streams import Streams
from tui.web.theme import theme_css

MAX_BODY: Final = 32 * 1024
_MAX_KEYS: Final = 500  # joining a game in progress is one long dialogue
_MAX_ID: Final = 64
STATIC: Final = {
    **dict.fromkeys(("aim.js", "speech.js", "app.js"), "text/javascript"),
    **{"app.css": "text/css", "icon.svg": "image/svg+xml"},
}


def application(table: SharedTable, streams: Streams) -> Starlette:
    async def page(request: Request) -> Response:
        return HTMLResponse(first_page(table, request.scope["phone"]))

    async def known(request: Request) -> Response:
        """The guards have let it through, which is all that a page out of touch wants to know."""
        return Response(status_code=204)

    async def events(request: Request) -> Response:
        if not streams.has_room(request.scope["phone"]):
            return PlainTextResponse("Too many pages are open at this table.", 429)
        events = streams.events(request.scope["phone"])
        return StreamingResponse(events, media_type="text/event-stream")

    async def tap(request: Request) -> Response:
        body = await _body(request)
        if body is None:
            return PlainTextResponse(f"A tap has at most {MAX_BODY} bytes.", 413)
        if (tapped := _tap_of(body)) is None:
            return PlainTextResponse("That is not a tap.", 400)
        if request.scope["phone"].key not in table.seating.phones:  # while the body came in
            return PlainTextResponse("This phone has left the table.", 403)
        return JSONResponse(table.tap(request.scope["phone"], tapped)._asdict())

    folder = files("tui.web") / "static"
    fixed = {name: (folder / name).read_text("utf-8") for name in STATIC}
    study = (folder / "study.css").read_text("utf-8") + asset("graph.css")
    fixed["app.css"] = theme_css() + fixed["app.css"] + study
    return Starlette(
        routes=[
            Route("/", page),
            Route("/known", known),
            Route("/events", events),
            Route("/tap", tap, methods=["POST"]),
            *(_file(name, text) for name, text in fixed.items()),
        ]
    )


def _file(name: str, text: str) -> Route:
    async def send(request: Request) -> Response:
        return Response(text, media_type=STATIC[name])

    return Route(f"/{name}", send)


async def _body(request: Request) -> bytes | None:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                return None
    except ClientDisconnect:
        return b""
    return body


def _tap_of(body: bytes) -> Tap | None:
    try:
        sent = orjson.loads(body)
    except orjson.JSONDecodeError:
        return None
    match sent:
        case {"id": str(name), "revision": str(revision), "path": list(path)}:
            fits = 0 < len(name) <= _MAX_ID and 0 < len(path) <= _MAX_KEYS
            if fits and all(isinstance(key, str) for key in path):
                return Tap(name, revision, tuple(path))
    return None
