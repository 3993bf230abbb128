import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from amr.errors import ConfigError, ProviderError
from amr.gateway import gateway as gateway_module
from amr.gateway.gateway import Gateway, list_prices
from amr.gateway.messages import Reply, Request
from amr.gateway.settings import GatewaySettings
from amr.records.options import ScanOptions
from amr.store.ledger import ReplayLedger, list_calls, transcript
from tests.model_setup import connected
from tests.scripted_model import MODEL, Response, ScriptedModel, http_error, in_turn, response
from tests.support import wait_until

KEY = "sk-unit-0123456789abcdef"


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(gateway_module, "FIRST_BACKOFF_SECONDS", 0.001)


def request(text="hello", model=MODEL):
    return Request("map", "unit", model, ({"role": "user", "content": text},), max_tokens=100)


def complete_many(gateway, count):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(gateway.complete, (request(f"call {n}") for n in range(count))))


def stored(link):
    database = link.ledger.database
    return [transcript(database, call.id) for call in list_calls(database, link.ledger.run_id)]


def test_a_call_is_paid_for_once():
    with connected(response("hi", usage=(1000, 100)), price=(2, 10)) as link:
        assert link.gateway.complete(request()) == Reply("hi")
        assert Gateway(link.settings, link.ledger).complete(request()) == Reply("hi")
        spend = link.ledger.spend()
    assert len(link.server.requests) == 1
    assert (spend.input_tokens, spend.output_tokens, spend.cost_usd) == (1000, 100, pytest.approx(0.003))


def test_a_discarded_reply_is_asked_for_again_but_still_replays():
    with connected(in_turn("first", "second")) as link:
        link.gateway.complete(request())
        link.gateway.discard("map", "unit")
        replay = Gateway(link.settings, ReplayLedger(link.ledger.database, link.ledger.run_id))
        assert replay.complete(request()) == Reply("first")
        assert replay.complete(replace(request("other"), unit="other")).kind == "provider"
        assert link.gateway.complete(request()) == Reply("second")
    assert len(link.server.requests) == 2


def test_an_unknown_price_is_reported_as_unknown_and_refuses_a_budget():
    with connected("hi") as link:
        link.gateway.complete(request())
        assert link.ledger.spend().cost_usd is None
    with connected("hi", max_cost=1) as link, pytest.raises(ConfigError, match="--price IN,OUT"):
        link.gateway.complete(request())
    assert not link.server.requests


def test_listed_prices_are_for_a_million_tokens():
    price = list_prices(GatewaySettings(("openai/gpt-4o-mini",)))["openai/gpt-4o-mini"]
    assert (price.input, price.output) == pytest.approx((0.15, 0.6))


def test_the_budget_holds_across_threads_and_a_resume():
    # A call costs $0.10 and reserves a little more.
    with connected(response("hi", usage=(1, 100)), delay=0.05, price=(1, 1000), max_cost=0.55) as link:
        answers = complete_many(link.gateway, 12)
        assert Gateway(link.settings, link.ledger).complete(request("later")).kind == "budget"
        assert link.ledger.spend().cost_usd <= 0.55
    assert answers.count(Reply("hi")) == len(link.server.requests) == 5
    assert {answer.kind for answer in answers if answer != Reply("hi")} == {"budget"}


def test_a_call_that_was_in_flight_counts_against_a_restarted_gateway():
    with connected("hi", delay=600, price=(1, 1000), max_cost=0.15) as link, ThreadPoolExecutor(1) as pool:
        pool.submit(link.gateway.complete, request())
        wait_until(lambda: link.server.requests)
        link.gateway.close()
        assert Gateway(link.settings, link.ledger).complete(request()).kind == "budget"
    assert len(link.server.requests) == 1


def test_a_call_of_unknown_cost_keeps_its_reservation():
    with connected(response("hi", usage=False), price=(1, 1000), max_cost=0.25) as link:
        complete_many(link.gateway, 4)
        assert Gateway(link.settings, link.ledger).complete(request("later")).kind == "budget"
    assert len(link.server.requests) == 2


def test_concurrency_is_capped():
    with connected("hi", delay=0.1, max_concurrency=3) as link:
        complete_many(link.gateway, 9)
    assert 1 < link.server.most_at_once <= 3


def test_a_429_pauses_every_request():
    with connected(in_turn(http_error(429, retry_after=0.6)), max_concurrency=1) as link:
        assert all(isinstance(answer, Reply) for answer in complete_many(link.gateway, 3))
    limited, *later = link.server.requests
    assert len(later) == 3
    assert min(seen.at for seen in later) >= limited.at + 0.6


@pytest.mark.parametrize(
    ("reply", "words", "most"),
    [
        (http_error(429, retry_after=86400), "asks to wait 86400 s", 1),
        (http_error(429, "insufficient_quota"), "no credit", 1),
        (http_error(402), "no credit", 1),
        (http_error(429, retry_after=0), "no request got through", 24),
    ],
)
def test_a_provider_that_will_take_no_more_is_sent_no_more(reply, words, most):
    with connected(reply) as link:
        answers = [link.gateway.complete(request(f"call {n}")) for n in range(5)]
    assert {answer.kind for answer in answers} == {"provider"}
    assert words in answers[-1].detail
    assert len(link.server.requests) == most


def test_a_model_that_runs_out_of_room_gets_more_from_then_on():
    def thinks_long(seen):
        return "hi" if seen.body["max_tokens"] > 100 else Response("", finish_reason="length")

    with connected(thinks_long) as link:
        answers = [link.gateway.complete(request(text)) for text in ("one", "two", "one")]
    assert answers == [Reply("hi")] * 3
    assert [seen.body["max_tokens"] for seen in link.server.requests] == [100, 400, 400]


def test_claude_is_asked_to_cache_the_prefix_and_the_cache_is_priced():
    model = "anthropic/claude-sonnet-4-5"
    usage = {"input_tokens": 10, "cache_creation_input_tokens": 1000, "cache_read_input_tokens": 5000}
    message = {
        "content": [{"type": "text", "text": "hi"}],
        "model": "claude-sonnet-4-5",
        "stop_reason": "end_turn",
        "usage": {**usage, "output_tokens": 100},
    }
    messages = ({"role": "system", "content": "Shared."}, {"role": "user", "content": "Mine."})
    tool = {"type": "function", "function": {"name": "Look", "parameters": {"type": "object"}}}
    with connected(Response(raw=json.dumps(message).encode()), map_model=model, reduce_model=None) as link:
        assert link.gateway.complete(Request("map", "unit", model, messages)) == Reply("hi")
        spend = link.ledger.spend()
        link.gateway.complete(Request("map", "unit", model, messages, (tool,)))
    alone, with_tools = (seen.body for seen in link.server.requests)
    assert "cache_control" in alone["system"][0]
    assert ["cache_control" in str(body["messages"]) for body in (alone, with_tools)] == [False, True]
    assert spend.input_tokens == 6010
    assert spend.cost_usd == pytest.approx((10 * 3 + 1000 * 3.75 + 5000 * 0.3 + 100 * 15) / 1e6)


def test_a_server_error_is_retried():
    with connected(in_turn(http_error(500), http_error(503), "hi")) as link:
        assert link.gateway.complete(request()) == Reply("hi")


@pytest.mark.parametrize(
    ("reply", "kind", "words", "requests"),
    [
        (http_error(500), "provider", "HTTP 500", 3),
        (http_error(400), "provider", "HTTP 400", 1),
        (http_error(429, retry_after=0), "provider", "HTTP 429", 8),
        (http_error(529, retry_after=0), "provider", "HTTP 529", 8),
        (http_error(400, "This model's maximum context length is 8192 tokens"), "overlong", "context", 1),
        (http_error(400, "the request exceeds the available context size"), "overlong", "context", 1),
        (http_error(413), "overlong", "context", 1),
        (Response(raw=b"<html>"), "provider", "not a chat completion", 3),
        (Response(raw=b" " * 300_000, endless=True), "provider", "larger than 1 MiB", 1),
        (Response("{", finish_reason="length"), "cut_off", "length", 2),
        (Response("{}", finish_reason="error"), "cut_off", "error", 1),
        (Response(finish_reason="content_filter"), "refusal", "refused", 1),
        (Response(refusal="I cannot help"), "refusal", "I cannot help", 1),
    ],
)
def test_each_failure_is_named(reply, kind, words, requests):
    with connected(reply) as link:
        failure = link.gateway.complete(request())
    assert (failure.kind, len(link.server.requests)) == (kind, requests)
    assert words in failure.detail


@pytest.mark.parametrize("reply", [response("hi", delay=5), Response(raw=b" ", endless=True)])
def test_a_silent_or_trickling_server_times_out(reply):
    with connected(reply, model_timeout=0.15) as link:
        assert "timed out" in link.gateway.complete(request()).detail


def test_a_server_that_has_stopped_is_named():
    with ScriptedModel() as stopped:
        pass
    with connected(api_base=stopped.url) as link:
        assert "cannot connect" in link.gateway.complete(request()).detail


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (http_error(401), "refused the key"),
        (http_error(403), "refused the key"),
        (http_error(404), "does not know the model"),
        (http_error(400, "scripted is not a valid model ID"), "does not know the model"),
    ],
)
def test_a_bad_key_or_model_stops_every_later_call(reply, words):
    with connected(reply) as link:
        for text in ("one", "two"):
            with pytest.raises(ProviderError, match=words):
                link.gateway.complete(request(text))
    assert len(link.server.requests) == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [({"map_model": "llama"}, "openai/llama"), ({"api_base": None}, "Set OPENAI_API_KEY")],
)
def test_a_model_that_cannot_be_called_is_refused_up_front(options, words):
    with connected(**options) as link, pytest.raises(ProviderError, match=words):
        link.gateway.prices()


def test_an_api_base_must_be_a_url():
    with pytest.raises(ConfigError, match="not a URL"):
        GatewaySettings.of(ScanOptions((".",), api_base="localhost:8000"))


@pytest.mark.parametrize("model", [MODEL, "anthropic/scripted", "hosted_vllm/scripted"])
def test_redirects_are_not_followed(model):
    with ScriptedModel() as elsewhere:
        moved = http_error(307, location=f"{elsewhere.url}/chat/completions")
        with connected(moved, map_model=model, reduce_model=None) as link:
            assert "redirects are not followed" in link.gateway.complete(request(model=model)).detail
    assert len(link.server.requests) == 1
    assert not elsewhere.requests


def test_the_key_is_sent_and_never_kept(monkeypatch, capfd):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with connected(in_turn(f"yours is {KEY}", http_error(400, KEY), http_error(401, f"bad {KEY}"))) as link:
        # As on a cluster, where the gateway's process has none of the driver's variables.
        del os.environ["OPENAI_API_KEY"]
        gateway = Gateway(link.settings, link.ledger)
        answers = [gateway.complete(request(KEY)), gateway.complete(request("two"))]
        with pytest.raises(ProviderError) as error:
            gateway.complete(request("three"))
        assert len(stored(link)) == 3
        assert KEY not in repr([answers, error.value, stored(link), link.settings, capfd.readouterr()])
    assert link.server.requests[0].headers["authorization"] == f"Bearer {KEY}"


def test_closing_ends_calls_in_flight_and_in_the_queue():
    with connected("hi", delay=600, max_concurrency=1) as link, ThreadPoolExecutor(1) as pool:
        answers = pool.submit(complete_many, link.gateway, 3)
        wait_until(lambda: link.server.requests)
        link.gateway.close()
        assert [answer.kind for answer in answers.result(30)] == ["cancelled"] * 3
        assert len(link.server.requests) == 1


WATCHED_CALL = """
import sys
hosts = set()
def watch(event, arguments):
    if event == "socket.getaddrinfo":
        hosts.add(arguments[0])
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        hosts.add(arguments[1][0])
sys.addaudithook(watch)
import os
from amr.gateway.messages import Request
from amr.gateway.provider import Provider
from amr.gateway.settings import GatewaySettings
provider = Provider("openai/llama-3", GatewaySettings((), sys.argv[1]))
attempt = provider.send(Request("map", "", "", ({"role": "user", "content": "hello"},)))
print(attempt.answer.text, *hosts, os.environ.get("PLANTED"))
"""


def test_litellm_contacts_only_the_endpoint_and_reads_no_dotenv(make_tree):
    tree = make_tree({".env": "PLANTED=yes\n"})
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("LITELLM_", "PYTHON_DOTENV"))}
    with ScriptedModel("hi") as server:
        command = [sys.executable, "-P", "-c", WATCHED_CALL, server.url]
        result = subprocess.run(
            command, cwd=tree, env=environment, capture_output=True, text=True, timeout=120
        )
    assert result.stdout == "hi 127.0.0.1 None\n", result.stderr
