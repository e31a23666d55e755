"""Rule options, converted by name, so that a new option needs no code here."""

from functools import lru_cache

from ginrummy.v1 import rules_pb2
from ginrummy_rules import Rules
from ginrummy_wire.enums import numbers_of, words_of


@lru_cache(256)
def write_rules(rules: Rules) -> rules_pb2.Rules:
    message = rules_pb2.Rules()
    for field in message.DESCRIPTOR.fields:
        given = getattr(rules, field.name)
        enum = field.enum_type
        setattr(message, field.name, numbers_of(enum)[given] if enum else given)
    return message


def read_rules(message: rules_pb2.Rules, base: Rules | None = None) -> Rules:
    """`base`, or the house rules, changed by the options that the message sets."""
    return _read(message.SerializeToString(), base)


@lru_cache(256)
def _read(encoded: bytes, base: Rules | None) -> Rules:
    changes = {
        field.name: words_of(field.enum_type).get(given, given) if field.enum_type else given
        for field, given in rules_pb2.Rules.FromString(encoded).ListFields()
    }
    return (base or Rules()).changed(changes)
