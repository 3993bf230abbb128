"""The list of known vulnerabilities: one JSON object a line."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from amr.errors import ConfigError
from amr.text import read_user_file

GROUPS = ("python", "js/ts", "other")
_GROUP_OF = {"python": "python", "javascript": "js/ts", "typescript": "js/ts"}


class Label(BaseModel):
    """Lines that hold the flaw."""

    model_config = ConfigDict(frozen=True, strict=True)

    file: str = Field(min_length=1)
    start: int = Field(ge=1)
    end: int = Field(ge=1)

    @field_validator("file")
    @classmethod
    def _as_scans_name_it(cls, file: str) -> str:
        return str(PurePosixPath(file))

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.end < self.start:
            raise ValueError("end is before start")
        return self

    def distance(self, file: str, start: int, end: int) -> int | None:
        """In lines: 0 for an overlap, None for another file."""
        return max(0, start - self.end, self.start - end) if file == self.file else None


class Case(BaseModel):
    """Other keys, such as `fixed` and `cwe`, are allowed and unused."""

    model_config = ConfigDict(frozen=True, str_min_length=1)

    id: str
    repo: str
    commit: str
    language: str
    weakness: str = Field(alias="class")
    locations: tuple[Label, ...] = Field(min_length=1)

    @field_validator("id", "repo", "commit")
    @classmethod
    def _stays_inside_checkouts(cls, name: str) -> str:
        if not name.isprintable() or {"", ".", ".."}.intersection(name.split("/")):
            raise ValueError("must be a plain name or a relative path")
        return name

    @field_validator("language")
    @classmethod
    def _lower(cls, language: str) -> str:
        return language.lower()

    @property
    def group(self) -> str:
        return _GROUP_OF.get(self.language, "other")


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    where = ".".join(map(str, problem["loc"]))
    return f"{where}: {problem['msg']}" if where else problem["msg"]


def read_manifest(path: Path) -> list[Case]:
    cases: dict[str, Case] = {}
    for number, line in enumerate(read_user_file(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            case = Case.model_validate_json(line)
        except ValidationError as error:
            problem = first_problem(error).replace("at line 1 column", "at column")
            raise ConfigError(f"{path}:{number}: {problem}") from None
        if cases.setdefault(case.id, case) is not case:
            raise ConfigError(f"{path}:{number}: the id {case.id!r} is taken")
    if not cases:
        raise ConfigError(f"{path} lists no cases")
    return list(cases.values())


def filter_cases(
    cases: Sequence[Case], languages: Sequence[str], classes: Sequence[str], ids: Sequence[str]
) -> list[Case]:
    """Keeps the cases that match a pattern of every kind given. A pattern that matches none is a typo."""
    kept = {case.id for case in cases}
    for flag, patterns, names in (
        ("--language", languages, {case.id: (case.language, case.group) for case in cases}),
        ("--class", classes, {case.id: (case.weakness,) for case in cases}),
        ("--case", ids, {case.id: (case.id, case.repo) for case in cases}),
    ):
        matches = {
            pattern: {i for i in names if any(fnmatchcase(n.lower(), pattern.lower()) for n in names[i])}
            for listed in patterns
            for pattern in listed.split(",")
        }
        for pattern, matching in matches.items():
            if not matching:
                known = sorted({name for own in names.values() for name in own})
                advice = f"The manifest has: {', '.join(known[:30])}{', ...' if known[30:] else '.'}"
                raise ConfigError(f"no case matches {flag} {pattern!r}", advice)
        if matches:
            kept &= set().union(*matches.values())
    if not kept:
        raise ConfigError("no case matches all the filters")
    return [case for case in cases if case.id in kept]
