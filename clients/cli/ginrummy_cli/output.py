"""What commands print: lines for people, JSON for scripts, and errors."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Failure(Exception):
    """Ends the command with one sentence on standard error and exit status 1."""

    status = 1


class WrongUsage(Failure):
    status = 2


@contextmanager
def as_wrong_usage() -> Iterator[None]:
    """For reading a flag or an argument, where malformed input is wrong usage."""
    from ginrummy_rules import Malformed  # Late, so that --help loads no rules.

    try:
        yield
    except Malformed as error:
        raise WrongUsage(error.message) from None


def as_text(text: object) -> str:
    """Someone's words with control characters made visible, so that no escape takes effect."""
    return "".join(c if c.isprintable() or c in _KEPT else repr(c)[1:-1] for c in str(text))


# Joiners are part of ordinary spelling in Persian, Indic scripts and emoji.
_KEPT = "\u200c\u200d\u00a0\u3000"


def say(*lines: str) -> None:
    print("\n".join(as_text(line) for each in lines for line in each.split("\n")), flush=True)


def emit(value: Any) -> None:
    print(json.dumps(value), flush=True)


def warn(message: object) -> None:
    print(as_text(message), file=sys.stderr, flush=True)


def wants_screen(plain: bool, as_json: bool) -> bool:
    """Whether to use the full-screen client rather than lines."""
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return at_terminal and not (plain or as_json)
