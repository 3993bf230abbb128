"""Reading earlier results: amr's own, from a report or the store, and any tool's SARIF."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import orjson

from amr.errors import ConfigError, StoreError
from amr.lanes.saved.sarif_log import Physical, Result, Rule, Run, read_log
from amr.records.findings import Finding
from amr.records.source import LineRange
from amr.review.baseline import read_report
from amr.store.database import Database
from amr.store.reviews import promoted
from amr.store.runs import find_run, load_report
from amr.text import read_user_file

PROMOTED = "promoted"
MAX_FILE_BYTES = 256 << 20
_MAX_STEPS = 24
_MAX_MESSAGE = 4000
_LAST_LINE = 1 << 30
_CWE = re.compile(r"(?ai)\bcwe[-_/: ]0*(\d{1,4})\b")
_LINK = re.compile(r"\[([^\[\]]*)\]\(\d+\)")
_PLACEHOLDER = re.compile(r"\{(\d{1,3})\}")
_ADVICE = "Give an amr JSON report, SARIF (`semgrep --sarif`, `bandit -f sarif`), a run's id or `promoted`."


@dataclass(frozen=True, slots=True)
class Anchor:
    """The code that the tool saw around a result."""

    first_line: int
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SavedResult:
    tool: str
    rule: str
    message: str
    path: str
    lines: LineRange
    cwes: tuple[str, ...] = ()
    columns: tuple[int, int] | None = None
    anchor: Anchor | None = None
    line_hash: str = ""
    """CodeQL's fingerprint of the first line."""
    steps: tuple[tuple[str, int], ...] = ()
    """The flow that the tool reported."""
    weakness: str = ""
    """Known only for amr's own findings."""
    withdrawn: bool = False
    """The tool itself lists it as suppressed, passed or gone."""


@dataclass(frozen=True, slots=True)
class Saved:
    results: tuple[SavedResult, ...]
    unfinished: tuple[str, ...] = ()
    """The tools that say they did not finish."""


def read_saved(source: str, database: Database, root_key: str) -> Saved:
    if source == PROMOTED:
        if not (entries := promoted(database, root_key)):
            raise StoreError("nothing is promoted for this root", "`amr triage promote` keeps a finding.")
        return _own(entry.finding for entry in entries)
    if "/" in source:
        return _from_file(Path(source))
    try:
        report = load_report(database, find_run(database, source).id)
    except StoreError:
        raise ConfigError(f"there is no file or run {source!r}", _ADVICE) from None
    if report is None:
        raise StoreError(f"run {source} has no report")
    return _own(report.candidates)


def _from_file(path: Path) -> Saved:
    if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
        raise ConfigError(f"{path} is larger than {MAX_FILE_BYTES >> 20} MiB", "Split it by rule or folder.")
    if path.exists() and not path.is_file():
        raise ConfigError(f"{path} is not a regular file", "A resumed run reads it again, so save it first.")
    try:
        keys = orjson.loads(read_user_file(path))
    except orjson.JSONDecodeError as error:
        raise ConfigError(f"{path} is not JSON: {error}", _ADVICE) from None
    if isinstance(keys, dict) and "findings" in keys:
        return _own(read_report(path).candidates)
    if not isinstance(keys, dict) or "runs" not in keys:
        raise ConfigError(f"{path} is neither an amr report nor SARIF", _ADVICE)
    runs = read_log(path)
    return Saved(
        tuple(_from_sarif(run, result) for run in runs for result in run.results or ()),
        tuple(
            run.tool.driver.name
            for run in runs
            if run.results is None or not all(each.execution_successful for each in run.invocations)
        ),
    )


def _own(findings: Iterable[Finding]) -> Saved:
    return Saved(
        tuple(
            SavedResult(
                tool="amr",
                rule=finding.selector_id,
                message=f"{finding.title}. {finding.root_cause}",
                path=finding.file,
                lines=_lines(*finding.line_range),
                cwes=(finding.cwe,),
                columns=finding.columns,
                anchor=Anchor(finding.snippet.first_line, finding.snippet.lines),
                steps=tuple((step.file, step.line) for step in finding.flow[-_MAX_STEPS:]),
                weakness=finding.weakness,
            )
            for finding in findings
        )
    )


def _from_sarif(run: Run, result: Result) -> SavedResult:
    tool, rule = run.tool.driver.name, run.described(result)
    own = [location.physical_location for location in result.locations if location.physical_location]
    place = own[0] if own else Physical()
    region = place.region
    line_hash = str(result.partial_fingerprints.get("primaryLocationLineHash", ""))
    return SavedResult(
        tool=tool,
        rule=run.rule_of(result),
        message=_message(result, rule),
        path=_path(run, place),
        lines=_lines(region.start_line or 1, region.end_line or 1),
        cwes=tuple(dict.fromkeys(_cwes(result, rule))),
        columns=(region.start_column or 1, region.end_column) if region.end_column else None,
        anchor=_anchor(place),
        line_hash=line_hash.partition(":")[0] if tool.startswith("CodeQL") else "",
        steps=tuple(
            (_path(run, step), step.region.lines[0]) for step in result.places[len(own) :][-_MAX_STEPS:]
        ),
        withdrawn=not result.is_reported,
    )


def _lines(first: int, last: int) -> LineRange:
    first = min(max(first, 1), _LAST_LINE)
    return first, min(max(first, last), _LAST_LINE)


def _path(run: Run, place: Physical) -> str:
    return re.sub(r"(?i)^file:/*", "/", unquote(run.uri_of(place)).replace("\\", "/"))


def _message(result: Result, rule: Rule) -> str:
    given = result.message
    text = given.text or rule.message_strings.get(given.id, rule.short_description).text
    values = dict(enumerate(given.arguments))
    text = _PLACEHOLDER.sub(lambda match: values.get(int(match[1]), match[0]), text[:_MAX_MESSAGE])
    # CodeQL repeats its sentence for each source, with a link to it.
    return " ".join(dict.fromkeys(_LINK.sub(r"\1", text[:_MAX_MESSAGE]).split("\n")))


def _cwes(result: Result, rule: Rule) -> Iterator[str]:
    """SARIF has no field for them, so tools use tags, properties and taxonomies."""
    for properties in (result.properties or {}, rule.properties or {}):
        for value in (properties.get("tags"), properties.get("cwe")):
            yield from (f"CWE-{number}" for number in _CWE.findall(str(value)))
    for target in (relationship.target.id for relationship in rule.relationships):
        yield from (
            f"CWE-{number}" for number in _CWE.findall(f"cwe-{target}" if target.isdigit() else target)
        )


def _anchor(place: Physical) -> Anchor | None:
    for region in (place.context_region, place.region):
        # Semgrep writes these words in place of the code for a user who is not signed in.
        if region.start_line and region.snippet.text.strip() not in ("", "requires login"):
            return Anchor(region.start_line, tuple(region.snippet.text.removesuffix("\n").split("\n")))
    return None
