"""Putting the application together, and listening."""

import socket
from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException

from amr import __version__
from amr.errors import AmrError, ConfigError
from amr.store.database import Database
from amr.web import api, pages
from amr.web.guard import Access, Guard
from amr.web.launcher import Allowance, Launcher, NotAllowed
from amr.web.rendering import render, warm_up
from amr.web.site import Site

_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")


def create_app(database: Database, allowance: Allowance, access: Access) -> FastAPI:
    # FastAPI's documentation pages load scripts from another host, and its traces would hold the token.
    app = FastAPI(
        title="amr",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = Site(database, Launcher(database, allowance))
    app.include_router(api.router)
    app.include_router(pages.router)
    app.add_exception_handler(AmrError, _explain)
    app.add_exception_handler(HTTPException, _explain)
    app.add_middleware(Guard, access=access)
    return app


class Server:
    """Listens from the moment it is made, so that its address can be printed and opened at once."""

    def __init__(self, allowance: Allowance, host: str, port: int, other_hosts: Sequence[str] = ()) -> None:
        database = Database()
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            # Naming the protocol makes asyncio turn off Nagle's delay, which costs 40 ms a request.
            listener = socket.create_server((host, port), family=family)
            self._socket = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())
        except OSError as error:
            advice = "Choose another --host or --port; --port 0 takes any free one."
            raise ConfigError(f"cannot listen on {host}:{port}: {error.strerror}", advice) from None
        port = self._socket.getsockname()[1]
        name = "localhost" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        hosts = {f"{known}:{port}" for known in (name, *_LOOPBACK_NAMES, *other_hosts)} | {*other_hosts}
        self.access = Access(port, frozenset(map(str.lower, hosts)))
        self.origin = f"http://{name}:{port}"
        self.url = f"{self.origin}/?token={self.access.token}"
        app = create_app(database, allowance, self.access)
        # An access log would hold the token.
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, lifespan="off", ws="none", timeout_graceful_shutdown=2
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        warm_up()
        self._uvicorn.run([self._socket])

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    else:
        status, message = 403 if isinstance(error, NotAllowed) else 400, str(error)
    if request.url.path.startswith("/api/"):
        return JSONResponse({"detail": message}, status)
    return HTMLResponse(render("error.html", status=status, message=message), status)
