"""When a request may start: concurrency, pauses, rates and the budget, first come first served."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from amr.gateway.messages import ModelFailure
from amr.gateway.settings import GatewaySettings

POLL_SECONDS = 0.2
_WINDOW_SECONDS = 60


@dataclass(slots=True, eq=False)
class Permit:
    tokens: int
    usd: float
    started: float = 0.0


class Limits:
    def __init__(
        self, settings: GatewaySettings, spent_usd: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._changed = threading.Condition()
        self._waiting: deque[Permit] = deque()
        self._running: set[Permit] = set()
        self._last_minute: deque[Permit] = deque()
        self._paused_until = 0.0
        self._spent = spent_usd
        self._least_reservation = 0.0

    def acquire(
        self, tokens: int, worst_usd: float, refusal: Callable[[], ModelFailure | None]
    ) -> Permit | ModelFailure:
        permit = Permit(tokens, worst_usd)
        cap = self._settings.max_cost
        with self._changed:
            self._waiting.append(permit)
            try:
                while True:
                    if self._waiting[0] is permit:
                        permit.usd = max(permit.usd, self._least_reservation)
                        if refused := refusal():
                            return refused
                        if cap is not None and self._spent + permit.usd > cap:
                            return ModelFailure("budget", f"the next call could pass the budget of ${cap:g}")
                        if self._has_room(permit):
                            permit.started = self._clock()
                            self._running.add(permit)
                            self._last_minute.append(permit)
                            return permit
                    self._changed.wait(POLL_SECONDS)
            finally:
                self._waiting.remove(permit)
                self._changed.notify_all()

    def release(self, permit: Permit, tokens: int, usd: float) -> None:
        with self._changed:
            self._running.remove(permit)
            permit.tokens = tokens
            self._spent += usd
            # A provider that bills past the worst case once will do so again.
            if usd > permit.usd:
                self._least_reservation = max(self._least_reservation, usd)
            self._changed.notify_all()

    def pause(self, seconds: float) -> None:
        with self._changed:
            self._paused_until = max(self._paused_until, self._clock() + seconds)

    def _has_room(self, permit: Permit) -> bool:
        settings, now, recent = self._settings, self._clock(), self._last_minute
        while recent and recent[0].started <= now - _WINDOW_SECONDS:
            recent.popleft()
        if now < self._paused_until or len(self._running) >= settings.max_concurrency:
            return False
        if settings.requests_per_minute and len(recent) >= settings.requests_per_minute:
            return False
        # A request that is larger than a minute's allowance gets a minute to itself.
        if (
            settings.tokens_per_minute
            and recent
            and sum(p.tokens for p in (*recent, permit)) > settings.tokens_per_minute
        ):
            return False
        reserved = sum(running.usd for running in self._running)
        return settings.max_cost is None or self._spent + reserved + permit.usd <= settings.max_cost
