"""A client gives an overloaded server ever more room."""

import pytest

from ginrummy_client import Unreachable, retry
from ginrummy_service.limits import Limits


def test_pauses_double_up_to_a_limit_and_differ_from_client_to_client():
    for failures, longest in ((1, 0.2), (3, 0.8), (6, 5), (10_000, 5)):
        pauses = [retry.pause_after(failures, is_overloaded=True) for _ in range(200)]
        assert longest / 2 <= min(pauses) < 0.6 * longest < 0.9 * longest < max(pauses) <= longest
    assert retry.pause_after(10_000, is_overloaded=False) <= 1


async def test_a_client_that_is_told_to_slow_down_backs_off(club, monkeypatch):
    host = await club.host(limits=Limits(calls_a_second=1))
    monkeypatch.setattr(host.usage._rate, "try_take", lambda key: False)
    asked = []
    monkeypatch.setattr(retry, "pause_after", lambda *given: asked.append(given) or 0.05)
    with pytest.raises(Unreachable, match="1 calls a second"):
        await (await club.client(patience=1)).leaders()
    assert asked == [(count, True) for count in range(1, len(asked) + 1)] != []
