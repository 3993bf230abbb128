"""Who may talk to the server. Every request passes here, whatever its path."""

import secrets
from dataclasses import dataclass, field
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


@dataclass(frozen=True, slots=True)
class Access:
    port: int
    hosts: frozenset[str]
    """The values of the Host header that name this server."""
    token: str = field(default_factory=secrets.token_urlsafe)
    reading_key: str = field(default_factory=secrets.token_urlsafe)
    """The cookie's value. A browser sends a cookie to every port of a host, so it can change nothing."""

    @property
    def cookie(self) -> str:
        return f"amr-{self.port}"


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, access = HTTPConnection(scope), self._access
        refusal = self._refusal(request)
        signs_in = not refusal and _same(request.query_params.get("token", ""), access.token)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("cache-control", "no-store")
                if signs_in:
                    cookie = f"{access.cookie}={access.reading_key}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("set-cookie", cookie)
            await send(message)

        query = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
        await (refusal or self._app)({**scope, "query_string": query.encode()}, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> Response | None:
        headers, access = request.headers, self._access
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if host not in access.hosts:
            return _refuse(request, 403, "Unknown host. `amr serve --allow-host` adds one.")
        # A browser sends no Origin for an image or a script, and another local port counts as the same site.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            headers.get("sec-fetch-mode") != "navigate"
        )
        if embedded or origin not in (None, f"http://{host}", f"https://{host}"):
            return _refuse(request, 403, "Requests from another origin are refused.")
        offered = (
            headers.get("authorization", "").removeprefix("Bearer "),
            request.query_params.get("token", ""),
        )
        if any(_same(token, access.token) for token in offered):
            return None
        if request.scope["method"] == "GET" and _same(
            request.cookies.get(access.cookie, ""), access.reading_key
        ):
            return None
        return _refuse(request, 401, "This needs the token. Open the address that `amr serve` printed.")


def _same(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode())


def _refuse(request: HTTPConnection, status: int, reason: str) -> Response:
    headers = {"www-authenticate": "Bearer"} if status == 401 else {}
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"detail": reason}, status, headers)
    return PlainTextResponse(reason, status, headers)
