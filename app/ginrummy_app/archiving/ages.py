"""Reading `--archive-after`."""

import re

from ginrummy_cli.errors import WrongUsage
from ginrummy_rules.errors import quoted

_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
USUAL_SECONDS = _SECONDS["weeks"]
_SHORT_FORMS = {"secs": "s", "mins": "m", "hr": "h", "hrs": "h"}


def age_seconds(text: str | None) -> float:
    """From a number and a unit, such as `7d` or `36 hours`."""
    if not text:
        return USUAL_SECONDS
    found = re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?) *([a-z]*)", text.strip().lower(), re.ASCII)
    if found and (found[2] or not float(found[1])):
        for unit, seconds in _SECONDS.items():
            if unit.startswith(_SHORT_FORMS.get(found[2], found[2])):
                return float(found[1]) * seconds
    raise WrongUsage(
        "--archive-after takes a number with a unit, from seconds to weeks, such as 90s, 12h or "
        f"7d; not {quoted(text)}."
    )
