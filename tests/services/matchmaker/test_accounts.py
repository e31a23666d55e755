import asyncio
import hashlib

import pytest

from ginrummy_client import Refused
from ginrummy_matchmaker.players.names import player_id
from ginrummy_wire.names import name_key
from tests.support.club import Club, reason


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Zoë", "ZOE\u0308"),
        ("straße", "STRASSE"),
        ("ann", "ａｎｎ"),
        ("ann lee", " ann   lee "),
        ("ann", "a\u200dnn"),
    ],
)
async def test_a_name_is_taken_in_every_case_and_form(club, first, second):
    await club.player(first)
    assert await reason(club.player(second)) == "NAME_TAKEN"
    assert (await (await club.client()).profile(second)).player.name == first


async def test_a_name_may_use_any_script_and_stays_text(club):
    for name in (
        "李小龍",
        "علی\u200cرضا",
        "Мария",
        "[b]x[/b]",
        "{club}account:*",
        "../..",
        "👩\u200d🚀",
    ):
        assert (await (await club.player(name)).account()).name == name


async def test_a_bad_name_is_refused(club):
    for name in ("", "  ", "a\x1b[2Jb", "a\nb", "a\x00", "\u202eevil", "x" * 33, "\u200d"):
        assert await reason(club.player(name)) == "BAD_NAME"
    assert await reason(club.player("Hard")) == "NAME_TAKEN"


async def test_no_name_passes_for_a_label_and_a_labelled_one_can_be_looked_up(club):
    for name in ("hard (bot)", "Ada(BOT)", "Ada （ｂｏｔ）", "(bot)", "YOU"):
        assert await reason(club.player(name)) == "BAD_NAME"
    robot = await club.player("Robot", bot=True)
    assert (await robot.profile((await robot.account()).label)).player.name == "Robot"


async def test_an_offer_is_named_by_its_ticket_or_by_its_id(club):
    ann, bob = await club.player("ann"), await club.player("bob")
    invite = await ann.invite()
    taken = await bob.accept(invite)
    assert (await ann.wait_for(invite.id)).match_id == taken.match_id is not None


async def test_of_many_who_ask_for_one_name_on_two_replicas_one_gets_it(club):
    hosts = [await club.host(), await club.host()] * 3
    tries = [club.player("ann", host) for host in hosts]
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    assert sum(not isinstance(each, Refused) for each in outcomes) == 1


async def test_a_retried_registration_gets_the_same_token(club):
    first = await club.player("ann", request_id="a" * 20)
    assert (await club.player("ann", request_id="a" * 20)).token == first.token
    assert await reason(club.player("ann", request_id="b" * 20)) == "NAME_TAKEN"


async def test_a_replaced_token_stops_working(club):
    ann = await club.player("ann")
    elsewhere = await club.client(token=ann.token)
    await ann.replace_token()
    assert (await ann.account()).name == "ann"
    assert await reason(elsewhere.account()) == "BAD_TOKEN"


async def test_the_store_holds_no_token(club):
    secret = (await club.player("ann")).token.partition(".")[2].encode()
    store = club.hosts[0].store
    bodies = [e.body async for name in store.names("stream") for e in await store.read(name)]
    assert bodies
    assert not any(secret in body for body in bodies)


async def test_an_invitation_registers_one_account(club):
    code = (await (await club.admin(await club.host(invite_only=True))).create_invitations())[
        0
    ].code
    assert await reason(club.player("ann")) == "INVITATION_NEEDED"
    assert await reason(club.player("ann", invitation="guess")) == "BAD_INVITATION"
    await club.player("ann", invitation=code.upper())
    assert await reason(club.player("bob", invitation=code)) == "BAD_INVITATION"


async def test_a_request_id_alone_does_not_give_the_token(club, tmp_path):
    async with Club(str(tmp_path / "elsewhere")) as elsewhere:
        twins = [await each.player("ann", request_id="a" * 20) for each in (club, elsewhere)]
    assert twins[0].token != twins[1].token


async def test_a_token_cannot_be_replaced_without_end(club, monkeypatch):
    monkeypatch.setattr("ginrummy_matchmaker.players.accounts.MOST_TOKENS", 2)
    ann = await club.player("ann")
    for _ in range(2):
        await ann.replace_token()
    assert await reason(ann.replace_token()) == "TOO_MANY_TOKENS"
    assert await club.hosts[0].matchmaker.members.reset_token("ann")


def test_the_key_that_a_name_is_stored_under_never_changes():
    assert name_key(" Ｚoe\u0308\u200d  STRAẞE\ufe0f ") == "zoë strasse"
    assert player_id("Ann") == hashlib.sha256(b"ann").hexdigest()[:24]
