"""What can go wrong with a store."""


class StoreError(Exception):
    """The store cannot do as asked. The message is for the host, and holds no password."""


class Unavailable(StoreError):
    """The store did not answer, or cannot write now. A write may or may not have landed."""


class ArchiveUnavailable(Unavailable):
    """The store's archive cannot be used now. All that is not archived still can."""


class ArchiveNotGiven(ArchiveUnavailable):
    """The store has gained an archive since it was opened."""


class Corrupt(StoreError):
    """The store's own structure is damaged, which may or may not have cost an entry."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"The file {name} is damaged. `ginrummy admin backup NEW` copies all that is left of "
            "it, and NEW can take its place."
        )


class Damaged(StoreError):
    def __init__(self, stream: str, version: int, why: str = "does not match its digest") -> None:
        super().__init__(f"Entry {version} of {stream} {why}.")
        self.stream, self.version, self.why = stream, version, why


class TooNew(Damaged):
    """An entry is whole, but means nothing to this version. A newer replica may know it."""


class BadObject(Damaged):
    """An object of the archive is missing or damaged. It holds many streams, and may come back."""


class Conflict(Exception):
    """A stream's tip is not the expected one, or an index is full. Nothing was written."""
