"""One request through litellm, with every ending turned into plain data. Importing this takes seconds."""

import logging
import os
import re
from dataclasses import dataclass
from typing import Any

from amr.errors import ProviderError
from amr.gateway.messages import OUT_OF_ROOM, Json, ModelFailure, Reply, Request, ToolCall, encodable
from amr.gateway.settings import GatewaySettings
from amr.gateway.transport import MAX_REPLY_BYTES, Exchange, watched
from amr.records.calls import Price, Usage

# Without these, the import downloads a price list and reads the nearest .env, perhaps the scanned tree's.
os.environ.update(
    LITELLM_MODE="PRODUCTION",
    LITELLM_OFFLINE_MODE="true",
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
    PYTHON_DOTENV_DISABLED="1",
)
import litellm

litellm.disable_hf_tokenizer_download = True
litellm.suppress_debug_info = True
# Its log lines quote prompts and unredacted errors.
logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)

_MAX_ERROR_CHARACTERS = 300
_NORMAL_ENDINGS = {
    "stop",
    "tool_calls",
    "function_call",
    "end_turn",
    "tool_use",
    "stop_sequence",
    "eos",
    "eos_token",
    "complete",
    "completed",
    "tool_call",
}
_OVERLONG = re.compile(
    r"(?i)context.{0,20}(length|window|size)|(prompt|input).{0,30}too (long|large)|too many tokens"
)
_NO_SUCH_MODEL = re.compile(
    r"(?i)model_not_found|(unknown|invalid|not a valid) model|model.{0,80}(not exist|not found)"
)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low")


@dataclass(frozen=True, slots=True)
class Attempt:
    answer: Reply | ModelFailure
    usage: Usage | None = None
    may_be_billed: bool = False
    """The provider took the request, whether or not it said what it used."""
    transient: bool = False
    rate_limited: bool = False
    retry_after: float | None = None
    out_of_credit: bool = False
    fatal: ProviderError | None = None

    @property
    def answered(self) -> bool:
        """A refusal or an overlong context is an answer: asking again would pay for the same one."""
        return isinstance(self.answer, Reply) or self.answer.kind != "provider"


class Provider:
    """One model."""

    def __init__(self, model: str, settings: GatewaySettings) -> None:
        os.environ.update(settings.environment)
        self._model = model
        self._settings = settings
        try:
            bare, self.name, *_ = litellm.get_llm_provider(model)
        except Exception:
            raise ProviderError(
                f"unknown model {model!r}: its name does not say which provider serves it",
                f"Write PROVIDER/MODEL, or openai/{model} with --api-base for an OpenAI-compatible server.",
            ) from None
        # `get_model_info` would ask some providers' servers.
        listed = litellm.model_cost.get(f"{self.name}/{bare}") or litellm.model_cost.get(bare) or {}
        self._max_tokens: int | None = listed.get("max_output_tokens")
        self.price = _given_price(*settings.price) if settings.price else _listed_price(listed)
        # Other providers cache a repeated prefix without being asked.
        self._marks_cache = (
            "claude" in bare and self.name != "openai" and listed.get("supports_prompt_caching")
        )
        missing = litellm.validate_environment(model)["missing_keys"]
        self._missing_keys = [name for name in missing if name.endswith("_API_KEY") and self.name != "azure"]

    def require_key(self) -> None:
        if self._missing_keys and not self._settings.api_base:
            raise ProviderError(f"no key for {self._model}", f"Set {' or '.join(self._missing_keys)}.")

    def send(self, request: Request) -> Attempt:
        with watched(self._settings.timeout) as exchange:
            try:
                response = litellm.completion(
                    model=self._model,
                    messages=self._messages(request),
                    tools=list(request.tools) or None,
                    max_tokens=min(request.max_tokens, self._max_tokens or request.max_tokens),
                    api_base=self._settings.api_base,
                    # A local server needs no key, but the client insists on one.
                    api_key="none" if self._missing_keys or self._settings.withholds_key else None,
                    timeout=self._settings.timeout,
                    num_retries=0,
                    max_retries=0,
                )
                return Attempt(_answer(response), _usage(response), may_be_billed=True)
            except Exception as error:
                return self._failed(error, exchange)

    def _messages(self, request: Request) -> list[Json]:
        messages = [dict(message) for message in request.messages]
        if self._marks_cache:
            # Every step of a stage shares the first message, and a step with tools resends the rest.
            for message in (messages[0], messages[-1]) if request.tools else messages[:1]:
                message["cache_control"] = {"type": "ephemeral"}
        return messages

    def _failed(self, error: Exception, exchange: Exchange) -> Attempt:
        status = exchange.status or 0
        whole = self._settings.redact(encodable(error))
        said = " ".join(re.sub(r"^(litellm\.\w+: |\w+Error: |\w+Exception - )+", "", whole).split())
        said = said[:_MAX_ERROR_CHARACTERS]
        if exchange.timed_out or exchange.oversized:
            slow = f"timed out: no whole reply in {self._settings.timeout:g} s"
            detail = slow if exchange.timed_out else f"the reply is larger than {MAX_REPLY_BYTES >> 20} MiB"
            return Attempt(ModelFailure("provider", detail), may_be_billed=True, transient=exchange.timed_out)
        if exchange.unreachable:
            return Attempt(
                ModelFailure("provider", f"cannot connect to the provider: {said}"), transient=True
            )
        if 300 <= status < 400:
            return Attempt(ModelFailure("provider", f"HTTP {status}: redirects are not followed"))
        if status == 200:
            detail = "the provider's response is not a chat completion"
            return Attempt(ModelFailure("provider", detail), may_be_billed=True, transient=True)
        failure = ModelFailure(
            "provider", f"HTTP {status}: {said}" if status else f"the request failed: {said}"
        )
        if fatal := self._fatal(error, status, said):
            return Attempt(failure, fatal=fatal)
        # An empty account can answer 429 too, and waiting does not fill it.
        if status == 402 or (status in (400, 429) and _NO_CREDIT.search(whole)):
            return Attempt(failure, out_of_credit=True)
        if status in (429, 529) or (status == 503 and exchange.retry_after is not None):
            return Attempt(failure, transient=True, rate_limited=True, retry_after=exchange.retry_after)
        if (
            isinstance(error, litellm.ContextWindowExceededError)
            or status == 413
            or (status in (400, 422) and _OVERLONG.search(whole))
        ):
            return Attempt(ModelFailure("overlong", f"too long for the context of {self._model}: {said}"))
        if isinstance(error, litellm.ContentPolicyViolationError):
            return Attempt(ModelFailure("refusal", f"the model refused: {said}"))
        dropped = not status and isinstance(error, litellm.InternalServerError | litellm.APIConnectionError)
        return Attempt(failure, may_be_billed=dropped, transient=dropped or status == 408 or status >= 500)

    def _fatal(self, error: Exception, status: int, said: str) -> ProviderError | None:
        if status in (401, 403) or (status < 429 and isinstance(error, litellm.AuthenticationError)):
            if self._settings.withholds_key:
                return ProviderError(
                    f"the provider of {self._model} wants a key, and none is sent over plain HTTP: {said}",
                    "Use an https --api-base, or allow it with --key-over-http or AMR_KEY_OVER_HTTP=1.",
                )
            return ProviderError(
                f"the provider refused the key for {self._model} (HTTP {status or 401}): {said}",
                "Check the provider's API key variable, and that the key may use this model.",
            )
        if status == 404 or (status == 400 and _NO_SUCH_MODEL.search(said)):
            return ProviderError(
                f"the provider does not know the model {self._model} (HTTP {status}): {said}",
                "Check the model's name, and that --api-base has the whole path, such as /v1.",
            )
        return None


def _given_price(given: float, written: float) -> Price:
    return Price(given, written, cached=given, stored=given)


def _listed_price(listed: dict[str, Any]) -> Price | None:
    given, written = listed.get("input_cost_per_token"), listed.get("output_cost_per_token")
    if given is None or written is None:
        return None
    cached = listed.get("cache_read_input_token_cost") or given
    stored = listed.get("cache_creation_input_token_cost") or given
    return Price(*(each * 1e6 for each in (given, written, cached, stored)))


def _usage(response: Any) -> Usage | None:
    usage = getattr(response, "usage", None)
    if usage is None or (usage.prompt_tokens or 0) <= 0:
        return None

    def part(name: str, whole: int) -> int:
        return min(max(0, getattr(usage.prompt_tokens_details, name, 0) or 0), whole)

    cached = part("cached_tokens", usage.prompt_tokens)
    stored = part("cache_creation_tokens", usage.prompt_tokens - cached)
    return Usage(usage.prompt_tokens, max(0, usage.completion_tokens or 0), cached, stored)


def _answer(response: Any) -> Reply | ModelFailure:
    if not response.choices:
        return ModelFailure("cut_off", "the provider's response holds no reply")
    choice = response.choices[0]
    message = choice.message
    refusal = getattr(message, "refusal", None) or (message.provider_specific_fields or {}).get("refusal")
    if refusal or choice.finish_reason == "content_filter":
        return ModelFailure("refusal", f"the model refused: {encodable(refusal)[:200] or 'content filter'}")
    if choice.finish_reason == "length":
        return OUT_OF_ROOM
    # litellm turns an ending that it does not know, even `error`, into `stop`.
    native = (getattr(choice, "provider_specific_fields", None) or {}).get("native_finish_reason")
    ending = encodable(native or choice.finish_reason or "stop")
    if ending.lower() not in _NORMAL_ENDINGS:
        return ModelFailure("cut_off", f"the reply was cut off ({ending[:40]})")
    calls = [
        ToolCall(encodable(call.id), encodable(call.function.name), encodable(call.function.arguments))
        for call in message.tool_calls or ()
    ]
    return Reply(encodable(message.content), tuple(calls))
