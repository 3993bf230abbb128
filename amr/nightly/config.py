"""The file that `amr nightly` takes."""

import os
from collections import Counter
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from amr.catalog.data_files import Row, load_yaml
from amr.errors import ConfigError

Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,47}$")]
Scalar = bool | int | float | str
Flags = dict[str, Scalar | list[Scalar]]
"""The long flags of `amr scan`, without their dashes."""

_OWN_FLAGS = ("baseline", "since", "format", "output", "run-id", "dry-run", "exit-zero", "max-cost", "help")


class Repository(Row):
    name: Name
    url: str = Field(min_length=1)
    ref: str = Field("HEAD", pattern=r"^[^-+:\s][^:\s]*$")
    submodules: bool = False
    scan: Flags = Field(default_factory=dict)


class Config(Row):
    name: Name = "nightly"
    repositories: list[Repository] = Field(min_length=1)
    scan: Flags = Field(default_factory=dict)
    max_cost: float | None = Field(None, ge=0, allow_inf_nan=False)
    timeout_minutes: float = Field(360, gt=0, le=7 * 24 * 60)
    keep: int = Field(30, ge=1)
    reports: str | None = None
    metrics: str | None = None
    webhook: str | None = Field(None, repr=False)
    webhook_env: str | None = None

    @model_validator(mode="after")
    def _check(self) -> Config:
        names = Counter(repository.name.lower() for repository in self.repositories)
        if repeated := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"two repositories are named {repeated[0]}")
        if self.webhook and self.webhook_env:
            raise ValueError("give webhook or webhook_env, not both")
        for flags in (self.scan, *(repository.scan for repository in self.repositories)):
            if own := [flag for flag in _dashed(flags) if flag in _OWN_FLAGS]:
                hint = ": the night's budget is max_cost, at the top level" if own[0] == "max-cost" else ""
                raise ValueError(f"scan: amr nightly sets {own[0]} itself{hint}")
        return self

    def scan_arguments(self, repository: Repository) -> list[str]:
        arguments = []
        flags: Flags = {"incremental": True, **_dashed(self.scan), **_dashed(repository.scan)}
        for flag, given in flags.items():
            for value in given if isinstance(given, list) else [given]:
                if value is not False:
                    arguments.append(f"--{flag}" if value is True else f"--{flag}={value}")
        return arguments

    def webhook_url(self) -> str | None:
        """No error repeats it, since such an address is often the secret."""
        if self.webhook_env and not os.environ.get(self.webhook_env):
            raise ConfigError(f"webhook_env names {self.webhook_env}, which is not set")
        url = os.environ[self.webhook_env].strip() if self.webhook_env else self.webhook
        if url is not None and not _is_web_address(url):
            raise ConfigError("the webhook is not an http or https address")
        return url


def load_config(path: Path) -> Config:
    return load_yaml(path, Config)


def _dashed(flags: Flags) -> Flags:
    return {flag.replace("_", "-"): value for flag, value in flags.items()}


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
