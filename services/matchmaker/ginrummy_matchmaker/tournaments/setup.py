"""What a tournament can be made with, and starting it."""

from collections.abc import Iterable
from typing import NamedTuple

from ginrummy.v1 import tournament_pb2 as api
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.players.names import shown_text
from ginrummy_matchmaker.players.ratings import FIRST_RATING
from ginrummy_matchmaker.terms import resolved_terms
from ginrummy_matchmaker.tournaments.formats import knockout, round_robin
from ginrummy_matchmaker.tournaments.tournament import Tournament
from ginrummy_service.refusals import Refusal, invalid, not_now
from ginrummy_wire.enums import word


class Format(NamedTuple):
    title: str
    fewest: int
    most: int


FORMATS = {
    "round_robin": Format("A round robin", 2, 32),
    "swiss": Format("A Swiss", 4, 1000),
    "knockout": Format("A knockout", 2, 256),
}
LONGEST_TITLE = 80
MOST_ROUNDS = 50
USUAL_BREAK_SECONDS, LONGEST_BREAK_SECONDS = 10, 7 * 24 * 3600

_LATEST_START_MS = 10**14  # Indexes have room for 14 digits.
_SLACK_MS = 60_000  # For a start that was given to the minute.


def checked_setup(
    asked: api.CreateTournamentRequest, organiser: stored.Player
) -> stored.TournamentMade:
    format = word(api.TournamentFormat, asked.format)
    if format not in FORMATS:
        raise _bad("Choose a format: round robin, Swiss or knockout.")
    check_length(format, asked.rounds if asked.HasField("rounds") else None, asked.finals)
    if asked.at_table and asked.terms.rated:
        raise _bad("Matches with real cards are never rated.")
    if asked.break_seconds > LONGEST_BREAK_SECONDS:
        raise _bad(f"A break is at most {LONGEST_BREAK_SECONDS:,} seconds, which is a week.")
    starts_ms = asked.start_time.seconds * 1000 + asked.start_time.nanos // 10**6
    if asked.HasField("start_time") and not 0 < starts_ms < _LATEST_START_MS:
        raise _bad("The start must be a time after 1970 and before the year 5000.")
    return stored.TournamentMade(
        organiser=organiser,
        title=shown_text(asked.title, "title", LONGEST_TITLE, "BAD_TOURNAMENT"),
        format=format,
        rounds=asked.rounds,
        finals=asked.finals,
        at_table=asked.at_table,
        starts_ms=starts_ms,
        terms=resolved_terms(asked.terms, against_house=False),
        break_seconds=asked.break_seconds
        if asked.HasField("break_seconds")
        else USUAL_BREAK_SECONDS,
    )


def check_start_time(made: stored.TournamentMade, now_ms: int) -> None:
    if 0 < made.starts_ms < now_ms - _SLACK_MS:
        raise _bad("That start time has passed.")


def check_length(format: str, rounds: int | None, finals: int) -> None:
    if rounds is not None and format != "swiss":
        raise _bad(f"{FORMATS[format].title} has as many rounds as its players need; give none.")
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise _bad(f"A Swiss has 1 to {MOST_ROUNDS} rounds, not {rounds}.")
    if finals and format == "knockout":
        raise _bad("Finals are for a round robin or a Swiss; a knockout has its own.")
    if finals not in (0, 2, 4, 8):
        raise _bad(f"Finals are for 2, 4 or 8 players, not {finals}.")


def check_size(format: str, count: int) -> None:
    title, _, most = FORMATS[format]
    if count > most:
        raise not_now("TOURNAMENT_FULL", f"{title} has at most {most:,} players, not {count:,}.")


def starting(
    tournament: Tournament, rated: Iterable[stored.Player], rounds: int, finals: int
) -> stored.Entry:
    """Seeds by rating, and then by order of entry."""
    players, format = sorted(rated, key=_rating, reverse=True), tournament.made.format
    count, (title, fewest, _) = len(players), FORMATS[format]
    if count < max(fewest, finals):
        needs = (
            f"Finals of {finals} need {finals}" if count >= fewest else f"{title} needs {fewest}"
        )
        raise not_now("TOO_FEW_PLAYERS", f"{needs} players or more, and this has {count}.")
    most = round_robin.rounds_for(count)
    if rounds > most:
        raise not_now(
            "TOO_MANY_ROUNDS",
            f"{count} players can play at most {most} rounds without a rematch, not {rounds}.",
        )
    rounds = rounds or (most if format == "round_robin" else knockout.rounds_for(count))
    started = stored.TournamentStarted(players=players, rounds=rounds, finals=finals)
    return stored.Entry(tournament_started=started)


def _rating(player: stored.Player) -> float:
    return (player.rating if player.HasField("rating") else FIRST_RATING).value


def _bad(why: str) -> Refusal:
    return invalid("BAD_TOURNAMENT", why)
