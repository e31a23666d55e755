"""Look-alike names, renaming and closing an account."""

import asyncio
from dataclasses import replace

import pytest

from ginrummy_app.audit import audit
from ginrummy_client import Refused
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.names import player_id
from tests.support.calls import request_for
from tests.support.club import SHORT, played, reason, seated
from tests.support.pads import at_table

LOOKALIKES = [
    "m\u0430ple",
    "h\u0430rd",
    "Y\u043eu",
    "x (b\u043et)",
    "rnaple",
    "\u041cAPLE",
    "map1e",
]
LOOKALIKES += ["\u0430\u0441\u0435", "BiII", "Y0U", "\u0421losed account", "Zo\u0451", "\u0399an"]
REAL_NAMES = [
    "Lan",
    "Вера",
    "Анна Smith",
    "李明",
    "山田さくら",
    "민준",
    "محمد",
    "שרה",
    "Νίκος",
    "प्रिया",
]
REAL_NAMES += ["José", "Jose", "Nguyễn", "Işık", "สมชาย", "O'Brien", "Anne-Marie", "Zoe", "maples"]


async def test_lookalikes_are_refused_and_real_names_in_any_script_are_not(club):
    for name in ("maple", "ace", "Bill", "Zoë", "Ian", *REAL_NAMES):
        ann = await club.player(name)
    for name in LOOKALIKES:
        assert await reason(club.player(name)) in ("NAME_TAKEN", "BAD_NAME"), name
        assert await reason(ann.rename(name)) in ("NAME_TAKEN", "BAD_NAME"), name


async def test_lookalikes_that_exist_already_stay(club):
    await club.player("maple")
    host, name = club.hosts[0], LOOKALIKES[0]
    player = stored.Player(id=player_id(name), name=name, kind="person")
    transaction = host.matchmaker.repository.transaction()
    transaction.add(Account(player.id), stored.Entry(registered=stored.Registered(player=player)))
    await transaction.commit()
    twin = await club.client(token=await host.matchmaker.members.reset_token(name))
    assert (await played((await twin.challenge("easy", SHORT)).match_id, twin)).names[0] == name
    assert (await twin.rename("elm")).name == "elm"


async def test_a_new_name_shows_everywhere_and_the_old_one_stays_its_owners(club):
    ann, bob = await club.player("ann"), await club.player("bob")
    await ann.set_password("long enough")
    match_id = await seated(ann, bob, replace(SHORT, rated=True))
    await played(match_id, ann, bob)
    ticket = await ann.queue()
    await ann.rename("Annabel")
    assert (await bob.history("annabel"))[0].names == ("Annabel", "bob")
    assert (await bob.head_to_head())[0].opponent.name == "Annabel"
    assert (await bob.ticket(ticket.id)).owner.name == "Annabel"
    assert {each.player.name for each in await bob.leaders()} == {"Annabel", "bob"}
    assert [each.player.name for each in await bob.members()] == ["Annabel", "bob"]
    assert '["Annabel", "bob"]' in await bob.record_text(match_id)
    assert await reason(bob.profile("ann")) == "NO_SUCH_PLAYER"
    for name in ("ann", "ANNABEL"):
        assert await reason(club.player(name)) == await reason(bob.rename(name)) == "NAME_TAKEN"
        assert (
            await (await club.client()).sign_in_with_password(name, "long enough")
        ).name == "Annabel"
    assert (await ann.rename("Ann")).name == (await bob.profile("ann")).player.name == "Ann"
    found = await audit(club.hosts[0].store)
    assert (found.faults, found.missing, found.stray) == ([], set(), set())


async def test_a_member_has_ten_renames_and_none_back_to_a_name_that_was_taken_away(club):
    ann = await club.player("rude")
    await (await club.admin()).rename("rude", "polite")
    assert await reason(ann.rename("Rude")) == "BAD_NAME"
    for letter in "abcdefghj":
        await ann.rename(letter)
    assert await reason(ann.rename("k")) == "TOO_MANY_RENAMES"
    assert (await ann.rename("j")).name == "j"


@pytest.mark.parametrize("spelled", ["{}ace", "{}\u0430ce"], ids=["the same", "a look-alike"])
async def test_of_a_rename_and_a_registration_on_two_replicas_one_gets_the_name(club, spelled):
    first, second = await club.host(), await club.host()
    for number, letter in enumerate("bdfgkprt"):
        ann, newcomer = await club.player(f"member {letter}", first), await club.client(second)

        async def register(client=newcomer, letter=letter, delay=number / 2000):
            await asyncio.sleep(delay)
            return await client.register(spelled.format(letter))

        both = await asyncio.gather(ann.rename(f"{letter}ace"), register(), return_exceptions=True)
        assert [each.reason for each in both if isinstance(each, Refused)] == ["NAME_TAKEN"]
    assert len(await ann.members(100)) == len({each.player.name for each in await ann.members(100)})


async def test_a_closed_accounts_name_is_in_no_answer(club):
    olga, gone = await club.organiser("olga"), await club.player("Zebedee")
    await gone.set_password("long enough")
    finished = await seated(gone, olga, replace(SHORT, rated=True))
    await played(finished, gone, olga)
    await olga.organiser.rename("Zebedee", "Zebediah")
    code = await olga.organiser.create_sign_in_code("Zebediah")
    table = (await gone.report(at_table("Zebediah", "olga"))).match.id
    await olga.answer_report(table, confirm=True)
    await gone.report(at_table("olga", "Zebediah"))
    unfinished, ticket = await seated(gone, olga), await gone.queue()
    assert await reason(gone.close_account("olga")) == "BAD_NAME"
    for _ in range(2):
        await gone.close_account("zebediah")

    asked = [
        (name, {"match_id": each})
        for name in ("GetMatch", "GetRecord")
        for each in (finished, table)
    ]
    asked += [("GetTicket", {"ticket_id": ticket.id}), ("GetProfile", {})]
    lists = ("Matches", "LiveMatches", "Tickets", "Leaders", "Members", "Bans", "Acts", "Reports")
    for name, fields in (*asked, *((f"List{each}", {}) for each in lists)):
        answer = await club.raw()(name, request_for(name, **fields), olga.token)
        assert b"Zebed" not in answer.SerializeToString(), name
    assert (await olga.match(finished)).players[0].is_closed
    assert (await olga.match(unfinished)).is_over and await olga.reports() == []
    visitor = await club.client()
    refused = [
        gone.account(),
        visitor.sign_in_with_code(code),
        visitor.sign_in_with_password("Zebediah", "long enough"),
        olga.history("Zebediah"),
        olga.rematch(finished),
        visitor.register("Zebediah"),
    ]
    assert [await reason(each) for each in refused] == [
        "BAD_TOKEN",
        "BAD_SIGN_IN_CODE",
        *["NO_SUCH_PLAYER"] * 3,
        "NAME_TAKEN",
    ]
