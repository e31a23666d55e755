"""What this machine saw and gave before a game's first deal, kept to check the deals by."""

import secrets
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ginrummy_client.home import home, read_json_file, write_json_file
from ginrummy_rules.play.shuffle import SECRET_BYTES
from ginrummy_rules.seats import Seat
from ginrummy_wire.names import GAME_ID


class SavedJoin(NamedTuple):
    commitment: bytes
    contribution: bytes
    against_house: bool
    restarted: bool = False  # The server showed another commitment for this game before.
    fault: str | None = None  # Found as the game ended, from what was shown during it.


def random_contribution(commitment: bytes, seat: Seat) -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def save_join(game_id: str, seat: Seat, commitment: bytes, against_house: bool) -> SavedJoin:
    """Saves a join before the server hears of it. For one commitment, the first join stands.

    A restored server may deal a game anew. It has seen the old bytes, so it gets fresh ones.
    """
    earlier = saved_join(game_id, seat)
    if earlier and earlier.commitment == commitment:
        return earlier
    fresh = SavedJoin(
        commitment, random_contribution(commitment, seat), against_house, bool(earlier)
    )
    write_join(game_id, seat, fresh, replace=bool(earlier))
    return saved_join(game_id, seat) or fresh


def saved_join(game_id: str, seat: Seat) -> SavedJoin | None:
    if not GAME_ID.fullmatch(game_id):
        return None  # A record's id can be any text, too long even for a file's name.
    content = read_json_file(
        _path(game_id, seat),
        commitment=_is_hex,
        contribution=_is_hex,
        against_house=bool,
        fault=lambda fault: isinstance(fault, str | None),
    )
    if content is None:
        return None
    given = bytes.fromhex(content["commitment"]), bytes.fromhex(content["contribution"])
    return SavedJoin(
        *given, content["against_house"], bool(content.get("restarted")), content.get("fault")
    )


def write_join(game_id: str, seat: Seat, saved: SavedJoin, replace: bool = True) -> None:
    spelled = {"commitment": saved.commitment.hex(), "contribution": saved.contribution.hex()}
    write_json_file(_path(game_id, seat), saved._asdict() | spelled, replace)


def _path(game_id: str, seat: Seat) -> Path:
    return home() / "pledges" / f"{quote(game_id, safe='')}.{seat}.json"


def _is_hex(text: str) -> bool:
    return len(bytes.fromhex(text)) == SECRET_BYTES
