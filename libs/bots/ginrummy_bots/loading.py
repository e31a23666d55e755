"""Finding a bot by name. A bot is loaded only when asked for, so that numpy is too."""

import sys
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import cast

from ginrummy_rules import Malformed
from ginrummy_rules.errors import quoted
from ginrummy_rules.view import Bot
from ginrummy_wire.bot_levels import LEVELS


def is_level(name: str) -> bool:
    return name.strip().lower() in LEVELS


def bot_named(name: str) -> Bot:
    """A built-in level, or anyone's function as `module:name`, also from the working directory."""
    name = name.strip()
    if is_level(name):
        level = name.lower()
        return cast(Bot, getattr(import_module(f"ginrummy_bots.{level}"), level))
    where, _, attribute = name.rpartition(":")
    if not where or not attribute:
        raise Malformed(
            "BAD_BOT",
            f"There is no bot {quoted(name)}. Choose from {', '.join(LEVELS)}, "
            "or name a function of your own as module:name.",
        )
    module = _imported(where)
    try:
        bot = reduce(getattr, attribute.split("."), module)
    except AttributeError:
        raise Malformed(
            "BAD_BOT", f"The module {quoted(where)} has no {quoted(attribute)}."
        ) from None
    if isinstance(bot, type) or not callable(bot):
        raise Malformed("BAD_BOT", f"{quoted(name)} is not a function from a view to a move.")
    return cast(Bot, bot)


def _imported(where: str) -> object:
    folder, module = Path.cwd(), where
    if where.endswith(".py"):  # What the shell's completion gives.
        folder, module = Path(where).resolve().parent, Path(where).stem
    if str(folder) not in sys.path:
        # Last, so that a stray file there cannot stand in for a library.
        sys.path.append(str(folder))
    try:
        return import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            problem = "was not found in the working directory or among the installed packages"
        else:
            problem = f"failed to load with {type(error).__name__}: {quoted(error, 200)}"
        raise Malformed("BAD_BOT", f"The module {quoted(where)} {problem}.") from None
