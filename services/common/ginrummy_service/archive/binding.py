"""How a store knows its archive: it notes a random id, and the archive has an object so named."""

from typing import NamedTuple
from urllib.parse import quote, unquote

from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Listing
from ginrummy_service.store.keys import notes_index

BINDINGS = notes_index("archive")


class Binding(NamedTuple):
    id: str
    first_at: str  # Only a hint, since an archive can be moved.

    @property
    def listing(self) -> Listing:
        return Listing(BINDINGS, f"{self.id} {quote(self.first_at, errors='replace')}")

    @property
    def object_name(self) -> str:
        return f"stores/{self.id}"


async def binding_of(store: Store) -> Binding | None:
    """None until something is archived."""
    for member in await store.members(BINDINGS, limit=1):
        return Binding(*map(unquote, member.split()))
    return None
