"""A stored model call, laid out for reading."""

import json
from typing import Any


def turns(request: str, response: str) -> list[tuple[str, str]]:
    """Labelled texts: each message of the prompt, then the reply."""
    sent, answer = _parsed(request), _parsed(response)
    messages = sent.get("messages") if isinstance(sent, dict) else None
    prompt = [(m["role"], _message(m)) for m in messages] if messages else [("request", request)]
    if isinstance(answer, dict) and "detail" in answer:
        return [*prompt, ("failure", f"{answer['kind']}: {answer['detail']}")]
    return [*prompt, ("reply", _message(answer) if isinstance(answer, dict) else response)]


def _message(message: dict[str, Any]) -> str:
    """A request's tool calls are in the provider's layout, and a reply's in the gateway's."""
    calls = [call.get("function", call) for call in message.get("tool_calls") or ()]
    text = _indented(message.get("content") or message.get("text") or "")
    return "\n".join([text, *(f"{call['name']}({call['arguments']})" for call in calls)]).strip("\n")


def _indented(content: Any) -> str:
    value = _parsed(content) if isinstance(content, str) else content
    return json.dumps(value, indent=2, ensure_ascii=False) if isinstance(value, dict | list) else str(content)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return None
