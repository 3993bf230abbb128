from amr.gateway.conversation import MAX_CALLS_A_TURN, Conversation, Tool, converse
from amr.gateway.replies import Shape
from tests.model_setup import connected
from tests.scripted_model import call_tool, call_tools, http_error, in_turn


class Number(Shape):
    value: int


DOUBLE = Tool("Double", "Doubles a number.", Number, lambda number: str(2 * number.value))
FILL = Tool("Fill", "Makes text.", Number, lambda number: "x" * number.value)


def ask(link, tools=(DOUBLE, FILL), **limits):
    return converse(
        link.model, Conversation("test", "unit", "Be brief.", "A number?", tools, **limits), Number
    )


def test_tool_results_and_errors_go_back_to_the_model():
    calls = call_tools(("Double", {"value": 4}), ("Shell", {}), ("Double", "{"), ("Double", {"value": "x"}))
    with connected(in_turn(calls, {"value": 8})) as link:
        assert ask(link) == Number(value=8)
    result, *errors = link.server.requests[1].tool_results
    assert result == "8"
    assert [error[:7] for error in errors] == ["Error: "] * 3


def test_an_invalid_reply_gets_one_correction():
    with connected(in_turn({"value": "many"}, {"value": 3})) as link:
        assert ask(link) == Number(value=3)
    assert "value: Input should be a valid integer" in link.server.requests[1].messages[-1]["content"]


def test_a_step_that_failed_for_good_starts_afresh():
    with connected(in_turn("no", "no", {"value": 3})) as link:
        assert ask(link).kind == "invalid"
        assert len(link.server.requests) == 2
        assert ask(link) == Number(value=3)
    assert not link.server.requests[2].is_correction


def test_a_step_that_the_provider_broke_off_keeps_its_turns():
    with connected(in_turn(call_tool("Double", value=1), http_error(400), {"value": 2})) as link:
        assert ask(link).kind == "provider"
        assert ask(link) == Number(value=2)
    assert [seen.tool_results for seen in link.server.requests] == [[], ["2"], ["2"]]


def test_endless_tool_calls_end_at_the_cap():
    with connected(call_tools(*[("Double", {"value": 1})] * 50)) as link:
        assert ask(link, max_turns=3).kind == "turn_cap"
    assert len(link.server.requests) == 4
    assert len(link.server.requests[-1].tool_results) == 3 * MAX_CALLS_A_TURN
    assert "No more tool calls" in link.server.requests[-1].messages[-1]["content"]


def test_tool_output_is_bounded():
    with connected(call_tool("Fill", value=1_000_000)) as link:
        assert ask(link, max_tool_characters=20_000).kind == "turn_cap"
    assert len("".join(link.server.requests[-1].tool_results)) < 25_000


def test_a_tool_call_where_there_are_no_tools_is_an_invalid_reply():
    with connected(call_tool("Double", value=1)) as link:
        assert "no tools" in ask(link, tools=()).detail
    assert [seen.tools for seen in link.server.requests] == [[], []]
