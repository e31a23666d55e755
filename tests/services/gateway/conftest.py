import aiohttp
import pytest

from tests.support.gateway import Caller


@pytest.fixture
async def gateway(club):
    """Starts a host with a gateway and no house bots, and gives a caller of it."""
    async with aiohttp.ClientSession() as http:

        async def start(**settings):
            parts = ("engine", "matchmaker", "gateway")
            return Caller(http, (await club.web_host(**{"parts": parts} | settings)).url)

        yield start
