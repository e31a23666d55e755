"""Draws docs/browser.png: the real page on a laptop and on a phone, in a seeded match."""

import asyncio
import base64
import os
import tempfile
from pathlib import Path

from ginrummy_client import Terms
from ginrummy_rules import preset
from tests.support.browser import DESKTOP, PHONE, Person, chromium
from tests.support.club import Club, seated
from tests.support.seeded import seed_deals

PICTURE = Path(__file__).parents[1] / "docs" / "browser.png"
SEED = "1"
FRAME = """<body style="margin: 0; display: flex; gap: 28px; align-items: center; padding: 10px">
<style>img {{ border: 9px solid #1d2321; border-radius: 26px; height: 600px }}</style>
<img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}">"""


async def until_it_can_knock_in_a_later_hand(person: Person) -> None:
    await person.play_until("Continue")
    await person.play_until("Knock")


async def main(folder: str) -> None:
    os.environ["GINRUMMY_HOME"] = folder
    seed_deals(SEED)
    async with Club(f"{folder}/club.db") as club, chromium() as browser:
        url = (await club.web_host()).url
        clients = [await club.player(name) for name in ("North", "South")]
        match_id = await seated(*clients, Terms(preset("standard")))
        people = []
        for client, device in zip(clients, (DESKTOP, PHONE), strict=True):
            people.append(await Person.arriving(browser, url, device, str(len(people))))
            await people[-1].sign_in_with(client.token)
            await people[-1].open(f"match/{match_id}")
        laptop, phone = people
        playing = asyncio.create_task(laptop.play_to_the_end())
        await until_it_can_knock_in_a_later_hand(phone)
        await phone.tap_card((await phone.best_discard())[1])
        playing.cancel()
        shots = [base64.b64encode(await each.page.screenshot()).decode() for each in people]
        page = await browser.new_page(viewport={"width": 1382, "height": 638})
        await page.set_content(FRAME.format(*shots))
        await page.screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(temporary))
