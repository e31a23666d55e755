import pytest

from ginrummy_engine.timeouts import TimeoutSweeper
from ginrummy_service.uptime import Uptime


@pytest.fixture
def wait(club, monkeypatch):
    """Lets some seconds pass with the servers up, and sweeps."""

    async def wait(seconds):
        games = club.hosts[0].games
        now = games.store.now
        monkeypatch.setattr(games.store, "now", lambda: now() + seconds * 1000)
        monkeypatch.setattr(games.heartbeat, "outages", lambda _: ())
        monkeypatch.setattr(Uptime, "outages", lambda *_: ())  # The matchmaker's.
        await TimeoutSweeper(games).sweep()

    return wait
