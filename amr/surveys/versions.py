"""The order of versions in each ecosystem."""

import re
from typing import Any

from packaging.version import Version

_VERSION = re.compile(r"v?(\d+(?:\.\d+)*)[-.]?([0-9A-Za-z.-]*)(?:\+[0-9A-Za-z.-]*)?")
_NOT_SEMVER = ("RubyGems", "Packagist")


def version_key(ecosystem: str, version: str) -> Any:
    """Keys of one ecosystem compare. Raises ValueError for a version with no place in the order."""
    if ecosystem == "PyPI":
        return Version(version)
    if len(version) > 256 or not (match := _VERSION.fullmatch(version)):
        raise ValueError(f"not a version: {version!r}")
    release = [int(part) for part in match[1].split(".")]
    while release and not release[-1]:
        release.pop()
    if not (suffix := match[2]):
        return release, 0, []
    parts = re.findall(r"\d+|[a-z]+", suffix.lower()) if ecosystem in _NOT_SEMVER else suffix.split(".")
    is_patch = ecosystem == "Packagist" and parts[:1] in (["p"], ["pl"], ["patch"])
    return release, 1 if is_patch else -1, [(0, int(p), "") if p.isdigit() else (1, 0, p) for p in parts]
