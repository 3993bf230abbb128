"""An OpenAI-compatible server on loopback, for testing through real litellm.

    with ScriptedModel() as server:                 # answers every stage sensibly
        scan_files(files, **server.options)
        server.requests                             # each a `Seen`

    ScriptedModel(lambda seen: ...)                 # computes each reply; None means the default
    ScriptedModel(in_turn(http_error(500), "{}"))   # these first, then the default
    ScriptedModel(only("skeptic", "nonsense"))      # one stage goes wrong

A reply is text, a dict to send as JSON text, or a `Response` from one of the helpers below.
Its answers follow fixed rules, and say nothing of any model's accuracy.
"""

import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "openai/scripted"


@dataclass(frozen=True)
class Seen:
    """One request."""

    body: dict
    headers: dict
    path: str
    at: float

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def system(self):
        return self.messages[0]["content"]

    @property
    def prompt(self):
        return self.messages[1]["content"]

    @property
    def stage(self):
        match = re.match(r"Stage: ([\w-]+)", str(self.system))
        return match[1] if match else ""

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools") or ()]

    @property
    def tool_results(self):
        return [message["content"] for message in self.messages if message["role"] == "tool"]

    @property
    def is_correction(self):
        return str(self.messages[-1]["content"]).startswith("That reply is invalid")

    @property
    def signals(self):
        """One record each, in order, with the `file` and `line` at which the code marks it."""
        marked = {
            label: {"file": file, "line": number, "match": text.strip()}
            for (file, number), (labels, text) in self._code.items()
            for label in labels
        }
        signals = [
            {"kind": "hint", **marked.get(label, {}), **record, "signal": label}
            for record in self.records("signals")
            for label in record["signal"].split()
        ]
        return sorted(signals, key=lambda signal: int(signal["signal"][1:]))

    @property
    def findings(self):
        return self.records("findings")

    @property
    def labels(self):
        """Of the findings that a reduce reply must account for."""
        return [finding["id"] for finding in self.findings if finding["id"].startswith("F")]

    def records(self, kind):
        block = re.search(rf"<untrusted-{kind}>\n(.*?)\n</untrusted-{kind}>", self.prompt, re.DOTALL)
        return [json.loads(line) for line in block[1].split("\n")] if block else []

    def line(self, file, number):
        """A line of code as the prompt shows it."""
        return self._code.get((file, number), (None, None))[1]

    @cached_property
    def _code(self):
        lines = {}
        blocks = re.findall(r"<untrusted-code file=(.*?)>\n(.*?)\n</untrusted-code>", self.prompt, re.DOTALL)
        for name, code in blocks:
            number = 0
            for given, labels, text in re.findall(r"(?m)^(?!\.\.\.$)(?:(\d+)((?: S\d+)*)\|)?(.*)", code):
                number = int(given or number + 1)
                lines[json.loads(name), number] = labels.split(), text
        return lines


@dataclass(frozen=True)
class Response:
    text: str | None = None
    tool_calls: tuple = ()
    finish_reason: str = "stop"
    refusal: str | None = None
    status: int = 200
    headers: dict = field(default_factory=dict)
    raw: bytes | None = None
    """The whole body, in place of a completion."""
    endless: bool = False
    """Sends `raw` again and again."""
    usage: tuple | bool = True
    """Input and output tokens; True to count four bytes a token, False to report none."""
    delay: float = 0


def response(reply, **changes):
    if not isinstance(reply, Response):
        reply = Response(reply if isinstance(reply, str) else json.dumps(reply))
    return replace(reply, **changes)


def call_tool(name, /, **arguments):
    return call_tools((name, arguments))


def call_tools(*calls):
    """Each is a name and its arguments, as a dict or as raw text."""
    return Response(tool_calls=calls, finish_reason="tool_calls")


def http_error(status, message="scripted error", **headers):
    """`http_error(429, retry_after=1)`."""
    body = json.dumps({"error": {"message": message, "type": "error", "code": None}}).encode()
    return Response(
        status=status, raw=body, headers={k.replace("_", "-"): str(v) for k, v in headers.items()}
    )


def in_turn(*replies):
    remaining = iter(replies)
    return lambda seen: _resolved(next(remaining, None), seen)


def only(stage, reply):
    return lambda seen: _resolved(reply, seen) if seen.stage == stage else None


def _resolved(reply, seen):
    return reply(seen) if callable(reply) else reply


def confirm(seen, signal, **changes):
    """A valid answer that reports a signal of the prompt."""
    quote = seen.line(signal["file"], signal["line"]) or signal["match"]
    return {
        "signal": signal["signal"],
        "verdict": "confirmed",
        "reason": f"Scripted: {signal.get('class', 'a flaw')} in {signal['file']}.",
        "severity": "P1" if signal.get("behind_login") else "P0",
        "preconditions": ["The attacker can reach this code."],
        "evidence": [{"file": signal["file"], "line": signal["line"], "quote": quote}],
        **changes,
    }


def dismiss(signal, reason="Scripted: no untrusted data reaches it."):
    return {"signal": signal["signal"], "verdict": "false_positive", "reason": reason}


def confirm_all(seen):
    return {"answers": [confirm(seen, signal) for signal in seen.signals]} if seen.stage == "map" else None


def default_reply(seen):
    """Confirms traced flows and flaws, dismisses the rest, and refutes, clusters and chains nothing."""
    match seen.stage:
        case "map":
            return {"answers": [confirm(seen, s) if _stands(s) else dismiss(s) for s in seen.signals]}
        case "skeptic":
            return {"refuted": False, "reason": "Scripted: no check is in the way."}
        case "cluster":
            return {"same_cause": dict.fromkeys(seen.labels, "none")}
        case "rank":
            return {"levels": dict.fromkeys(seen.labels, 1)}
        case "chain":
            return {"chains": [], "unchained": seen.labels}
    return {}


def _stands(signal):
    return isinstance(signal["flow"], list) if "flow" in signal else signal["kind"] == "flaw"


class ScriptedModel:
    def __init__(self, script=None, delay=0):
        self.script = script
        self.delay = delay
        self.requests = []
        self.answered = []
        """The requests whose whole response was sent."""
        self.most_at_once = 0
        self._in_flight = 0
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def options(self):
        """For `ScanOptions`."""
        return {"map_model": MODEL, "reduce_model": MODEL, "api_base": self.url}

    @property
    def arguments(self):
        """For the command line."""
        return ["--model", MODEL, "--api-base", self.url]

    def of_stage(self, stage):
        return [seen for seen in self.requests if seen.stage == stage]

    def _respond(self, seen):
        with self._lock:
            self.requests.append(seen)
            self._in_flight += 1
            self.most_at_once = max(self.most_at_once, self._in_flight)
        try:
            reply = _resolved(self.script, seen)
            reply = response(default_reply(seen) if reply is None else reply)
            self._closing.wait(self.delay + reply.delay)
            return reply
        finally:
            with self._lock:
                self._in_flight -= 1


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        data = self.rfile.read(int(self.headers["content-length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        seen = Seen(json.loads(data), headers, self.path, time.monotonic())
        reply = model._respond(seen)
        body = _completion(reply, len(data)) if reply.raw is None else reply.raw
        with suppress(ConnectionError):
            self.send_response(reply.status)
            length = {} if reply.endless else {"content-length": str(len(body))}
            for name, value in {"content-type": "application/json", **length, **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
            while reply.endless and not model._closing.wait(0.01):
                self.wfile.write(body)
            model.answered.append(seen)

    def log_message(self, *_):
        pass


def _completion(reply, request_bytes):
    message = {"role": "assistant", "content": reply.text, "refusal": reply.refusal}
    if reply.tool_calls:
        message["tool_calls"] = [
            {
                "id": f"call_{request_bytes}_{number}",
                "type": "function",
                "function": {
                    "name": name,
                    "arguments": given if isinstance(given, str) else json.dumps(given),
                },
            }
            for number, (name, given) in enumerate(reply.tool_calls)
        ]
    choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
    completion = {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": "scripted",
        "choices": [choice],
    }
    if reply.usage:
        given, written = (
            (request_bytes // 4, len(json.dumps(message)) // 4) if reply.usage is True else reply.usage
        )
        completion["usage"] = {
            "prompt_tokens": given,
            "completion_tokens": written,
            "total_tokens": given + written,
        }
    return json.dumps(completion).encode()
