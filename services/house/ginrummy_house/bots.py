"""The house bots: ordinary clients, which pick up their open matches whenever they start."""

import asyncio
import logging
from collections.abc import Sequence
from pathlib import Path

from ginrummy_bots.loading import bot_named
from ginrummy_client import BotFailed, Refused
from ginrummy_client.client import HouseClient
from ginrummy_client.runner import Runner
from ginrummy_rules import Move, View
from ginrummy_service.refusals import log_unexpected
from ginrummy_service.signing import Signer
from ginrummy_wire.bot_levels import LEVELS
from ginrummy_wire.transport import Address

log = logging.getLogger("ginrummy")

_REFUSED_WAIT_SECONDS = 10


async def run_house_bots(
    signer: Signer, matchmakers: Sequence[Address], engines: Sequence[Address], ca: Path | None
) -> None:
    async def run(level: str) -> None:
        def bot(view: View) -> Move:
            return bot_named(level)(view)  # Loaded at its first move, so that starting is quick.

        server = ",".join(map(str, matchmakers))
        async with HouseClient(server, signer.house_token(level), ca, list(engines)) as client:
            if level == LEVELS[0]:  # They share a server, so one report is enough.
                client.on_trouble(lambda cause: log.warning(cause or "The house bots are back."))
            while True:
                try:
                    await Runner(client, bot, _report).run()
                except Refused as refusal:
                    wrong_secret = "The matchmaker has another GINRUMMY_SECRET."
                    why = wrong_secret if refusal.reason == "BAD_TOKEN" else refusal
                    log.error("The house bot %s cannot play. %s", level, why)
                    await asyncio.sleep(_REFUSED_WAIT_SECONDS)

    async with asyncio.TaskGroup() as tasks:
        for level in LEVELS:
            tasks.create_task(run(level))


def _report(failure: BotFailed) -> None:
    # Never the failure's text, which may name one of the bot's cards.
    log_unexpected(failure.__cause__ or failure)
