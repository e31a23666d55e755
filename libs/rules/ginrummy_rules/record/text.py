"""From a file, however it was saved, to its text."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from ginrummy_rules.record.encodings import encoding_of
from ginrummy_rules.record.fields import at, fault

MOST_BYTES = 16 * 2**20

# A file's path, its bytes, or its text, which a line break tells from a path.
Source = str | PathLike[str] | bytes

# A zip file, as .xlsx, .ods and .numbers are; and an old .xls.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@contextmanager
def opened(source: Source) -> Iterator[str]:
    """The text, with any refusal from within placed in this file."""
    if isinstance(source, str) and "\n" in source:
        source = source.encode(errors="replace")
    with at("The record" if isinstance(source, bytes) else str(source)):
        yield _decoded(source if isinstance(source, bytes) else _bytes_at(Path(source)))


def _bytes_at(path: Path) -> bytes:
    """A file's bytes, up to one past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise fault(f"The file cannot be read: {error.strerror}.") from None


def _decoded(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise fault(
            "The file is not text. If it is a workbook, open it in its spreadsheet program, "
            "save or export the sheet as CSV, and give that file."
        )
    if len(data) > MOST_BYTES:
        raise fault(f"The file is too large: a record is at most {MOST_BYTES >> 20} MB.")
    text = data.decode(encoding_of(data), errors="replace").lstrip("\ufeff").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise fault("The file is empty.")
    if "\0" in text:
        raise fault("The file is not text, or is cut short; save the record as plain text.")
    return text
