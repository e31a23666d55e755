from ginrummy_cli.intents import Intent
from tests.support.archives import archive_now
from tests.support.club import SHORT, played
from tests.support.screens import at_screens


async def test_an_archive_that_is_down_is_no_lost_connection(club, tmp_path):
    host = await club.host(archive=str(folder := tmp_path / "archive"))
    async with at_screens(Intent("lobby"), host) as me:
        client = me.app.client
        await played((await client.challenge("easy", SHORT)).match_id, client)
        await archive_now(club.store, folder)
        folder.rename(tmp_path / "not mounted")
        await me.click("History")
        await me.sees("cannot reach its archive")
        assert "Connection lost" not in me.text
