"""A record that cannot be read says where and why, and fails in no other way."""

import cProfile
import random
import re
import tomllib
from collections import Counter

import pytest
import tomli_w

from ginrummy_rules import preset
from ginrummy_rules.play.verification import verify_game
from ginrummy_rules.record import BadRecord, read_record, write_record
from tests.libs.rules.record.samples import KNOCK, sample
from tests.support.positions import played_match

HAND = "game 1, hand 1"
ANOTHER_HAND = "points = [19, 0]\n[[games.hands]]\n"


def fault_in(source):
    with pytest.raises(BadRecord) as raised:
        read_record(source)
    return raised.value


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("2 pass", "2 draw", f"{HAND}, move 2 ('2 draw')", "Take the upcard or pass."),
        ("2 pass", "1 pass", f"{HAND}, move 2 ('1 pass')", "It is seat 2's turn."),
        ("2 pass", "2 pas", f"{HAND}, move 2 ('2 pas')", "Did you mean 'pass'?"),
        ("2 pass", "pass", f"{HAND}, move 2 ('pass')", "starts with its seat"),
        ("1 pass", "1 take 9h", f"{HAND}, move 1 ('1 take 9h')", "upcard is Th, not 9h"),
        ("draw Kc", "draw 2d", f"{HAND}, move 3 ('1 draw 2d')", "stock is Kc, not 2d"),
        ("Kd: 4h 5h 6h /", "Kd:", f"{HAND}, move 4", "leaves 18 deadwood"),
        ('Kc"]', 'Kc", "2 draw"]', f"{HAND}, move 5 ('2 draw')", "hand has already ended"),
        ('Kc"]', 'Kc", "2 show: 2s3s4s"]', f"{HAND}, move 5", "the best defence leaves 22"),
        ("6d Qs", "6d Kd", HAND, "Kd appears more than once."),
        ("Kc 2d", "Kc Th", HAND, "Th appears more than once."),
        ("6d Qs", "6d", HAND, "Seat 2 is dealt 9 cards, not 10."),
        ("6d Qs", "6d Qx", f"{HAND}, deal", "'Qx' is not a card"),
        ('upcard = "Th"', "", HAND, "The upcard is missing."),
        ("[19, 0]", "[20, 0]", HAND, "given as [20, 0], but the moves score [19, 0]"),
        ("[19, 0]", '[19, 0]\nend = "gin"', HAND, "given as gin, but the moves end in knock"),
        ("[19, 0]", "19", f"{HAND}, points", "must be a list of two"),
        ("[19, 0]", "[19.0, 0]", f"{HAND}, points", "must be a whole number"),
        ("dealer = 2", 'dealer = "2"', f"{HAND}, dealer", "a number takes no quotes"),
        ("dealer = 2", "dealer = true", f"{HAND}, dealer", "a seat, 1 or 2, not 'true'"),
        ('"2 pass"', "2", f"{HAND}, move 2", "must be text in quotes"),
        ('["north", "south"]', '"north"', "players", "must be a list of two"),
        ("[[games]]", "", "games", "start with [[games]]"),
        ("points = [19, 0]", f"{ANOTHER_HAND}points = [3, 4]", "game 1, hand 2", "Only one player"),
        (
            "points = [19, 0]",
            f"{ANOTHER_HAND}dealer = 2\npoints = [3, 0]",
            "game 1",
            "seat 1's deal",
        ),
        ("points = [19, 0]", "[[games]]", "game 2", "Game 1 has not ended"),
        ("game_target", "game_targit", "line 5", "Did you mean 'game_target'?"),
        ("= 50", "= 5000", "line 5, rules", "game_target must be 1 to 1000"),
        ("ginrummy/1", "ginrummy/2", "format", "'ginrummy/2' is newer"),
        ('format = "ginrummy/1"', "", "", "This is not a record"),
        ("dealer = 2", "dealer 2", "line 10, column 8", "For example: dealer = 1."),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_cause(tmp_path, old, new, place, cause):
    path = tmp_path / "evening.gin.toml"
    path.write_text(KNOCK.replace(old, new))
    message = str(fault_in(path))
    assert message.startswith(f"{path}, {place}".removesuffix(", "))
    assert cause in message


def test_nothing_follows_the_end_of_the_game_or_of_the_match():
    ended = KNOCK.replace("= 50", "= 19")
    assert "move 5 ('2 resign'): The game has already ended" in str(
        fault_in(ended.replace('Kc"]', 'Kc", "2 resign"]'))
    )
    assert "hand 2: The game has already" in str(fault_in(f"{ended}[[games.hands]]\npoints=[1,0]"))
    assert "game 2: The match ended with game 1" in str(fault_in(f"{ended}[[games]]"))


def test_a_card_drawn_must_still_be_in_the_stock():
    text = KNOCK.replace('stock = "Kc 2d"', "")
    assert "move 3 ('1 draw Qs'): Qs appears more" in str(fault_in(text.replace("w Kc", "w Qs")))
    assert "Name the card drawn" in str(fault_in(text.replace("draw Kc", "draw")))


def test_a_file_cut_inside_any_value_says_so():
    cuts = [found.start() + 2 for found in re.finditer(r'"[^"]*"|\[19', KNOCK)]
    for cut in cuts:
        line = KNOCK[:cut].count("\n") + 1
        assert f"line {line}: The file ends inside a value" in str(fault_in(KNOCK[:cut].encode()))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "The file is empty."),
        (b"\xef\xbb\xbf \r\n", "The file is empty."),
        (KNOCK.encode("utf-16")[:-1], "cut short"),
        (b"PK\x03\x04\x14\x00\x00\x00", "not text"),
        (b"a = " + b"[" * 100_000, "nested too deeply"),
        (b"a" + b".a" * 100_000 + b" = 1", "nested too deeply"),
        (b"a = " + b"9" * 100_000, "too many digits"),
        (b"format = 0x" + b"f" * 100_000, "too many digits"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_record(data, cause):
    assert cause in fault_in(data).cause


def test_the_size_limit_is_checked_before_parsing(tmp_path):
    path = tmp_path / "large.gin.toml"
    with path.open("wb") as file:
        file.truncate(2**33)
    assert str(fault_in(path)) == f"{path}: The file is too large: a record is at most 16 MB."


def test_a_fault_is_short_and_holds_no_escape_sequence():
    message = str(fault_in(KNOCK.replace("2 pass", "2 \\u001b[2J" + "x" * 10_000)))
    assert message.isprintable()
    assert len(message) < 300


ODD_VALUES = [0, 1, 2, -1, 10**12, 1.5, True, "", "Jk", "4h 4h", "host", "absent", "ff", [], {}]
ODD_VALUES += [[1], [0, 0], [7, 0], [[], []], [{}], "1 resign", "2 timeout", "1 biggin", "2 show"]
ODD_KEYS = ["cut_short", "forfeited_by", "seats_joined", "end", "dealer", "points", "moves", "id"]


def slots(value):
    """Every place in a parsed document, as its container and key. Options are tested apart."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list) and key != "rules":
            yield from slots(value[key])


def with_a_value_changed(text, chance):
    document = tomllib.loads(text)
    for _ in range(chance.choice([1, 1, 2])):
        places = list(slots(document))
        (holder, key), (donor, taken) = chance.choices(places, k=2)
        kind = chance.randrange(5)
        if kind == 0:
            del holder[key]
        elif kind == 1:
            holder[key] = tomllib.loads(tomli_w.dumps({"copy": donor[taken]}))["copy"]
        elif kind == 2 and isinstance(holder, list):
            del holder[key:]
        else:
            key = chance.choice(ODD_KEYS) if kind == 3 and isinstance(holder, dict) else key
            holder[key] = tomllib.loads(tomli_w.dumps({"copy": chance.choice(ODD_VALUES)}))["copy"]
    return tomli_w.dumps(document).encode()


def with_bytes_changed(text, chance):
    data, at = text.encode(), chance.randrange(len(text))
    put = chance.choice([b"", chance.randbytes(1), bytes([chance.choice(data)]), data[at - 9 : at]])
    return data[:at] + put + data[at + chance.choice([0, 1, 1, 4, len(data)]) :]


def read_mutants(count):
    """Reads damaged records. Whatever is accepted must also verify or not, and be written back."""
    served = write_record(played_match(preset("jokers", game_target=1, defence="manual"), 1))
    texts = [KNOCK, sample("typed-in").read_text(encoding="utf-8"), served]
    outcomes = Counter()
    for seed in range(count):
        chance = random.Random(seed)
        data = chance.choice([with_a_value_changed, with_bytes_changed])(texts[seed % 3], chance)
        try:
            record = read_record(data)
        except BadRecord as fault:
            assert fault.place and fault.cause.endswith((".", "?")), seed
            outcomes[fault.reason] += 1
            continue
        outcomes["read"] += 1
        for events in record.games:
            verify_game(events)
        written = write_record(record)
        again = read_record(written)
        assert write_record(again) == written, seed
        assert again.sheet.games == record.sheet.games[: len(again.games)], seed
    return outcomes


def test_a_mutated_record_is_read_or_refused_and_fails_in_no_other_way():
    outcomes = read_mutants(1200)
    assert outcomes["read"] > 100
    assert len(outcomes) > 8


def calls_to_read(text):
    with cProfile.Profile() as profile:
        assert read_record(text).sheet.status == "unfinished"
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("[[games]]\n", "[[games.hands]]\npoints = [1, 0]\n"),
        ("game_target = 1\n", "[[games]]\n[[games.hands]]\npoints = [1, 0]\n"),
    ],
    ids=["hands", "games"],
)
def test_the_work_grows_in_proportion_to_the_file(start, repeated):
    head = 'format = "ginrummy/1"\n[rules]\npreset = "eaai"\nmatch_target = 10000\n'
    head += start if "target" in start else f"game_target = 1000\n{start}"
    small, large = (calls_to_read(head + repeated * count) for count in (50, 400))
    assert large < 8.2 * small
