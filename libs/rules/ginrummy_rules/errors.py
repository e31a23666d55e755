"""What the rules refuse. Every message is a sentence fit to show a player."""

from collections.abc import Iterable
from difflib import get_close_matches


class RulesError(ValueError):
    """Something that the rules refuse, with a stable `reason` for programs."""

    reason: str
    message: str

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


class Malformed(RulesError):
    """Input that means nothing in any position: an unknown card, an option out of range."""


class IllegalMove(RulesError):
    """A well-formed move that the position does not allow."""


def quoted(text: object, limit: int = 40) -> str:
    """Someone's input, short and free of control characters, for use in a message."""
    whole = str(text)
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in whole[:limit])
    return f"'{shown}...'" if len(whole) > limit else f"'{shown}'"


def suggestion(name: str, known: Iterable[str]) -> str:
    """The sentence that follows an unknown name: the nearest known one, or all of them."""
    names = list(known)
    nearest = get_close_matches(name[:80], names, n=1)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from {', '.join(names)}."
