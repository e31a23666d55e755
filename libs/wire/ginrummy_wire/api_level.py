"""How much of the API this version knows, and noticing what a newer version has added."""

from google.protobuf.message import Message
from google.protobuf.unknown_fields import UnknownFieldSet

# Raised by whatever an older client would misread, such as a rule option.
API_LEVEL = 2
CLUB_LEVEL = 2  # It added playing from memory, and matches with real cards.
BONUS_LEVELS = {"extra_box": 2, "last_column": 2}  # The kinds that came after level 1.
# The metadata in which a client states its level. One that states none is at level 1.
LEVEL_KEY = "ginrummy-api-level"


def has_unknown(message: Message) -> bool:
    """Whether a message holds, at any depth, a field or an enum value that this version lacks."""
    for field, value in message.ListFields():
        values = value if field.is_repeated else [value]
        if field.enum_type and any(each not in field.enum_type.values_by_number for each in values):
            return True
        if field.message_type and any(map(has_unknown, values)):
            return True
    return len(UnknownFieldSet(message)) > 0
