"""Account tokens. Only their hashes are stored."""

import base64
import hmac
import secrets
from collections.abc import Iterable

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_service.refusals import invalid
from ginrummy_service.signing import hashed


def holder_of(token: str, devices: Iterable[stored.Device]) -> stored.Device | None:
    token_hash = hashed(token)
    return next(
        (each for each in devices if hmac.compare_digest(each.token_hash, token_hash)), None
    )


def new_token(account_id: str, salt: bytes, request_id: str = "", old_token: str = "") -> str:
    """A token that a retry of the same request arrives at again, though it is never stored."""
    if request_id and not 16 <= len(request_id) <= 128:
        raise invalid("BAD_REQUEST", "A request id here is 16 to 128 random characters, or empty.")
    key = request_id.encode() or secrets.token_bytes(32)
    secret = hmac.digest(key, salt + f"{account_id} {old_token}".encode(errors="replace"), "sha256")
    return f"{account_id}.{base64.urlsafe_b64encode(secret).decode().rstrip('=')}"
