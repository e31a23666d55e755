"""The member list, and what organisers can do."""

import asyncio
from contextlib import aclosing
from dataclasses import replace

import pytest

from ginrummy_app.audit import audit
from ginrummy_client import Terms
from ginrummy_rules import Resign
from tests.support.bare_game import BareGame
from tests.support.calls import request_for
from tests.support.club import SHORT, eventually, played, reason, seated

RATED = replace(SHORT, rated=True)


def names(members):
    return [each.player.name for each in members]


async def test_members_are_paged_by_name_and_online_while_their_inbox_is_open(club):
    first, second = await club.host(), await club.host()
    ann, *_, zoe = [await club.player(name, first) for name in ("ann", "Annie", "bob", "Zoë")]
    zoe = await club.client(second, zoe.token)
    listed, token = [], ""
    while not listed or token:
        request = request_for("ListMembers", page_size=3, page_token=token)
        page = await club.raw()("ListMembers", request, ann.token)
        listed, token = listed + names(page.members), page.next_page_token
    assert listed == ["ann", "Annie", "bob", "Zoë"]
    assert names(await ann.members(starting_with="ANN")) == ["ann", "Annie"]

    async def online_are(*wanted):
        return names(await ann.members(online=True)) == list(wanted)

    async with aclosing(zoe.inbox()) as inbox:
        await anext(inbox)
        await eventually(lambda: online_are("Zoë"))
        assert [each.online for each in await ann.members()] == [False, False, False, True]
    await eventually(online_are)


async def test_each_act_is_logged_once_with_who_did_it(club):
    olga, ann, bob = (
        await club.organiser("olga"),
        await club.player("ann"),
        await club.player("bob"),
    )
    running, open_match = olga.organiser, await seated(ann, bob)
    finished = (await played(await seated(ann, bob), ann, bob)).id
    (invitation,) = await running.create_invitations()
    steps = [
        lambda: running.revoke(invitation.id),
        lambda: running.abort(open_match),
        lambda: running.void(finished),
        lambda: running.rename("bob", "Rob"),
        lambda: running.ban("rob"),
    ]
    for step in steps:
        await asyncio.sleep(0.002)  # The log is in order of milliseconds.
        await step()
        await step()
    assert names(await running.bans()) == ["Rob"]
    assert names(await ann.members()) == ["ann", "olga"]
    await running.unban("Rob")
    assert (
        await (await club.client()).sign_in_with_code(await running.create_sign_in_code("rob"))
    ).name == "Rob"
    acts = (await running.acts())[::-1]
    assert [act.organiser and act.organiser.name for act in acts] == [None, *["olga"] * 8]
    assert [
        (act.kind, [each.name for each in act.members], act.match_id, act.detail) for act in acts
    ] == [
        ("appointed", ["olga"], None, ""),
        ("invited", [], None, "1"),
        ("invitation_revoked", [], None, invitation.id),
        ("aborted", ["ann", "Rob"], open_match, ""),
        ("voided", ["ann", "Rob"], finished, ""),
        ("renamed", ["Rob"], None, "bob"),
        ("banned", ["Rob"], None, ""),
        ("unbanned", ["Rob"], None, ""),
        ("issued_code", ["Rob"], None, ""),
    ]
    found = await audit(club.hosts[0].store)
    assert (found.faults, found.missing, found.stray) == ([], set(), set())


async def test_only_the_host_has_power_over_an_organiser(club):
    olga = (await club.organiser("olga")).organiser
    await club.organiser("otto")
    calls = (
        olga.ban("otto"),
        olga.rename("otto", "o"),
        olga.create_sign_in_code("otto"),
        olga.set_organiser("otto", False),
    )
    assert {await reason(each) for each in calls} == {"HOST_ONLY"}
    await (await club.admin()).set_organiser("olga", False)
    assert await reason(olga.acts()) == "NOT_AN_ORGANISER"


async def test_invitations_are_made_once_and_listed_until_used_or_revoked(club):
    admin = await club.admin(host := await club.host(invite_only=True))
    request = request_for("CreateInvitations", count=4, note="Friday", request_id="x" * 16)
    made, again = [
        (await club.raw()("CreateInvitations", request, host.signer.host_token())).invitations
        for _ in range(2)
    ]
    assert made == again
    used, by_id, by_code, left = made
    await club.player("ann", invitation=used.code)
    await admin.revoke(by_id.id)
    await admin.revoke(by_code.code.upper())
    assert [(each.id, each.code, each.note) for each in await admin.invitations()] == [
        (left.id, None, "Friday")
    ]
    for code in (by_id.code, by_code.code, left.id):
        assert await reason(club.player("bob", invitation=code)) == "BAD_INVITATION"
    refused = (
        admin.revoke(used.id),
        admin.revoke("nothing"),
        admin.create_invitations(101),
        admin.create_invitations(note="\n"),
    )
    assert [await reason(each) for each in refused] == [
        "BAD_INVITATION",
        "NO_SUCH_INVITATION",
        "BAD_REQUEST",
        "BAD_NAME",
    ]


async def test_a_void_leaves_both_players_as_they_were(club):
    ann, bob, admin = await club.player("ann"), await club.player("bob"), await club.admin()
    await played(await seated(ann, bob, RATED), ann, bob)
    before = [(await each.profile(), await each.head_to_head()) for each in (ann, bob)]
    match = await played(await seated(ann, bob, RATED), ann, bob)
    voided = await admin.void(match.id)
    assert (voided.voided, voided.sheet.winner, voided.new_ratings) == (True, None, None)
    assert voided.sheet.games == match.sheet.games
    for player, (profile, rivals) in zip((ann, bob), before, strict=True):
        now = await player.profile()
        assert now.player.rating == pytest.approx(profile.player.rating)
        assert (replace(now, player=profile.player), await player.head_to_head()) == (
            profile,
            rivals,
        )
        assert len(await player.ratings()) == 2


async def test_only_a_result_can_be_voided_and_only_an_open_match_aborted(club):
    ann, bob, admin = await club.player("ann"), await club.player("bob"), await club.admin()
    match_id, finished = await seated(ann, bob), await played(await seated(ann, bob), ann, bob)
    assert await reason(admin.void(match_id)) == "MATCH_NOT_OVER"
    await admin.abort(match_id)
    assert await reason(admin.void(match_id)) == "NO_RESULT"
    assert await reason(admin.abort(finished.id)) == "MATCH_OVER"


async def test_a_void_against_a_settlement_on_two_replicas_loses_neither_change(club):
    first, second = [await club.host(runs_periodic_tasks=False) for _ in range(2)]
    game = await BareGame.made(club, Terms(rated=True))
    north, admins = game.players[0], [await club.admin(host) for host in (first, second)]
    await game.submit(1, 0, Resign())
    for delay in range(8):
        earlier = await north.match(game.match_id)
        await game.begin(club, Terms(rated=True))
        await game.submit(1, 0, Resign())

        async def settle(match_id=game.match_id, delay=delay):
            await asyncio.sleep(delay / 1000)
            return await north.match(match_id)

        # Two void the earlier match, while the third call settles the later one.
        *_, later = await asyncio.gather(*(each.void(earlier.id) for each in admins), settle())
        profile, (rival,) = await north.profile(), await north.head_to_head()
        assert (profile.losses, profile.rated_matches, rival.losses) == (1, 1, 1)
        assert profile.player.rating.value < 1500
    # These settle it and void it at once.
    await game.begin(club, Terms(rated=True))
    await game.submit(1, 0, Resign())
    await asyncio.gather(north.match(game.match_id), *(each.void(game.match_id) for each in admins))
    await admins[0].void(later.id)
    assert (await north.account()).rating.value == pytest.approx(1500)
    assert await north.leaders() == []
