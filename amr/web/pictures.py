"""What the pictures show: attack graphs, the state of each file, and findings over time."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median
from typing import Literal

from amr.records.findings import Chain, Finding
from amr.records.report import Report
from amr.records.work import Work
from amr.report.wording import chains_with_members
from amr.store.database import Database
from amr.store.runs import Run, list_runs, step_output

FileState = Literal["analysed", "dropped", "skipped", "failed"]

_CHAINS_A_GRAPH = 6
_HISTORY_RUNS = 60
_MOST_LINES = 1000
"""Or a few data files would fill the map."""


@dataclass(frozen=True, slots=True)
class Node:
    finding: Finding
    column: int
    row: float


@dataclass(frozen=True, slots=True)
class Graph:
    """Chains that start with the same finding, as a tree that grows from it."""

    chains: list[tuple[Chain, list[Finding]]]
    nodes: list[Node]
    edges: list[tuple[Node, Node]]
    ends: list[tuple[Node, Chain]]
    columns: int


def attack_graphs(report: Report) -> list[Graph]:
    by_start = defaultdict(list)
    for chain, members in chains_with_members(report):
        if members:
            by_start[members[0].id].append((chain, members))
    return [
        _graph(chains[offset : offset + _CHAINS_A_GRAPH])
        for chains in by_start.values()
        for offset in range(0, len(chains), _CHAINS_A_GRAPH)
    ]


def _graph(chains: list[tuple[Chain, list[Finding]]]) -> Graph:
    """Each chain has a row, and a shared step sits midway between the rows that pass through it."""
    chains = sorted(chains, key=lambda pair: [member.id for member in pair[1]])
    rows, findings = defaultdict(list), {}
    routes = [tuple(member.id for member in members) for _, members in chains]
    for row, (route, (_, members)) in enumerate(zip(routes, chains, strict=True)):
        for length, member in enumerate(members, 1):
            rows[route[:length]].append(row)
            findings[route[:length]] = member
    nodes = {route: Node(findings[route], len(route) - 1, (at[0] + at[-1]) / 2) for route, at in rows.items()}
    return Graph(
        chains=chains,
        nodes=list(nodes.values()),
        edges=[(nodes[route[:-1]], node) for route, node in nodes.items() if len(route) > 1],
        ends=[(nodes[route], chain) for route, (chain, _) in zip(routes, chains, strict=True)],
        columns=max(map(len, routes)),
    )


def file_states(database: Database, report: Report) -> list[tuple[str, FileState, int]]:
    """Each path with its state and lines. A path that was never read counts as a file of middling size."""
    work = step_output(database, report.run_id, "plan", Work)
    if work is None:
        return []
    lines = {file.path: min(max(1, file.lines), _MOST_LINES) for file in work.files}
    states: dict[str, FileState] = {
        file.path: "dropped" if file.dropped else "analysed" for file in work.files
    }
    states |= {skip.path: "skipped" for skip in report.coverage.skipped_paths}
    states |= {gap.file: "failed" for gap in report.coverage.gaps if gap.file}
    typical = round(median(lines.values())) if lines else 1
    return [(path, state, lines.get(path, typical)) for path, state in sorted(states.items())]


def history(database: Database, run: Run) -> list[Run]:
    """The latest scans of the same root and profile that ended with a report, oldest first."""
    scans = [
        other
        for other in list_runs(database, run.root_key)
        if other.kind == "scan"
        and other.findings is not None
        and other.options.profile == run.options.profile
    ]
    return scans[:_HISTORY_RUNS][::-1]
