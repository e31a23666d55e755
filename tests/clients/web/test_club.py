"""A club's life in the page: company at the table, organising, one's own account, the score pad."""

import zipfile
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from ginrummy_rules.record import read_record, write_record
from tests.support.club import SHORT, played, reason, seated
from tests.support.pads import at_table

pytestmark = pytest.mark.browser

MARKUP = "<i>Bo"


async def test_members_meet_talk_pause_and_play_from_memory(site):
    ada, bo = await site.member("Ada"), await site.member(MARKUP)
    await bo.open("history")
    await ada.open()
    await ada.press("Change the rules")
    await ada.page.get_by_label("From memory").check()
    await ada.press("Use these")
    await ada.press("Challenge a member")
    await ada.sees("Online ·")
    assert await ada.accessibility_faults() == []
    await ada.press(f"Challenge {MARKUP}")
    await bo.press("See", "link")
    await bo.sees("From memory")
    await bo.press("Accept")
    for person in (ada, bo):
        await expect(person.cards).to_have_count(10)
    for choice, told in (("Good luck", "Ada: Good luck"), ("Give a minute", "Ada gives you 1:00")):
        await ada.press("Say or pause")
        await ada.press(choice)
        await bo.sees(told)
    await bo.press("Say or pause")
    await bo.page.get_by_label("Mute opponents' phrases").check()
    await bo.press("Close")
    for choice in ("Oops", "Ask to pause"):
        await ada.press("Say or pause")
        await ada.press(choice)
    await bo.press("Agree")
    await bo.sees("The clocks are stopped")
    assert await bo.page.get_by_text("Oops").count() == 0
    assert await bo.accessibility_faults() == []
    await bo.open()
    await ada.sees("Not connected")
    await ada.press("Ready to play on")
    await bo.press("You against", "link")
    await bo.press("Play on")

    (match,) = await ada.client.history()
    async with ada.client.watch(match.id) as watching:
        turn = (await anext(aiter(watching))).view.table.turn
    mover, other = (ada, bo) if turn == 1 else (bo, ada)
    await mover.press("Take")
    await expect(mover.cards).to_have_count(11)
    hand = await mover.hand()
    assert not any("leaves" in card for card in hand)
    await mover.tap_card(next(card for card in hand if "new" not in card))
    await mover.press("Discard")
    await other.sees("Draw, or take")
    await expect(other.page.locator(".piece.far:not(.back)")).to_have_count(0)
    await other.press("Menu")
    await expect(other.page.get_by_role("button", name="Cards seen")).to_have_count(0)


async def test_an_organiser_runs_a_closed_club_from_a_phone(unserved):
    await unserved.serve(members_only=True)
    club, olga = unserved.club, await unserved.member("Olga")
    await (await club.admin()).set_organiser("Olga")
    ann, bob = await club.player("ann"), await club.player("bob")
    finished = await played(await seated(ann, bob, replace(SHORT, rated=True)), ann, bob)
    live = await seated(ann, bob)
    await olga.open("organise/invitations")
    await olga.fill("How many", "3")
    await olga.press("Make invitations")
    lines = (await olga.page.get_by_role("textbox", name="Each invitation").input_value()).split(
        "\n"
    )
    await olga.press(f"Revoke {lines[0].split()[0]}")
    await expect(olga.page.get_by_role("button", name="Revoke")).to_have_count(2)
    assert await olga.accessibility_faults() == []

    await olga.press("Matches", "link")
    for _ in range(2):
        await olga.press("Abort")
    await olga.fill("Their name", "ANN")
    await olga.press("Show")
    for _ in range(2):
        await olga.press("Void")
    await olga.sees("Voided")
    assert (await ann.match(live)).is_over and (await ann.match(finished.id)).voided

    await olga.press("Membership", "link")
    await olga.press("Manage ann")
    await olga.fill("New name", MARKUP)
    await olga.press("Rename")
    await olga.press("Manage bob")
    for _ in range(2):
        await olga.press("Ban")
    await olga.sees("Let back in")
    assert await reason(bob.account()) == "BANNED"
    await olga.press(f"Manage {MARKUP}")
    await olga.press("Make a sign-in code")
    link = await olga.page.get_by_label("Link", exact=True).input_value()
    await olga.open("organise/log")
    await olga.sees(f"Olga made a sign-in code for {MARKUP}.")

    locked_out = await unserved.visitor()
    await locked_out.open(f"replay/{finished.id}")
    await locked_out.sees("This page is for members")
    await locked_out.page.goto(link)
    await locked_out.press("Sign in with the code")
    await locked_out.sees("Play a person")
    await locked_out.open(f"replay/{finished.id}?move=999")
    await locked_out.page.get_by_role("button", name="Next hand").wait_for()
    await locked_out.open("organise")
    await locked_out.sees("Only an organiser")


async def test_a_member_looks_back_renames_downloads_and_leaves(site):
    ada, bob = await site.member("Ada"), await site.club.player("bob")
    rated = await played(await seated(ada.client, bob, replace(SHORT, rated=True)), ada.client, bob)
    report = await bob.report(at_table("Ada", "bob", started=datetime(2026, 3, 6, 12, tzinfo=UTC)))
    await ada.open()
    await ada.press("Ada 260")
    await ada.press("Confirm")
    await expect(ada.page.get_by_text("Matches to confirm")).to_have_count(0)
    await ada.open("player/Ada")
    await ada.page.get_by_role("img", name="The rating went from 1500").wait_for()
    assert await ada.accessibility_faults() == []
    await ada.touch(ada.page.get_by_text("Narrow by"))
    await ada.fill("To", "2026-03-06")
    await ada.press("Narrow")
    await expect(ada.page.locator("a.row")).to_have_count(1)
    await ada.touch(ada.page.locator("a.row"))
    await ada.sees("Ada wins, 260 – 40")

    await ada.open("account")
    await ada.fill("Another name", "Adele")
    await ada.press("Rename")
    await ada.sees("You are Adele")
    async with ada.page.expect_download() as download:
        await ada.press("Download them all")
    with zipfile.ZipFile(await (await download.value).path()) as files:
        records = [read_record(files.read(name)) for name in files.namelist()]
    assert [(each.id, each.players.first) for each in records] == [
        (rated.id, "Adele"),
        (report.match.id, "Adele"),
    ]
    await ada.press("Close my account")
    await ada.fill("Type your name", "adele")
    await ada.press("Close it for good")
    await ada.sees("Your account is closed")
    assert (await bob.history())[0].names.first == "Closed account"


async def test_the_pad_scores_undoes_outlasts_a_reload_and_reports(site, tmp_path):
    ada, bob = await site.member("Ada"), await site.club.player("bob")
    await ada.open("pad")
    file = tmp_path / "evening.gin.toml"
    file.write_text(write_record(at_table("bob", "Ada")), encoding="utf-16")
    await ada.page.get_by_label("A finished match").set_input_files(file)
    await ada.press("Import it")
    await ada.sees("Waiting")
    await ada.fill("Second player", "Bob")
    await ada.press("Start the pad")

    async def add(who, **counts):
        await ada.page.get_by_role("radio", name=who, exact=True).check()
        for label, count in counts.items():
            await ada.fill(label, str(count))
        await ada.press("Add the hand")

    await add("Ada", **{"Ada's": 12, "Bob's": 30})
    await ada.sees("the knock limit is 9")
    await add("Ada", **{"Ada's": 0, "Bob's": 30})
    await ada.sees("Hand 2")
    assert await ada.accessibility_faults() == []
    await add("Bob", **{"Bob's": 2, "Ada's": 60})
    await ada.sees("Hand 3")
    await ada.page.reload()
    await ada.press("Undo")
    await ada.sees("Hand 2")
    await ada.page.get_by_role("radio", name="Points").check()
    await add("Ada", **{"Points, with": 45})
    await ada.sees("Ada wins, 350 – 0")
    await ada.sees("Shutout bonus")
    await ada.press("Send it to the club")
    await ada.sees("It counts once the opponent")
    assert [each.match.sheet.totals for each in await bob.reports()] == [(350, 0), (260, 40)]
