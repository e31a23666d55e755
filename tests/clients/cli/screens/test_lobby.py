import re

from textual.screen import Screen

from ginrummy_cli.intents import Intent
from ginrummy_cli.screens.base.base_app import BaseApp
from ginrummy_cli.screens.base.preferences import Preferences
from ginrummy_cli.screens.flow import finish
from ginrummy_client import Terms
from ginrummy_client.home import home
from ginrummy_rules import Resign, preset
from tests.clients.cli.screens.conftest import NORTH, SOUTH, Opponent
from tests.support.club import seated
from tests.support.pads import at_table
from tests.support.screens import at_screens, stack

LOBBY = Intent("lobby")


async def test_a_challenge_shows_its_rules_and_its_bot_before_it_is_answered(club):
    robot = await club.player("robot", bot=True)
    async with at_screens(LOBBY, club.hosts[0]) as north:
        first = await robot.challenge("north", Terms(preset("straight")))
        await north.sees(r"robot \(bot\) challenges you")
        await north.click("· straight")
        await north.does("enter", r"robot \(bot\) .* offers a match. Rules: straight")
        await north.does("n", "Nobody is waiting")
        assert (await robot.ticket(first.id)).status == "declined"
        await robot.challenge("north")
        await north.sees("Challenges to you")
        await north.does("right enter", "offers a match")
        await north.does("y", r"Waiting for robot \(bot\) to sit down")


async def test_a_wrong_code_is_explained_and_a_right_one_leads_to_the_table(club):
    south = await club.player("south")
    async with at_screens(LOBBY, club.hosts[0]) as north:
        await north.click("Join with a code")
        await north.does("z z z z z z z z enter", "There is no offer")
        await north.press("ctrl+u", *(await south.invite()).id.upper())
        await north.does("enter", "south .* offers a match")
        await north.does("y", "Waiting for south to sit down")


async def test_waiting_offers_a_house_bot_and_leaving_withdraws_the_ticket(club):
    south = await club.player("south")
    async with at_screens(Intent("invite", terms=Terms()), club.hosts[0]) as north:
        code = (await north.sees(r"Your invite code is +(\w+)"))[1]
        await north.does("b", r"medium \(bot\)")
        assert (await south.ticket(code)).status == "cancelled"
        await north.does("escape", "Your matches")
        await north.click("Find an opponent")
        await north.sees("Waiting for an opponent")
        assert len(await south.open_tickets()) == 1
        await finish(north.app)
        assert await south.open_tickets() == []


async def test_tab_goes_round_the_open_matches(club):
    async with at_screens(Intent("challenge", "easy", Terms()), await club.host()) as north:
        await north.sees("Your turn")
        await north.does("escape", "(?s)your turn · house.*Go back to match")
        await north.does("enter", r"Hand 1")  # The same match, and not a new one.
        assert len(north.app.live_matches) == 1
        await north.does("escape", "Go back to match")
        await north.does("left down enter", r"hard \(bot\)")
        await north.does("tab", r"easy \(bot\)")
        await north.does("tab", r"hard \(bot\)")


async def test_a_watcher_sees_only_what_is_public(club, monkeypatch):
    stack(monkeypatch, NORTH, SOUTH, "3c", preset("house"))
    east, west = await club.player("east"), await club.player("west")
    match_id = await seated(east, west, Terms(rated=True))
    async with east.sit(match_id) as one, west.sit(match_id) as two:
        first, second = Opponent(east, one), Opponent(west, two)
        await first.joins()
        await second.joins()
        async with at_screens(LOBBY, club.hosts[0]) as north:
            await north.click("east v west")
            await north.sees("Watching · Hand 1")
            await first.plays("take", "discard 2d")
            await north.sees("took 3♣, discarded 2♦")
            assert set(re.findall(r"\w+[♣♦♥♠]", north.text)) == {"3♣", "2♦"}
            await one.move(Resign())
            await north.sees("east forfeits by resigning")
            await north.does("escape", "Lobby")
            await north.click("Leaderboard")
            await north.sees(r"1 +east +\d+ ±\d+ +0 +1 +provisional")
            await north.does("enter", "Matches +0 won, 1 lost")


async def test_options_are_explained_and_a_clash_or_a_bad_number_changes_nothing(club):
    async with at_screens(LOBBY, await club.host()) as north:
        await north.click("Rules: house")
        await north.does("right right", "For beginners")
        await north.click("Oklahoma")
        await north.sees("needs a first upcard")
        await north.click("Knock limit")
        await north.does("1 1 enter", "must be 0 to 10")
        await north.does("backspace enter", r"Knock limit +1 +\(simple: 9\)")
    assert Preferences.load()[0].rules == preset("simple", knock_limit=1)


async def test_every_way_to_play_fits_the_usual_window():
    async with at_screens(LOBBY) as north:
        await north.sees("(?s)Play the easy bot.*Learn.*Profile")


async def test_paging_through_a_menu_works_even_in_a_tiny_window(club):
    async with at_screens(LOBBY, await club.host(), size=(20, 5)) as north:
        await north.press("pagedown", "pageup", "pageup", "pageup")
        await north.pilot.resize_terminal(80, 24)
        await north.sees("A good first opponent")
        await north.does("pagedown pagedown", "Your rating, totals and head to head")


async def test_damaged_preferences_are_named_and_passed_over():
    Preferences(order="suit").save()
    path = home() / "screens.json"
    assert Preferences.load() == (Preferences(order="suit"), None)
    for damage in (path.read_text().replace('"hand_size": 10', '"hand_size": 11'), "[", ""):
        path.write_text(damage)
        app = BaseApp(Screen)
        async with app.run_test() as pilot:
            await pilot.pause()
            (notice,) = app._notifications
        assert app.preferences == Preferences()
        assert f"{path} is damaged" in notice.message


async def test_the_member_list_challenges_whoever_is_chosen(club):
    ann = await club.player("ann")
    async with at_screens(LOBBY, club.hosts[0]) as north:
        await north.click("Challenge a member")
        await north.click("ann ")
        await north.sees("Waiting for ann")
        assert (await ann.ticket(north.app.waiting_on.id)).owner.name == "north"


async def test_a_match_with_real_cards_is_confirmed_from_the_lobby(club):
    south = await club.player("south")
    async with at_screens(LOBBY, club.hosts[0]) as north:
        report = await south.report(at_table("south", "north"))
        await north.sees("Matches to confirm")
        await north.does("right enter", "history\\?")
        await north.does("y", "Nobody is waiting")
    assert [each.id for each in await south.history()] == [report.match.id]
