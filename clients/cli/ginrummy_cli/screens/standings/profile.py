"""A player's profile, as a page."""

from functools import partial

from ginrummy_cli.screens.base.online_app import OnlineApp
from ginrummy_cli.screens.base.pages import Page
from ginrummy_cli.screens.drawing.lines import lines_text
from ginrummy_cli.text.club.profile import profile_lines


def open_profile(online: OnlineApp, name: str) -> None:
    async def fetch() -> None:
        if not name:
            await online.sign_in()
        client = online.client
        profile, rivals = await client.profile(name), await client.head_to_head(name)
        played = await online.session.tournaments_of(profile.player.name)
        lines = profile_lines(profile, rivals, await client.ratings(name), played)
        if online.screen is asker:
            online.push_screen(Page("Profile", partial(lines_text, lines)))

    asker = online.screen
    online.run_in_background(fetch())
