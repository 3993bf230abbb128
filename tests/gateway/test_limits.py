from amr.gateway.limits import Limits, Permit
from amr.gateway.settings import GatewaySettings


class Clock:
    """Moves on a minute whenever a request has had to wait."""

    def __init__(self):
        self.now = 0

    def acquire(self, limits, tokens):
        polls = []

        def refusal():
            self.now += 60 * len(polls)
            polls.append(None)

        permit = limits.acquire(tokens, 0, refusal)
        limits.release(permit, tokens, 0)
        return permit.started


def start_times(sizes, **settings):
    clock = Clock()
    limits = Limits(GatewaySettings((), **settings), 0, lambda: clock.now)
    return [clock.acquire(limits, tokens) for tokens in sizes]


def test_requests_a_minute():
    assert start_times([1] * 5, requests_per_minute=2) == [0, 0, 60, 60, 120]


def test_tokens_a_minute_let_an_oversized_request_go_alone():
    assert start_times([400, 500, 200, 5000], tokens_per_minute=1000) == [0, 0, 60, 120]


def test_a_bill_above_the_reservation_raises_later_reservations():
    limits = Limits(GatewaySettings((), max_cost=1), 0)
    permit = limits.acquire(1, 0.01, lambda: False)
    assert isinstance(permit, Permit)
    limits.release(permit, 1, 0.6)
    assert limits.acquire(1, 0.01, lambda: False).kind == "budget"
