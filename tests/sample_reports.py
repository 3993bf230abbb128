"""Reports with every field set, for the tests of the formats and of the review page."""

from dataclasses import replace

from amr.records.coverage import Coverage, Gap, Skip
from amr.records.findings import Chain, Challenge, Cvss, Dismissal, Finding, Snippet, Suppression
from amr.records.lanes import Probe, Retriaged
from amr.records.report import Report, Tokens
from amr.records.signals import Step

MARKUP = '<img src=x onerror="window.ran=1"></script><b>b</b> [bold red]x[/] [a](1) ![i](u) {0} {{7*7}} **s**'
HOSTILE = f"{MARKUP} \x1b[2J\x9b\u202e\x00\r\n::error::x\n# h\n``` @team https://example.invalid"


def finding(id="f1", **changes):
    base = Finding(
        id=id,
        cwe="CWE-89",
        file="app/db.py",
        line_range=(12, 12),
        severity="P0",
        confidence=0.9,
        verdict="confirmed",
        title="SQL injection",
        root_cause="Remote input reaches the query.",
        exploit_preconditions=("The attacker can reach /search.",),
        evidence="db.execute(query)",
        flow=(
            Step("app/views.py", 7, "request data", 'name = request.args["name"]'),
            Step("app/db.py", 12, "reaches the sink", "return db.execute(query)"),
        ),
        selector_id="python.sql",
        shard_id="s1",
        weakness="sql-injection",
        fix="Bind the values.",
        columns=(12, 29),
        snippet=Snippet(11, ("def find(query):", "    return db.execute(query)")),
        decided_by="static",
    )
    return replace(base, **changes)


def report(*findings, **changes):
    base = Report(
        run_id="20270104-120000-abc123",
        profile="security",
        repo_root="/srv/shop",
        base_commit=None,
        incremental=False,
        judge="static",
        executor="inline",
        scanned_files=9,
        dropped_files=4,
        signals=6,
        shards=2,
        worker_failures=0,
        coverage=Coverage(True),
        findings=findings,
        uncertain=(),
        dismissed=(),
        chains=(),
        cost_usd=0.0,
        tokens=Tokens(),
        duration_ms=1200,
    )
    return replace(base, **changes)


def full_report():
    return report(
        finding(
            severity="P1",
            cvss=Cvss("CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:N", 8.1),
            skeptic=Challenge(True, "An allowlist guards it.", "doubter"),
            owners=("@payments",),
            other_paths=((Step("app/api.py", 3, "request body"), Step("app/db.py", 12, "reaches the sink")),),
            weak_checks=(Step("app/views.py", 8, "strips quotes only"),),
        ),
        finding(
            "f2",
            file="app/keys.py",
            severity="P2",
            flow=(),
            status="known",
            title="Hard-coded secret",
            weakness="hardcoded-secret",
            cwe="CWE-798",
        ),
        finding("f3", file="app/old.py", status="carried"),
        uncertain=(finding("u1", file="app/maybe.py", verdict="uncertain"),),
        suppressed=(Suppression(finding("s1", file="app/muted.py"), "review", "Only admins reach it."),),
        fixed=(finding("x1", file="app/mended.py"),),
        dismissed=(Dismissal("app/traced.py", 4, "python.sql", "The value is a number.", "judge", True),),
        chains=(Chain("c1", ("f2", "f1"), "P0", "The key forges a login.", ("The key is in use.",)),),
        coverage=Coverage(
            False,
            {"too-large": 1},
            {"needs-model": 3},
            (
                Gap("parse_failure", "syntax error", "app/broken.py", (2, 3)),
                Gap("worker_failure", "timed out", shard_id="s9"),
            ),
            (Skip("data/huge.js", "too-large"),),
        ),
        baseline="last.json",
        notes=("One decision matches nothing.",),
        retriaged=(Retriaged(1, "tool", "tool.eval", "app/gone.py", 3, "unlocatable", "The file is gone."),),
        probes=(Probe("probe.runner", "python", "{}", "it matches its safe example"),),
    )


def hostile_report(text=HOSTILE):
    step = Step(text, 1, text, text)
    bad = finding(
        file=text,
        title=text,
        root_cause=text,
        exploit_preconditions=(text,),
        evidence=text,
        fix=text,
        flow=(step, step),
        other_paths=((step,),),
        weak_checks=(step,),
        snippet=Snippet(12, (text,)),
        skeptic=Challenge(True, text, text),
        owners=(text,),
        checks=(text,),
        project=text,
        selector_id=text,
        decided_by=text,
        lane=text,
    )
    return report(
        bad,
        chains=(Chain("c1", ("f1",), "P0", text, (text,)),),
        uncertain=(replace(bad, id="u1", verdict="uncertain"),),
        suppressed=(Suppression(replace(bad, id="s1"), "comment", text),),
        fixed=(replace(bad, id="x1"),),
        dismissed=(Dismissal(text, 1, text, text, text, True),),
        coverage=Coverage(
            False, {"binary": 1}, {}, (Gap("parse_failure", text, text),), (Skip(text, "binary"),)
        ),
        notes=(text,),
        baseline=text,
        judge=text,
    )
