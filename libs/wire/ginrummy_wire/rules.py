"""Rule options, converted by name, so that a new option needs no code here."""

from functools import lru_cache

from google.protobuf.unknown_fields import UnknownFieldSet

from ginrummy.v1 import rules_pb2
from ginrummy_rules import Malformed, Rules
from ginrummy_rules.options import stated_options
from ginrummy_wire.enums import numbers_of, words_of


@lru_cache(256)
def write_rules(rules: Rules) -> rules_pb2.Rules:
    message = rules_pb2.Rules()
    for name, given in stated_options(rules).items():
        enum = message.DESCRIPTOR.fields_by_name[name].enum_type
        setattr(message, name, numbers_of(enum)[str(given)] if enum else given)
    return message


def read_rules(message: rules_pb2.Rules, base: Rules | None = None) -> Rules:
    """`base`, or the house rules, changed by the options that the message sets."""
    return _read(message.SerializeToString(), base)


@lru_cache(256)
def _read(encoded: bytes, base: Rules | None) -> Rules:
    message = rules_pb2.Rules.FromString(encoded)
    if len(UnknownFieldSet(message)):
        # Dropping it would mean playing, or checking a game, under other rules than were meant.
        raise Malformed("BAD_RULES", "The rules have an option that needs a newer ginrummy.")
    changes = {
        field.name: words_of(field.enum_type).get(given, given) if field.enum_type else given
        for field, given in message.ListFields()
    }
    return (base or Rules()).changed(changes)
