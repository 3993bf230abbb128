import json

import pytest
from click.testing import CliRunner

from amr.cli import cli
from tests.scripted_model import ScriptedModel, confirm_all, only, response


def bench(corpus, server, *flags):
    arguments = [*map(str, corpus.arguments), *server.arguments, "--price", "1,1", "--format", "json", *flags]
    done = CliRunner().invoke(cli, arguments, standalone_mode=False, catch_exceptions=False)
    return done.return_value, json.loads(done.stdout)


@pytest.fixture
def hinted(corpus):
    """Two cases with the same flawed function, which only a model can report."""
    corpus.add("one", {"app.py": corpus.code({100: "doubtful"})})
    corpus.add("two", {"app.py": corpus.code({100: "doubtful"}), "other.py": "x = 1\n"})
    return corpus


def test_a_models_recall_and_cost_are_measured_once_for_each_tree(hinted):
    assert hinted.measure().groups["all"].found.value == 0
    with ScriptedModel(confirm_all) as server:
        assert bench(hinted, server, "--dry-run")[1]["cost_usd"] > 0 and not server.requests
        code, results = bench(hinted, server)
        assert (code, results["groups"]["all"]["found"]["value"]) == (0, 1)
        one, two = (case["spend"] for case in results["cases"])
        assert one == two and one["calls"] == len(server.requests) / 2
        assert results["groups"]["all"]["cost_usd"]["value"] == one["cost_usd"] > 0
        assert bench(hinted, server)[1] == results and len(server.requests) == 2 * one["calls"]


def test_one_budget_holds_for_all_trees_and_a_tree_that_it_cut_is_no_miss(hinted):
    dear = only("map", lambda seen: response(confirm_all(seen), usage=(499_000, 1)))
    with ScriptedModel(dear) as server:
        flags = "--max-cost", "0.5", "--model", "", "--map-model", server.options["map_model"]
        code, results = bench(hinted, server, *flags)
        assert (code, len(server.requests), results["groups"]["all"]["found"]["value"]) == (3, 1, 1)
        assert "budget" in results["missing"][0]["reason"]
        assert (bench(hinted, server, *flags)[0], len(server.requests)) == (0, 2)
