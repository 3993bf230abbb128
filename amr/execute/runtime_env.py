"""Ray's runtime environment, from `--runtime-env` or from the Ray job that the scan runs in."""

import json
import os
from pathlib import Path
from typing import Any

from amr.catalog.data_files import read_yaml
from amr.errors import ConfigError
from amr.execute.credentials import is_provider_key
from amr.records.options import ScanOptions

_JOB_VARIABLE = "RAY_JOB_CONFIG_JSON_ENV_VAR"

RuntimeEnv = dict[str, Any]


def in_ray_job() -> bool:
    return _JOB_VARIABLE in os.environ


def runtime_env_of(options: ScanOptions) -> RuntimeEnv | None:
    """What to give `ray.init`, which adds a job's own by itself."""
    if in_ray_job():
        job = json.loads(os.environ[_JOB_VARIABLE]).get("runtime_env") or {}
        # A job starts in its unpacked working_dir.
        _check(job | {"working_dir": job.get("working_dir") and os.getcwd()}, "the job's", options)
    if options.runtime_env is None:
        return None
    given = _read(Path(options.runtime_env))
    _check(given, "the", options)
    return given


def _read(path: Path) -> RuntimeEnv:
    given = read_yaml(path)
    if not isinstance(given, dict) or not isinstance(given.get("env_vars", {}), dict):
        raise ConfigError(
            f"{path} is not a Ray runtime environment", "Write a mapping, such as `pip: [...]`."
        )

    def located(value: object) -> object:
        is_path = isinstance(value, str) and (path.parent / value).exists()
        return str((path.parent / str(value)).resolve()) if is_path else value

    # Ray starts from an empty folder, so paths are taken from the file's.
    given |= {key: located(given[key]) for key in ("working_dir", "pip", "uv", "conda") if key in given}
    if isinstance(given.get("py_modules"), list):
        given["py_modules"] = list(map(located, given["py_modules"]))
    return given


def _check(runtime_env: RuntimeEnv, whose: str, options: ScanOptions) -> None:
    if keys := [name for name in runtime_env.get("env_vars") or {} if is_provider_key(str(name))]:
        raise ConfigError(
            f"{whose} runtime environment sets {keys[0]}, which Ray would show in job metadata",
            "Set it in the environment of the node that runs amr, as a Kubernetes Secret does.",
        )
    folder = runtime_env.get("working_dir")
    if isinstance(folder, str) and any(
        Path(folder).is_relative_to(os.path.realpath(p)) for p in options.paths
    ):
        raise ConfigError(
            f"{whose} working_dir is the scanned tree, and Ray imports code from there",
            "Scan a checkout on the node that runs amr, or let `amr nightly` clone one.",
        )
