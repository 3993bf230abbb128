"""Deciding whether a model-written check reproduces a finding. Only a planted marker counts."""

import secrets
from itertools import islice
from typing import Literal

from pydantic import Field

from amr.catalog.languages import languages
from amr.execute.inline import InlineExecutor
from amr.execute.interface import Failure
from amr.gateway.replies import Shape
from amr.lanes.shell import described
from amr.records.findings import Finding
from amr.records.lanes import Attempt
from amr.records.source import ByteRange
from amr.sandbox.records import CHECK
from amr.sandbox.sandbox import Sandbox
from amr.snapshot.snapshot import Snapshot
from amr.syntax.lines import LineIndex
from amr.syntax.nodes import path_to
from amr.syntax.parsing import parse

MARKER = "marker"
_PROGRAMS = {"python": "check.py", "node": "check.js", "sh": "check.sh"}
_MAX_ENCLOSING_NODES = 12


class Check(Shape):
    runner: Literal["python", "node", "sh"]
    program: str = Field(min_length=1, max_length=20_000)
    attack: str = Field(max_length=8000, pattern=r"^[^\x00]*$")
    benign: str = Field(max_length=8000, pattern=r"^[^\x00]*$")


def try_check(check: Check, sandbox: Sandbox, without_flaw: dict[str, bytes]) -> Attempt:
    """The attack must trip the marker. The two controls catch a program that trips it by itself."""

    def trips(given: str, changed: dict[str, bytes] | None = None) -> tuple[bool, bool, str]:
        token, name = secrets.token_hex(16), _PROGRAMS[check.runner]
        outcome = sandbox.run(
            [check.runner, f"{CHECK}/{name}"],
            files={name: check.program},
            markers={MARKER: token},
            changed=changed,
            environment={"INPUT": given},
        )
        tripped = outcome.markers[MARKER] != token or token in outcome.output
        return tripped, outcome.exit_code == 0, described(outcome).replace(token, "[the marker's text]")

    def ended(problem: str | None, output: str) -> Attempt:
        return Attempt(check.runner, check.program, check.attack, check.benign, problem, output)

    tripped, _, proof = trips(check.attack)
    if not tripped:
        return ended("the attack neither changed nor revealed the marker", proof)
    tripped, succeeded, output = trips(check.benign)
    if tripped:
        return ended("the benign input trips the marker too", output)
    if not succeeded:
        return ended("the program fails on the benign input", output)
    tripped, _, output = trips(check.attack, without_flaw)
    if tripped:
        return ended("the marker trips even with the reported code taken out", output)
    return ended(None, proof)


def span_of(finding: Finding, snapshot: Snapshot) -> ByteRange:
    text = snapshot.read(finding.file)
    lines = LineIndex(text)

    def offset(line: int, column: int) -> int:
        start, end = lines.bytes_of(line, line)
        return start + len(text[start:end].decode(errors="ignore")[: column - 1].encode())

    return offset(finding.line_range[0], finding.columns[0]), offset(
        finding.line_range[1], finding.columns[1]
    )


def without_the_flaw(finding: Finding, snapshot: Snapshot) -> dict[str, bytes]:
    """The finding's file, with the reported code made inert."""
    text, span = snapshot.masked(finding.file), span_of(finding, snapshot)
    language = snapshot.files[finding.file].language
    ((_, result),) = InlineExecutor().run(_inert_and_valid, (language, text), [span])
    return {finding.file: _inert(text, span) if isinstance(result, Failure) else result}


def _inert_and_valid(context: tuple[str, bytes], span: ByteRange) -> bytes:
    """A copy that did not even load would pass any check, so the cut widens until the file parses."""
    language, text = context
    if languages()[language].grammar:
        around = reversed(list(path_to(parse(language, text).root_node, *span)))
        for node in islice(around, _MAX_ENCLOSING_NODES):
            changed = _inert(text, node.byte_range)
            if not parse(language, changed).root_node.has_error:
                return changed
    return _inert(text, span)


def _inert(text: bytes, span: ByteRange) -> bytes:
    return text[: span[0]] + b"0" + text[span[1] :]
