"""The values of a parsed record, each checked for its type, and faults that name their place."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, time
from typing import Any, TypeVar

from ginrummy_rules.cards import Cards
from ginrummy_rules.errors import Malformed, RulesError, quoted, suggestion
from ginrummy_rules.notation.cards import parse_cards
from ginrummy_rules.options import as_name, spell_value
from ginrummy_rules.seats import SEATS, Pair, Seat

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
Fields = dict[str, Any]

MOST_POINTS = 1_000_000
HOW_TO_WRITE_A_DATE = (
    "Write a date as year-month-day, as in started = 2026-03-04, or with a time as "
    "2026-03-04T19:30:00."
)

# With the month in words, no order can be mistaken for another.
_DATES_IN_WORDS = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


class BadRecord(RulesError):
    """A record that cannot be read. The message starts with the place: file, game, hand, move."""

    cause: str
    place: tuple[str, ...]

    def __init__(self, reason: str, cause: str, place: tuple[str, ...] = ()) -> None:
        super().__init__(reason, f"{', '.join(place)}: {cause}" if place else cause)
        self.cause = cause
        self.place = place


@contextmanager
def at(place: str) -> Iterator[None]:
    """Adds a place to any refusal from within."""
    try:
        yield
    except BadRecord as fault:
        raise BadRecord(fault.reason, fault.cause, (place, *fault.place)) from None
    except RulesError as fault:
        raise BadRecord(fault.reason, fault.message, (place,)) from None


def fault(cause: str) -> Malformed:
    return Malformed("BAD_RECORD", cause)


def field(fields: Fields, key: str, read: Callable[[Any], T]) -> T | None:
    """A key's value, or None if it is absent."""
    if key not in fields:
        return None
    with at(key):
        return read(fields[key])


def wrong_type(wanted: str, given: object) -> Malformed:
    if isinstance(given, list):
        found = f"a list of {len(given)}"
    elif isinstance(given, dict):
        found = "a table"
    elif isinstance(given, str):
        hint = "; a number takes no quotes" if given.strip().isdecimal() else ""
        found = f"the text {quoted(given)}{hint}"
    else:
        found = quoted(spell_value(given))
    return fault(f"This must be {wanted}, not {found}.")


def text(given: object) -> str:
    if not isinstance(given, str):
        raise wrong_type("text in quotes", given)
    return given


def listed(given: object) -> list[Any]:
    if not isinstance(given, list):
        raise wrong_type("a list in square brackets", given)
    return given


def table(given: object) -> Fields:
    """A table, whose keys may be in any letter case."""
    if not isinstance(given, dict):
        raise wrong_type("a table of keys and values", given)
    return {as_name(key): value for key, value in given.items()} | given


def tables(heading: str) -> Callable[[Any], list[Any]]:
    def read(given: object) -> list[Any]:
        if not isinstance(given, list):
            raise wrong_type(f"sections that each start with [[{heading}]]", given)
        return given

    return read


def pair(read: Callable[[Any], T]) -> Callable[[Any], Pair[T]]:
    def read_both(given: object) -> Pair[T]:
        if not isinstance(given, list) or len(given) != 2:
            raise wrong_type("a list of two, for seat 1 and seat 2", given)
        return Pair(read(given[0]), read(given[1]))

    return read_both


def seat(given: object) -> Seat:
    if type(given) is not int or given not in SEATS:
        raise wrong_type("a seat, 1 or 2", given)
    return given


def points(given: object) -> int:
    if type(given) is not int or not 0 <= given <= MOST_POINTS:
        raise wrong_type(f"a whole number from 0 to {MOST_POINTS:,}", given)
    return given


def yes_or_no(given: object) -> bool:
    if not isinstance(given, bool):
        raise wrong_type("true or false", given)
    return given


def moment(given: object) -> datetime | None:
    """A date or a time, with or without quotes. An empty text is none."""
    if isinstance(given, date):
        return given if isinstance(given, datetime) else datetime.combine(given, time())
    if isinstance(given, str):
        if not (words := given.replace(",", " ").strip()):
            return None
        with suppress(ValueError):
            return datetime.fromisoformat(words)
        for form in _DATES_IN_WORDS:
            with suppress(ValueError):
                return datetime.strptime(words[:80], form)
    raise fault(f"{quoted(given)} is not a date that can be read. {HOW_TO_WRITE_A_DATE}")


def cards(given: object) -> Cards:
    """Cards in one text, or in a list of texts."""
    parts = given if isinstance(given, list) else [given]
    return parse_cards(" ".join(map(text, parts)))


def hexadecimal(given: object) -> bytes:
    digits = text(given)
    try:
        return bytes.fromhex(digits)
    except ValueError:
        raise fault("This must be hexadecimal, two digits to a byte.") from None


def one_of(words: tuple[Word, ...]) -> Callable[[Any], Word]:
    def read(given: object) -> Word:
        name = as_name(text(given))
        for word in words:
            if word.replace("_", "") == name.replace("_", ""):
                return word
        raise fault(f"{quoted(given)} is not known here. {suggestion(name, words)}")

    return read
