"""From a record's text to TOML's tables, and back from a key to its line."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from ginrummy_rules.errors import RulesError
from ginrummy_rules.record.fields import BadRecord, Fields, at, fault
from ginrummy_rules.record.syntax import syntax_fault

# The keys and list places that lead to a value, spelled as in the file.
KeyPath = tuple[str | int, ...]

# What word processors put in place of quotes and spaces.
_TYPESET = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ')
# tomllib's time grows with the square of the parts in a dotted key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
# Python refuses to write out such a number, even in a message.
_HUGE_NUMBER = re.compile(r"0[xob][0-9a-fA-F_]{1000}")
_TOO_MANY_DIGITS = "A number in the file has too many digits."
# What surrounds a record copied from a chat or a web page.
_FENCE = re.compile(r"^```\w*$", re.M)
_BESIDE, _INSIDE = "key-on-line-", "heading-on-line-"


class Document(NamedTuple):
    text: str
    tables: Fields

    @contextmanager
    def at_key(self, path: KeyPath) -> Iterator[None]:
        """Adds the key's line to any refusal from within."""
        try:
            yield
        except RulesError:
            with at(f"line {self._line_of(path)}"):
                raise

    def _line_of(self, path: KeyPath) -> int:
        """tomllib keeps no lines, so the text is read again with a mark beside the key's uses."""
        key = rf"""["']?{re.escape(str(path[-1]))}["']?[ \t]*+"""
        starts, inline = re.compile(rf"[ \t]*+{key}="), re.compile(rf"(?<=[{{,])(?=[ \t]*+{key}=)")
        heading = re.compile(rf"[ \t]*+\[\[?(?:.*\.)?[ \t]*+{key}\]")
        marked, uses = [], []
        for number, line in enumerate(self.text.split("\n"), 1):
            if str(path[-1]) in line:
                uses.append(number)
                mark = f"{_BESIDE}{number} = 0"
                line = f"{mark}\n" * bool(starts.match(line)) + inline.sub(f"{mark},", line)
                line += f"\n{_INSIDE}{number} = 0" * bool(heading.match(line))
            marked.append(line)
        with suppress(tomllib.TOMLDecodeError, LookupError):
            table: Any = tomllib.loads("\n".join(marked))
            for step in path[:-1]:
                table = table[step]
            inner = table[path[-1]]
            inner = inner[0] if isinstance(inner, list) and inner else inner
            for keys, mark in ((table, _BESIDE), (inner, _INSIDE)):
                for name in keys if isinstance(keys, dict) else ():
                    if found := re.fullmatch(rf"{mark}(\d{{1,9}})", name):
                        return int(found[1])
        return uses[0] if uses else 1


def parse_document(text: str) -> Document:
    if _DEEP_KEY.search(text):
        raise fault("The file's keys are nested too deeply for a record.")
    if _HUGE_NUMBER.search(text):
        raise fault(_TOO_MANY_DIGITS)
    try:
        return _document(text)
    except BadRecord:
        straightened = _FENCE.sub("", text.translate(_TYPESET))
        if straightened == text:
            raise
    return _document(straightened)


def _document(text: str) -> Document:
    try:
        return Document(text, tomllib.loads(text))
    except RecursionError:
        raise BadRecord("BAD_RECORD", "The file is nested too deeply for a record.") from None
    except tomllib.TOMLDecodeError as error:
        raise syntax_fault(text, str(error)) from None
    except ValueError:
        raise BadRecord("BAD_RECORD", _TOO_MANY_DIGITS) from None
