"""Computer players, the arena that measures them, and the review of a finished match."""

from ginrummy_bots.loading import bot_named
from ginrummy_rules.view import Bot
from ginrummy_wire.bot_levels import LEVELS

__all__ = ["LEVELS", "Bot", "bot_named"]
