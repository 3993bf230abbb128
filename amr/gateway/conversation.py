"""One step of work with a model: a fresh context, tools up to a cap, and a validated reply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import orjson
from pydantic import BaseModel

from amr.gateway.messages import Json, ModelFailure, Reply, Request, ToolCall
from amr.gateway.replies import InvalidReplyError, parse_reply, validate

if TYPE_CHECKING:
    from amr.gateway.gateway import Gateway

MAX_CALLS_A_TURN = 8
MAX_TOOL_CHARACTERS = 12_000
_MAX_ECHOED_CHARACTERS = 24_000
_MAX_PROBLEMS = 30
_LAST_TURN = "No more tool calls are allowed. Reply now with the JSON answer."


@dataclass(frozen=True, slots=True)
class Model:
    """A model as a stage sees it."""

    gateway: Gateway
    name: str
    threads: int = 8
    """How many steps to run at once."""


class ToolError(Exception):
    """Goes back to the model as the tool's result."""


@dataclass(frozen=True)
class Tool[ShapeT: BaseModel]:
    name: str
    description: str
    arguments: type[ShapeT]
    run: Callable[[ShapeT], str]

    def declaration(self) -> Json:
        function = {"name": self.name, "description": self.description, "parameters": _schema(self.arguments)}
        return {"type": "function", "function": function}


@dataclass(frozen=True, slots=True)
class Conversation:
    """Replies are recalled by the hash of the request, so nothing here may vary from run to run."""

    stage: str
    unit: str
    system: str
    prompt: str
    tools: Sequence[Tool[Any]] = ()
    max_turns: int = 10
    """Turns that may call tools."""
    max_tokens: int = 4096
    """Of one reply."""
    max_tool_characters: int = 100_000
    """Of all tool results together."""


def converse[ShapeT: BaseModel](
    model: Model,
    conversation: Conversation,
    shape: type[ShapeT],
    review: Callable[[ShapeT], Sequence[str]] = lambda _: (),
) -> ShapeT | ModelFailure:
    """`review` lists what is wrong with a well-formed reply. The model gets one chance to correct it."""
    result = _Exchange(model, conversation).run(shape, review)
    # After an outage, a cancel or an empty budget, the turns so far are still good for a resume.
    if isinstance(result, ModelFailure) and result.kind in ("refusal", "cut_off", "invalid", "turn_cap"):
        model.gateway.discard(conversation.stage, conversation.unit)
    return result


class _Exchange:
    def __init__(self, model: Model, conversation: Conversation) -> None:
        self._model = model
        self._conversation = conversation
        self._tools = {tool.name: tool for tool in conversation.tools}
        self._turns_left = conversation.max_turns
        self._characters_left = conversation.max_tool_characters
        self._messages: list[Json] = [
            {"role": "system", "content": conversation.system},
            {"role": "user", "content": conversation.prompt},
        ]

    def run[ShapeT: BaseModel](
        self, shape: type[ShapeT], review: Callable[[ShapeT], Sequence[str]]
    ) -> ShapeT | ModelFailure:
        problems: Sequence[str] = ()
        for _ in ("answer", "correction"):
            reply = self._final_reply()
            if isinstance(reply, ModelFailure):
                return reply
            try:
                if reply.tool_calls and not reply.text.strip():
                    raise InvalidReplyError("there are no tools in this step")
                parsed = parse_reply(reply.text, shape)
                problems = review(parsed)
            except InvalidReplyError as error:
                problems = [str(error)]
            if not problems:
                return parsed
            listed = "".join(f"\n- {problem}" for problem in problems[:_MAX_PROBLEMS])
            self._messages += [
                {"role": "assistant", "content": reply.text[:_MAX_ECHOED_CHARACTERS].strip() or "(no text)"},
                {
                    "role": "user",
                    "content": f"That reply is invalid:{listed}\nReply again with one JSON object.",
                },
            ]
        return ModelFailure("invalid", f"invalid reply after one correction: {'; '.join(problems)[:400]}")

    def _final_reply(self) -> Reply | ModelFailure:
        step = self._conversation
        declared = tuple(tool.declaration() for tool in step.tools)
        while True:
            reply = self._model.gateway.complete(
                Request(
                    step.stage, step.unit, self._model.name, tuple(self._messages), declared, step.max_tokens
                )
            )
            if isinstance(reply, ModelFailure) or not reply.tool_calls or not self._tools:
                return reply
            if self._turns_left <= 0:
                return ModelFailure("turn_cap", "the model was still calling tools at the turn cap")
            self._use_tools(reply)

    def _use_tools(self, reply: Reply) -> None:
        # Calls past the cap are left out of the history, where each would need a result.
        calls = reply.tool_calls[:MAX_CALLS_A_TURN]
        asked = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": _echo(call)}}
            for call in calls
        ]
        self._messages.append(
            {"role": "assistant", "content": reply.text[:_MAX_ECHOED_CHARACTERS] or None, "tool_calls": asked}
        )
        for call in calls:
            result = self._result(call) if self._characters_left > 0 else "Error: too much has been read."
            if len(result) > MAX_TOOL_CHARACTERS:
                result = result[:MAX_TOOL_CHARACTERS] + "\n[cut short]"
            self._characters_left -= len(result)
            self._messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
        self._turns_left = self._turns_left - 1 if self._characters_left > 0 else 0
        if not self._turns_left:
            self._messages.append({"role": "user", "content": _LAST_TURN})

    def _result(self, call: ToolCall) -> str:
        tool = self._tools.get(call.name)
        if tool is None:
            return f"Error: no such tool. There are {', '.join(self._tools)}."
        if (arguments := _arguments(call)) is None:
            return "Error: the arguments are not a JSON object of a sensible size."
        try:
            return tool.run(validate(arguments, tool.arguments))
        except (InvalidReplyError, ToolError) as error:
            return f"Error: {error}"


def _arguments(call: ToolCall) -> Json | None:
    try:
        value = orjson.loads(call.arguments or "{}")
    except orjson.JSONDecodeError:
        return None
    if not isinstance(value, dict) or len(call.arguments) > _MAX_ECHOED_CHARACTERS:
        return None
    return {name: item for name, item in value.items() if item is not None}


def _echo(call: ToolCall) -> str:
    """Providers refuse a history that holds broken arguments."""
    return call.arguments if _arguments(call) else "{}"


@cache
def _schema(arguments: type[BaseModel]) -> Json:
    schema = arguments.model_json_schema()
    properties = {
        name: {key: value for key, value in field.items() if key != "title"}
        for name, field in schema.pop("properties").items()
    }
    return {key: value for key, value in schema.items() if key != "title"} | {"properties": properties}
