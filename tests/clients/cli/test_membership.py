"""Organising a club, and one's own account, from the command line."""

import asyncio
import zipfile
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from ginrummy_client import Clock
from tests.support.club import SHORT, played, seated


async def member(users, club, name):
    """Someone at a shell, and the same account as a client."""
    client = await club.player(name)
    user = users(name, GINRUMMY_SERVER=str(club.hosts[0].address))
    await asyncio.to_thread(user.run, "login", "--token", client.token)
    return user, client


async def test_an_organiser_and_the_host_run_the_same_commands(users, club):
    server = str(
        (await club.host(public_url="https://gin.example.org/", members_only=True)).address
    )
    (olga, _), host = await member(users, club, "olga"), users("host", GINRUMMY_STORE=club.store)
    ann, robo = await club.player("ann"), await club.player("robo", bot=True)
    match = await played(await seated(ann, robo, replace(SHORT, rated=True)), ann, robo)

    def commands():
        def as_olga(*words):
            return olga.lines("admin", *words, "--server", server)

        assert "Only an organiser" in olga.refusal("admin", "bans", "--server", server)
        assert "members only" in host.refusal("leaderboard", "--server", server)
        assert [(each["rank"], each["bot"]) for each in olga.lines("leaderboard")] == [
            (1, False),
            (1, True),
        ]
        outcome = "won" if match.sheet.winner == 2 else "lost"
        assert f"  ann  {outcome} " in olga.run("history", "robo (bot)").stdout
        assert olga.lines("history", "ann", "--until", date.today() - timedelta(2)) == []
        host.run("admin", "organiser", "olga")
        first, second = as_olga("invite", "--count", "2")
        assert first["link"] == f"https://gin.example.org/#/invitation/{first['invitation']}"
        as_olga("revoke", first["link"])
        assert [each["id"] for each in host.lines("admin", "invitations")] == [second["id"]]
        as_olga("void", match.id)
        host.run("admin", "rename", "ann", "Anne")
        assert [each["name"] for each in as_olga("members")] == ["Anne", "olga", "robo"]
        told = host.run("admin", "acts").stdout
        assert f"olga voided match {match.id}, Anne against robo (bot)." in told
        assert "The host renamed Anne, who was ann." in told
        assert "olga made 2 invitations." in told

    await asyncio.to_thread(commands)


async def test_a_member_renames_saves_every_record_and_leaves(users, club, tmp_path):
    ann, client = await member(users, club, "ann")
    match = await played((await client.challenge("easy", SHORT)).match_id, client)
    await client.challenge("easy")

    def commands():
        ann.run("rename", "Anne")
        assert "Gins" in ann.run("profile").stdout
        for command in ("history", "profile"):
            assert "history --against easy" in ann.run(command, "easy (bot)").stdout
        assert match.id in ann.run("history", "--against", "easy").stdout
        (saved,) = ann.lines("export", "--all", "-o", tmp_path, "--name", "anne")
        with zipfile.ZipFile(saved["file"]) as records:
            (name,) = records.namelist()
            assert match.id in name and b'players = ["Anne", "easy"]' in records.read(name)
        assert "--yes" in ann.refusal("close-account", "Anne", status=2)
        ann.run("close-account", "Anne", "--yes")
        assert "not signed in" in ann.refusal("members")

    await asyncio.to_thread(commands)


async def test_at_the_plain_table_players_talk_mute_give_time_and_pause(users, club):
    (ann, _), bob = await member(users, club, "ann"), await club.player("bob")
    ticket = await bob.invite(replace(SHORT, clock=Clock(600), from_memory=True))
    playing = ann.start("play", "--join", ticket.id)
    says = partial(asyncio.to_thread, playing.says)
    async with bob.sit((await bob.wait_for(ticket)).match_id) as sitting:
        async for news in sitting:
            if news.view.table.hand.number:
                break
        await sitting.talk.say("Good luck")
        await says("bob says: Good luck.")
        assert (await bob.members())[0].online
        for line, told in (
            ("mute", "are muted"),
            ("pile", "from memory"),
            ("time", "bob gets 1:00"),
        ):
            playing.type(line)
            await says(told)
        await sitting.talk.say("Oops")
        await sitting.talk.set_pause(True)
        await says("Type pause to agree")
        playing.type("pause")
        await says("The match is paused.")
        playing.type("say well played")
        await says("You say: Well played.")
    await says("bob is not connected.")
    assert "Oops" not in playing.stdout


def test_a_member_of_a_club_that_has_moved_brings_their_token_along(users, tmp_path):
    host, me, file = users("host"), users("me"), tmp_path / "friday.backup"
    club = host.serve("--store", tmp_path / "old.db")
    me.run("login", "me", "--server", club.address)
    told = host.run("admin", "backup", file, "--store", tmp_path / "old.db").stdout
    assert told.startswith("Copied 1 account, 0 matches and 0 tournaments from")
    host.run("admin", "restore", file, "--store", tmp_path / "new.db")
    moved = users("new host").serve("--store", tmp_path / "new.db")
    host.leave()
    token = me.run("login", "--show-token").stdout
    told = me.run("login", "me", "--server", moved.address, "--token", "-", typed=token).stdout
    assert told == f"You are me at {moved.address}.\n"
    assert f"signed in at {moved.address}" in me.run("admin", "invite").stderr
