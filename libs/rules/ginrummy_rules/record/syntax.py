"""TOML's errors, told as what a person typing a record got wrong and how to write it."""

import re

from ginrummy_rules.errors import quoted
from ginrummy_rules.options import as_name
from ginrummy_rules.record.fields import HOW_TO_WRITE_A_DATE, BadRecord

_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.S)
# A quote that is never closed takes the rest of its line, so that no line is searched twice.
_TEXT_OR_COMMENT = re.compile(r"""(?:"(?:[^"\\\n]|\\.)*+|'[^'\n]*+)(?P<closed>["'])?|#.*""")
_LONGEST_LOOKED_AT = 2000

_HEADINGS = "A heading stands alone on its line: [rules], [[games]] or [[games.hands]]."
_EXAMPLES = {
    "format": '"ginrummy/1"',
    "players": '["Ada", "Ben"]',
    "preset": '"standard"',
    "dealer": "1",
    "deal": '["4h 5h 6h ...", "7h 8h 9h ..."]',
    "upcard": '"Th"',
    "stock": '"Kc 2d"',
    "moves": '["1 pass", "2 take"]',
    "points": "[60, 0]",
    "end": '"gin"',
    "hands": "[{points = [60, 0]}, {points = [0, 14]}]",
}

# By how tomllib's message starts.
_BY_ERROR = {
    "Cannot overwrite": "This is given twice. Each hand starts with its own [[games.hands]], and "
    "each game with [[games]].",
    "Duplicate inline": "A key is given twice. Each hand has braces of its own.",
    "Cannot declare": "This heading is used twice. Only [[games]] and [[games.hands]] may repeat, "
    "and they take two brackets on each side.",
    "Cannot mutate": "This game has its hands in a list already. Add the hand to that list, or "
    "start a new game with [[games]].",
    "Unescaped": "A backslash inside quotes must be written twice.",
    "Invalid hex": "A backslash inside quotes must be written twice.",
}
# By what the line holds, once its quoted texts are emptied. The first that fits is told.
_BY_LINE = {
    r"^(//|;|--|%|/\*)|\s(//|;\s*\w|/\*)": "A note starts with #.",
    r"^\[\[?[\w. ]*(\]?|\]\]?\s*\S.*)$(?<!,)": _HEADINGS,
    r"^([\w -]+?)\s*:": "Write = after {0}, not a colon.",
    r"^([^\W\d]\w* [\w ]*\w)\s*=": "A key has no spaces: write {name}.",
    r"=\s*$": "The value after = is missing.",
    r"""(?<!")"(?!")|(?<!\w)'""": "A quote is opened and not closed.",
    r"^(?!points)\w+\s*=\s*(\d{1,4}[-/.]\d{1,2}[-/.]\d|\d{1,2}:\d\d|\d+(st|nd|rd|th)? [a-z]{3}"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d)": HOW_TO_WRITE_A_DATE,
    r"(?<![\w.:,-])(?<!\d,)(0+(\d+))\b|\[\d+,(0+(\d+))\b": "The number {0} has a leading zero: "
    "write {1}.",
    r"=\s*(?:yes|no|on|off|(?-i:T|F)(?:rue|alse))\s*(?:$|[,}])": "Write true or false in lower "
    'case, and any other word in quotes, as in "off".',
    r"^\w+\s*=\s*\d{1,3}(,\d{3})+$": "A number takes no commas: write 1000, not 1,000.",
    r"""\[[^\]]*?[\d"]\s+[\d"]|\[[^\]]*;|\}\s*\{""": "Put a comma between the items of a list.",
    r"""\bpoints\s*=\s*(?!\[\s*\d+\s*,\s*\d+\s*\])\S""": "The points are two whole numbers in "
    "square brackets, with 0 for whoever did not score.",
    r"""=\s*\(|^\w+\s*=\s*(""|\d+)\s*,""": "A list stands in square brackets.",
    r"\{[^}]*$|,\s*\}": "A hand in braces stays on one line, and ends with no comma before the }}.",
    r"(=|\[|,)\s*(?!true\b|false\b)\d*\s*[^\W\d](?![\w-]*\s*=)": "Words and cards go in quotes.",
    r"^[^=\[\]{}\"]*$": "Write each line as key = value, and start a note with #.",
}


def syntax_fault(text: str, error: str) -> BadRecord:
    """`error` is tomllib's message."""
    found = _POSITION.fullmatch(error)
    what, number, column = found.groups() if found else (error, None, None)
    lines = text.rstrip().split("\n")
    if number is None and not what.startswith(tuple(_BY_ERROR)) and _is_open(text, what):
        cause = "The file ends inside a value: it is cut short, or a quote or bracket is open."
        return BadRecord("BAD_RECORD", cause, (f"line {len(lines)}",))
    number = min(int(number or len(lines)), len(lines))
    line, at = lines[number - 1], int(column or 1)
    # In a very long line, only what is near the fault says anything about it.
    start = max(0, at - _LONGEST_LOOKED_AT // 2)
    written = line[start : start + _LONGEST_LOOKED_AT].strip()
    above = _TEXT_OR_COMMENT.sub("", "\n".join(lines[: number - 1]))
    is_in_list, is_first = above.count("[") > above.count("]"), not line[: at - 1].strip()
    advice = (is_in_list and _in_a_list(written, is_first)) or _advice(written, what)
    place = (f"line {number}", *([f"column {column}"] if column else []))
    return BadRecord("BAD_RECORD", f"{quoted(written)} cannot be read. {advice}", place)


def _is_open(text: str, what: str) -> bool:
    return what.startswith(("Unclosed", "Unterminated", 'Expected "', "Invalid value")) or (
        text.rstrip().endswith(("[", "{", ","))
    )


def _in_a_list(line: str, is_fault_at_start: bool) -> str | None:
    if re.match(r"\[\[|\[\w+\]|[\w-]+\s*=", line):
        return "A list above this line is not closed with ]."
    if line.startswith(('"', "'", "{")):
        return "The line above needs a comma at its end." if is_fault_at_start else None
    return 'In a list, moves go in quotes, as in "1 pass", and hands in braces.'


def _emptied(found: re.Match[str]) -> str:
    return "" if found[0][0] == "#" else '""' if found["closed"] else found[0][0]


def _advice(line: str, what: str) -> str:
    for start, advice in _BY_ERROR.items():
        if what.startswith(start):
            return advice
    bare = _TEXT_OR_COMMENT.sub(_emptied, line).strip()
    advice = "Check its quotes, commas and brackets."
    for pattern, sentence in _BY_LINE.items():
        if found := re.search(pattern, bare, re.I):
            words = [each[:40] for each in found.groups() if each]
            advice = sentence.format(*words, name=as_name(words[0]) if words else "")
            break
    keys = [as_name(key) for key in re.findall(r"^\w+|\w+(?=\s*=)", bare)]
    key = next((each for each in reversed(keys) if each in _EXAMPLES), None)
    return f"{advice} For example: {key} = {_EXAMPLES[key]}." if key else advice
