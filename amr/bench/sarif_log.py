"""The parts of a SARIF 2.1.0 log that scoring reads."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from amr.bench.manifest import first_problem
from amr.errors import ConfigError
from amr.text import read_user_file

_NO_LINES = (-1 << 30, -1 << 30)


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True)


class _ArtifactLocation(_Part):
    uri: str = ""
    index: int = -1


class _Region(_Part):
    start_line: int | None = None
    end_line: int | None = None

    @property
    def lines(self) -> tuple[int, int]:
        """A result for a whole file is near no line."""
        return (self.start_line, self.end_line or self.start_line) if self.start_line else _NO_LINES


class Physical(_Part):
    artifact_location: _ArtifactLocation = _ArtifactLocation()
    region: _Region = _Region()


class _Location(_Part):
    physical_location: Physical | None = None


class _Step(_Part):
    location: _Location = _Location()


class _ThreadFlow(_Part):
    locations: list[_Step] = []


class _CodeFlow(_Part):
    thread_flows: list[_ThreadFlow] = []


class _Rule(_Part):
    id: str = ""


class _Suppression(_Part):
    status: str = "accepted"


class Result(_Part):
    rule_id: str = ""
    rule_index: int = -1
    rule: _Rule = _Rule()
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


class _Driver(_Part):
    name: str
    rules: list[_Rule] = []


class _Tool(_Part):
    driver: _Driver


class _Artifact(_Part):
    location: _ArtifactLocation = _ArtifactLocation()


class Run(_Part):
    tool: _Tool
    artifacts: list[_Artifact] = []
    results: list[Result] | None = None
    """None if the tool failed, which is not the same as finding nothing."""

    def uri_of(self, place: Physical) -> str:
        artifact = place.artifact_location
        if not artifact.uri and 0 <= artifact.index < len(self.artifacts):
            return self.artifacts[artifact.index].location.uri
        return artifact.uri

    def rule_of(self, result: Result) -> str:
        rules = self.tool.driver.rules
        indexed = rules[result.rule_index].id if 0 <= result.rule_index < len(rules) else ""
        return result.rule_id or result.rule.id or indexed or "(no rule)"


class _Log(_Part):
    runs: list[Run]


def read_log(path: Path) -> list[Run]:
    try:
        return _Log.model_validate_json(read_user_file(path)).runs
    except ValidationError as error:
        raise ConfigError(f"{path} is not SARIF: {first_problem(error)}") from None
