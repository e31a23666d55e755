"""What a player has chosen on the screens, kept from one run to the next."""

import contextlib
import os
from dataclasses import dataclass, field

from ginrummy_cli.errors import WrongUsage
from ginrummy_cli.screens.drawing.hands import ORDERS, Order
from ginrummy_client import ClientError
from ginrummy_client.home import home, read_json_file, write_json_file
from ginrummy_rules import Rules
from ginrummy_rules.errors import quoted
from ginrummy_rules.options import stated_options

_THEMES = ("dark", "light")


@dataclass
class Preferences:
    theme: str = ""  # Empty to follow the terminal.
    order: Order = "melds"
    seen: bool = False
    rules: Rules = field(default_factory=Rules)
    muted: bool = False
    tutor: bool = False

    @staticmethod
    def load() -> "tuple[Preferences, str | None]":
        """A damaged file costs only the preferences, so it gives the usual ones and a sentence."""
        try:
            content = read_json_file(
                home() / "screens.json",
                theme=str,
                order=ORDERS.__contains__,
                seen=bool,
                rules=lambda options: isinstance(options, dict) and Rules().changed(options),
            )
        except ClientError as error:
            return Preferences(), f"The screens have their usual settings. {error}"
        if not content:
            return Preferences(), None
        rules = Rules().changed(content["rules"])
        later = (content.get(name) is True for name in ("muted", "tutor"))
        return Preferences(content["theme"], content["order"], content["seen"], rules, *later), None

    def save(self) -> None:
        with contextlib.suppress(ClientError):
            rules = stated_options(self.rules)
            write_json_file(home() / "screens.json", vars(self) | {"rules": rules})

    def opening_theme(self) -> str:
        given = os.environ.get("GINRUMMY_THEME", "").strip().lower()
        if given and given not in _THEMES:
            raise WrongUsage(f"GINRUMMY_THEME must be dark or light, not {quoted(given)}.")
        # Some terminals name their background here: 7 and 15 are the whites.
        is_light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        return given or self.theme or ("light" if is_light else "dark")


def wants_ascii() -> bool:
    given = os.environ.get("GINRUMMY_ASCII", "").strip().lower()
    return given not in ("", "0", "false", "no", "off")
