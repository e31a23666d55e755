"""From a command to the table: on the screens at a terminal, and otherwise line by line."""

import math
import sys
from contextlib import redirect_stdout

from ginrummy_cli.errors import as_wrong_usage
from ginrummy_cli.flags import Common
from ginrummy_cli.intents import Intent
from ginrummy_cli.output import wants_screen
from ginrummy_cli.running import run
from ginrummy_cli.session import opened
from ginrummy_rules import Move, View
from ginrummy_rules.view import Bot

# A script should end some time; a person can see the trouble, and decide.
SCRIPT_PATIENCE_SECONDS = 120


def launch(intent: Intent, common: Common, autoplay: str | None = None) -> None:
    bot, as_json = _autoplay_bot(autoplay) if autoplay else None, common.as_json
    on_screen = wants_screen(common.plain, as_json) and not bot
    patience = math.inf if wants_screen(False, as_json) and not bot else SCRIPT_PATIENCE_SECONDS

    async def play() -> None:
        async with opened(common.choice, house_bots=True, patience=patience) as session:
            if on_screen:
                from ginrummy_cli.screens.flow import run_screens

                await run_screens(session, intent)
            elif intent.kind in ("exercise", "practice"):
                from ginrummy_cli.plain.exercises import PlainExercises

                await PlainExercises(session, as_json).run(intent)
            else:
                from ginrummy_cli.plain.flow import PlainFlow

                await PlainFlow(session, as_json, bot, intent.tutor).run(intent)

    run(play())


def _autoplay_bot(name: str) -> Bot:
    """The bot for --autoplay. What it prints goes to standard error, clear of the JSON."""
    from ginrummy_bots.loading import bot_named

    with as_wrong_usage(), redirect_stdout(sys.stderr):
        bot = bot_named(name)

    def quietly(view: View) -> Move:
        with redirect_stdout(sys.stderr):
            return bot(view)

    return quietly
