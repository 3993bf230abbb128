"""What must be the same on every node, for the same input to give the same findings."""

from functools import cache
from importlib import metadata

from amr import __version__
from amr.engine import engine_digest


@cache
def installation() -> dict[str, str]:
    parsers = {
        name: package.version
        for package in reversed(list(metadata.distributions()))
        if (name := (package.name or "").lower().replace("_", "-")).startswith("tree-sitter")
    }
    return {"amr": f"{__version__} (build {engine_digest()[:8]})", **parsers}


def difference(expected: dict[str, str], found: dict[str, str]) -> str | None:
    for name, version in expected.items():
        if found.get(name) != version:
            has = f"{name} {found[name]}" if name in found else f"no {name}"
            return f"has {has}, and this scan runs {name} {version}"
    return None
