"""Ids that are short enough to type and hard to misread."""

import hmac
import re
import secrets

from ginrummy_rules.errors import quoted
from ginrummy_service.refusals import invalid

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_AS_MEANT = str.maketrans("oil", "011", "- ")

MATCH_LENGTH = 10
TICKET_LENGTH = 8


def id_from(digest: bytes, length: int) -> str:
    return "".join(_ALPHABET[byte % 32] for byte in digest[:length])


def random_match_id() -> str:
    return random_id(MATCH_LENGTH)


def random_id(length: int) -> str:
    return id_from(secrets.token_bytes(length), length)


def request_key(salt: bytes, request_id: str) -> bytes:
    """The same for a retry of one request, and otherwise unguessable."""
    if len(request_id) > 128:
        raise invalid("BAD_REQUEST", "A request id is at most 128 characters.")
    return hmac.digest(salt, request_id.encode() or secrets.token_bytes(16), "sha256")


def as_meant(text: str) -> str:
    """An id or a code as typed: in any case, with O for 0, or split by hyphens."""
    return text.strip().lower().translate(_AS_MEANT)


def checked_id(text: str, what: str) -> str:
    meant = as_meant(text)
    if not re.fullmatch(r"[a-z0-9]{1,40}", meant):
        raise invalid("BAD_ID", f"{quoted(text)} is not {what}.")
    return meant
