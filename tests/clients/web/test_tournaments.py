import asyncio
from dataclasses import replace

import pytest
from playwright.async_api import expect

from ginrummy_bots.easy import easy
from ginrummy_cli.text.club.spreadsheet import standings_csv
from ginrummy_client import play_tournament
from tests.clients.cli.test_tournaments import RISKY
from tests.support.browser import DESKTOP, PHONE
from tests.support.club import SHORT
from tests.support.tournaments import Event, names_in, wrong_standings

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


async def faults_of(person):
    assert await person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert await person.page.locator("img[src^=x]").count() == 0
    return await person.accessibility_faults()


async def standings_on(person):
    rows = person.page.locator("table.standings tbody tr")
    return [row.split("\t") for row in await rows.all_inner_texts()]


@pytest.mark.long
async def test_a_round_robin_of_five_from_creating_it_to_its_winner(site):
    ada, ben = await site.member("Ada", PHONE), await site.visitor(DESKTOP)
    await ada.open()
    await ada.press("Make one", "link")
    await ada.fill("Title", "Club night")
    await ada.page.get_by_label("Between rounds").select_option("1 minute")
    await ada.press("Change the rules")
    await ada.page.get_by_text("Change single options").click()
    await ada.fill("Game target", "1")
    await ada.press("Use these")
    await ada.press("Create the tournament")
    await ada.sees("You are in.")
    link = await ada.page.get_by_label("Link", exact=True).input_value()
    await expect(ada.page.get_by_role("img", name="QR code")).to_be_visible()
    await ben.page.goto(link)
    await ben.fill("Your name", "Ben")
    await ben.press("Join")
    await ada.sees("2 players")
    robot = await site.club.player("robot", bot=True)
    await ada.fill("Members' names", "robot")
    await ada.press("Add them")
    for level, count in (("easy", 4), ("medium", 5)):
        await ada.sees(f"{count - 1} players")
        await ada.press(f"Add the {level} bot")
    await ben.sees("5 players")
    await ada.press("Start now")
    event, store = Event(ada.client, link.rpartition("/")[2], {}), site.club.hosts[0].store

    async def play_all(person):
        for number in range(4):
            await person.page.wait_for_url("**/#/match/*")  # Nobody presses anything.
            await person.play_to_the_end()
            if number < 3:
                await person.press("Tournament", "link")
            await person.page.wait_for_url(link)
            back[person] += 1
            returned.set()

    async def skip_breaks():
        for number in range(1, 5):
            tournament = await event.when(lambda t, n=number: t.round > n or t.next_round_time)
            for person, name in ((ada, "Ada"), (ben, "Ben")):
                due = sum(
                    name in names_in(p)
                    for r in tournament.rounds[:number]
                    for p in r.pairings
                    if p.match_id
                )
                while back[person] < due:
                    await returned.wait()
                    returned.clear()
            store.now = lambda now=store.now: now() + 60_000
            await event.when(lambda t, n=number: t.round > n)

    back, returned = {ada: 0, ben: 0}, asyncio.Event()
    await asyncio.gather(
        play_all(ada), play_all(ben), play_tournament(robot, event.id, easy), skip_breaks()
    )
    tournament = await event.get()
    assert (
        wrong_standings(tournament) == {} and sum(each.wins for each in tournament.standings) == 10
    )
    await ben.sees(f"Won by {tournament.winners[0].label}")
    assert [row[:4] for row in await standings_on(ben)] == [
        [str(each.rank), each.player.label, str(each.wins), str(each.losses)]
        for each in tournament.standings
    ]
    await expect(ben.page.locator(".cross a")).to_have_count(20)
    assert await faults_of(ada) == await faults_of(ben) == []
    await ben.page.locator(".cross a").first.click()
    await expect(ben.page.get_by_label("Timeline")).to_be_visible()
    await ben.open("player/Ada")
    rank = (await event.entrant("Ada")).rank
    await expect(ben.page.get_by_role("link", name="Club night")).to_contain_text(
        f"{('1st', '2nd', '3rd', '4th', '5th')[rank - 1]} of 5"
    )


async def enter_result(organiser, first, second, totals=(), way=None, button="Result of"):
    await organiser.press(f"{button} {first} against {second}")
    for name, total in zip((first, second), totals, strict=False):
        await organiser.fill(f"Total for {name}", str(total))
    if way:
        await organiser.page.get_by_label("Winner").select_option(way)
    await organiser.press("Save the result")


async def test_results_at_a_table_go_from_a_phone_to_the_projector_and_to_paper(site):
    olive, room = (
        await site.member("Olive", PHONE, color_scheme="dark"),
        await site.visitor(DESKTOP),
    )
    faults = []
    await olive.open("tournaments")
    await olive.press("New tournament", "link")
    await olive.fill("Title", MARKUP)
    await olive.page.get_by_label("Swiss").check()
    await olive.page.get_by_label("With real cards").check()
    await olive.page.get_by_label("I play too").uncheck()
    await olive.page.get_by_label("Rounds", exact=True).select_option("6")
    await olive.page.get_by_label("Finals").select_option("The top 2")
    faults += await faults_of(olive)
    await olive.press("Create the tournament")
    await olive.fill("Players' names", f"Ann\nBob\n\n Cat \nDan\n{MARKUP}\n")
    await olive.press("Add them")
    event = Event(olive.client, olive.page.url.rpartition("/")[2], {})
    await room.open(f"projector/{event.id}")
    await room.sees("5 players")
    faults += await faults_of(room) + await faults_of(olive)
    await olive.press("Start now")
    await olive.sees("5 players can play at most 5 rounds without a rematch, not 6.")
    await olive.page.get_by_label("Rounds", exact=True).select_option("1")
    await olive.press("Start now")
    await room.sees("Round 1 of 1")
    await enter_result(olive, "Ann", "Cat", (100, 100))
    await olive.sees("The totals are level")
    faults += await faults_of(olive)
    await olive.fill("Total for Cat", "320")
    await olive.press("Save the result")
    await room.sees("+220")
    await enter_result(olive, "Bob", "Dan", way="Dan, by forfeit")
    await room.sees("In the finals")
    await olive.press("The round before")
    await enter_result(olive, "Ann", "Cat", (500, 20), button="Change the result of")
    await expect(room.page.locator(".tables")).to_contain_text("Ann")
    faults += await faults_of(room)
    await room.open(f"print/{event.id}")
    await room.page.emulate_media(media="print")
    await expect(room.page.locator(".slips")).to_contain_text("AnnDan")
    await expect(room.page.get_by_role("button")).to_have_count(0)
    faults += await faults_of(room)
    await enter_result(olive, "Ann", "Dan", (80, 210))
    await room.sees("Won by Dan")
    assert [row[:3] for row in await standings_on(room)] == [
        ["1", "Dan", "2"],
        ["2", "Ann", "1"],
        ["3", MARKUP, "1"],
        ["4", "Bob", "0"],
        ["5", "Cat", "0"],
    ]
    await olive.open("tournaments")
    await olive.sees("Won by Dan")
    assert faults + await faults_of(olive) == []


async def test_nobody_is_taken_to_a_rated_match_in_a_tournament_that_they_have_not_seen(site):
    ada = await site.member("Ada")
    await ada.open("history")
    await ada.sees("Your history")
    event = await Event.online(site.club, "knockout", ["bob"], replace(SHORT, rated=True), False)
    await event.calls.add(event.id, "Ada")
    await event.calls.start(event.id)
    await ada.sees("bob is waiting for you.")
    assert ada.page.url.endswith("#/history")
    await ada.open(f"tournament/{event.id}")
    await ada.page.wait_for_url("**/#/match/*")
    await ada.press("Tournament", "link")
    await ada.sees("You play bob at table 1.")
    await ada.press("Leave")
    assert await faults_of(ada) == []
    await ada.press("Leave it")
    await ada.sees("Won by bob")


async def test_the_standings_download_as_the_command_writes_them(site):
    event, ada = await Event.at_table(site.club, "swiss", RISKY), await site.visitor()
    await event.finish_round()
    await ada.open(f"tournament/{event.id}")
    async with ada.page.expect_download() as download:
        await ada.press("Download for a spreadsheet")
    saved = (await (await download.value).path()).read_bytes()
    assert saved == standings_csv(await event.get()).encode()
