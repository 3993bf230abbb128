"""`amr explain`."""

import sys
from typing import TYPE_CHECKING

import click

from amr.cli.output import listing_format_flag, print_json_lines

if TYPE_CHECKING:
    from amr.store.database import Database
    from amr.store.reviews import Decision, Provenance


@click.command("explain")
@click.argument("name", metavar="FINDING")
@click.option("--run", "run_name", metavar="RUN", help="By default, the newest run that has the finding.")
@listing_format_flag
def command(name: str, run_name: str | None, format_name: str) -> None:
    """Show how a finding came about: lane, evidence, prompts, replies, checks and decisions."""
    from dataclasses import asdict

    from amr.report.escaping import visible_code
    from amr.report.terminal import print_finding
    from amr.store.database import Database

    provenance, decision = _look_up(Database(), name, run_name)
    if format_name == "json":
        print_json_lines([{**asdict(provenance), "review": decision}])
        return
    print_finding(provenance.finding, sys.stdout)
    for line in "\n".join(_history(provenance, decision)).split("\n"):
        click.echo(visible_code(line))


def _look_up(database: Database, name: str, run_name: str | None) -> tuple[Provenance, Decision | None]:
    from pathlib import Path

    from amr.errors import StoreError
    from amr.store.candidates import find_candidate
    from amr.store.home import root_key
    from amr.store.reviews import decisions_for, promoted, provenance_of
    from amr.store.runs import find_run

    try:
        candidate = find_candidate(database, name, find_run(database, run_name).id if run_name else None)
        provenance, key = provenance_of(database, [candidate])[0], candidate.root_key
    except StoreError:
        # Its runs may have been pruned since it was promoted.
        copies = [entry for entry in promoted(database) if entry.finding.id.startswith(name)]
        if run_name or len(copies) != 1:
            raise
        provenance, key = copies[0], root_key(Path(copies[0].root))
    return provenance, decisions_for(database, key).get(provenance.finding.id)


def _history(provenance: Provenance, decision: Decision | None) -> list[str]:
    import orjson

    finding = provenance.finding
    lines = [
        f"Run       {provenance.run_id} of {provenance.root} at {provenance.base_commit or 'no commit'}",
        f"Lane      {finding.lane}, by {finding.selector_id}, in shard {finding.shard_id}",
        f"Evidence  {finding.evidence}",
        f"Judge     {finding.decided_by}: {finding.verdict}, {finding.severity}",
        *(f"Engine    {check}" for check in finding.checks),
    ]
    if skeptic := finding.skeptic:
        lines.append(
            f"Skeptic   {skeptic.model}: {'refuted' if skeptic.refuted else 'upheld'}: {skeptic.reason}"
        )
    if decision:
        lapsed = "" if decision.holds_for(finding) else " (lapsed: the code changed)"
        lines.append(f"Review    {decision.reviewer}: {decision.decision}{lapsed}: {decision.reason}")
    shown: list[object] = []
    for exchange in provenance.exchanges:
        call = exchange.call
        lines.append(f"\n=== {call.stage} call to {call.model}: {call.status} ===")
        # Each request repeats the conversation so far.
        for message in orjson.loads(exchange.request).get("messages", ()):
            if message not in shown and message.get("role") != "assistant":
                shown.append(message)
                lines += [f"--- {message.get('role')} ---", _text_of(message.get("content"))]
        lines += ["--- reply ---", exchange.response]
    return lines


def _text_of(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(str(part.get("text", part)) for part in content)
    return str(content)
