"""Rule options, converted by name, so that a new option needs no code here."""

from functools import lru_cache
from typing import Any

from google.protobuf.unknown_fields import UnknownFieldSet

from ginrummy.v1 import rules_pb2
from ginrummy_rules import Malformed, Rules
from ginrummy_rules.options import OptionValue, stated_options
from ginrummy_wire.enums import numbers_of, words_of


@lru_cache(256)
def write_rules(rules: Rules, also: tuple[str, ...] = ()) -> rules_pb2.Rules:
    """The stated options, and `also` these."""
    message = rules_pb2.Rules()
    for name in (*stated_options(rules), *also):
        setattr(message, name, write_option(name, getattr(rules, name)))
    return message


def write_option(name: str, given: OptionValue) -> Any:
    enum = rules_pb2.Rules.DESCRIPTOR.fields_by_name[name].enum_type
    return numbers_of(enum)[str(given)] if enum else given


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
