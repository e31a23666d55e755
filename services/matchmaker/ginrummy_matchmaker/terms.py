"""What a match is played under: rules, a clock, and whether it is rated."""

import hashlib
from functools import lru_cache

from ginrummy.v1 import club_pb2, rules_pb2
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_rules import Malformed, Rules, preset
from ginrummy_rules.options import level_of, spelled_options
from ginrummy_rules.presets import DEFAULT_PRESET, nearest_preset
from ginrummy_service.limits import check_clock
from ginrummy_service.refusals import invalid
from ginrummy_wire.api_level import CLUB_LEVEL
from ginrummy_wire.rules import read_rules, write_rules

_USUAL_CLOCK = rules_pb2.Clock(move_seconds=60, reserve_seconds=180)


def resolved_terms(asked: club_pb2.Terms, against_house: bool) -> stored.Terms:
    rules = read_rules(asked.rules, preset(asked.preset or DEFAULT_PRESET))
    clock = asked.clock if asked.HasField("clock") or against_house else _USUAL_CLOCK
    check_clock(clock)
    if asked.rated and against_house:
        raise invalid("BAD_TERMS", "A match against a house bot is never rated.")
    return stored.Terms(
        rules=spelled_options(rules),
        move_seconds=clock.move_seconds,
        reserve_seconds=clock.reserve_seconds,
        rated=asked.rated,
        from_memory=asked.from_memory,
    )


def rules_of(terms: stored.Terms) -> Rules:
    return _rules(_encoded(terms))


def level_for(terms: stored.Terms) -> int:
    """The API level that a client needs, to play under these terms."""
    return max(level_of(rules_of(terms)), CLUB_LEVEL if terms.from_memory else 1)


def are_known(terms: stored.Terms) -> bool:
    """False for terms that a newer version stored, with an option that this one lacks."""
    try:
        rules_of(terms)
    except Malformed:
        return False
    return True


def public_terms(terms: stored.Terms) -> club_pb2.Terms:
    return _public(_encoded(terms))


def pool_of(terms: stored.Terms) -> str:
    """The same for tickets that may be paired."""
    # Not from the encoded terms, whose order another version of protobuf may change.
    rules = [f"{name}={given}" for name, given in sorted(terms.rules.items())]
    spelled = f"{' '.join(rules)} {terms.move_seconds} {terms.reserve_seconds} {terms.rated}"
    spelled += " from memory" * terms.from_memory
    return hashlib.sha256(spelled.encode()).hexdigest()[:16]


def _encoded(terms: stored.Terms) -> bytes:
    return terms.SerializeToString(deterministic=True)


@lru_cache(4096)
def _rules(encoded: bytes) -> Rules:
    return Rules().changed(stored.Terms.FromString(encoded).rules)


@lru_cache(4096)
def _public(encoded: bytes) -> club_pb2.Terms:
    terms, rules = stored.Terms.FromString(encoded), _rules(encoded)
    name, changes = nearest_preset(rules)
    return club_pb2.Terms(
        preset=name,
        # Otherwise these terms, sent back, would get the preset's value of a later option.
        rules=write_rules(rules, also=tuple(changes)),
        clock=rules_pb2.Clock(
            move_seconds=terms.move_seconds, reserve_seconds=terms.reserve_seconds
        ),
        rated=terms.rated,
        from_memory=terms.from_memory,
    )
