"""From a model's answers to findings and dismissals. Each answer stands or falls by itself."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from amr.catalog.catalog import Catalog
from amr.gateway.replies import AnySeverity, InvalidReplyError, Listed, Prose, Shape, validate
from amr.judge.evidence import FindingBuilder
from amr.judge.quotes import Quote, QuoteChecker, signal_at
from amr.judge.scoring import known_metrics
from amr.records.findings import Dismissal, Finding, Verdict
from amr.records.signals import Signal, Step
from amr.records.source import Excerpt
from amr.snapshot.snapshot import Snapshot

UNPROMPTED = "model"
"""The selector id of a finding that no signal asked about."""
MAX_ANSWERS = 1000
_MAX_TITLE = 120
_CONFIDENCE = {"confirmed": 0.9, "likely": 0.7, "uncertain": 0.3}


def _snake_case(value: object) -> object:
    return re.sub(r"[ -]", "_", value.strip().lower()) if isinstance(value, str) else value


class Answer(Shape):
    signal: str = ""
    verdict: Annotated[Verdict, BeforeValidator(_snake_case)]
    reason: Prose
    severity: AnySeverity | None = None
    preconditions: Annotated[tuple[Prose, ...], Listed] = Field(default=(), max_length=12)
    evidence: Annotated[tuple[Quote, ...], Listed] = Field(default=(), max_length=20)
    # The engine has a default for each of these, so a wrong one is not worth a second call.
    weakness: Any = Field(default=None, alias="class")
    title: Any = None
    cwe: Any = None
    confidence: Any = None
    cvss: Any = None
    grants: Any = None
    requires: Any = None


class Answers(Shape):
    answers: list[Any] = Field(max_length=MAX_ANSWERS)


class AnswerSheet:
    """Collects the valid answers for some signals, over a reply and its correction."""

    def __init__(
        self,
        signals: Mapping[str, Signal],
        snapshot: Snapshot,
        catalog: Catalog,
        quotes: QuoteChecker,
        shard_id: str,
        model: str,
        lane: str = "selectors",
    ) -> None:
        self._signals = signals
        self._snapshot = snapshot
        self._catalog = catalog
        self._quotes = quotes
        self._builder = FindingBuilder(snapshot, catalog, shard_id, model)
        self._model = model
        self._lane = lane
        self._findings: dict[tuple[str, str, tuple[int, int]], Finding] = {}
        self._dismissals: dict[str, Dismissal] = {}
        self._found: set[str] = set()
        self._rejected: set[str] = set()

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(self._findings.values())

    @property
    def dismissals(self) -> tuple[Dismissal, ...]:
        """A signal that was both reported and dismissed counts as reported."""
        settled = self._found | self._rejected
        return tuple(dismissal for label, dismissal in self._dismissals.items() if label not in settled)

    @property
    def unanswered(self) -> dict[str, Signal]:
        answered = self._found | (self._dismissals.keys() - self._rejected)
        return {label: signal for label, signal in self._signals.items() if label not in answered}

    def review(self, reply: Answers) -> list[str]:
        """Keeps what is valid, and says what is wrong with the rest."""
        problems = []
        rejected: set[str] = set()
        named: set[str] = set()
        for number, label, raw in _one_signal_each(reply.answers):
            try:
                self._accept(validate(raw, Answer))
                named.add(label)
            except InvalidReplyError as error:
                rejected.add(label)
                problems.append(f"{label if label in self._signals else f'answer {number}'}: {error}")
        self._rejected = (self._rejected - named) | rejected
        if missing := [label for label in self.unanswered if label not in rejected]:
            problems.append(f"no answer for {', '.join(missing)}")
        return list(dict.fromkeys(problems))

    def _accept(self, answer: Answer) -> None:
        signal = self._signals.get(answer.signal)
        if answer.signal and signal is None:
            raise InvalidReplyError("there is no such signal")
        if answer.verdict != "false_positive":
            finding = self._finding(answer, signal)
            self._findings.setdefault((finding.id, finding.selector_id, finding.line_range), finding)
            self._found.add(answer.signal)
        elif signal:
            self._dismissals[answer.signal] = Dismissal(
                signal.file, signal.line, signal.selector_id, answer.reason, self._model, _is_traced(signal)
            )

    def _finding(self, answer: Answer, signal: Signal | None) -> Finding:
        if answer.verdict != "uncertain":
            needed = {
                "severity": answer.severity,
                "preconditions": answer.preconditions,
                "evidence": answer.evidence,
            }
            if empty := [name for name, value in needed.items() if not value]:
                raise InvalidReplyError(f"a {answer.verdict} answer needs {' and '.join(empty)}")
        places = [self._quotes.locate(quote) for quote in answer.evidence]
        checks = [f"re-read the quote at {place.file}:{place.line_range[0]}" for place in places]
        subject = self._subject(answer, signal, places)
        verdict, severity = answer.verdict, answer.severity
        if verdict == "uncertain" and _is_traced(subject):
            # Doubt must not clear what the engine traced, by the verdict or by the severity.
            verdict, severity = "likely", None
            checks.append("kept as likely: the model was uncertain, and the flow is traced")
        finding = self._builder.build(
            subject,
            severity=severity or self._builder.usual_severity(subject),
            verdict=verdict,
            confidence=_fraction(answer.confidence) or _CONFIDENCE[answer.verdict],
            root_cause=answer.reason,
            preconditions=answer.preconditions or ["The model could not tell what must hold."],
            metrics=known_metrics(answer.cvss),
            checks=list(dict.fromkeys(checks)),
        )
        return replace(
            finding,
            title=(subject.role == "hint" and _title(answer.title)) or finding.title,
            cwe=_cwe(answer.cwe) or finding.cwe,
            flow=finding.flow or self._cited(subject, places),
            grants=self._abilities(finding.grants, answer.grants),
            requires=self._abilities(finding.requires, answer.requires),
        )

    def _subject(self, answer: Answer, signal: Signal | None, places: Sequence[Excerpt]) -> Signal:
        """A sink or a flaw is the finding's place. A hint only pointed near it."""
        if signal and (signal.role != "hint" or not places):
            return signal
        weakness = self._class(answer) or (signal.weakness if signal else None)
        if weakness is None or not places:
            raise InvalidReplyError("an answer with no signal needs evidence and one of the listed classes")
        place = places[0]
        lane = signal.lane if signal else self._lane
        subject = signal_at(
            self._snapshot, place, weakness, signal.selector_id if signal else UNPROMPTED, lane
        )
        for near in ([signal] if signal else []) + list(self._signals.values()):
            if near.file == place.file and near.scope[0] <= subject.line <= near.scope[1]:
                return replace(subject, scope=near.scope, scope_name=near.scope_name)
        return subject

    def _cited(self, subject: Signal, places: Sequence[Excerpt]) -> tuple[Step, ...]:
        """Where nothing was traced, the checked quotes show a reader the way to the finding."""
        end = subject.file, subject.line
        cited = [at for at in dict.fromkeys((p.file, p.line_range[0]) for p in places) if at != end]
        steps = (Step(*at, "cited by the model", self._builder.line(*at).strip()) for at in [*cited, end])
        return tuple(steps) if cited else ()

    def _class(self, answer: Answer) -> str | None:
        classes = self._catalog.profile.classes
        if (named := str(answer.weakness).strip().lower()) in classes:
            return named
        return next((name for name, weakness in classes.items() if weakness.cwe == _cwe(answer.cwe)), None)

    def _abilities(self, known: tuple[str, ...], given: object) -> tuple[str, ...]:
        words = given if isinstance(given, list) else [given]
        return tuple(sorted({*known, *(word for word in self._catalog.profile.abilities if word in words)}))


def _one_signal_each(answers: Sequence[object]) -> Iterator[tuple[int, str, object]]:
    """One answer may name several signals. Yields its number, each label and the answer for that label."""
    for number, raw in enumerate(answers, 1):
        if not isinstance(raw, dict):
            yield number, "", raw
            continue
        labels = dict.fromkeys(re.findall(r"[\w-]+", str(raw.get("signal", "")).upper()))
        for label in list(labels)[:MAX_ANSWERS] or [""]:
            yield number, label, {**raw, "signal": label}


def _is_traced(signal: Signal) -> bool:
    return signal.flow is not None and signal.flow.outcome == "found"


def _fraction(value: object) -> float | None:
    return round(float(value), 2) if isinstance(value, int | float) and 0 < value <= 1 else None


def _cwe(value: object) -> str | None:
    match = re.fullmatch(r"(?ai)(?:CWE-)?([1-9]\d{0,3})", str(value).strip())
    return f"CWE-{match[1]}" if match else None


def _title(value: object) -> str:
    return (
        value.strip() if isinstance(value, str) and value.isprintable() and len(value) <= _MAX_TITLE else ""
    )
