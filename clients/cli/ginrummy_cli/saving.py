"""Writing a file that the user has named."""

from pathlib import Path

from ginrummy_cli.errors import Failure


def save(content: bytes, path: Path) -> None:
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
        # By way of a draft, so that a full disk cannot cost what the file held before.
        target = path.resolve()
        draft = target.with_name(f".{target.name}.draft")
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror}.") from None
