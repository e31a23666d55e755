"""An arena's games as files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_NAME = "game-{}.gin.toml"


class CannotSave(OSError):
    """Its text names the folder and the cause."""


class Folder:
    def __init__(self, path: Path, games: int) -> None:
        self._path, self._digits = path, len(str(games))
        with self._explained():
            path.mkdir(parents=True, exist_ok=True)
        # Games of two runs would be mixed, and some of the earlier ones lost.
        if any(path.glob(_NAME.format("*"))):
            raise CannotSave(f"{path} already has an arena's games. Empty it, or name another.")

    def save(self, records: dict[int, str]) -> None:
        """Files are numbered from 1, as faults are, and padded so that their names sort."""
        for number, record in records.items():
            with self._explained():
                name = _NAME.format(str(number + 1).zfill(self._digits))
                (self._path / name).write_bytes(record.encode())

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CannotSave(f"Cannot save games in {self._path}: {error.strerror}.") from error
