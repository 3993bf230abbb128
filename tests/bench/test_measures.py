from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from amr.bench.compare import compare
from amr.bench.intervals import bootstrap, share
from amr.bench.manifest import Case
from amr.bench.observation import Cut, Observation, SeenFinding, SeenSignal, SentExcerpt, Span
from amr.bench.observe import cut_of
from amr.bench.recall import sum_up
from amr.bench.scoring import score
from amr.bench.summary import summarise
from amr.records.plan import Plan, Shard
from amr.records.source import Excerpt

LABELS = [{"file": "b.py", "start": 900, "end": 900}, {"file": "a.py", "start": 50, "end": 52}]
CASE = Case(id="A", repo="o/a", commit="c", language="python", locations=LABELS, **{"class": "xss"})


def seen(excerpts=(), signals=(), sent=(), findings=(), lines=1000):
    return Observation(lines, tuple(signals), {"standard": Cut(tuple(excerpts), sent)}, tuple(findings))


def excerpt(start, end, *selectors, file="a.py"):
    return SentExcerpt(Span(file, start, end), end - start + 1, selectors)


def scored(**parts):
    return score(CASE, seen(**parts), "standard")


@pytest.mark.parametrize(("start", "end", "reach"), [(1, 49, 0), (1, 50, 1), (52, 60, 1), (53, 60, 0)])
def test_reach_needs_a_labelled_line_inside_an_excerpt(start, end, reach):
    assert scored(excerpts=[excerpt(start, end)]).reach == reach
    assert not scored(excerpts=[excerpt(start, end, file="b.py")]).reach


@pytest.mark.parametrize(("line", "near"), [(44, False), (45, True), (57, True), (58, False)])
def test_pinpoint_and_found_allow_five_lines(line, near):
    signals, here, away = [SeenSignal("a.py", line, "s", "")], Span("a.py", line, line), Span("c.py", 50, 50)
    assert scored(signals=signals, sent=(0,)).pinpoint == near
    assert not scored(signals=signals).pinpoint
    assert scored(findings=[SeenFinding("s", (here,))]).found == near
    assert scored(findings=[SeenFinding("s", (away, here))]).found == near


@given(st.lists(st.tuples(st.sampled_from(["a.py", "b.py", "c.md"]), st.integers(1, 40), st.integers(0, 20))))
def test_load_counts_each_source_line_once(spans):
    lengths = {"a.py": 45, "b.py": 60}
    shards = tuple(Shard("s", 0, (), (Excerpt(file, (start, start + more)),)) for file, start, more in spans)
    lines = {(file, n) for file, start, more in spans for n in range(start, start + more + 1)}
    expected = sum(n <= lengths.get(file, 0) for file, n in lines)
    assert sum(e.source_lines for e in cut_of(Plan(shards), (), lengths).excerpts) == expected


def test_load_is_a_mean_of_shares_and_noise_a_median_over_small_repositories():
    base = scored()
    rows = [
        ("o/a", 10_000, 1),
        ("o/a", 10_000, 90),
        ("o/b", 50_000, 15),
        ("o/c", 1000, 7),
        ("o/d", 50_001, 0),
    ]
    cases = [
        replace(base, id=str(n), repo=repo, source_lines=lines, findings=findings, load=n / 10)
        for n, (repo, lines, findings) in enumerate(rows)
    ]
    summary = summarise([*cases, replace(base, failure="crashed")])
    assert (summary.noise.value, summary.noise.n) == (3, 3)
    assert (summary.load.value, summary.load.n, summary.reach.n) == (pytest.approx(0.2), 5, 6)


def test_intervals_match_known_values():
    assert (share(81, 263).low, share(81, 263).high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (share(0, 20).low, share(0, 20).high) == pytest.approx((0, 0.1611), abs=1e-4)
    estimate = bootstrap(range(100), lambda values: sum(values) / len(values))
    assert (estimate.low, estimate.value, estimate.high) == pytest.approx((43.8, 49.5, 55.2), abs=0.7)
    assert bootstrap([1, 2], max).low is None


def results(*observations):
    cases = [CASE.model_copy(update={"id": name}) for name in "ABC"[: len(observations)]]
    return sum_up(cases, zip(cases, observations, strict=True), "amr", "standard")


def test_selectors_split_what_they_share_and_keep_what_they_alone_add():
    both, alone = seen([excerpt(1, 100, "x", "y")]), seen([excerpt(1, 200, "x")])
    x, y = results(both, alone).selectors
    assert (x.load, x.own_load, y.load, y.own_load) == pytest.approx((0.125, 0.1, 0.025, 0))
    assert (x.passes["reach"].value, x.adds["reach"], y.adds["reach"]) == (1, ("B",), ())


def test_a_gain_does_not_hide_a_loss_and_new_cases_are_not_compared():
    hit, miss = seen([excerpt(50, 50)]), seen()
    comparison = compare(results(hit, miss), results(miss, hit, hit), ["reach"])
    assert (comparison.lost["reach"], comparison.gained["reach"]) == (("A",), ("B",))
    assert (comparison.regressions, comparison.only_after) == (("reach lost A",), ("C",))
    assert not compare(results(hit, miss), results(miss, hit), ["found"]).regressions


def test_load_and_noise_regress_past_their_allowance():
    def regressions(**parts):
        return compare(results(seen()), results(seen(**parts)), ["load", "noise"]).regressions

    assert regressions(excerpts=[excerpt(1, 9)]) == ()
    assert regressions(excerpts=[excerpt(1, 20)]) == ("load of python rose from 0.0% to 2.0%",)
    assert regressions(findings=[SeenFinding("s", ())]) == ("noise of python rose from 0.0 to 10.0",)
