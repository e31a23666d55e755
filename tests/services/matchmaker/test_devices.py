import asyncio

from ginrummy_client import Refused
from ginrummy_matchmaker.players import credentials, devices, passwords
from ginrummy_service.limits import Limits
from tests.support.calls import request_for
from tests.support.club import reason, refusal


async def second_device(club, first, host=None):
    second = await club.client(host)
    await second.sign_in_with_code(await first.create_sign_in_code())
    return second


async def by_password(club, name, password, host=None):
    return await (await club.client(host)).sign_in_with_password(name, password)


async def test_a_code_as_people_type_it_gives_a_device_a_token_of_its_own(club):
    ann, phone = await club.player("ann"), await club.client()
    typed = f" {(await ann.create_sign_in_code()).upper().replace('0', 'O').replace('-', ' ')}\n"
    assert (await phone.sign_in_with_code(typed)).name == "ann"
    assert phone.token != ann.token
    assert [each.is_current for each in await ann.devices()] == [True, False]
    assert [each.is_current for each in await phone.devices()] == [False, True]


async def test_of_many_who_use_one_code_on_two_replicas_one_gets_in(club):
    clients = [await club.client(host) for host in [await club.host(), await club.host()] * 3]
    code = await (await club.player("ann")).create_sign_in_code()
    tries = [each.sign_in_with_code(code) for each in clients]
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    assert [each.reason for each in outcomes if isinstance(each, Refused)] == [
        "BAD_SIGN_IN_CODE"
    ] * 5


async def test_a_sign_in_whose_answer_was_lost_gets_the_same_token(club):
    ann = await club.player("ann")
    request = request_for("SignIn", code=await ann.create_sign_in_code(), request_id="r" * 20)
    first, again = [await club.raw()("SignIn", request) for _ in range(2)]
    assert first.token == again.token
    assert len(await ann.devices()) == 2


async def test_a_code_ends_with_its_time_a_newer_code_or_a_sign_out(club, monkeypatch):
    ann, other = await club.player("ann"), await club.client()
    thief = await second_device(club, ann)
    older, newer = await thief.create_sign_in_code(), await thief.create_sign_in_code()
    assert await reason(other.sign_in_with_code(older)) == "BAD_SIGN_IN_CODE"
    await ann.sign_out((await ann.devices())[1].id)
    assert await reason(other.sign_in_with_code(newer)) == "BAD_SIGN_IN_CODE"
    monkeypatch.setattr(devices, "CODE_MS", 0)
    assert (
        await reason(other.sign_in_with_code(await ann.create_sign_in_code())) == "BAD_SIGN_IN_CODE"
    )


async def test_any_device_can_be_signed_out_and_the_others_go_on(club):
    first = await club.player("ann")
    second, third = await second_device(club, first), await second_device(club, first)
    for device in (await third.devices())[:2] * 2:
        await third.sign_out(device.id)
    assert [await reason(each.account()) for each in (first, second)] == ["BAD_TOKEN"] * 2
    assert [each.is_current for each in await third.devices()] == [True]


async def test_replacing_a_token_replaces_only_the_callers(club):
    first = await club.player("ann")
    second = await second_device(club, first)
    for client in (first, second):
        stale = await club.client(token=client.token)
        await client.replace_token()
        assert await reason(stale.account()) == "BAD_TOKEN"
        assert [len(await each.devices()) for each in (first, second)] == [2, 2]


async def test_the_oldest_added_device_makes_room_but_never_the_first(club, monkeypatch):
    monkeypatch.setattr(credentials, "MOST_DEVICES", 2)
    first = await club.player("ann")
    oldest, *_ = [await second_device(club, first) for _ in range(3)]
    assert await reason(oldest.account()) == "BAD_TOKEN"
    assert len(await first.devices()) == 3


async def test_a_password_gets_the_account_back_and_is_stored_only_as_argon2(club):
    ann = await club.player("ann")
    assert await reason(by_password(club, "ann", "")) == "WRONG_PASSWORD"
    for bad in ("short", "x" * 201):
        assert await reason(ann.set_password(bad)) == "BAD_PASSWORD"
    await ann.set_password("crème brûlée")
    assert (await by_password(club, " ANN", "cre\u0300me bru\u0302le\u0301e")).name == "ann"
    assert await reason(by_password(club, "ann", "Crème brûlée")) == "WRONG_PASSWORD"
    code, store = (await ann.create_sign_in_code()).replace("-", ""), club.hosts[0].store
    kept = b"".join(
        [e.body async for name in store.names("stream") for e in await store.read(name)]
    )
    assert b"$argon2id$" in kept
    assert "brûlée".encode() not in kept and code.encode() not in kept
    await ann.set_password("")
    assert await reason(by_password(club, "ann", "crème brûlée")) == "WRONG_PASSWORD"


async def test_guesses_at_a_password_are_limited_across_replicas(club, monkeypatch):
    monkeypatch.setattr(passwords, "MOST_TRIES", 3)
    hosts, ann = [await club.host(), await club.host()], await club.player("ann")
    await ann.set_password("the right one")
    guesses = [reason(by_password(club, "ann", "a wrong one", host)) for host in hosts * 3]
    expected = ["TOO_MANY_SIGN_INS"] * 3 + ["WRONG_PASSWORD"] * 3
    assert sorted(await asyncio.gather(*guesses)) == expected
    assert await reason(by_password(club, "ann", "the right one")) == "TOO_MANY_SIGN_INS"
    assert (await (await second_device(club, ann)).account()).name == "ann"


async def test_guesses_at_codes_are_limited_for_an_address(club):
    guesser = await club.client(await club.host(limits=Limits(sign_ins_an_hour=2)))
    reasons = [await reason(guesser.sign_in_with_code("guess")) for _ in range(3)]
    assert reasons == ["BAD_SIGN_IN_CODE", "BAD_SIGN_IN_CODE", "TOO_MANY_SIGN_INS"]


async def test_a_ban_and_the_hosts_reset_close_every_way_in(club):
    ann, other = await club.player("ann"), await club.client()
    phone, admin = await second_device(club, ann), await club.admin()
    await ann.set_password("the right one")
    code = await ann.create_sign_in_code()

    async def reasons():
        ways = phone.account(), other.sign_in_with_code(code)
        return [await reason(each) for each in (*ways, by_password(club, "ann", "the right one"))]

    await admin.ban("ann")
    assert await reasons() == ["BANNED"] * 3
    await admin.unban("ann")
    ann.token = await club.hosts[0].matchmaker.members.reset_token("ann")
    assert await reasons() == ["BAD_TOKEN", "BAD_SIGN_IN_CODE", "WRONG_PASSWORD"]
    assert len(await ann.devices()) == 1


async def test_an_accounts_ways_in_cannot_change_without_end(club, monkeypatch):
    monkeypatch.setattr("ginrummy_matchmaker.players.accounts.CHANGES_AN_HOUR", 2)
    phone = await second_device(club, await club.player("ann"))
    await phone.replace_token()
    for change in (phone.replace_token(), phone.create_sign_in_code(), phone.set_password("")):
        assert await reason(change) == "TOO_MANY_SIGN_INS"


async def test_a_request_with_no_password_does_not_remove_it(club):
    ann = await club.player("ann")
    await ann.set_password("long enough")
    asked = club.raw()("SetPassword", request_for("SetPassword"), ann.token)
    assert (await refusal(asked))[1] == "BAD_REQUEST"
    assert (await (await club.client()).sign_in_with_password("ann", "long enough")).name == "ann"
