from dataclasses import replace

import pytest

from amr.errors import ConfigError
from amr.estimate import estimate, require_consent
from amr.records.calls import Price
from amr.records.options import ScanOptions
from amr.records.plan import Plan
from tests.model_setup import catalog, shard, signal, snapshot, traced

TREE = snapshot({"app.py": "run(x)\n"})
TRACED = shard(TREE, signal(TREE, "app.py", 1, flow=traced(("app.py", 1))))
LEAD = shard(TREE, signal(TREE, "app.py", 1))
BOTH = ScanOptions((".",), map_model="small", reduce_model="large")


def stages(shards, options=BOTH, **prices):
    return {stage.stage: stage for stage in estimate(Plan(tuple(shards)), catalog().profile, options, prices)}


def test_each_stage_is_priced_by_its_own_model():
    found = stages([TRACED] * 10, small=Price(2, 10, 2, 2), large=None)
    assert [(name, stage.model, stage.cost_usd is None) for name, stage in found.items()] == [
        ("map", "small", False),
        *((name, "large", True) for name in ("skeptic", "cluster", "rank", "chain")),
    ]
    mapped = found["map"]
    assert mapped.cost_usd == pytest.approx((2 * mapped.input_tokens + 10 * mapped.output_tokens) / 1e6)


def test_a_whole_flow_counts_as_one_call_and_a_lead_as_several():
    assert (stages([TRACED])["map"].calls, stages([LEAD])["map"].calls) == (1, 3)


def test_only_the_stages_that_have_a_model_are_counted():
    assert list(stages([TRACED], replace(BOTH, reduce_model=None))) == ["map"]
    assert stages([LEAD] * 50, replace(BOTH, map_model=None))["skeptic"].calls == 0
    assert not any(stage.calls for stage in stages([]).values())


def test_a_scan_over_20_dollars_needs_a_budget():
    dear = stages([TRACED] * 30, small=Price(1000, 0, 0, 0)).values()
    with pytest.raises(ConfigError, match=r"(?s)estimated at \$\d+\.\d\d.*--max-cost \d+"):
        require_consent(dear, BOTH)
    require_consent(dear, replace(BOTH, max_cost=5))
    require_consent(stages([TRACED], small=Price(1000, 0, 0, 0)).values(), BOTH)
