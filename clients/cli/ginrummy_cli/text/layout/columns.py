"""Rows of cells, lined up."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from ginrummy_cli.text.layout.escaping import as_text


def columns(rows: Sequence[Sequence[object]], indent: str = "") -> list[str]:
    """Rows lined up, counting a wide character as two."""
    cells = [[as_text(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return [indent + "  ".join(map(set_cell_size, row, widths)).rstrip() for row in cells]
