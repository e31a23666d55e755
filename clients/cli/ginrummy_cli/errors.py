"""How a command fails: with one sentence, and an exit status."""

from collections.abc import Iterator
from contextlib import contextmanager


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
