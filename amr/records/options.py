"""What the user asked of a scan."""

import os
from dataclasses import dataclass, replace
from typing import Literal

from amr.records.findings import Severity
from amr.records.plan import Depth

ExecutorName = Literal["auto", "ray", "inline"]


@dataclass(frozen=True, slots=True)
class ScanOptions:
    paths: tuple[str, ...]
    """One folder, or several files and folders under a common root."""
    root: str | None = None
    """The folder that reported paths start at, if not that common one."""
    profile: str = "security"
    selector_dirs: tuple[str, ...] = ()
    advisories: str | None = None
    """An OSV export, for a profile that audits dependencies."""
    exclude: tuple[str, ...] = ()
    depth: Depth = "standard"
    batch_size: int = 96
    """The most signals in a shard."""
    severity_threshold: Severity = "P1"
    executor: ExecutorName = "auto"
    address: str | None = None
    runtime_env: str | None = None
    map_model: str | None = None
    reduce_model: str | None = None
    api_base: str | None = None
    key_over_http: bool = False
    max_concurrency: int = 8
    lanes: tuple[str, ...] = ()
    """Lanes to run beside the selectors."""
    max_cost: float | None = None
    price: tuple[float, float] | None = None
    """US dollars for a million input and a million output tokens, in place of litellm's list."""
    requests_per_minute: int | None = None
    tokens_per_minute: int | None = None
    model_timeout: float = 600
    """Seconds for one request."""
    sandbox: bool = False
    sandbox_paths: tuple[str, ...] = ()
    """Folders that the sandbox may also read."""
    retriage: str | None = None
    """Judge only these saved results: a file, a run's id or `promoted`."""
    incremental: bool = False
    baseline: str | None = None
    since: str | None = None
    decisions: str | None = None
    inline_suppressions: bool = False
    auto_promote: Severity | None = None

    def anchored(self) -> ScanOptions:
        """With absolute paths, so that a stored run can resume from any folder."""
        return replace(
            self,
            paths=tuple(map(os.path.realpath, self.paths)),
            root=self.root and os.path.realpath(self.root),
            profile=os.path.abspath(self.profile) if "/" in self.profile else self.profile,
            selector_dirs=tuple(map(os.path.abspath, self.selector_dirs)),
            advisories=self.advisories and os.path.abspath(self.advisories),
            sandbox_paths=tuple(map(os.path.abspath, self.sandbox_paths)),
            retriage=os.path.abspath(self.retriage)
            if self.retriage and "/" in self.retriage
            else self.retriage,
            runtime_env=self.runtime_env and os.path.abspath(self.runtime_env),
            baseline=self.baseline and os.path.abspath(self.baseline),
            decisions=self.decisions and os.path.abspath(self.decisions),
        )

    @property
    def uses_model(self) -> bool:
        return bool(self.map_model or self.reduce_model)
