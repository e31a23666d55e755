"""Which sites, names and addresses a gateway believes."""

import ipaddress

import aiohttp
import grpc
import pytest

from ginrummy_service.calls import CLIENT_KEY, client_proof
from ginrummy_service.lanes import Caller
from ginrummy_service.limits import Limits
from ginrummy_service.signing import Signer
from ginrummy_wire.methods import path_of
from tests.support.calls import METHODS, request_for
from tests.support.club import reason, refusal
from tests.support.gateway import address_of

ONE_ACCOUNT = Limits(registrations_an_hour=1)


async def test_the_page_has_a_strict_policy_and_nothing_but_its_own_files(gateway):
    web = await gateway()
    async with web.http.get(web.url) as page:
        policy, text = page.headers["Content-Security-Policy"], await page.text()
        assert page.headers["Content-Encoding"] == "gzip"
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and text.count("<script") == text.count('src="app.js"') == 1
    async with web.http.get(web.url, headers={"If-None-Match": page.headers["ETag"]}) as again:
        assert again.status == 304
    for path in ("..%2f__init__.py", "cards/", "%2e%2e/%2e%2e/package.json"):
        async with web.http.get(web.url + path) as answer:
            assert answer.status == 404


async def test_only_its_own_names_and_its_own_page_are_answered(gateway):
    web = await gateway(public_url="https://gin.example.org/club/")
    own = web.url.rstrip("/")
    for headers, expected in (
        ({"Origin": own}, "OK"),
        ({"Origin": "https://gin.example.org"}, "OK"),
        ({"Host": "GIN.example.org", "Origin": "https://gin.example.org"}, "OK"),
        ({"Host": "192.168.1.7:7480", "Origin": "http://192.168.1.7:7480"}, "OK"),
        ({"Host": "[::1]:7480"}, "OK"),
        ({"Host": "rebound.example.com", "Origin": "http://rebound.example.com"}, "WRONG_HOSTNAME"),
        ({"Host": "127.0.0.1.example.com"}, "WRONG_HOSTNAME"),
        ({"Host": "[nonsense"}, "WRONG_HOSTNAME"),
        ({"Origin": "https://gin.example.org.example.com"}, "WRONG_ORIGIN"),
        ({"Origin": "http://gin.example.org"}, "WRONG_ORIGIN"),
        ({"Origin": "http://127.0.0.1:1"}, "WRONG_ORIGIN"),
        ({"Origin": "null"}, "WRONG_ORIGIN"),
    ):
        assert await web.reason("ListLeaders", headers=headers) == expected, headers
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await web.http.ws_connect(address_of(web.url, "WatchGame"), origin="https://example.com")


async def register(web, name, forwarded_for):
    return await web.reason("Register", {"name": name}, headers={"X-Forwarded-For": forwarded_for})


async def test_a_browser_has_the_limits_of_its_address_whatever_it_claims(gateway, club):
    web = await gateway(limits=ONE_ACCOUNT)
    assert await register(web, "ann", "10.0.0.1") == "OK"
    assert await register(web, "bob", "10.0.0.2") == "TOO_MANY_REGISTRATIONS"
    assert await reason(club.player("bob")) == "TOO_MANY_REGISTRATIONS"
    proof = client_proof(club.hosts[0].signer, Caller("10.0.0.3", "1"))
    answer = await web.reason("Register", {"name": "bob"}, headers={CLIENT_KEY: proof})
    assert answer == "TOO_MANY_REGISTRATIONS"


async def test_behind_a_named_proxy_each_browser_has_its_own_address(gateway):
    web = await gateway(limits=ONE_ACCOUNT, proxies=[ipaddress.ip_network("127.0.0.0/8")])
    assert await register(web, "ann", "10.0.0.1") == "OK"
    assert await register(web, "bob", "2001:db8::1, 127.0.0.2") == "OK"
    assert await register(web, "cy", "10.9.9.9, 10.0.0.1") == "TOO_MANY_REGISTRATIONS"


async def test_a_service_ignores_an_address_that_the_secret_did_not_sign(club):
    host = await club.host(limits=ONE_ACCOUNT)
    await club.player("ann")
    forged = client_proof(Signer("another secret altogether"), Caller("10.0.0.1", "1"))
    async with grpc.aio.insecure_channel(str(host.address)) as channel:
        call = channel.unary_unary(path_of(METHODS["Register"]))
        request = request_for("Register", name="bob").SerializeToString()
        found = await refusal(call(request, metadata=[(CLIENT_KEY, forged)]))
    assert found[1] == "TOO_MANY_REGISTRATIONS"
