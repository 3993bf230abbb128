"""The parts of a SARIF 2.1.0 log that retriage and the benchmark read."""

from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from amr.store.codec import read_json_file

_NO_LINES = (-1 << 30, -1 << 30)


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True)


class _ArtifactLocation(_Part):
    uri: str = ""
    uri_base_id: str = ""
    index: int = -1


class _Text(_Part):
    text: str = ""


class _Message(_Text):
    id: str = ""
    arguments: list[str] = []


class _Region(_Part):
    start_line: int | None = None
    end_line: int | None = None
    start_column: int | None = None
    end_column: int | None = None
    snippet: _Text = _Text()

    @property
    def lines(self) -> tuple[int, int]:
        """A result for a whole file is near no line."""
        return (self.start_line, self.end_line or self.start_line) if self.start_line else _NO_LINES


class Physical(_Part):
    artifact_location: _ArtifactLocation = _ArtifactLocation()
    region: _Region = _Region()
    context_region: _Region = _Region()


class _Location(_Part):
    physical_location: Physical | None = None


class _Step(_Part):
    location: _Location = _Location()


class _ThreadFlow(_Part):
    locations: list[_Step] = []


class _CodeFlow(_Part):
    thread_flows: list[_ThreadFlow] = []


class _Reference(_Part):
    id: str = ""
    index: int = -1
    tool_component: _Reference | None = None


class _Relationship(_Part):
    target: _Reference = _Reference()


class Rule(_Part):
    id: str = ""
    name: str = ""
    short_description: _Text = _Text()
    message_strings: dict[str, _Text] = {}
    relationships: list[_Relationship] = []
    properties: dict[str, Any] | None = None


class _Suppression(_Part):
    status: str = "accepted"


class Result(_Part):
    rule_id: str = ""
    rule_index: int = -1
    rule: _Reference = _Reference()
    message: _Message = _Message()
    partial_fingerprints: dict[str, Any] = {}
    properties: dict[str, Any] | None = None
    kind: str = "fail"
    baseline_state: str = ""
    suppressions: list[_Suppression] | None = None
    locations: list[_Location] = []
    code_flows: list[_CodeFlow] = []

    @property
    def is_reported(self) -> bool:
        suppressed = any(suppression.status == "accepted" for suppression in self.suppressions or ())
        return self.kind in ("fail", "open", "review") and self.baseline_state != "absent" and not suppressed

    @property
    def places(self) -> list[Physical]:
        """Its own, then the steps of its first flow, since a finding of amr is scored on one flow too."""
        threads = (thread for flow in self.code_flows[:1] for thread in flow.thread_flows)
        locations = [*self.locations, *(step.location for thread in threads for step in thread.locations)]
        return [location.physical_location for location in locations if location.physical_location]


class _Component(_Part):
    name: str
    rules: list[Rule] = []


class _Tool(_Part):
    driver: _Component
    extensions: list[_Component] = []


class _Invocation(_Part):
    execution_successful: bool = True


class _Artifact(_Part):
    location: _ArtifactLocation = _ArtifactLocation()


class Run(_Part):
    tool: _Tool
    artifacts: list[_Artifact] = []
    original_uri_base_ids: dict[str, _ArtifactLocation] = {}
    invocations: list[_Invocation] = []
    results: list[Result] | None = None
    """None if the tool failed, which is not the same as finding nothing."""

    def uri_of(self, place: Physical) -> str:
        artifact = place.artifact_location
        if not artifact.uri and 0 <= artifact.index < len(self.artifacts):
            artifact = self.artifacts[artifact.index].location
        uri = artifact.uri
        # A base that has a base of its own is a folder inside the project.
        for _ in self.original_uri_base_ids:
            artifact = self.original_uri_base_ids.get(artifact.uri_base_id, _ArtifactLocation())
            if not artifact.uri_base_id:
                break
            uri = artifact.uri + uri
        return uri

    def rule_of(self, result: Result) -> str:
        return result.rule_id or result.rule.id or self.described(result).id or "(no rule)"

    def described(self, result: Result) -> Rule:
        """CodeQL keeps its rules in the extensions."""
        if found := self._rules_by_id.get(result.rule_id or result.rule.id):
            return found
        component, extensions = result.rule.tool_component, self.tool.extensions
        inside = component is not None and 0 <= component.index < len(extensions)
        rules = extensions[component.index].rules if component and inside else self.tool.driver.rules
        index = max(result.rule_index, result.rule.index)
        return rules[index] if 0 <= index < len(rules) else Rule()

    @cached_property
    def _rules_by_id(self) -> dict[str, Rule]:
        components = (*self.tool.extensions, self.tool.driver)
        return {rule.id: rule for component in components for rule in component.rules if rule.id}


class Log(_Part):
    runs: list[Run]


def read_log(path: Path) -> list[Run]:
    return read_json_file(path, Log, "SARIF", "").runs
