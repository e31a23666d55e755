"""A player's profile."""

from collections.abc import Sequence

from ginrummy_cli.text.columns import columns
from ginrummy_cli.text.lines import Line, row
from ginrummy_cli.text.matches import rating_phrase
from ginrummy_cli.text.sheet import BONUS_NAMES
from ginrummy_client import (
    HeadToHead,
    Profile,
)


def profile_lines(profile: Profile, rivals: Sequence[HeadToHead]) -> list[Line]:
    rated = f"{rating_phrase(profile.player.rating)} after {profile.rated_matches} rated"
    rows: list[tuple[str, object]] = [
        ("Rating", rated if profile.rated_matches else "none yet"),
        ("Matches", f"{profile.wins} won, {profile.losses} lost"),
        ("Hands won", profile.hands_won),
        ("Gins", profile.gins),
        ("Undercuts", profile.undercuts),
    ]
    rows += [(name, profile.bonuses.get(kind, 0)) for kind, name in BONUS_NAMES.items()]
    lines = [row(profile.player.label, "title"), *map(row, columns(rows, indent="  "))]
    records = [(each.opponent.label, f"{each.wins} won", f"{each.losses} lost") for each in rivals]
    if records:
        lines += [row("Head to head", "title"), *map(row, columns(records, indent="  "))]
    return lines
