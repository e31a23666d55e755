from dataclasses import replace

from ginrummy_cli.intents import Intent
from tests.support.club import SHORT
from tests.support.screens import at_screens
from tests.support.tournaments import Event, turn_up


async def test_a_player_joins_from_the_lobby_is_taken_to_their_table_and_comes_back(club):
    event = await Event.online(club, "knockout", ["[red]bob"], start=False)
    async with at_screens(Intent("lobby"), club.hosts[0]) as north:
        await north.click("Tournaments")
        await north.sees("Friday +Knockout +open for entries +1 player")
        await north.does("enter", r"1  \[red\]bob")
        await north.does("y", "2  north")
        await event.calls.start(event.id)
        await north.sees("to sit down")
        (pairing,) = await event.waiting()
        await turn_up(event.players["[red]bob"], pairing.match_id, resigning=True)
        await north.sees("Enter +tournament")
        await north.does("enter", "Won by north")
        await north.sees(r"north beat \[red\]bob, by forfeit")


async def test_tournament_play_opens_on_its_page_and_goes_to_even_a_rated_table(club):
    event = await Event.online(club, "knockout", ["bob"], replace(SHORT, rated=True), start=False)
    async with at_screens(Intent("lobby"), club.hosts[0]):
        await event.calls.add(event.id, "north")
    async with at_screens(Intent("tournament", event.id), club.hosts[0]) as north:
        await north.sees("2  north")
        await event.calls.start(event.id)
        await north.sees("Waiting for bob to sit down")


async def test_its_organiser_starts_it_and_escape_leads_from_the_table_back_to_it(club):
    bob = await club.player("bob")
    async with at_screens(Intent("lobby"), club.hosts[0]) as north:
        calls = north.app.client.tournaments
        await calls.add((await calls.create("Friday", "knockout")).id, "north", "bob")
        await north.click("Tournaments")
        await north.sees("Friday")
        await north.does("enter", "g +start")
        await north.does("g y", "Tournament · ")
        await north.does("escape", "Friday")
        assert len(await bob.history()) == 1
