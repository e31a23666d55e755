"""Reading `--archive-after`."""

import re

from ginrummy_cli.errors import WrongUsage

USUAL_SECONDS = 7 * 86_400
_UNITS = {
    "s|secs?|seconds?": 1,
    "(?-i:m)|mins?|minutes?": 60,  # To some, a capital M is a month.
    "h|hrs?|hours?": 3600,
    "d|days?": 86_400,
    "w|weeks?": 7 * 86_400,
}
_AMOUNT = r"(\d{{1,9}}(?:\.\d{{1,9}})?) *(?:{})(?![a-z])"


def age_seconds(text: str | None) -> float:
    """From numbers with units, such as `7d`, `36 hours` or `1h30m`."""
    if not text:
        return USUAL_SECONDS
    seconds, rest = 0.0, text
    for words, unit in _UNITS.items():
        if found := re.search(_AMOUNT.format(words), rest, re.ASCII | re.IGNORECASE):
            seconds += float(found[1]) * unit
            rest = f"{rest[: found.start()]} {rest[found.end() :]}"
    if (rest.strip() and text.strip() != "0") or not text.strip():
        raise WrongUsage(
            "--archive-after takes a number with a unit from seconds to weeks, such as 12h or 7d."
        )
    return seconds
