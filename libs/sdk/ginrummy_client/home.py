"""The user's own files: where they are, and how they are written so that none is ever torn."""

import contextlib
import json
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from ginrummy_client.errors import ClientError

FORMAT = 1
_MOST_BYTES = 2**20


def home() -> Path:
    given = os.environ.get("GINRUMMY_HOME")
    return Path(os.path.expanduser(given)) if given else user_data_path("ginrummy", appauthor=False)


def read_json_file(path: Path, **fields: Callable[[Any], object]) -> dict[str, Any] | None:
    """A small JSON file, or None if there is no such file. Each field is given a type or a test."""
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(_MOST_BYTES))
        if isinstance(stated := content.get("format", FORMAT), int) and stated > FORMAT:
            raise ClientError(f"{path} was written by a newer ginrummy; upgrade to use it.")
        if all(_passes(content.get(key), test) for key, test in fields.items()):
            return dict(content)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise ClientError(f"Cannot read {path}: {error.strerror}.") from None
    except (AttributeError, RecursionError, TypeError, ValueError):
        pass
    raise ClientError(f"{path} is damaged; mend it, or move it away.")


def _passes(value: object, test: Callable[[Any], object]) -> bool:
    return isinstance(value, test) if isinstance(test, type) else bool(test(value))


def is_text(value: str) -> bool:
    """False, or an error, for what no name or path can be."""
    return b"\0" not in os.fsencode(value) and bool(value)


def write_json_file(path: Path, content: dict[str, Any], replace: bool = True) -> None:
    """Writes a file that only its owner can read. Without `replace`, the first writer wins."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent, suffix=".draft")
        try:
            with os.fdopen(handle, "w") as file:
                json.dump({"format": FORMAT, **content}, file)
                file.flush()
                os.fsync(handle)
            with contextlib.suppress(FileExistsError):
                (os.replace if replace else os.link)(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise ClientError(
            f"Cannot write in {path.parent}: {error.strerror}. GINRUMMY_HOME chooses another place."
        ) from None
