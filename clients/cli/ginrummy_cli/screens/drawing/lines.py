"""Lines of text as one styled block, for a page to scroll."""

from collections.abc import Callable, Iterable

from rich.style import Style
from rich.text import Text

from ginrummy_cli.screens.drawing.canvas import CONSOLE
from ginrummy_cli.screens.drawing.theme import Palette
from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_cli.text.layout.lines import Line, Role

_WIDTH = 76  # What a page has room for in a window of 80 columns.


def lines_text(
    lines: Iterable[Line], palette: Palette, styled: Callable[[str], Text] = Text
) -> Text:
    styles: dict[Role, Style] = {
        "title": palette.accent,
        "heading": Style(bold=True, underline=True),
        "bonus": palette.good,
        "total": palette.accent,
    }
    rows: list[Text] = []
    for line in lines:
        text = styled(as_text(line.text))
        text.stylize(styles.get(line.role, Style()))
        first, *later = text.wrap(CONSOLE, _WIDTH - len(line.indent)) if line.wraps else [text]
        rows += [first, *(Text(line.indent) + each for each in later)]
    return Text("\n").join(rows)
