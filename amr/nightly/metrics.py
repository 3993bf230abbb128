"""A night in Prometheus's text format. Names are checked in the config, so no label needs escaping."""

from collections.abc import Iterable, Mapping
from typing import get_args

from amr.nightly.nights import Night
from amr.records.findings import Severity

Sample = tuple[Mapping[str, str], float | None]


def metrics_text(night: Night, last_scans: Mapping[str, Night | None], budget: float | None) -> str:
    """What is open comes from each repository's last scan, so that a failure does not read as clean."""
    tonight = [({"repository": name}, result) for name, result in night.repositories.items()]
    last = [({"repository": name}, n.repositories[name]) for name, n in last_scans.items() if n]
    severities = get_args(Severity)

    def gauge(name: str, meaning: str, samples: Iterable[Sample]) -> str:
        lines = [f"# HELP amr_{name} {meaning}", f"# TYPE amr_{name} gauge"]
        for labels, value in samples:
            if value is not None:
                written = ",".join(
                    f'{key}="{text}"' for key, text in {"nightly": night.name, **labels}.items()
                )
                lines.append(f"amr_{name}{{{written}}} {value + 0}")
        return "\n".join(lines) + "\n"

    gauges = [
        gauge("nightly_end_timestamp_seconds", "When the last night ended.", [({}, night.ended)]),
        gauge("nightly_exit_code", "The last night's exit code.", [({}, int(night.exit_code))]),
        gauge("nightly_budget_dollars", "The cap on a night's spend.", [({}, budget)]),
        gauge(
            "scan_success",
            "1 if the repository was scanned in the last night.",
            ((labels, result.status == "scanned") for labels, result in tonight),
        ),
        gauge(
            "scan_success_timestamp_seconds",
            "When the last night that scanned the repository ended.",
            (({"repository": name}, scan.ended if scan else 0) for name, scan in last_scans.items()),
        ),
        gauge("scan_cost_dollars", "Model spend.", ((labels, r.cost_usd) for labels, r in tonight)),
        gauge("scan_duration_seconds", "Time taken.", ((labels, r.duration_ms / 1000) for labels, r in last)),
        gauge("scanned_files", "Files read.", ((labels, r.scanned_files) for labels, r in last)),
        gauge("coverage_gaps", "Gaps in coverage.", ((labels, r.gaps) for labels, r in last)),
        gauge(
            "findings_open",
            "Open findings, the new and the carried ones included.",
            (({**labels, "severity": s}, r.open.get(s, 0)) for labels, r in last for s in severities),
        ),
        gauge(
            "findings_new",
            "Findings that were new in the last night.",
            (({**labels, "severity": s}, r.new.get(s, 0)) for labels, r in tonight for s in severities),
        ),
        gauge("findings_fixed", "Findings that the last night closed.", ((a, r.fixed) for a, r in tonight)),
        gauge(
            "findings_carried",
            "Open findings whose files were not analysed.",
            ((labels, result.carried) for labels, result in last),
        ),
    ]
    return "".join(gauges)
