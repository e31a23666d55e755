"""Letting a bot play one match on a server."""

import asyncio
import logging
import traceback
from collections.abc import Callable
from pathlib import Path

from ginrummy_client.client import Client
from ginrummy_client.errors import BotFailed
from ginrummy_client.models.club import Match
from ginrummy_client.models.news import DealCheck, MoveRefused, News, Update
from ginrummy_client.sitting import Sitting
from ginrummy_rules import Move, Resign
from ginrummy_rules.view import Bot

log = logging.getLogger("ginrummy")


async def answer(sitting: Sitting, news: News, bot: Bot) -> None:
    """Lets a bot answer one piece of news. It thinks in a thread, so other matches go on."""
    if isinstance(news, MoveRefused):
        raise BotFailed(f"The bot chose an illegal move. {news.message}")
    if isinstance(news, Update) and news.choices:
        try:
            move = await asyncio.to_thread(bot, news.view)
        except Exception as error:
            raise BotFailed(f"The bot raised {error!r} at {_location_of(error)}.") from error
        if not isinstance(move, Move):
            raise BotFailed(f"The bot returned {type(move).__name__}, which is not a move.")
        await sitting.move(move, news)


def _location_of(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"line {frame.lineno} of {Path(frame.filename).name}"


async def play_match(
    client: Client, match_id: str, bot: Bot, on_failure: Callable[[BotFailed], None] | None = None
) -> Match:
    """Plays a match to its end. If the bot fails, this raises, or with `on_failure` resigns."""
    async with client.sit(match_id) as sitting:
        async for news in sitting:
            if isinstance(news, DealCheck) and news.fault:
                log.error("UNFAIR DEAL in game %s of %s. %s", news.game, match_id, news.fault)
            if isinstance(news, DealCheck) and news.needs_upgrade:
                log.warning("Game %s of %s is not verified. %s", news.game, match_id, news.doubt)
            try:
                await answer(sitting, news, bot)
            except BotFailed as failure:
                if on_failure is None:
                    raise
                on_failure(failure)
                await sitting.move(Resign())
        return sitting.match
