"""A player's profile, and the leaderboard."""

from collections.abc import Sequence
from datetime import datetime

from ginrummy_cli.text.club.tournaments import list_lines
from ginrummy_cli.text.layout.columns import columns
from ginrummy_cli.text.layout.lines import Line, row
from ginrummy_cli.text.matches import rating_phrase
from ginrummy_cli.text.phrases import when
from ginrummy_cli.text.sheet import BONUS_NAMES
from ginrummy_client import Entrant, HeadToHead, Profile, TournamentSummary
from ginrummy_rules.notation.counts import counted

ABOUT_LEADERS = "Rated matches only, ranked by rating less twice its deviation (±)."

_GRAPH_ROWS, _GRAPH_WIDTH = 6, 60


def profile_lines(
    profile: Profile,
    rivals: Sequence[HeadToHead],
    ratings: Sequence[tuple[datetime, float]],
    tournaments: Sequence[tuple[TournamentSummary, Entrant | None]],
) -> list[Line]:
    def rate(count: int) -> str:
        return f"{count}, in {count / profile.hands:.0%} of hands" if profile.hands else str(count)

    rated = f"{rating_phrase(profile.player.rating)} after {profile.rated_matches} rated"
    rated += ", so provisional" * profile.player.is_provisional
    rows: list[tuple[str, object]] = [
        ("Rating", rated if profile.rated_matches else "unrated"),
        ("Matches", f"{profile.wins} won, {profile.losses} lost"),
    ]
    if profile.form:
        rows.append(("Form, latest last", " ".join("W" if won else "L" for won in profile.form)))
    rows += [
        ("Hands won", rate(profile.hands_won)),
        ("Gins", rate(profile.gins)),
        ("Undercuts", rate(profile.undercuts)),
    ]
    if hands := profile.hands:
        won, lost = profile.points_for / hands, profile.points_against / hands
        points = f"{won:.1f} for, {lost:.1f} against, over {counted(hands, 'hand')}"
        rows.append(("Points a hand", points))
    rows += [
        (name, profile.bonuses[kind])
        for kind, name in BONUS_NAMES.items()
        if kind in profile.bonuses
    ]
    lines = [row(profile.player.label, "title"), *map(row, columns(rows, indent="  "))]
    if len(ratings) > 1:
        lines += [row("Rating, match by match", "title"), *map(row, _graph(ratings))]
    if tournaments:
        lines += [
            row("Tournaments", "title"),
            *(row(f"  {each}") for each in list_lines(tournaments)),
        ]
    records = [(each.opponent.label, f"{each.wins} won", f"{each.losses} lost") for each in rivals]
    if records:
        lines += [row("Head to head", "title"), *map(row, columns(records, indent="  "))]
    return lines


def leader_lines(leaders: Sequence[Profile], title: str) -> list[str]:
    """A heading, and a line for each."""
    rows = [
        (
            rank,
            each.player.label,
            rating_phrase(each.player.rating),
            each.wins,
            each.losses,
            "provisional" * each.player.is_provisional,
        )
        for rank, each in enumerate(leaders, 1)
    ]
    return columns([("", title, "Rating", "Won", "Lost", ""), *rows])


def _graph(ratings: Sequence[tuple[datetime, float]]) -> list[str]:
    times, values = zip(*ratings[-_GRAPH_WIDTH:], strict=True)
    low, step = min(values), max((max(values) - min(values)) / (_GRAPH_ROWS - 1), 1)
    heights, gap = [round((each - low) / step) for each in values], _GRAPH_WIDTH // len(values)
    lines = []
    for height in reversed(range(max(heights) + 1)):
        marks = "".join(("*" if each == height else "").ljust(min(gap, 4)) for each in heights)
        lines.append(f"  {low + height * step:5.0f} | {marks}".rstrip())
    return [*lines, f"{'':10}{when(times[0])[:10]} to {when(times[-1])[:10]}"]
