"""`amr reproduce`: a model writes a check for one finding, and the sandbox runs it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from amr.catalog.profile import Profile
from amr.errors import TargetError
from amr.estimate import Totals, conversation_totals, prompt_tokens, summed
from amr.gateway.conversation import Conversation, Model, converse
from amr.gateway.messages import ModelFailure
from amr.gateway.replies import Prose, Shape
from amr.judge.tools import ReadScope
from amr.judge.untrusted import code, json_lines
from amr.lanes.proof import Check, span_of, try_check, without_the_flaw
from amr.lanes.shell import Shell, shell_tool
from amr.records.findings import Finding
from amr.records.lanes import Attempt, Reproduction
from amr.records.source import LineRange
from amr.snapshot.snapshot import Snapshot
from amr.store.reproductions import STAGE

ATTEMPTS = 3
_MAX_TURNS = 8
_LINES_AROUND = 25
_MAX_STEPS = 12
_REPLY_TOKENS = 8192
_EXPECTED_TURNS = 3
_EXPECTED_CHECK_TOKENS = 600


class Proposal(Shape):
    check: Check | None = None
    impossible: Prose | None = None


def require_unchanged(finding: Finding, snapshot: Snapshot) -> None:
    file = snapshot.files.get(finding.file)
    if file and finding.line_range[1] <= file.lines:
        text = snapshot.masked(finding.file)[slice(*span_of(finding, snapshot))]
        if "".join(text.decode(errors="ignore").split()).startswith("".join(finding.evidence.split())[:80]):
            return
    raise TargetError(
        f"the code of {finding.id} is no longer at {finding.file}:{finding.line_range[0]}",
        "Scan again, and reproduce the new run's finding.",
    )


def estimate_reproduction(finding: Finding, snapshot: Snapshot, profile: Profile) -> Totals:
    prompt = prompt_tokens(profile.prompt(STAGE) + _prompt(finding, snapshot, ()))
    return summed([conversation_totals(prompt, _EXPECTED_CHECK_TOKENS, _EXPECTED_TURNS)] * ATTEMPTS)


def reproduce(
    finding: Finding, snapshot: Snapshot, profile: Profile, model: Model, shell: Shell
) -> Reproduction:
    tools = [*ReadScope(snapshot, {finding.file}).tools(), shell_tool(shell, finding.id)]
    without_flaw = without_the_flaw(finding, snapshot)
    attempts: list[Attempt] = []

    def ended(reason: str, reproduced: bool = False) -> Reproduction:
        return Reproduction(finding.id, finding.code_digest, model.name, reproduced, reason, tuple(attempts))

    for _ in range(ATTEMPTS):
        prompt = _prompt(finding, snapshot, attempts)
        conversation = Conversation(
            STAGE, finding.id, profile.prompt(STAGE), prompt, tools, _MAX_TURNS, _REPLY_TOKENS
        )
        reply = converse(model, conversation, Proposal, _problems)
        if isinstance(reply, ModelFailure):
            return ended(reply.detail)
        if reply.check is None:
            reason = f"the model wrote no check: {reply.impossible}"
            break
        attempts.append(try_check(reply.check, shell.sandbox, without_flaw))
        if attempts[-1].problem is None:
            return ended("the attack tripped the marker, and neither control did", reproduced=True)
        reason = f"in the last of {len(attempts)} attempts, {attempts[-1].problem}"
    # Whoever runs the command again wants new checks, not these once more.
    model.gateway.discard(STAGE, finding.id)
    return ended(reason)


def _problems(reply: Proposal) -> list[str]:
    if (reply.check is None) == (reply.impossible is None):
        return ["give either `check` or `impossible`"]
    return (
        ["`attack` and `benign` must differ"]
        if reply.check and reply.check.attack == reply.check.benign
        else []
    )


def _prompt(finding: Finding, snapshot: Snapshot, attempts: Sequence[Attempt]) -> str:
    steps = [step for step in finding.flow[:_MAX_STEPS] if step.file in snapshot.files]
    ranges: defaultdict[str, list[LineRange]] = defaultdict(list)
    for path, line in [(finding.file, finding.line_range[0]), *((step.file, step.line) for step in steps)]:
        ranges[path].append((max(1, line - _LINES_AROUND), line + _LINES_AROUND))
    claim = {
        "title": finding.title,
        "file": finding.file,
        "line": finding.line_range[0],
        "cause": finding.root_cause,
        "preconditions": finding.exploit_preconditions,
        "flow": [f"{step.file}:{step.line} {step.label}" for step in steps],
    }
    parts = [
        *(code(snapshot, path, spans) for path, spans in ranges.items()),
        json_lines("findings", [claim]),
    ]
    if attempts:
        parts += ["These attempts failed:", json_lines("attempts", map(asdict, attempts))]
    return "\n".join(parts)
