"""A typed client for a ginrummy server, and a runner for bots.

The names below are the public surface, which docs/python.md describes. The modules are private.
"""

import ginrummy_wire  # noqa: F401  It sets gRPC's defaults, which must come before gRPC loads.

# isort: split
from ginrummy_client.calls.coach import Coach
from ginrummy_client.calls.organiser import Act, Invitation, Organiser
from ginrummy_client.calls.records import Replay
from ginrummy_client.calls.tournaments import Reported, Tournaments
from ginrummy_client.client import Client
from ginrummy_client.coach_models import Exercise, Habit, Lesson, Practice, Progress, ReviewedMatch
from ginrummy_client.errors import BotFailed, ClientError, Refused, Unreachable
from ginrummy_client.models import (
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
from ginrummy_client.news import Clocks, DealCheck, MoveRefused, News, Update
from ginrummy_client.playing import play_match
from ginrummy_client.runner import run_bot
from ginrummy_client.sitting import Sitting
from ginrummy_client.table_talk import PHRASES, Company, TableTalk
from ginrummy_client.tournament_models import Entrant, Pairing, Round, Tournament, TournamentSummary
from ginrummy_client.tournament_play import play_tournament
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
    "Company",
    "DealCheck",
    "Device",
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
    "Reported",
    "ReviewedMatch",
    "Round",
    "ServerInfo",
    "Sitting",
    "TableTalk",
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
