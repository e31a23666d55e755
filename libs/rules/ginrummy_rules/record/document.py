"""From a file's bytes, however it was saved, to TOML's tables."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

from ginrummy_rules.errors import quoted
from ginrummy_rules.record.encodings import encoding_of
from ginrummy_rules.record.fields import BadRecord, Fields, fault

MOST_BYTES = 16 * 2**20

# What word processors put in place of quotes and spaces.
_TYPESET = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ')
# tomllib's time grows with the square of the parts in a dotted key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
# Python refuses to write out such a number, even in a message.
_HUGE_NUMBER = re.compile(r"0[xob][0-9a-fA-F_]{1000}")
_TOO_MANY_DIGITS = "A number in the file has too many digits."
# What surrounds a record copied from a chat or a web page.
_FENCE = re.compile(r"^```\w*$", re.M)
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.S)


def bytes_at(path: Path) -> bytes:
    """A file's bytes, up to one past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise fault(f"The file cannot be read: {error.strerror}.") from None


def parse_document(data: bytes) -> Fields:
    if len(data) > MOST_BYTES:
        raise fault(f"The file is too large: a record is at most {MOST_BYTES >> 20} MB.")
    text = data.decode(encoding_of(data), errors="replace").lstrip("\ufeff").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise fault("The file is empty.")
    if "\0" in text:
        raise fault("The file is not text, or is cut short; save the record as plain text.")
    if _DEEP_KEY.search(text):
        raise fault("The file's keys are nested too deeply for a record.")
    if _HUGE_NUMBER.search(text):
        raise fault(_TOO_MANY_DIGITS)
    try:
        return _tables(text)
    except BadRecord:
        if (straightened := _FENCE.sub("", text.translate(_TYPESET))) != text:
            with suppress(BadRecord):
                return _tables(straightened)
        raise


def _tables(text: str) -> Fields:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadRecord("BAD_RECORD", "The file is nested too deeply for a record.") from None
    except tomllib.TOMLDecodeError as error:
        found = _POSITION.fullmatch(str(error))
        what, line, column = found.groups() if found else (str(error), None, None)
    except ValueError:
        raise BadRecord("BAD_RECORD", _TOO_MANY_DIGITS) from None
    lines = text.rstrip().split("\n")
    if line is None:
        cause = "The file ends inside a value: it is cut short, or a quote or bracket is open."
        raise BadRecord("BAD_RECORD", cause, (f"line {len(lines)}",))
    written = lines[min(int(line), len(lines)) - 1].strip()
    cause = f"{quoted(written)} is not valid TOML: {quoted(what, 100)[1:-1]}."
    raise BadRecord("BAD_RECORD", cause, (f"line {line}", f"column {column}"))
