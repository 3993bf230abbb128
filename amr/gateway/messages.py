"""What crosses between a worker and the gateway: plain data, since provider errors do not pickle."""

from dataclasses import dataclass
from typing import Any, Literal

import orjson

from amr.records.coverage import GapKind

Json = dict[str, Any]

BYTES_A_TOKEN = 3.5
"""For estimates only. The budget assumes the worst."""

FailureKind = Literal[
    "provider", "overlong", "refusal", "cut_off", "invalid", "turn_cap", "budget", "cancelled"
]


@dataclass(frozen=True, slots=True)
class Request:
    stage: str
    unit: str
    model: str
    messages: tuple[Json, ...]
    tools: tuple[Json, ...] = ()
    max_tokens: int = 4096

    def body(self) -> bytes:
        """Everything that the provider sees."""
        return orjson.dumps(
            {
                "model": self.model,
                "messages": self.messages,
                "tools": self.tools,
                "max_tokens": self.max_tokens,
            }
        )


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    tool_calls: tuple[ToolCall, ...] = ()


@dataclass(frozen=True, slots=True)
class ModelFailure:
    """Why a call or a whole conversation gave no answer."""

    kind: FailureKind
    detail: str

    def gap_kind(self, otherwise: GapKind) -> GapKind:
        return self.kind if self.kind == "budget" or self.kind == "cancelled" else otherwise


CANCELLED = ModelFailure("cancelled", "the scan was cancelled")
OUT_OF_ROOM = ModelFailure("cut_off", "the reply was cut off at the limit on its length")


def dump_answer(answer: Reply | ModelFailure) -> str:
    return orjson.dumps(answer).decode()


def load_answer(stored: str) -> Reply | ModelFailure:
    fields = orjson.loads(stored)
    if "kind" in fields:
        return ModelFailure(**fields)
    return Reply(fields["text"], tuple(ToolCall(**call) for call in fields["tool_calls"]))


def encodable(text: object) -> str:
    """JSON can spell half a surrogate pair, which no file or database will take."""
    return str(text or "").encode(errors="replace").decode()
