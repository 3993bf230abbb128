"""Limits on the HTTP requests that litellm makes for us.

Each provider builds clients of its own, and most follow redirects. All of them send through
`httpx.Client.send`, so that is wrapped. Outside `watched`, the wrapper changes nothing.
"""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

MAX_REPLY_BYTES = 1 << 20
_BODY_HEADERS = ("content-encoding", "content-length", "transfer-encoding")


@dataclass(slots=True)
class Exchange:
    """What happened on the wire. litellm reports most of these alike, as a status of 500."""

    deadline: float
    status: int | None = None
    retry_after: float | None = None
    unreachable: bool = False
    timed_out: bool = False
    oversized: bool = False


_exchange: ContextVar[Exchange | None] = ContextVar("exchange", default=None)
_plain_send = httpx.Client.send


@contextmanager
def watched(seconds: float) -> Iterator[Exchange]:
    httpx.Client.send = _send  # type: ignore[method-assign]
    exchange = Exchange(time.monotonic() + seconds)
    token = _exchange.set(exchange)
    try:
        yield exchange
    finally:
        _exchange.reset(token)


def _send(self: httpx.Client, request: httpx.Request, **options: Any) -> httpx.Response:
    exchange = _exchange.get()
    if exchange is None:
        return _plain_send(self, request, **options)
    options.update(stream=True, follow_redirects=False)
    try:
        with closing(_plain_send(self, request, **options)) as response:
            exchange.status = response.status_code
            exchange.retry_after = _seconds(response.headers.get("retry-after", ""))
            body = _read(response, exchange)
    except httpx.ConnectError, httpx.ConnectTimeout:
        exchange.unreachable = True
        raise
    except httpx.TimeoutException:
        exchange.timed_out = True
        raise
    headers = [
        (name, value) for name, value in response.headers.raw if name.decode().lower() not in _BODY_HEADERS
    ]
    return httpx.Response(response.status_code, headers=headers, content=body, request=request)


def _read(response: httpx.Response, exchange: Exchange) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            exchange.oversized = True
            raise httpx.ReadError("the reply is too large")
        if time.monotonic() > exchange.deadline:
            raise httpx.ReadTimeout("the reply is too slow")
    return bytes(body)


def _seconds(retry_after: str) -> float | None:
    """The header holds a number of seconds or a date."""
    with suppress(ValueError):
        return max(0.0, float(retry_after))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
