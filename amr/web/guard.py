"""Who may talk to the server. Every request passes here, whatever its path."""

import secrets
from dataclasses import dataclass, field

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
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
    "cache-control": "no-store",
}


@dataclass(frozen=True, slots=True)
class Access:
    port: int
    hosts: frozenset[str]
    """The values of the Host header that name this server."""
    token: str = field(default_factory=lambda: secrets.token_urlsafe(32))

    @property
    def cookie(self) -> str:
        """Browsers share cookies between ports, and two servers must not overwrite each other's."""
        return f"amr-{self.port}"

    def accepts(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(errors="replace"), self.token.encode())


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        access, refusal = self._access, self._refusal(request)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if not refusal and access.accepts(request.query_params.get("token", "")):
                    cookie = f"{access.cookie}={access.token}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("set-cookie", cookie)
            await send(message)

        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> PlainTextResponse | None:
        headers, access = request.headers, self._access
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if host not in access.hosts:
            return PlainTextResponse("Unknown host. `amr serve --allow-host` adds one.", 403)
        # A browser sends no Origin for an image or a script, and another local port counts as the same site.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            headers.get("sec-fetch-mode") != "navigate"
        )
        if embedded or origin not in (None, f"http://{host}", f"https://{host}"):
            return PlainTextResponse("Requests from another origin are refused.", 403)
        bearer = headers.get("authorization", "").removeprefix("Bearer ")
        if access.accepts(bearer) or access.accepts(request.query_params.get("token", "")):
            return None
        if not access.accepts(request.cookies.get(access.cookie, "")):
            advice = "This page needs its token. Open the address that `amr serve` printed."
            return PlainTextResponse(advice, 401, {"www-authenticate": "Bearer"})
        if origin is None and request.scope["method"] not in ("GET", "HEAD"):
            return PlainTextResponse("A change needs an Origin header or a bearer token.", 403)
        return None
