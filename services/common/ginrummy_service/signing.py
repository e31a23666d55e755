"""The tokens that derive from the secret which the services share. None is ever stored."""

import base64
import hashlib
import hmac

from ginrummy_rules.seats import Seat
from ginrummy_service.refusals import unauthenticated
from ginrummy_wire.names import match_id_of

SHORTEST_SECRET = 16
SEAT_TOKEN_MS = 12 * 3600 * 1000


class Signer:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode(errors="surrogateescape")

    def __repr__(self) -> str:
        return "<Signer>"

    def sign(self, claim: str) -> str:
        signature = hmac.digest(self._secret, claim.encode(errors="replace"), "sha256")[:24]
        return f"{claim}.{base64.urlsafe_b64encode(signature).decode()}"

    def claim_of(self, token: str) -> str | None:
        """What a token says, if this secret signed it."""
        claim = token.rpartition(".")[0]
        is_signed = claim and token.isascii() and hmac.compare_digest(self.sign(claim), token)
        return claim if is_signed else None

    def control_token(self) -> str:
        return self.sign("control")

    def player_token(self, player_id: str) -> str:
        """For private play, where whoever can open the store has the accounts made that way."""
        return self.sign(f"player.{player_id}")

    def host_token(self) -> str:
        """For `ginrummy admin`, which may do all that an organiser may, and more."""
        return self.sign("host")

    def watch_token(self, match_id: str, player_id: str, now_ms: int) -> str:
        return self.sign(f"watch.{match_id}.{player_id}.{now_ms + SEAT_TOKEN_MS}")

    def seat_token(self, game_id: str, seat: Seat, now_ms: int) -> str:
        return self.sign(f"seat.{game_id}.{seat}.{now_ms + SEAT_TOKEN_MS}")

    def seat_in(self, game_id: str, token: str, now_ms: int) -> Seat | None:
        """The seat that a token gives in a game; None if it only lets its holder watch."""
        match (self.claim_of(token) or "").split("."):
            case ["seat", game, seat, expiry] if game == game_id:
                _check_expiry(int(expiry), now_ms)
                return int(seat)
            case ["watch", match_id, _, expiry] if match_id == match_id_of(game_id):
                _check_expiry(int(expiry), now_ms)
                return None
            case ["control"]:
                return None
        raise unauthenticated(
            "BAD_SEAT_TOKEN", "That is not a seat token for this game; ask the matchmaker for one."
        )


def hashed(token: str) -> bytes:
    """Accounts store this, so it cannot change."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


def _check_expiry(expiry_ms: int, now_ms: int) -> None:
    if expiry_ms <= now_ms:
        raise unauthenticated(
            "TOKEN_EXPIRED", "The seat token has expired; ask the matchmaker for another."
        )
