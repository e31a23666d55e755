"""Seeded nonsense, sent with good tokens, is always refused by name."""

import random

from google.protobuf.descriptor import FieldDescriptor as Field

from ginrummy_client import Terms
from ginrummy_service.limits import UNLIMITED
from ginrummy_wire.replicas import Replicas
from tests.support.bare_game import BareGame
from tests.support.calls import METHODS, outcome, request_for

TEXTS = ["", " ", "\x00", "last", "a" * 5000, "{club}", "*", "é\u202e", "٣", "-", "house", "easy"]
NUMBERS = [0, 1, 2, 3, 7, 10, 52, 53, 54, 101, 501, 2**31 - 1]


def fill(message, rng, known, depth=0):
    for field in message.DESCRIPTOR.fields:
        if rng.random() < (0.85 if field.name.endswith("id") else 0.5 if depth < 2 else 0.2):
            for _ in range(rng.choice([1, 1, 3, 12]) if field.is_repeated else 1):
                _fill_field(message, field, rng, known, depth)
    return message


def _fill_field(message, field, rng, known, depth):
    slot = getattr(message, field.name)
    if field.message_type:
        inner = slot.add() if field.is_repeated else slot
        inner.SetInParent()
        fill(inner, rng, known, depth + 1)
        return
    kinds = {
        Field.TYPE_STRING: [*[known.get(field.name, "")] * 20 * (field.name in known), *TEXTS],
        Field.TYPE_BYTES: [b"", b"x", b"x" * 32, b"x" * 999],
        Field.TYPE_BOOL: [True, False],
        Field.TYPE_ENUM: [*NUMBERS, -1],
        Field.TYPE_UINT32: [*NUMBERS, 2**32 - 1],
    }
    value = rng.choice(kinds.get(field.type, NUMBERS))
    slot.append(value) if field.is_repeated else setattr(message, field.name, value)


class Bytes(bytes):
    def SerializeToString(self):
        return bytes(self)


async def test_no_request_gets_internal_or_unknown(club, monkeypatch):
    monkeypatch.setattr("ginrummy_engine.house_turns.WAIT_SECONDS", 0.01)
    host, rng = await club.host(limits=UNLIMITED, parts=["engine", "matchmaker"]), random.Random(9)
    replicas, reasons = Replicas([host.address]), set()
    club.push_async_callback(replicas.close)
    for name, method in METHODS.items():
        game = await BareGame.made(club, Terms(), names=(f"n{name}", f"s{name}"))
        await game.play(rng.randrange(1, 5))
        north, south = game.players
        known = {"game_id": game.id, "game_ids": game.id, "match_id": game.match_id}
        known |= {"ticket_id": (await south.invite()).id, "name": f"s{name}", "preset": "house"}
        seat, version, _ = await game.next_move()
        token = {
            "EngineService": game.tokens[seat],
            "EngineControlService": host.signer.control_token(),
        }.get(method.containing_service.name, north.token)
        for _ in range(200 if name in ("SubmitMove", "CreateTicket") else 20):
            request = fill(request_for(name), rng, known)
            if name == "SubmitMove" and not request.move.HasField("resign"):
                request.expected_version = version
            elif name == "SubmitMove" or rng.random() < 0.1:
                request = Bytes(rng.randbytes(rng.randrange(1, 12)))
            code, reason = await outcome(replicas, name, [request], token)
            assert code not in ("INTERNAL", "UNKNOWN", "UNAVAILABLE"), (name, request)
            assert code in ("OK", "RESOURCE_EXHAUSTED") or reason, (name, request)
            reasons.add(reason)
    assert {"BAD_REQUEST", "BAD_ID", "BAD_PAGE", "BAD_NAME", "BAD_CLOCK", ""} <= reasons
