"""What the reducer does with no model."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from amr.records.coverage import Gap
from amr.records.findings import Challenge, ShardOutcome
from amr.reduce.batches import cut
from amr.reduce.chains import MAX_CHAINS_A_WAY_IN
from amr.reduce.merge import merge
from amr.reduce.ranking import rank
from amr.reduce.reducer import Reducer, Tally
from tests.model_setup import candidate, catalog, many_candidates, tally, traced

KEY = candidate("key", "hardcoded-secret", grants=("signing-key",))
SHELL = candidate("shell", "command-injection", requires=("login",))


def reduce(*findings):
    return Reducer(catalog().profile).reduce(tally(*findings))


def links(*findings):
    return [(*chain.member_finding_ids, chain.combined_severity) for chain in reduce(*findings).chains]


def test_one_line_and_class_is_one_finding_and_the_stronger_stays():
    weak = replace(SHELL, id="weak", verdict="uncertain", severity="P0", selector_id="other", grants=("a",))
    other_class = replace(SHELL, id="xss", weakness="xss")
    kept, other = merge([weak, other_class, SHELL])
    assert (kept.id, other.id, kept.grants) == ("shell", "xss", ("a", "code-execution"))
    assert "merged with a finding of other" in kept.checks[-1]


def test_a_copied_flaw_gets_an_id_of_its_own():
    first, second = merge([replace(SHELL, line_range=(9, 9)), SHELL])
    assert (first.id, first.line_range) == ("shell", SHELL.line_range)
    assert second.id != "shell"


@given(st.permutations(many_candidates(30)), st.integers(1, 29))
def test_the_result_does_not_depend_on_how_findings_arrive(findings, split):
    outcomes = ShardOutcome("a", tuple(findings[:split])), ShardOutcome("b", tuple(findings[split:]))
    reduction = Reducer(catalog().profile).reduce(Tally(("a", "b"), outcomes, (), (), {}))
    assert reduction == reduce(*many_candidates(30))
    assert [finding.rank for finding in reduction.findings] == list(range(1, 31))


def test_ranks_follow_severity_then_the_skeptic_then_levels_then_score():
    expected = [
        candidate("severe", "open-redirect", severity="P0"),
        candidate("urgent", "open-redirect"),
        candidate("high-score", "command-injection"),
        candidate("low-score", "open-redirect"),
        candidate("refuted", "command-injection", skeptic=Challenge(True, "No.", "model")),
        candidate("uncertain", "command-injection", severity="P0", verdict="uncertain"),
    ]
    levels = {"severe": 6, "urgent": 1, "high-score": 2, "low-score": 2, "refuted": 1}
    assert [f.id for f in rank(reversed(expected), levels)] == [f.id for f in expected]


def test_a_silent_shard_and_every_gap_make_coverage_incomplete():
    outcomes = (ShardOutcome("a", gaps=(Gap("budget", "spent"),), deferred=2),)
    parse = Gap("parse_failure", "broken", "x.py")
    coverage = Reducer(catalog().profile).reduce(Tally(("a", "b"), outcomes, (parse,), (), {})).coverage
    assert not coverage.complete
    assert {(gap.kind, gap.shard_id) for gap in coverage.gaps} == {
        ("budget", None),
        ("parse_failure", None),
        ("worker_failure", "b"),
    }
    assert coverage.deferred == {"needs-model": 2}


def test_a_leaked_key_makes_a_flaw_behind_the_login_unauthenticated():
    (chain,) = reduce(KEY, SHELL).chains
    assert (chain.member_finding_ids, chain.combined_severity) == (("key", "shell"), "P0")
    assert "key.py:1" in chain.narrative
    assert "shell.py:1" in chain.narrative


def test_a_chain_needs_a_live_way_in_and_must_be_worse_than_its_end():
    for key in ({"in_test": True}, {"verdict": "uncertain"}, {"project": "other"}, {"requires": ("login",)}):
        assert links(replace(KEY, **key), SHELL) == []
    for end in ({"requires": ()}, {"severity": "P2"}, {"weakness": "open-redirect"}):
        assert links(KEY, replace(SHELL, **end)) == []


def test_the_nearest_key_opens_the_chain():
    near = replace(KEY, id="near", file="shop/settings.py")
    assert links(KEY, near, replace(SHELL, file="shop/views.py")) == [("near", "shell", "P0")]


def test_an_unverified_connection_chains_only_with_what_it_feeds():
    fetch = candidate("fetch", "tls-verification")
    load = candidate("load", "deserialization", severity="P2")
    assert links(fetch, load) == []
    fed = replace(load, flow=traced(("fetch.py", 1), ("load.py", 1)).steps)
    assert links(fetch, fed) == [("fetch", "load", "P1")]


def test_one_way_in_gives_a_few_chains_and_counts_the_rest():
    classes = ["xss", "ssrf", "sql-injection", "command-injection", "path-traversal"]
    ends = [candidate(f"{name}-{n}", name, requires=("login",)) for name in classes for n in range(4)]
    keys = [replace(KEY, id=f"key-{n}", file=f"key-{n}.py") for n in range(5)]
    chains = reduce(*keys, *ends).chains
    assert {chain.member_finding_ids[1] for chain in chains} == {
        "command-injection-0",
        "sql-injection-0",
        "ssrf-0",
    }
    assert sum("leads to 17 more findings" in chain.narrative for chain in chains) == 1


def test_chains_stay_few_among_5000_candidates():
    findings = many_candidates(5000)
    reduction = reduce(*findings)
    projects = {finding.project for finding in findings}
    assert len(reduction.findings) == 5000
    assert len(projects) <= len(reduction.chains) <= 2 * MAX_CHAINS_A_WAY_IN * len(projects)


@given(st.integers(0, 499))
def test_batches_are_bounded_and_one_finding_changes_few(index):
    findings = many_candidates(500)
    before, after = (
        {tuple(f.id for f in batch) for batch in cut(some)}
        for some in (findings, findings[:index] + findings[index + 1 :])
    )
    assert sorted(name for batch in before for name in batch) == sorted(f.id for f in findings)
    assert max(map(len, before)) <= 32
    assert len(after - before) <= 6
