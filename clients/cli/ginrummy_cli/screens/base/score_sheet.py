"""The score sheet as a page."""

from ginrummy_cli.screens.base.pages import Page
from ginrummy_cli.screens.drawing.lines import lines_text
from ginrummy_cli.text.sheet import sheet_lines
from ginrummy_rules import Pair, Rules, Sheet


def sheet_page(sheet: Sheet, rules: Rules, names: Pair[str]) -> Page:
    lines = sheet_lines(sheet, rules, names)
    return Page("Score sheet", lambda palette: lines_text(lines, palette))
