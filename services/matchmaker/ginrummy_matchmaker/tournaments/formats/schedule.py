"""Which round comes next, in any format."""

from ginrummy_matchmaker.tournaments.formats import knockout, round_robin
from ginrummy_matchmaker.tournaments.formats.rounds import Progress, Round
from ginrummy_matchmaker.tournaments.formats.standings import standings


def next_round(progress: Progress) -> Round | None:
    """None if the tournament ends here."""
    rounds = progress.rounds
    if progress.is_at_last_round:
        return None
    if rounds and rounds[-1].knockout_of:
        return knockout.next_round(rounds, progress.active)
    if progress.format == "knockout":
        return _knockout_of(progress, progress.players)
    if len(rounds) < progress.planned:
        if progress.format == "round_robin":
            return round_robin.next_round(progress)
        from ginrummy_matchmaker.tournaments.formats import swiss  # Solo play need not load it.

        if paired := swiss.next_round(progress):
            return paired
    return _knockout_of(progress, progress.finals)


def _knockout_of(progress: Progress, most: int) -> Round | None:
    leaders = [each.seed for each in standings(progress) if each.seed in progress.active][:most]
    return knockout.first_round(leaders) if len(leaders) > 1 else None
