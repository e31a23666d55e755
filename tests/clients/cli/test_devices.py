"""Signing in on a second machine, and the directions that a code comes with."""

from types import SimpleNamespace

import pytest

from ginrummy_cli.directions import to_join
from ginrummy_client import ServerInfo


def test_a_second_machine_signs_in_by_a_code_or_a_password_and_is_signed_out(users, tmp_path):
    served = users("host").serve("--store", tmp_path / "db", "--public-url", "https://gin.test")
    home, work = (users(name, GINRUMMY_SERVER=served.address) for name in ("home", "work"))
    home.run("login", "Zoë")
    (added,) = home.lines("devices", "--add")
    assert added["link"] == f"https://gin.test/#/sign-in/{added['code']}"
    assert work.run("login", "--code", added["link"]).stdout.startswith("You are Zoë at")
    work.run("password", typed=" with spaces \r\n")
    _, second = home.lines("devices")
    assert (second["name"].split()[0], second["current"]) == ("Terminal", False)
    home.run("devices", "--sign-out", second["id"].upper())
    assert "not signed in" in work.refusal("devices")
    assert work.lines("login", "zoë", "--password", typed=" with spaces \n")[0]["name"] == "Zoë"


@pytest.mark.parametrize(
    ("server", "public_address", "public_url", "expected"),
    [
        ("club:7470", "", "", ["--server club:7470"]),
        ("127.0.0.1:7470", "10.0.0.7:7470", "", ["--server 10.0.0.7:7470"]),
        (
            "localhost:7470,club:7470",
            "",
            "http://club/",
            ["http://club/#/join/c0de", "r club:7470"],
        ),
        ("[::1]:7470", "", "http://club/", ["http://club/#/join/c0de"]),
        ("127.0.0.1:7470", "", "", ["ginrummy play --join c0de"]),
    ],
)
async def test_an_invite_never_names_a_loopback_address(
    server, public_address, public_url, expected
):
    async def server_info():
        return ServerInfo(public_address=public_address, public_url=public_url)

    client = SimpleNamespace(server_info=server_info)
    way = await to_join(SimpleNamespace(is_private=False, server=server, client=client), "c0de")
    assert all(text.endswith(end) for (_, text), end in zip(way.ways, expected, strict=True))
    assert bool(way.caveat) == (expected == ["ginrummy play --join c0de"])
