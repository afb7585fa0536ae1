"""Keeps out whoever lacks the secret, and whatever comes from another site or comes too fast."""

import time
from hashlib import sha256
from secrets import compare_digest
from typing import Final

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from advisor.rules.refusal import Refusal
from tui.live.seating import Seating

POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
REVIEW_HEADERS: Final = {  # the review's page brings its own styles, and has no script
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'"
}
BURST: Final = 100  # requests
PER_SECOND: Final = 20

_HEADERS: Final = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
_COOKIE_SECONDS: Final = 90 * 24 * 3600
_MOST_SENDERS: Final = 1000
_NO_SECRET: Final = "To join the table, scan the code on the laptop, or type its whole address."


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
    """Lets a request through only with a phone's cookie, and puts that phone in its scope."""

    def __init__(self, app: ASGIApp, seating: Seating, host: str) -> None:
        self._app, self._seating, self._host = app, seating, host
        self._rate = RateLimit()
        # Cookies do not tell ports apart, so two tables on one computer need two names.
        self._cookie = f"table-{sha256(seating.secret.encode()).hexdigest()[:6]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._intercept(Request(scope)) or self._app)(scope, receive, send_guarded)

    def _intercept(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if host.casefold() not in self._hosts(request.scope):
            return PlainTextResponse("Use the address that the laptop shows.", 400)
        if origin != f"http://{host}" and (origin or request.method not in ("GET", "HEAD")):
            return PlainTextResponse("Another site cannot reach the table.", 403)
        phone = self._seating.phone(request.cookies.get(self._cookie, ""))
        if not self._rate.allows(phone.key if phone else request.scope["client"][0]):
            return PlainTextResponse("Too fast. Try again.", 429, {"retry-after": "1"})
        typed = request.scope["path"].strip("/").casefold().encode(errors="replace")
        if request.method == "GET" and compare_digest(typed, self._seating.secret.encode()):
            return RedirectResponse("/", 303) if phone else self._admit()
        if phone is None:
            return PlainTextResponse(_NO_SECRET, 403)
        request.scope["phone"] = phone
        return None

    def _hosts(self, scope: Scope) -> set[str]:
        """Any other name may be one that a web site has pointed at this computer."""
        address, port = scope["server"]
        names = {address, self._host.casefold(), "localhost"}
        names = {f"[{name}]" if ":" in name else name for name in names}
        return {f"{name}:{port}" for name in names} | (names if port == 80 else set())

    def _admit(self) -> Response:
        try:
            token = self._seating.admit()
        except Refusal as refusal:
            return PlainTextResponse(str(refusal), 403)
        response = RedirectResponse("/", 303)
        # `strict` would hold the cookie back when the address is opened from a chat.
        response.set_cookie(self._cookie, token, _COOKIE_SECONDS, httponly=True, samesite="lax")
        return response
