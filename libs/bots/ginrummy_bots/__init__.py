"""Computer players, the arena that measures them, and the review of a finished match."""

from ginrummy_bots.levels import LEVELS, Bot, bot_named

__all__ = ["LEVELS", "Bot", "bot_named"]
