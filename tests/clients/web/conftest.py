from itertools import count

import pytest

from ginrummy_client import Terms
from ginrummy_rules import preset
from ginrummy_wire.transport import Address
from tests.support.browser import INSECURE_HOST, PHONE, Person, chromium
from tests.support.processes import free_port


class Site:
    """A server's page over insecure http, and the people who come to it."""

    def __init__(self, browser, club):
        self.browser, self.club, self.people, self._count = browser, club, [], count()
        self.port = free_port()
        self.url = f"http://{INSECURE_HOST}:{self.port}/"

    async def serve(self, **settings):
        web = Address("127.0.0.1", self.port)
        return await self.club.web_host(web=web, public_url=self.url, **settings)

    async def visitor(self, device=PHONE, **options):
        label = next(self._count)
        self.people.append(await Person.arriving(self.browser, self.url, device, label, **options))
        return self.people[-1]

    async def member(self, name, device=PHONE, **options):
        """Someone who is signed in. `client` is the same account, outside the browser."""
        person = await self.visitor(device, **options)
        person.client = await self.club.player(name)
        await person.sign_in_with(person.client.token)
        return person

    async def against_bot(self, device=PHONE, rules="house", **changes):
        """Someone at the table, with a decision to make."""
        person = await self.member("Ada", device)
        terms = Terms(preset(rules, **{"game_target": 1} | changes))
        await person.open(f"match/{(await person.client.challenge('easy', terms)).match_id}")
        await person.offered()
        return person


@pytest.fixture
async def unserved(club):
    async with chromium() as browser:
        site = Site(browser, club)
        yield site
        assert [error for person in site.people for error in person.errors] == []


@pytest.fixture
async def site(unserved):
    await unserved.serve()
    return unserved
