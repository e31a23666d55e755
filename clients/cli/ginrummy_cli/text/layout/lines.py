"""A line of text, before the terminal or a screen wraps it to its own width."""

from typing import Literal, NamedTuple

WIDTH = 80  # Tables are laid out to fit in this.

Role = Literal["text", "title", "heading", "bonus", "total"]


class Line(NamedTuple):
    text: str
    indent: str = ""  # Goes before each later part, if the line is wrapped.
    role: Role = "text"  # A screen styles the line by it.
    wraps: bool = True


BLANK = Line("")


def row(text: str, role: Role = "text") -> Line:
    """A line that is never wrapped, such as a table's."""
    return Line(text, role=role, wraps=False)
