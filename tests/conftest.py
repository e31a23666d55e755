import logging
import os
from functools import partial

import pytest

from tests.support.club import Club
from tests.support.processes import RELEASE, SEED_VARIABLE, User
from tests.support.redis_servers import RedisCluster, RedisServer, with_prefix
from tests.support.s3_server import S3Server
from tests.support.seeded import seed_deals


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the developer's own games and tokens."""
    for name in [name for name in os.environ if name.startswith("GINRUMMY_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GINRUMMY_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def seeded_deals(request, monkeypatch):
    """Each test has its own deals, the same on every run. DEAL_SEED=anything gives others."""
    seed = f"{os.environ.get('DEAL_SEED', '')} {request.node.nodeid}"
    monkeypatch.setenv(SEED_VARIABLE, seed)
    seed_deals(seed, monkeypatch.setattr)


@pytest.fixture(autouse=True)
def log_turned_on():
    """The private server turns it off for the whole process, and so for later tests too."""
    logging.getLogger("ginrummy").disabled = False


@pytest.fixture(autouse=True)
def prompt_reviewers(monkeypatch):
    """Other tests keep every core busy, and would hold up a worker that gave way to them."""
    monkeypatch.setattr("ginrummy_coach.coach.NICENESS", 0)


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    """Shared, and not synced to disk. A test that harms Redis starts its own."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def redis_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    """Shared. A test that harms it starts its own."""
    with S3Server(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    return with_prefix(redis_server.url)


@pytest.fixture
async def club(redis_url):
    async with Club(redis_url) as club:
        yield club


@pytest.fixture
def users(tmp_path):
    """Makes people at a shell, by name, and ends whatever they leave running."""
    made = []

    def user(name, **variables):
        made.append(User(tmp_path / name, **variables))
        return made[-1]

    yield user
    for each in made:
        each.leave()


@pytest.fixture
def released_users(users):
    """As `users`, for people who have the last release installed."""
    assert (RELEASE / "ginrummy").exists(), "`make test-outside` installs the last release."
    return partial(users, command=[RELEASE / "ginrummy"])
