import io
import re
from contextlib import AsyncExitStack, redirect_stdout

import pytest

from ginrummy_app.host import hosting
from ginrummy_app.settings import Settings
from ginrummy_cli.errors import Failure
from ginrummy_cli.intents import Intent
from ginrummy_cli.screens.base import live_match
from ginrummy_cli.screens.base.screen import BaseScreen
from ginrummy_cli.screens.flow import finish
from ginrummy_client import Clock, Terms
from ginrummy_rules import Resign, preset
from ginrummy_wire.transport import Address
from tests.clients.cli.screens.conftest import NORTH, SOUTH
from tests.support.processes import SECRET, free_port
from tests.support.screens import at_screens, stack


@pytest.fixture(autouse=True)
def no_command_key_is_a_rank_or_a_suit(monkeypatch):
    press = BaseScreen.press

    def checked(screen, key, character):
        offered = {each.key for each in (*screen.main_keys(), *screen.other_keys())}
        assert not offered & set("a1234567890tjqkcdhs")
        return press(screen, key, character)

    monkeypatch.setattr(BaseScreen, "press", checked)


async def test_a_knock_shows_its_arithmetic_until_dismissed(table):
    async with table() as (north, south):
        assert "Take the upcard 3♣, which melds, or pass?" in north.text
        await north.does("enter u", "You can knock with 2 deadwood")
        assert "new" in north.text and "2!" in north.text
        await north.does("enter 3 c", "You have just taken 3♣")
        await north.does("7 s", "You do not hold 7♠")
        await north.does("9", "Which one: 9♣ or 9♦ or 9♠")
        await north.does("d n", "Discarding 9♦ leaves 30 deadwood; a knock needs 9 or less")
        await north.does("escape n", "Discard K♦ and knock with 2 deadwood")
        await north.does("enter", "You score 39 - 2 = 37")
        assert "3♥ laid off on 4♥ 5♥ 6♥" in north.text and "deadwood 39" in north.text
        await south.plays("pass")
        await north.does("space u p right", "You score 39 - 2 = 37")
        await north.does("enter", "Your turn. Take the upcard 3♣")
        assert re.search("You +37", north.text) and "Hand 2" in north.text


async def test_enter_alone_never_throws_gin_away(table):
    async with table() as (north, south):
        await north.does("u", "You can knock")
        await north.does("K D enter", "Waiting for south")
        await south.plays("take", "discard 8c")
        await north.sees("took K♦, discarded 8♣")
        await north.does("enter enter space", "You have gin!")
        await north.does("2 d enter enter enter", "Discard 2♦ and play on instead")
        await north.does("g", r"You score 25 bonus \+ 53 = 78")


async def test_keys_out_of_turn_are_dropped_and_a_wait_ends_with_the_bell(table, monkeypatch):
    rung = []
    monkeypatch.setattr("textual.app.App.bell", lambda _: rung.append(1))
    async with table() as (north, south):
        await north.does("p p u", "Waiting for south")
        await north.press("space", "k", "d", "enter")
        monkeypatch.setattr(live_match, "BELL_AFTER_SECONDS", 0)
        rung.clear()
        await south.plays("pass")
        await north.sees("Your turn. Draw a card from the stock")
        assert " 31 " in north.text and len(rung) == 1


async def test_the_melds_of_a_knock_can_be_changed(table):
    deal = "As 2s 3s 4s 7h 8h Jk Tc Td Kd", SOUTH.replace("Ts Js Qs", "6h 2c 4d"), "Th"
    async with table(preset("jokers"), deal) as (north, _):
        await north.does("u", "You have gin!")
        await north.does("n m", "This leaves 0 deadwood")
        await north.does("2 s up", "is not a meld")
        await north.does("enter r 4 s", "This leaves 0 deadwood")
        while not re.search(r"Deadwood +\[ 4♠", north.text):
            await north.press("down")
        await north.sees("This leaves 4 deadwood")
        await north.press("j", "k")
        before = re.search(r"Meld \d .*Jk.*", north.text)[0]
        await north.press("e")
        assert before not in north.text
        await north.does("enter", r"You score \d+ - 4 = ")


async def test_a_defender_may_keep_a_card_that_could_be_laid_off(table):
    async with table(preset("house", defence="manual"), (SOUTH, NORTH, "3c")) as (north, south):
        await north.press("p")
        await south.plays("take", "knock Kd")
        await north.sees("Your best defence leaves 39")
        await north.does("m 3 h down", "This leaves 42 deadwood")
        await north.does("enter", "south scores 42 - 2 = 40")


async def test_resigning_asks_first_and_a_rematch_takes_one_key(table):
    async with table(rated=True) as (north, south):
        await north.does("i", "There are no hints in a rated match")
        await north.does("x enter", "Resign, and lose the match")
        await north.does("n", "Your turn")
        await north.does("x y", "north forfeits by resigning")
        await north.sees(r"north is now rated \d+ ±\d+ \(-\d+\)")
        await south.client.rematch(south.sitting.match.id)
        await north.sees("south wants a rematch")
        await north.does("r", "Waiting for south to sit down")


async def test_hints_orders_the_cards_seen_help_and_the_sheet(table):
    async with table() as (north, _):
        await north.does("i", "Hint: the hard bot would take 3♣")
        await north.does("o", r"A♣ +▏2♣ +▏2♦ +▏4♥ +▏5♥ +▏6♥ +▏9♣ +▏9♦ +▏9♠ +▏K♦")
        await north.does("o", r"A♣ +▏2♣ +▏9♣ +▏2♦ +▏9♦ +▏K♦ +▏4♥ +▏5♥ +▏6♥ +▏9♠")
        await north.does("v", "♣ A 2 · 4 5 6 7 8 9 T J Q K")
        await north.does("question_mark", "The aim. Gin rummy is for two players")
        assert "Your turn against south" in north.text
        await north.does("escape b", "Hand points +0 +0")
        assert north.app.preferences == type(north.app.preferences).load()[0]


async def test_fourteen_cards_fit_at_every_size(table):
    rules = preset("oklahoma", hand_size=13, columns=3)
    hand = "Ac Ad Ah 4c 4d 4h 7c 7d 7h Tc Td Th Ks"
    async with table(rules, (hand, f"{SOUTH} 2s 3s 4s", "5s")) as (north, _):
        await north.does("u", "You can knock with 5")
        names = [
            re.sub("T", "10", each[0]) + "♣♦♥♠"["cdhs".index(each[1])] for each in hand.split()
        ]
        for size in ((160, 50), (110, 34), (80, 23), (70, 21), (80, 24)):
            await north.pilot.resize_terminal(*size)
            await north.sees("Knock limit 5")
            assert all(words in north.text for words in (*names, "5♠", "III", "n  knock"))
        assert "scores ×2" in north.text
        await north.pilot.resize_terminal(40, 12)
        await north.sees("This window is 40×12")


async def test_the_countdown_is_visible(table, monkeypatch):
    async with table(clock=Clock(300, 120)) as (north, _):
        first = await north.sees(r"You +(\d:\d\d) \+ 2:00")
        await north.sees(rf"You +(?!{first[1]})\d:\d\d \+ 2:00")
        monkeypatch.setattr("ginrummy_cli.screens.table.screen._URGENT_SECONDS", 420)
        await north.sees(r"You +forfeit in [56]:\d\d")


async def test_names_are_text_on_every_screen(table):
    name = "[b]Kd[/] [@click=quit]:x"
    async with table(name=name) as (north, south):
        assert f"{name} · dealer" in north.text
        await north.does("p", re.escape(f"Waiting for {name}."))
        await north.does("escape", "Your matches")
        await north.sees(re.escape(name[:19]))
        await south.sitting.move(Resign())
        await north.sees(re.escape("against [b]Kd[/]"))
        north.app.clear_notifications()
        await north.click("History")
        await north.sees("won by forfeit")
        await north.does("enter", re.escape(f"{name} · dealer"))
        await north.does("b", re.escape(f"{name} forfeits by resigning"))


async def test_a_swapped_card_is_loud(table, monkeypatch):
    async with table() as (north, south):
        stack(monkeypatch, NORTH, SOUTH, "3c 8d 7h", preset("house"))
        await south.sitting.move(Resign())
        await north.sees("UNFAIR DEAL in game 1")
        await north.does("escape", "UNFAIR DEAL: distrust this server")
        with pytest.raises(Failure, match="UNFAIR DEAL"):
            await finish(north.app)


async def test_the_sheet_between_games_leads_to_the_next(table):
    async with table(preset("house", game_target=10, match_target=1000)) as (north, south):
        await north.does("u", "You can knock")
        await north.does("n n", "That ends the game")
        await north.does("enter", "next game")
        assert re.search(r"Shutout bonus +100", north.text) and "Fair deal" in north.text
        await north.does("enter", "Waiting for south to sit down")
        await south.sitting.move(Resign())
        await south.hears_out()
        await north.sees("rematch")


async def test_a_move_made_while_the_server_is_down_is_played_when_it_returns(
    redis_url, monkeypatch
):
    stack(monkeypatch, NORTH, SOUTH, "3c", preset("house"))
    settings = Settings(redis_url, listen=Address("127.0.0.1", free_port()), secret=SECRET)
    async with AsyncExitStack() as first, AsyncExitStack() as second:
        host = await first.enter_async_context(hosting(settings))
        async with at_screens(Intent("challenge", "easy", Terms()), host) as north:
            await north.sees("Your turn")
            await north.does("u", "You can knock")
            await north.press("k")
            await first.aclose()
            await north.sees("Connection lost")
            await north.does("n", "Discard K♦ and knock")
            await north.press("enter")
            await second.enter_async_context(hosting(settings))
            await north.sees("You score 39 - 2 = 37")
            await north.sees(r"\A(?!.*Connection lost)")


@pytest.mark.parametrize("variable", ["NO_COLOR", "GINRUMMY_ASCII"])
async def test_the_chosen_card_stands_out_without_colour_or_symbols(table, monkeypatch, variable):
    monkeypatch.setenv(variable, "1")
    async with table() as (north, _):
        await north.does("u", "You can knock")
        await north.does("left", "║K♦" if variable == "NO_COLOR" else "#Kd")
        strips = north.app.screen._compositor.render_strips()
        styles = {segment.style for strip in strips for segment in strip if segment.style}
        colours = {c for style in styles for c in (style.color, style.bgcolor) if c}
        assert all(colour.is_default for colour in colours) == (variable == "NO_COLOR")
        for key in ("question_mark", "escape", "escape", "escape"):
            await north.press(key)
            assert north.text.isascii() == (variable == "GINRUMMY_ASCII")
        assert "Lobby" in north.text


@pytest.mark.parametrize(("rows", "shows_top"), [(50, True), (12, False)])
async def test_a_short_sheet_is_centred_and_a_long_one_opens_at_its_result(table, rows, shows_top):
    async with table(preset("house", game_target=10)) as (north, _):
        await north.does("u", "You can knock")
        await north.does("n n", "That ends the game")
        await north.pilot.resize_terminal(80, rows)
        await north.does("enter", "Fair deal")
        assert "You won" in north.text
        assert ("Hand 1: knock" in north.text) == shows_top
        if shows_top:
            assert not "".join(north.text.split("\n")[-12:-2]).strip()


async def test_players_talk_and_pause_and_the_seat_says_who_has_gone(table):
    async with table(clock=Clock(600)) as (north, south):
        talk = south.sitting.talk
        await talk.say("Good luck")
        await north.sees("south says: Good luck")
        await north.does("w", "Say: Good luck")
        await north.click("Give them another minute")
        await north.sees("south gets 1:00 more")
        await talk.set_pause(True)
        await north.sees("agree to pause")
        await north.does("z", "ask to play on")
        await north.does("u z", "withdraw the request")
        assert not await talk.set_pause(False)
        await north.sees("Take the upcard")
        await south.sitting.__aexit__()
        await north.sees("not connected")


async def test_from_memory_there_are_no_aids(table):
    async with table(from_memory=True) as (north, south):
        await north.does("i", "no hints in a match from memory")
        await north.does("v u", r"Choose a card to discard\.  ")
        assert "2!" not in north.text and "discarded" not in north.text
        await north.does("k d", r"Discard K♦\?")
        await north.press("enter")
        await south.plays("take", "discard 3h")
        await north.sees("take 3♥")
        assert "taken" not in north.text


async def test_a_spade_doubles_the_extra_boxes_on_the_servers_sheet(table):
    rules = preset("oklahoma", gin_boxes=2, game_target=50)
    async with table(rules, (NORTH.replace("2d", "3c"), SOUTH, "8s 7h")) as (north, south):
        await north.press("p")
        await south.plays("pass")
        await north.sees("Your turn")
        await north.does("space", "gin")
        await north.does("g", "You score")
        await south.hears_out()
        await north.does("enter", "Extra boxes +100")
        assert (
            "Fair deal" in north.text and south.sitting.match.sheet.games[0].hands[0].boxes_doubled
        )


async def test_an_extra_card_and_a_run_round_the_corner_are_played_at_the_table(table):
    rules = preset("corner", first_draw="eleven", match_games=2)
    async with table(rules, (NORTH.replace("Kd", "Kc"), SOUTH, "Jd")) as (north, _):
        assert re.search(r"K♣? *.*A♣? *.*2", north.text) and "Match 0-0, of 2" in north.text
        await north.does("n", "Discard J♦ and knock with 2 deadwood")


async def test_a_knock_on_ten_is_pointed_to_the_standard_rules(table):
    async with table(deal=(NORTH.replace("2d", "Jd"), SOUTH, "3c")) as (north, _):
        await north.does("u", "Choose a card")
        await north.does("n", r"--rules\s+standard")


async def test_quitting_before_a_resignation_is_shown_still_tells_the_forfeit(table):
    async with table() as (north, south):
        (live,) = north.app.live_matches.values()
        before = live.match
        await live.answer(Resign())
        await south.hears_out()
        await north.sees("You lost by forfeit")
        live.sitting.match = before  # As it stands until the last news has come.
        with redirect_stdout(io.StringIO()) as printed:
            await finish(north.app)
    told = printed.getvalue()
    assert "lost by forfeit" in told and "saved" not in told
