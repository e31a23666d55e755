"""A typed client for a ginrummy server, and a runner for bots.

The names below are the public surface, which docs/python.md describes. The modules are private.
"""

from ginrummy_client.client import Client, Replay
from ginrummy_client.errors import BotFailed, ClientError, Refused, Unreachable
from ginrummy_client.models import (
    Clock,
    Device,
    HeadToHead,
    Inbox,
    Match,
    Player,
    Profile,
    Rating,
    ServerInfo,
    Terms,
    Ticket,
)
from ginrummy_client.news import Clocks, DealCheck, MoveRefused, News, Update
from ginrummy_client.playing import play_match
from ginrummy_client.runner import run_bot
from ginrummy_client.sitting import Sitting

__all__ = [
    "BotFailed",
    "Client",
    "ClientError",
    "Clock",
    "Clocks",
    "DealCheck",
    "Device",
    "HeadToHead",
    "Inbox",
    "Match",
    "MoveRefused",
    "News",
    "Player",
    "Profile",
    "Rating",
    "Refused",
    "Replay",
    "ServerInfo",
    "Sitting",
    "Terms",
    "Ticket",
    "Unreachable",
    "Update",
    "play_match",
    "run_bot",
]
