from contextlib import AsyncExitStack

import pytest

from ginrummy_service.store import open_store
from tests.support.redis_servers import with_prefix


@pytest.fixture(params=["sqlite", "redis_server", "redis_cluster"])
def new_location(request, tmp_path_factory):
    """Gives the location of an empty store, of each kind in turn."""
    if request.param == "sqlite":
        return lambda: str(tmp_path_factory.mktemp("store") / "games.db")
    url = request.getfixturevalue(request.param).url
    return lambda: with_prefix(url)


@pytest.fixture
def location(new_location):
    return new_location()


@pytest.fixture
async def opened():
    """Opens stores, and closes them after the test."""
    async with AsyncExitStack() as stack:

        async def opened(location):
            return await stack.enter_async_context(await open_store(str(location)))

        yield opened


@pytest.fixture
async def store(opened, location):
    return await opened(location)


@pytest.fixture
async def replica(opened, location):
    """The same store, as another server has it open."""
    return await opened(location)
