"""What the engine fills into a finding, whichever judge proposed it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from amr.catalog.catalog import Catalog
from amr.judge.scoring import score
from amr.records.findings import Finding, Severity, Snippet, Verdict
from amr.records.signals import Flow, Signal, Step
from amr.records.source import digest
from amr.snapshot.snapshot import Snapshot
from amr.syntax.lines import LineIndex

_CONTEXT_LINES = 2
_MAX_SNIPPET_LINES = 12
_MAX_LINE_CHARACTERS = 400
_NO_FLOW = Flow("none")
# One file can fill hundreds of shards in a row.
_line_index = lru_cache(maxsize=2)(LineIndex)


class FindingBuilder:
    """Builds the findings of one shard, reading each file once."""

    def __init__(self, snapshot: Snapshot, catalog: Catalog, shard_id: str, decided_by: str) -> None:
        self._snapshot = snapshot
        self._catalog = catalog
        self._shard_id = shard_id
        self._decided_by = decided_by
        self._texts: dict[str, tuple[bytes, bytes, LineIndex]] = {}

    def build(
        self,
        signal: Signal,
        *,
        severity: Severity,
        verdict: Verdict,
        confidence: float,
        root_cause: str,
        preconditions: Sequence[str],
        metrics: Mapping[str, str] | None = None,
        checks: Sequence[str] = (),
    ) -> Finding:
        """A finding at the signal's place, with the engine's caps on severity applied."""
        file = self._snapshot.files[signal.file]
        weakness = self._catalog.describe(signal.weakness, signal.selector_id)
        flow = signal.flow if signal.flow and signal.flow.outcome == "found" else _NO_FLOW
        text, _, lines = self._text(signal.file)
        start, end = signal.byte_range
        first = max(1, signal.line - _CONTEXT_LINES)
        last = min(file.lines, signal.end_line + _CONTEXT_LINES, first + _MAX_SNIPPET_LINES - 1)
        worst: Severity = "P2" if file.is_test else weakness.severity
        checks = [*([f"traced the flow over {len(flow.steps)} steps"] if flow.steps else []), *checks]
        if severity < worst:
            cause = "it is in test code" if file.is_test else "that is the worst for its class"
            checks.append(f"lowered {severity} to {worst}: {cause}")
        # A signal may point at a secret's name alone, and another secret there is another finding.
        line_end = lines.bytes_of(signal.end_line, signal.end_line)[1]
        code = self._snapshot.fingerprint(signal.file, start, self._past_secrets(signal.file, end, line_end))
        return Finding(
            id=digest(signal.file, signal.weakness, signal.scope_name, code)[:16],
            cwe=weakness.cwe,
            file=signal.file,
            line_range=(signal.line, signal.end_line),
            severity=max(severity, worst),
            confidence=confidence,
            verdict=verdict,
            title=signal.title or weakness.title,
            root_cause=root_cause,
            exploit_preconditions=tuple(preconditions),
            evidence=signal.evidence,
            flow=self._with_code(flow.steps),
            selector_id=signal.selector_id,
            shard_id=self._shard_id,
            weakness=signal.weakness,
            fix=weakness.fix,
            columns=(
                _characters(text[lines.bytes_of(signal.line, signal.line)[0] : start]) + 1,
                _characters(text[lines.bytes_of(signal.end_line, signal.end_line)[0] : end].rstrip(b"\n"))
                + 1,
            ),
            snippet=Snippet(first, tuple(self.line(signal.file, line) for line in range(first, last + 1))),
            decided_by=self._decided_by,
            lane=signal.lane,
            project=file.project,
            in_test=file.is_test,
            source_kind=flow.source_kind,
            other_paths=tuple(self._with_code(path) for path in flow.other_paths),
            weak_checks=self._with_code(flow.weak_checks),
            grants=weakness.grants,
            requires=("login",) if flow.authenticated else (),
            cvss=score(self._catalog.profile, weakness, flow, file.is_test, metrics),
            checks=tuple(checks),
            code_digest=digest(
                self._fingerprint(signal.file, *signal.scope),
                *(self._fingerprint(step.file, step.line, step.line) for step in flow.steps),
            ),
        )

    def usual_severity(self, signal: Signal) -> Severity:
        """For a judge that names none: by where the data comes from, if that is known."""
        flow = signal.flow or _NO_FLOW
        exposure: Severity = (
            "P2" if flow.source_kind in ("library", "local") else "P1" if flow.authenticated else "P0"
        )
        return max(exposure, self._catalog.describe(signal.weakness, signal.selector_id).severity)

    def line(self, path: str, number: int) -> str:
        _, masked, lines = self._text(path)
        start, end = lines.bytes_of(number, number)
        return masked[start : min(end, start + _MAX_LINE_CHARACTERS)].decode(errors="ignore")

    def _past_secrets(self, path: str, end: int, line_end: int) -> int:
        spans = self._snapshot.secrets.get(path, ())
        index = bisect_left(spans, (end, 0))
        return spans[index][1] if index < len(spans) and spans[index][0] < line_end else end

    def _fingerprint(self, path: str, first: int, last: int) -> str:
        return self._snapshot.fingerprint(path, *self._text(path)[2].bytes_of(first, last))

    def _text(self, path: str) -> tuple[bytes, bytes, LineIndex]:
        if path not in self._texts:
            text = self._snapshot.read(path)
            self._texts[path] = text, self._snapshot.masked(path), _line_index(text)
        return self._texts[path]

    def _with_code(self, steps: Sequence[Step]) -> tuple[Step, ...]:
        return tuple(replace(step, code=self.line(step.file, step.line).strip()) for step in steps)


def _characters(text: bytes) -> int:
    return len(text.decode(errors="ignore"))
