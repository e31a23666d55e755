"""What this machine saw and gave before a game's first deal, kept to check the deals by."""

import re
import secrets
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ginrummy_client.home import home, read_note, write_note
from ginrummy_rules.play.shuffle import SECRET_BYTES
from ginrummy_rules.seats import Seat

_SERVERS_ID = re.compile(r"[a-z0-9-]{1,40}")


class Pledge(NamedTuple):
    commitment: bytes
    contribution: bytes
    against_house: bool
    restarted: bool = False  # The server showed another commitment for this game before.
    fault: str | None = None  # Found as the game ended, from what was shown during it.


def make_pledge(game_id: str, seat: Seat, commitment: bytes, against_house: bool) -> Pledge:
    """The seat's pledge, on disk before the server hears of it. For a commitment, the first stands.

    A restored server may deal a game anew. It has seen the old bytes, so it gets fresh ones.
    """
    earlier = pledge_for(game_id, seat)
    if earlier and earlier.commitment == commitment:
        return earlier
    fresh = Pledge(commitment, secrets.token_bytes(SECRET_BYTES), against_house, bool(earlier))
    keep(game_id, seat, fresh, replace=bool(earlier))
    return pledge_for(game_id, seat) or fresh


def pledge_for(game_id: str, seat: Seat) -> Pledge | None:
    if not _SERVERS_ID.fullmatch(game_id):
        return None  # A record's id can be any text, too long even for a file's name.
    note = read_note(_path(game_id, seat), commitment=str, contribution=str, against_house=bool)
    if note is None:
        return None
    given = bytes.fromhex(note["commitment"]), bytes.fromhex(note["contribution"])
    return Pledge(*given, note["against_house"], bool(note.get("restarted")), note.get("fault"))


def keep(game_id: str, seat: Seat, pledge: Pledge, replace: bool = True) -> None:
    spelled = {"commitment": pledge.commitment.hex(), "contribution": pledge.contribution.hex()}
    write_note(_path(game_id, seat), pledge._asdict() | spelled, replace)


def _path(game_id: str, seat: Seat) -> Path:
    return home() / "pledges" / f"{quote(game_id, safe='')}.{seat}.json"
