"""Matches against the private server's house bot, played from what the screen says."""

import re

from ginrummy_cli.intents import Intent
from ginrummy_cli.screens.flow import finish
from ginrummy_client import Terms
from ginrummy_rules import preset
from tests.support.screens import at_screens

LETTERS = str.maketrans("♣♦♥♠", "cdhs")
MOMENTS = (
    r"rematch|next game|continue|go (big )?gin|You can knock|Choose a card"
    r"|Your turn|show these"
)


def cheapest_discard(text):
    """The card that has the least deadwood written beneath it."""
    rows = text.split("\n")
    numbers = min(re.finditer(r"\d+", rows[-6]), key=lambda number: int(number[0]))
    return re.match(r"\w+[♣♦♥♠]?", rows[-10][numbers.start() :])[0]


async def test_a_newcomer_plays_a_whole_match_by_keyboard_from_the_lobby(capsys):
    async with at_screens(Intent("lobby")) as me:
        await me.does("down down down down down down enter", "Preset +house")
        await me.press(*["down"] * 21)
        await me.does("enter 1 enter", r"Game target +1 +\(house: 100\)")
        await me.does("escape up up up up up up up enter", r"easy \(bot\)")
        while (moment := (await me.sees(MOMENTS))[0]) != "rematch":
            if moment == "Choose a card":
                await me.press(*cheapest_discard(me.text).translate(LETTERS), "enter")
            elif moment == "Your turn":
                await me.press(
                    "u" if "melds" in me.text else "p" if "pass?" in me.text else "space"
                )
            else:
                await me.press(
                    *{"continue": ["enter"], "You can knock": ["n", "enter"]}.get(moment, "g")
                )
        (match,) = await me.app.client.history()
        assert match.sheet.status == "finished"
        await me.sees(rf"Total +{match.sheet.totals.first} +{match.sheet.totals.second}")
        assert "Game bonus" in me.text and "Box bonus" in me.text and "Fair deal" in me.text
        await me.does("r", "Hand 1 · house, game_target=1")
        rematch, _ = await me.app.client.history()
    await finish(me.app)
    over, saved = capsys.readouterr().out.splitlines()
    assert over.endswith(f"ginrummy replay {match.id}")
    assert saved.endswith(f"ginrummy resume {rematch.id}")


async def test_a_whole_match_by_mouse():
    rules = preset("standard", game_target=1, defence="manual", hand_size=7)
    async with at_screens(Intent("challenge", "medium", Terms(rules))) as me:
        while (moment := (await me.sees(MOMENTS))[0]) != "rematch":
            if moment == "Choose a card":
                await me.click(card := cheapest_discard(me.text))
                await me.click(card)
            elif moment == "Your turn" and "melds" in me.text:
                await me.click("pile")
            elif moment == "Your turn":
                await me.click("p  pass" if "pass?" in me.text else "stock  ")
            elif moment == "You can knock":
                await me.click("n  knock")
                await me.click("Enter  knock")
            else:
                await me.click(moment)
        assert (await me.app.client.history())[0].sheet.status == "finished"
        await me.click("replay")
        await me.sees("Replay · Hand 1 · open cards")
        await me.click("leave")
        await me.click("lobby")
        await me.click("History")
        await me.sees(r"medium \(bot\) +(won|lost) \d+-\d+")
