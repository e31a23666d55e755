"""Records as people save and type them."""

import codecs
import re

import pytest

from ginrummy_rules.record import read_record
from tests.libs.rules.record.samples import KNOCK, NAMES, expected, result, sample

CARD = r"\b([2-9TJQKA])([cdhs])\b"
SYMBOLS = dict(zip("cdhs", "♣♦♥♠", strict=True))


def in_lines(keys, change):
    """Changes the quoted values on the lines of these keys."""

    def changed(text):
        def line(found):
            return re.sub(r'"[^"]*"', lambda value: change(value[0]), found[0])

        return re.sub(rf"^({keys}) = .*", line, text, flags=re.M).encode()

    return changed


def symbol(found):
    return found[1].replace("T", "10") + SYMBOLS[found[2]]


SAVED = {
    "as it is": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "upper case": in_lines("moves|preset|defence|deal|stock|upcard", str.upper),
    "wide spacing": in_lines("moves|preset|defence", lambda v: f'" {v[1:-1].replace(" ", "  ")} "'),
    "symbols": lambda text: re.sub(CARD, symbol, text).encode(),
    **{
        f"symbols in {name}": lambda text, name=name: re.sub(CARD, symbol, text).encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "commas": lambda text: re.sub(rf"({CARD}|Jk) (?={CARD}|Jk)", r"\1, ", text).encode(),
    "typeset quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text).encode(),
    "Markdown fence": lambda text: f"```toml\n{text}\n```\n".encode(),
    "notes": lambda text: re.sub(r"(?m)^(format.*|\[\[.*)", r'\1 # so\nnote = "x"', text).encode(),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", NAMES)
def test_each_sample_gives_its_result_however_it_was_saved(name, way):
    text = sample(name).read_text(encoding="utf-8")
    saved = SAVED[way](text)
    assert way == "as it is" or saved != text.encode()
    assert result(read_record(saved)) == expected(name)


def test_a_record_is_read_from_a_path_or_from_its_text():
    path = sample("house")
    assert read_record(path) == read_record(str(path)) == read_record(path.read_text())


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "name", ["Zoë", "O’Neil", "Ångström", "Žan", "Šárka", "Ÿves", "Œuvre", "Ðóra Þór"]
)
def test_a_name_keeps_its_letters_however_it_was_saved(name, encoding):
    assert read_record(KNOCK.replace("north", name).encode(encoding)).players.first == name


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('stock = "Kc 2d"\n', ""),
        ("draw Kc", "draw"),
        (": 4h 5h 6h / 9s 9c 9d / Jc Qc Kc", ""),
        ("4h 5h 6h / 9s 9c 9d / Jc Qc Kc", "Kc Jc Qc / 6h 5h 4h / 9d 9s 9c"),
        ('Kc"]', 'Kc", "2 show: 2s 3s 4s | 7h 8h 9h"]'),
        ("dealer = 2\n", ""),
        ("points = [19, 0]\n", ""),
    ],
)
def test_what_follows_from_the_rest_may_be_left_out_or_spelled_out(old, new):
    assert old in KNOCK
    (game,) = result(read_record(KNOCK.replace(old, new)))["games"]
    assert game["hands"] == [{"end": "knock", "points": [19, 0]}]


@pytest.mark.parametrize("kept", range(4))
def test_a_record_may_stop_after_any_move(kept):
    moves = ['"1 pass"', '"2 pass"', '"1 draw Kc"'][:kept]
    text = KNOCK[: KNOCK.index("moves")] + f"moves = [{', '.join(moves)}]\n"
    game = {"hands": [{"end": None, "points": [0, 0]}], "totals": None, "winner": None}
    unfinished = {"status": "unfinished", "games": [game], "totals": None, "winner": None}
    assert result(read_record(text)) == unfinished


def test_an_evening_of_which_only_the_points_were_kept_gets_every_bonus():
    hands = ['[40, 0]\nend = "gin"', "[0, 0]", "[61, 0]"]
    text = 'format = "ginrummy/1"\n[[games]]\n'
    sheet = result(read_record(text + "".join(f"[[games.hands]]\npoints = {h}\n" for h in hands)))
    assert [hand["end"] for hand in sheet["games"][0]["hands"]] == ["gin", None, None]
    assert (sheet["status"], sheet["totals"]) == ("finished", [101 + 100 + 50 + 100, 0])
