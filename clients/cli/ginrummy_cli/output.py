"""What commands print: lines for people, JSON for scripts, and errors."""

import json
import os
import sys
from typing import Any

from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_cli.text.layout.lines import WIDTH, Line

BELL_AFTER_SECONDS = 5  # Someone who has waited so long for their turn may be looking elsewhere.


def say(*lines: str | Line) -> None:
    """Prints lines for a person. A `Line` is wrapped, and a string is left as it is."""
    parts = (part for line in lines for part in _wrapped(line))
    print("\n".join(map(as_text, parts)), flush=True)


def emit(value: Any) -> None:
    print(json.dumps(value), flush=True)


def report(as_json: bool, words: str, **fields: Any) -> None:
    emit(fields) if as_json else say(words)


def warn(message: object) -> None:
    print(as_text(message), file=sys.stderr, flush=True)


def wants_screen(plain: bool, as_json: bool) -> bool:
    """Whether to use the full-screen client rather than lines."""
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return at_terminal and not (plain or as_json)


def _wrapped(line: str | Line) -> list[str]:
    if isinstance(line, str):
        return line.split("\n")
    if not line.wraps:
        return [line.text]
    from rich.cells import cell_len  # Late, so that --help does not load it.

    first, *words = line.text.split(" ")
    parts = [first]
    for word in words:
        if cell_len(parts[-1]) + 1 + cell_len(word) > WIDTH:
            parts.append(line.indent + word)
        else:
            parts[-1] += f" {word}"
    return parts
