"""A typed client for a ginrummy server, and a runner for bots.

The names below are the public surface, which docs/python.md describes. The modules are private.
"""

import ginrummy_wire  # noqa: F401  It sets gRPC's defaults, which must come before gRPC loads.

# isort: split
from ginrummy_client.autoplay.matches import play_match
from ginrummy_client.autoplay.runner import run_bot
from ginrummy_client.autoplay.tournaments import play_tournament
from ginrummy_client.calls.coach import Coach
from ginrummy_client.calls.organiser import Act, Invitation, Organiser
from ginrummy_client.calls.records import Replay
from ginrummy_client.calls.tournaments import EnteredResult, Tournaments
from ginrummy_client.client import Client
from ginrummy_client.errors import BotFailed, ClientError, Refused, Unreachable
from ginrummy_client.models.club import (
    Clock,
    Device,
    HeadToHead,
    Inbox,
    Match,
    Member,
    Player,
    Profile,
    Rating,
    Report,
    ServerInfo,
    Terms,
    Ticket,
)
from ginrummy_client.models.coach import Exercise, Habit, Lesson, Practice, Progress, ReviewedMatch
from ginrummy_client.models.news import Clocks, DealCheck, MoveRefused, News, Update
from ginrummy_client.models.tournaments import (
    Entrant,
    Pairing,
    Round,
    Tournament,
    TournamentSummary,
)
from ginrummy_client.sitting import Sitting
from ginrummy_client.table_talk import PHRASES, TableTalk, TalkNews
from ginrummy_rules.findings import Hint

__all__ = [
    "PHRASES",
    "Act",
    "BotFailed",
    "Client",
    "ClientError",
    "Clock",
    "Clocks",
    "Coach",
    "DealCheck",
    "Device",
    "EnteredResult",
    "Entrant",
    "Exercise",
    "Habit",
    "HeadToHead",
    "Hint",
    "Inbox",
    "Invitation",
    "Lesson",
    "Match",
    "Member",
    "MoveRefused",
    "News",
    "Organiser",
    "Pairing",
    "Player",
    "Practice",
    "Profile",
    "Progress",
    "Rating",
    "Refused",
    "Replay",
    "Report",
    "ReviewedMatch",
    "Round",
    "ServerInfo",
    "Sitting",
    "TableTalk",
    "TalkNews",
    "Terms",
    "Ticket",
    "Tournament",
    "TournamentSummary",
    "Tournaments",
    "Unreachable",
    "Update",
    "play_match",
    "play_tournament",
    "run_bot",
]
