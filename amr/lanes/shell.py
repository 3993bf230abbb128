"""The `Shell` tool. Each command is stored like a model call, so a resume sees the same output."""

import time
from dataclasses import dataclass

import orjson
from pydantic import Field

from amr.gateway.conversation import Tool, ToolError
from amr.gateway.messages import Reply, dump_answer, load_answer
from amr.gateway.replies import Shape
from amr.judge.untrusted import wrap
from amr.records.calls import Ledger, ModelCall
from amr.records.source import digest
from amr.sandbox.records import Outcome, SandboxError
from amr.sandbox.sandbox import Sandbox

STAGE = "shell"
_SHOWN_CHARACTERS = 8000
_DESCRIPTION = (
    "Run a sh command in a throwaway sandbox that starts in a read-only copy of the repository. "
    "It has python and no network. Only /tmp is writable, and nothing lasts to the next command."
)


class ShellArguments(Shape):
    command: str = Field(min_length=1, max_length=8000)


@dataclass(frozen=True, slots=True)
class Shell:
    """It must run on the machine that opened the sandbox."""

    sandbox: Sandbox
    ledger: Ledger

    def run(self, unit: str, command: str) -> str:
        key = digest(STAGE, self.sandbox.identity, command)
        stored = self.ledger.recall(key, STAGE, unit)
        if stored and isinstance(reply := load_answer(stored), Reply):
            return reply.text
        started = time.monotonic()
        try:
            text = described(self.sandbox.run(["sh", "-c", command]))
        except SandboxError as error:
            return f"Error: {error.message}"
        self.ledger.record(
            ModelCall(
                key=key,
                stage=STAGE,
                unit=unit,
                provider="sandbox",
                model="sh",
                request=orjson.dumps({"messages": [{"role": "user", "content": command}]}).decode(),
                response=dump_answer(Reply(text)),
                ok=True,
                input_tokens=0,
                output_tokens=0,
                cost_usd=0.0,
                duration_ms=round(1000 * (time.monotonic() - started)),
            )
        )
        return text


def shell_tool(shell: Shell, unit: str) -> Tool[ShellArguments]:
    def run(arguments: ShellArguments) -> str:
        if "\0" in arguments.command:
            raise ToolError("a command cannot hold a NUL.")
        return shell.run(unit, arguments.command)

    return Tool("Shell", _DESCRIPTION, ShellArguments, run)


def described(outcome: Outcome) -> str:
    """For a model. Of long output it keeps both ends, since the error is usually last."""
    output, half = outcome.output, _SHOWN_CHARACTERS // 2
    if len(output) > _SHOWN_CHARACTERS:
        output = f"{output[:half]}\n[cut]\n{output[-half:]}"
    ending = (
        f"Stopped at the {outcome.stopped_by} limit."
        if outcome.stopped_by
        else f"Exit code {outcome.exit_code}."
    )
    return f"{ending}\n{wrap('output', output)}"
