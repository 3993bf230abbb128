"""The gateway. Every model call of a scan passes through one of these, so its limits hold for all workers."""

import threading
import time
from concurrent.futures import Future, wait
from dataclasses import replace
from typing import TYPE_CHECKING

from amr.errors import ConfigError, ProviderError
from amr.gateway.limits import POLL_SECONDS, Limits, Permit
from amr.gateway.messages import (
    BYTES_A_TOKEN,
    CANCELLED,
    OUT_OF_ROOM,
    ModelFailure,
    Reply,
    Request,
    dump_answer,
    load_answer,
)
from amr.gateway.settings import GatewaySettings
from amr.records.calls import Ledger, ModelCall, Price, Usage
from amr.records.source import digest

if TYPE_CHECKING:
    from amr.gateway.provider import Attempt, Provider

ATTEMPTS = 3
RATE_LIMITED_ATTEMPTS = 8
MAX_PAUSE_SECONDS = 900
FIRST_BACKOFF_SECONDS = 0.5
# After this many failures in a row the provider is down, and retries would only delay the report.
_OUTAGE_FAILURES = 24
# A model's reasoning counts against the limit on its reply, and only a cut-off shows how much it needs.
_MORE_ROOM = 4
# What a provider's own wrapping, such as its instructions for tools, can add to a request.
_HIDDEN_TOKENS = 600


def open_providers(settings: GatewaySettings) -> dict[str, Provider]:
    from amr.gateway.provider import Provider

    return {model: Provider(model, settings) for model in settings.models}


def list_prices(settings: GatewaySettings) -> dict[str, Price | None]:
    """For a dry run, which needs no key and no ledger."""
    return {model: provider.price for model, provider in open_providers(settings).items()}


class Gateway:
    def __init__(self, settings: GatewaySettings, ledger: Ledger) -> None:
        self._settings = settings
        self._ledger = ledger
        self._limits = Limits(settings, (ledger.spend().cost_usd or 0.0) + ledger.unsettled_usd())
        self._closed = threading.Event()
        self._failures_in_a_row = 0
        self._halt: ModelFailure | None = None
        """Why the provider will take no more requests in this run."""
        self._long_winded: set[str] = set()
        self._providers: dict[str, Provider] = {}
        # Kept for the methods to raise: on Ray, an error in here would only read as a dead actor.
        self._fatal: ProviderError | ConfigError | None = None
        try:
            if not ledger.replaying:
                self._connect()
        except (ProviderError, ConfigError) as error:
            self._fatal = error

    def prices(self) -> dict[str, Price | None]:
        """By model. Raises if a model has no provider, no key, or no price under a budget."""
        self._raise_if_fatal()
        return {model: provider.price for model, provider in self._providers.items()}

    def complete(self, request: Request) -> Reply | ModelFailure:
        """Raises `ProviderError` for a refused key or an unknown model. Any other failure is a value."""
        self._raise_if_fatal()
        key = digest(self._settings.api_base or "", request.body())
        if (stored := self._ledger.recall(key, request.stage, request.unit)) is not None:
            return load_answer(stored)
        if self._ledger.replaying:
            return ModelFailure("provider", "the run stored no reply to this request")
        answer = self._with_room(request, key)
        self._raise_if_fatal()
        return answer

    def discard(self, stage: str, unit: str) -> None:
        if not self._ledger.replaying:
            self._ledger.discard(stage, unit)

    def close(self) -> None:
        """Ends every waiting and later call as cancelled."""
        self._closed.set()

    def _connect(self) -> None:
        self._providers = open_providers(self._settings)
        for model, provider in self._providers.items():
            provider.require_key()
            if provider.price is None and self._settings.max_cost is not None:
                raise ConfigError(
                    f"--max-cost needs a price, and none is known for {model}",
                    "Give one with --price IN,OUT: US dollars for a million input and output tokens.",
                )

    def _raise_if_fatal(self) -> None:
        if self._fatal:
            raise type(self._fatal)(self._fatal.message, self._fatal.advice)

    def _stopped(self) -> bool:
        return self._closed.is_set() or self._fatal is not None or self._ledger.is_cancelled()

    def _with_room(self, request: Request, key: str) -> Reply | ModelFailure:
        if request.model not in self._long_winded:
            answer = self._with_retries(request, key)
            if answer != OUT_OF_ROOM:
                return answer
        answer = self._with_retries(replace(request, max_tokens=_MORE_ROOM * request.max_tokens), key)
        if isinstance(answer, Reply):
            self._long_winded.add(request.model)
        return answer

    def _with_retries(self, request: Request, key: str) -> Reply | ModelFailure:
        price, size = self._providers[request.model].price, len(request.body())
        # No tokenizer makes more than one token of a byte.
        worst = price.of(Usage(size + _HIDDEN_TOKENS, request.max_tokens)) if price else 0.0
        failures = pauses = 0
        while True:
            permit = self._limits.acquire(round(size / BYTES_A_TOKEN), worst, self._refusal)
            if isinstance(permit, ModelFailure):
                return permit
            attempt = self._unless_stopped(request, key, permit, pauses)
            if attempt is None:
                return CANCELLED
            answer = attempt.answer
            if not attempt.transient or isinstance(answer, Reply):
                return answer
            if attempt.rate_limited:
                pauses += 1
                if pauses >= RATE_LIMITED_ATTEMPTS:
                    return answer
                continue
            failures += 1
            if failures >= ATTEMPTS or self._failures_in_a_row >= _OUTAGE_FAILURES:
                return answer
            self._ledger.event("retry", f"{request.stage} {request.unit}: {answer.detail}")
            self._closed.wait(FIRST_BACKOFF_SECONDS * 2 ** (failures - 1))

    def _refusal(self) -> ModelFailure | None:
        return CANCELLED if self._stopped() else self._halt

    def _unless_stopped(self, request: Request, key: str, permit: Permit, pauses: int) -> Attempt | None:
        """Sends from a thread of its own, so that a cancelled scan need not wait for a slow reply."""
        result: Future[Attempt] = Future()

        def send() -> None:
            try:
                result.set_result(self._send(request, key, permit, pauses))
            except BaseException as error:
                result.set_exception(error)

        threading.Thread(target=send, daemon=True).start()
        while wait([result], POLL_SECONDS).not_done:
            if self._stopped():
                return None
        return result.result()

    def _send(self, request: Request, key: str, permit: Permit, pauses: int) -> Attempt:
        provider = self._providers[request.model]
        tokens, charge = permit.tokens, permit.usd
        try:
            self._ledger.begin(key, permit.usd)
            started = time.monotonic()
            attempt = provider.send(request)
            response = self._settings.redact(dump_answer(attempt.answer))
            attempt = replace(attempt, answer=load_answer(response))
            self._react(attempt, pauses)
            usage = attempt.usage or Usage(0, 0)
            if not attempt.usage and attempt.may_be_billed and attempt.answered:
                usage = Usage(permit.tokens, round(len(response) / BYTES_A_TOKEN))
            cost = provider.price.of(usage) if provider.price else None if usage.input else 0.0
            if attempt.usage or not attempt.may_be_billed:
                tokens, charge = usage.input + usage.output, cost or 0.0
            elif charge:
                # The true cost is unknown, so the reservation stays against the budget, after a resume too.
                self._ledger.begin(digest(key, str(time.time_ns())), max(0.0, charge - (cost or 0.0)))
            self._ledger.record(
                ModelCall(
                    key=key,
                    stage=request.stage,
                    unit=request.unit,
                    provider=provider.name,
                    model=request.model,
                    request=self._settings.redact(request.body().decode()),
                    response=response,
                    ok=attempt.answered and attempt.answer != OUT_OF_ROOM,
                    input_tokens=usage.input,
                    output_tokens=usage.output,
                    cost_usd=cost,
                    duration_ms=round(1000 * (time.monotonic() - started)),
                )
            )
            return attempt
        finally:
            self._limits.release(permit, tokens, charge)

    def _react(self, attempt: Attempt, pauses: int) -> None:
        """Runs before the permit is released, so that no waiting request slips past."""
        self._fatal = self._fatal or attempt.fatal
        self._failures_in_a_row = self._failures_in_a_row + 1 if attempt.transient else 0
        if attempt.out_of_credit:
            self._halt = ModelFailure("provider", "the provider says that the account has no credit left")
        if not attempt.rate_limited:
            return
        seconds = (
            2 * FIRST_BACKOFF_SECONDS * 2**pauses if attempt.retry_after is None else attempt.retry_after
        )
        if seconds > MAX_PAUSE_SECONDS:
            self._halt = ModelFailure("provider", f"rate limited: the provider asks to wait {seconds:.0f} s")
        elif pauses + 1 < RATE_LIMITED_ATTEMPTS:
            self._limits.pause(seconds)
            self._ledger.event("pause", f"rate limited: every request waits {seconds:.3g} s")
        elif self._failures_in_a_row >= _OUTAGE_FAILURES:
            self._halt = ModelFailure("provider", "rate limited: no request got through after many pauses")
