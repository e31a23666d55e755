"""Meeting a newer server: skip what can be skipped, and otherwise say to upgrade."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from ginrummy_client.errors import Refused
from ginrummy_rules import Malformed

T = TypeVar("T")


class UpgradeNeeded(Refused):
    def __init__(self, why: str) -> None:
        super().__init__("UPGRADE_NEEDED", f"{why}, so this needs a newer ginrummy.")


@contextlib.contextmanager
def reading_from_server() -> Iterator[None]:
    """A server sends nothing malformed, so what seems so is an option or a card that is new."""
    try:
        yield
    except Malformed:
        raise UpgradeNeeded("The game has rules that this version does not know") from None


def read_each(read: Callable[[Any], T], messages: Iterable[Any]) -> list[T]:
    """The items of a list, less any that needs a newer version."""
    items = []
    for message in messages:
        with contextlib.suppress(UpgradeNeeded):
            items.append(read(message))
    return items
