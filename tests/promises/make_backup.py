"""Writes a backup in today's format, for tests/data/backups. Those already there never change.

python -m tests.promises.make_backup tests/data/backups/NAME
"""

import asyncio
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from ginrummy_app.backup import back_up
from ginrummy_bots import bot_named
from ginrummy_cli.json_output.sheet import sheet_json
from ginrummy_client import Clock, Terms, Update
from ginrummy_client.autoplay.matches import answer
from ginrummy_client.keyring import Keyring
from ginrummy_rules import Resign, preset
from ginrummy_rules.presets import PRESETS
from ginrummy_rules.record import write_record
from ginrummy_service.store import open_store
from tests.promises import club_life
from tests.support.archives import archive_now
from tests.support.club import Club, played, seated

SERVER = "club.example:7470"


async def play_until(version, client, match_id, then=None):
    async with client.sit(match_id) as sitting:
        async for news in sitting:
            if not (isinstance(news, Update) and news.version >= version):
                await answer(sitting, news, bot_named("medium"))
            elif then:
                await sitting.move(then)
            else:
                return


async def main(folder):
    os.environ["GINRUMMY_HOME"] = str(folder / "home")
    async with Club(tempfile.mkdtemp() + "/club.db") as club:
        ann, bob = await club.player("Zoë"), await club.player("robot", bot=True)
        await ann.replace_token()
        for name, client in (("Zoë", ann), ("robot", bob)):
            Keyring(SERVER).keep(name, client.token)
        for name in PRESETS:
            terms = Terms(preset(name, game_target=20, match_target=0), Clock(600, 600), rated=True)
            await played(await seated(ann, bob, terms), ann, bob, level="medium")
            begun = await seated(ann, bob, terms)
            await asyncio.gather(play_until(8, ann, begun), play_until(8, bob, begun))
        long = Terms(preset("house", game_target=5, match_target=300, defence="manual"))
        await played((await ann.challenge("easy", long)).match_id, ann)
        await play_until(6, ann, (await ann.challenge("easy")).match_id, then=Resign())
        host = club.hosts[0]
        admin = await club.admin(host)
        await admin.abort(await seated(ann, bob))
        await bob.decline((await ann.challenge("robot")).id)
        await club.player("cheat")
        await admin.ban("cheat")
        expected = {
            "invitation": (await admin.create_invitations())[0].code,
            "sheets": [],
            "records": {},
        }
        for listed in await ann.history(limit=100):
            match, record, _ = await ann.replay(listed.id)
            expected["sheets"].append(sheet_json(match.sheet, match.id, match.names))
            if match.is_over:
                expected["records"][match.id] = write_record(record)
        expected["rating"] = (await ann.account()).rating
        kept = expected["club"] = await club_life.live(club)
        expected["answers"] = [
            [*asked, await club_life.answer_to(club, kept, *asked)]
            for asked in club_life.questions(kept)
        ]
        await back_up(host.store, folder / "club.backup")
    # One pledge for each open game is enough.
    wanted = [f"{s['id']}-1.1.json" for s in expected["sheets"] if s["status"] == "unfinished"]
    for pledge in (folder / "home/pledges").iterdir():
        if pledge.name not in wanted:
            pledge.unlink()
    archive = tempfile.mkdtemp()
    await archive_now(club.store, archive)
    shutil.copytree(archive, folder / "archive")
    async with await open_store(club.store) as store:
        await back_up(store, folder / "without-archived.backup", without_archived=True)
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    asyncio.run(main(Path(sys.argv[1])))
