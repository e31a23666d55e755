"""The user's own files: where they are, and how they are written so that none is ever torn."""

import contextlib
import json
import os
import tempfile
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from ginrummy_client.errors import ClientError

FORMAT = 1


def home() -> Path:
    given = os.environ.get("GINRUMMY_HOME")
    return Path(os.path.expanduser(given)) if given else user_data_path("ginrummy", appauthor=False)


def read_json_file(path: Path, **kinds: type | tuple[type, ...]) -> dict[str, Any] | None:
    """A small JSON file with fields of these kinds, or None if there is no such file."""
    try:
        content = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise ClientError(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError:
        content = None
    if isinstance(content, dict) and content.get("format", FORMAT) != FORMAT:
        raise ClientError(f"{path} was written by a newer ginrummy; upgrade to use it.")
    if isinstance(content, dict) and all(isinstance(content.get(key), kinds[key]) for key in kinds):
        return content
    raise ClientError(f"{path} is damaged; mend it, or move it away.")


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
