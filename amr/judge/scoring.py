"""CVSS 3.1: a judge gives qualitative metrics, and the engine builds the vector and scores it."""

from collections.abc import Mapping
from functools import cache

from amr.catalog.profile import Circumstance, Profile, Weakness
from amr.records.findings import Cvss
from amr.records.signals import Flow

BASE_METRICS = {
    "AV": "NALP",
    "AC": "LH",
    "PR": "NLH",
    "UI": "NR",
    "S": "UC",
    "C": "NLH",
    "I": "NLH",
    "A": "NLH",
}


def metrics_in(vector: str) -> dict[str, str]:
    return dict(part.partition(":")[::2] for part in vector.split("/"))


def known_metrics(given: object) -> dict[str, str]:
    """The valid part of a vector or a mapping. A value may be spelt out, as in `Network`."""
    pairs = metrics_in(given) if isinstance(given, str) else given if isinstance(given, dict) else {}
    letters = {str(name).strip().upper(): str(value).strip()[:1].upper() for name, value in pairs.items()}
    return {
        name: letter for name, letter in letters.items() if letter and letter in BASE_METRICS.get(name, "")
    }


def score(
    profile: Profile, weakness: Weakness, flow: Flow, in_test: bool, given: Mapping[str, str] | None
) -> Cvss | None:
    if weakness.cvss is None:
        return None
    holds: dict[Circumstance, bool] = {
        "authenticated": flow.authenticated,
        "library": flow.source_kind == "library",
        "local": flow.source_kind == "local",
    }
    metrics = metrics_in(weakness.cvss)
    for circumstance, changes in profile.cvss.items():
        if holds.get(circumstance):
            metrics |= metrics_in(changes)
    metrics |= given or {}
    # Like the cap on severity, this holds whatever the judge said.
    if in_test and "test" in profile.cvss:
        metrics |= metrics_in(profile.cvss["test"])
    return _scored("CVSS:3.1/" + "/".join(f"{name}:{metrics[name]}" for name in BASE_METRICS))


@cache
def _scored(vector: str) -> Cvss:
    from cvss import CVSS3

    return Cvss(vector, float(CVSS3(vector).base_score))
