"""Keeps out whoever lacks the secret, and whatever comes from another site or comes too fast."""

import time
from collections.abc import Container
from secrets import compare_digest
from typing import Final

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from advisor.rules.refusal import Refusal
from advisor.words import Fact
from tui.live.seating import Phone, Seating
from tui.web.templating import render
from tui.words.refusals import OnPhones

POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
BURST: Final = 100  # requests
PER_SECOND: Final = 20

_HEADERS: Final = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
_COOKIE: Final = "table-phone"
# For 90 days. `Strict` would hold the cookie back when the address is opened from a chat.
_COOKIE_TERMS: Final = "HttpOnly; Max-Age=7776000; Path=/; SameSite=Lax"
_TICKET: Final = "phone"
_MOST_SENDERS: Final = 1000


class RateLimit:
    """A token bucket for each sender."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, sender: str) -> bool:
        now = time.monotonic()
        tokens, then = self._buckets.pop(sender, (BURST, now))
        tokens = min(tokens + (now - then) * PER_SECOND, BURST)
        self._buckets[sender] = (tokens - 1 if tokens >= 1 else tokens), now
        if len(self._buckets) > _MOST_SENDERS:
            del self._buckets[next(iter(self._buckets))]
        return tokens >= 1


class Guards:
    """Lets a request through only from a known phone, and puts that phone in its scope."""

    def __init__(self, app: ASGIApp, seating: Seating, host: str, public: Container[str]) -> None:
        self._app, self._seating, self._host, self._public = app, seating, host, public
        self._rate = RateLimit()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if "token" in scope:
                    headers["set-cookie"] = f"{_COOKIE}={scope['token']}; {_COOKIE_TERMS}"
            await send(message)

        await (self._intercept(Request(scope)) or self._app)(scope, receive, send_guarded)

    def _intercept(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if host.casefold() not in self._hosts(request.scope):
            return PlainTextResponse(str(OnPhones.OTHER_ADDRESS()), 400)
        if origin != f"http://{host}" and (origin or request.method not in ("GET", "HEAD")):
            return PlainTextResponse("Another site cannot reach the table.", 403)
        seating, address, path = self._seating, request.scope["client"][0], request.scope["path"]
        known, bearer = self._by_cookie(request), self._by_ticket(request)
        phone = known if known and (known.post is not None or not bearer) else bearer
        if not self._rate.allows(phone.key if phone else address):
            return PlainTextResponse("Too fast. Try again.", 429, {"retry-after": "1"})
        if phone:
            request.scope["phone"] = phone
        if phone and phone.address != address:
            phone.address = address
            seating.save()
        typed = path.strip("/").casefold().encode(errors="replace")
        is_invited = any(compare_digest(typed, each.encode()) for each in seating.invitations)
        if request.method == "GET" and is_invited:
            return self._send_in(phone) if phone else self._admit(request)
        if phone is None:
            return (
                None if path.removeprefix("/") in self._public else _refusal(OnPhones.NO_SECRET())
            )
        if path == "/" and phone is not known:
            request.scope["token"] = seating.add_browser(phone, request.cookies.get(_COOKIE, ""))
        return None

    def _by_cookie(self, request: Request) -> Phone | None:
        """Earlier releases had a cookie for each table."""
        tokens = (token for name, token in request.cookies.items() if name.startswith("table-"))
        phones = filter(None, map(self._seating.phone, tokens))
        return min(phones, key=lambda phone: phone.post is None, default=None)

    def _by_ticket(self, request: Request) -> Phone | None:
        ticket = request.query_params.get(_TICKET)
        return self._seating.bearer(ticket, request.scope["client"][0]) if ticket else None

    def _hosts(self, scope: Scope) -> set[str]:
        """Any other name may be one that a web site has pointed at this computer."""
        address, port = scope["server"]
        names = {address, self._host.casefold(), "localhost"}
        names = {f"[{name}]" if ":" in name else name for name in names}
        return {f"{name}:{port}" for name in names} | (names if port == 80 else set())

    def _admit(self, request: Request) -> Response:
        try:
            token = self._seating.admit(
                request.cookies.get(_COOKIE, ""), request.scope["client"][0]
            )
        except Refusal as refusal:
            return _refusal(refusal.fact)
        request.scope["token"], phone = token, self._seating.phone(token)
        assert phone
        return self._send_in(phone)

    def _send_in(self, phone: Phone) -> Response:
        """The ticket in the address serves a browser that takes no cookies, and the next browser:
        an iPhone's scanner hands Safari only that."""
        return RedirectResponse(f"/?{_TICKET}={self._seating.ticket(phone)}", 303)


def _refusal(why: Fact) -> Response:
    return HTMLResponse(render("refused", why=str(why)), 403)
