import json
import os
import shutil
import signal

import pytest

from amr.bench import fan_out, observe, saved
from amr.errors import AmrError, TargetError
from amr.select import stage


def passes(results):
    return {case.id: (case.reach, case.pinpoint, case.found) for case in results.cases}


def test_each_case_gets_its_measures_and_a_reason_for_a_miss(mixed):
    mixed.add("vendored", {"node_modules/a.js": "broken(x)\n"}, file="node_modules/a.js", line=1)
    results = mixed.measure()
    assert passes(results) == {
        "found": (True, True, True),
        "hinted": (True, True, False),
        **dict.fromkeys(["far", "blind", "vendored"], (False, False, False)),
    }
    sizes = {group: summary.cases for group, summary in results.groups.items()}
    assert sizes == {"python": 3, "js/ts": 1, "other": 1, "all": 5}
    assert results.classes["xss"].found.value == 0.25
    assert [case.why_missed for case in results.cases[2:]] == [
        "t.flaw at line 300 (200 lines off, flaw)",
        "no signal in a labelled file",
        "node_modules/ was skipped: vendored",
    ]
    assert results.complete


@pytest.mark.parametrize("depth", ["quick", "deep"])
def test_the_figures_are_those_of_the_plan_and_scan_commands(corpus, amr, depth):
    code = corpus.code({50: "broken", 53: "broken", 200: "doubtful", 390: "doubtful"})
    corpus.add("A", {"app.py": code, "node_modules/x.js": corpus.code({}, 100), "notes.md": "text\n" * 99})
    flags = corpus.checkouts / "A", "--profile", corpus.profile, "--format", "json", "--depth", depth
    shards = json.loads(amr("plan", *flags).stdout)["shards"]
    ranges = [excerpt["line_range"] for shard in shards for excerpt in shard["excerpts"]]
    lines = {line for start, end in ranges for line in range(start, end + 1)}
    (case,) = corpus.measure().cases
    assert case.curve[depth].load == len(lines) / 500 > 0
    assert case.findings == len(json.loads(amr("scan", *flags).stdout)["findings"]) == 2


def test_cases_on_equal_trees_share_a_scan(corpus):
    for name, line in (("A", 100), ("B", 300)):
        corpus.add(name, {"app.py": corpus.code({100: "broken"})}, line=line, repo="o/same")
    corpus.add("C", {"app.py": corpus.code({300: "broken"})}, line=300, repo="o/same")
    assert [case.found for case in corpus.measure().cases] == [True, False, True]
    assert corpus.progress[0] == "2 trees: 0 saved, 2 to scan"


def test_a_stopped_run_resumes(mixed, monkeypatch):
    def stop_after_two(*arguments):
        outcomes = fan_out.observe_all(*arguments)
        yield next(outcomes)
        yield next(outcomes)
        outcomes.close()
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("amr.bench.recall.observe_all", stop_after_two)
        mixed.measure()
    resumed = mixed.measure()
    assert mixed.progress[0] == "4 trees: 2 saved, 2 to scan"
    assert resumed == mixed.measure(fresh=True)
    assert mixed.progress[0] == "4 trees: 0 saved, 4 to scan"


def test_a_stale_or_damaged_result_is_never_reused(corpus, monkeypatch, amr_home):
    def scanned(**options):
        return corpus.measure(**options).cases[0].found, corpus.progress[0].endswith("1 to scan")

    corpus.add("A", {"app.py": corpus.code({100: "broken"})})
    assert [scanned(), scanned()] == [(True, True), (True, False)]
    (corpus.checkouts / "A/app.py").write_text(corpus.code({100: "mended"}))
    assert scanned() == (False, True)
    corpus.pack.write_text(corpus.pack.read_text().replace("broken", "mended"))
    assert scanned() == (True, True)
    assert scanned(depth="deep") == (True, True)
    monkeypatch.setattr(saved, "engine_digest", lambda: "another engine")
    assert scanned() == (True, True)
    for path in (amr_home / "bench").iterdir():
        path.write_bytes(path.read_bytes()[:20])
    assert scanned() == (True, True)


def test_a_missing_case_is_in_no_figure(corpus):
    corpus.add("absent")
    with pytest.raises(TargetError, match="no case could be scored"):
        corpus.measure()
    corpus.add("wrong", {"other.py": "broken(x)\n"})
    corpus.add("A", {"app.py": corpus.code({100: "broken"})})
    results = corpus.measure()
    assert (results.groups["all"].cases, results.groups["all"].reach.value) == (1, 1)
    assert [case.id for case in results.missing] == ["absent", "wrong"]
    assert "lacks the labelled file app.py" in results.missing[1].reason
    assert not results.complete


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def refuse():
    raise AmrError("refused")


@pytest.mark.parametrize("fault", [die, refuse, lambda: 1 / 0])
def test_a_crashing_case_fails_alone_and_is_tried_again_next_time(corpus, monkeypatch, fault):
    analyse = observe.analyse
    corpus.add("good", {"app.py": corpus.code({100: "broken"})})
    corpus.add("bad", {"app.py": corpus.code({100: "broken"}), "fatal.py": "x\n"})
    with monkeypatch.context() as patch:
        patch.setattr(observe, "analyse", lambda s, *a: fault() if "fatal.py" in s.files else analyse(s, *a))
        results = corpus.measure()
    assert [case.id for case in results.failed] == ["bad"]
    assert (results.groups["all"].found.value, results.complete) == (0.5, False)
    assert corpus.measure().groups["all"].found.value == 1


def test_a_file_that_kills_the_parser_costs_that_file_as_in_a_scan(corpus, monkeypatch):
    select_in = stage.select_in

    def fragile(file, text, catalog, use_parser):
        return die() if use_parser and file.path == "fatal.py" else select_in(file, text, catalog, use_parser)

    monkeypatch.setattr(stage, "select_in", fragile)
    corpus.add("A", {"app.py": corpus.code({100: "broken"}), "fatal.py": "x\n"})
    (case,) = corpus.measure().cases
    assert (case.found, case.gaps) == (True, {"parse_failure": 1})


def test_ray_gives_the_same_results_and_a_cluster_needs_no_checkout(mixed, shared_ray, monkeypatch):
    inline = mixed.measure()
    assert mixed.measure(fresh=True, executor="ray") == inline
    read_content = fan_out.read_content

    def read_then_remove(tree, rules):
        content = read_content(tree, rules)
        shutil.rmtree(tree.root)
        return content

    monkeypatch.setattr(fan_out, "read_content", read_then_remove)
    # The suite's Ray is already joined, so the address only selects the cluster's way of reading.
    assert mixed.measure(fresh=True, address="local") == inline
    assert not any(mixed.checkouts.iterdir())
