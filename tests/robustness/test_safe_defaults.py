"""A key or an unbounded bill is risked only when the user asks for that."""

from dataclasses import replace

import pytest

from amr.bench.with_model import ModelJudge
from amr.errors import ConfigError, ProviderError
from amr.estimate import require_consent, stage_estimate
from amr.gateway.gateway import Gateway
from amr.gateway.messages import Request
from amr.gateway.settings import GatewaySettings
from amr.records.calls import Price
from amr.records.options import ScanOptions
from tests.model_setup import connected
from tests.scripted_model import MODEL, http_error

UNLISTED = ScanOptions((".",), map_model="openai/unlisted")
REQUEST = Request("map", "unit", MODEL, ({"role": "user", "content": "hello"},), max_tokens=100)


@pytest.mark.parametrize(
    ("api_base", "withheld"),
    [
        ("http://models.example/v1", True),
        ("HTTP://192.0.2.1:8000/v1", True),
        ("http://localhost@127.0.0.1.example/v1", True),
        ("https://models.example/v1", False),
        ("http://localhost:8000/v1", False),
        ("http://[::1]:8000/v1", False),
        (None, False),
    ],
)
def test_a_key_crosses_a_network_unencrypted_only_on_request(api_base, withheld):
    options = replace(UNLISTED, api_base=api_base)
    assert GatewaySettings.of(options).withholds_key == withheld
    assert not GatewaySettings.of(replace(options, key_over_http=True)).withholds_key


def test_a_server_that_wants_a_withheld_key_gets_none_and_the_error_names_the_flag(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-another-provider")
    with connected(http_error(401)) as link, pytest.raises(ProviderError, match="--key-over-http"):
        Gateway(replace(link.settings, withholds_key=True), link.ledger).complete(REQUEST)
    assert [seen.headers["authorization"] for seen in link.server.requests] == ["Bearer none"]


def test_a_large_scan_by_a_hosted_model_needs_a_price():
    def stages(tokens, price=None):
        return [stage_estimate("map", "openai/unlisted", (100, tokens, 0), price)]

    with pytest.raises(ConfigError, match=r"(?s)3,000,000 tokens.*--price"):
        require_consent(stages(3_000_000), UNLISTED)
    require_consent(stages(100_000), UNLISTED)
    require_consent(stages(3_000_000, Price(0, 0, 0, 0)), UNLISTED)
    require_consent(stages(3_000_000), replace(UNLISTED, api_base="http://localhost:8000/v1"))


def test_a_benchmark_of_a_hosted_model_needs_a_price():
    with pytest.raises(ConfigError, match="--price"):
        ModelJudge(UNLISTED)
