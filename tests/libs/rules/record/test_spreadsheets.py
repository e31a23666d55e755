"""Scores as people keep them in a spreadsheet."""

import contextlib
import random

import pytest

from ginrummy_rules import preset
from ginrummy_rules.record import BadRecord, read_record, read_spreadsheet, write_record
from tests.support.processes import ROOT

EVENING = (ROOT / "tests/data/typed/evening.csv").read_text()
SECOND = "1,,70\n2,9,\n3,,35\n"
WHICH = "--running-totals or --hand-scores"


def hands_in(record):
    return [tuple(hand.points) for game in record.sheet.games for hand in game.hands]


def refusal(text, **how):
    with pytest.raises(BadRecord) as raised:
        read_spreadsheet(text, **how)
    return str(raised.value)


@pytest.mark.parametrize(
    "text",
    [
        EVENING,
        EVENING.replace(",", ";"),
        EVENING.replace(",", "\t"),
        EVENING.replace(",", " , "),
        EVENING.replace("\n", ",,\r\n").encode("utf-16"),
        EVENING.replace("\n", "\n,,\n\n"),
        "sep=;\n" + EVENING.replace(",", ";"),
        "Gin at Ann's, 4 March 2026\n\n" + EVENING,
        "Gin night,Friday,\nTable,4,\n" + EVENING,
        "Players: north, south\nGame 1\n" + EVENING,
        EVENING + "Total,105,14\n",
        EVENING + ",105,14\n",
        EVENING + "4,,\n5,,\n\nTOTAL:,255,39\nPlayed at the Crown\n",
        EVENING + "Subtotal,105,14\nGame bonus,100,-\nBoxes,50,25\nFinal score,255,39\n",
        EVENING.replace("south\n", "south\n---,---,---\n") + "# Ann's, Friday\n",
        EVENING + "Winner,north,\n",
        "north,south\n60,\n,14\n45,\n",
        "north,south\n60,0\n0,14\n45,0\n105,14\n",
        "north,south\n60,-\n–,14\n45,—\nTotal,105,14\n",
        ",north,south\nHand 1,60,\nHand 2,,14\nHand 3,45,\n",
        ",,#,north,south\n,,1.,60,\n,,2.,,14\n,,3.,45,\n",
        "Runde;north;south\n1;60,0;\n2;;14,00\n3;45,0;\nSumme;105;14\n",
        '"Hand","north","south"\n"1","60.0",""\n"2","","014"\n"3","+45",""\n',
        "north,south,Hand\n60,,1\n,14,2\n45,,3\n",
        "Hand,Dealer,north,south,Remarks\n1,1,60,,close\n2,2,,14,\n3,1,45,,oops 2\n",
        "Date,north,south\n4/3/2026,60,\n4/3/2026,,14\n4/3/2026,45,\n",
        "Hand,north,south,north total,south total\n1,60,,60,0\n2,,14,60,14\n3,45,,105,14\n",
        "Hand,north,south\n1,60,0\n2,60,14\n3,105,14\nTotal,105,14\n",
        "Hand,north,south\n1,60,\n2,,14\n3,105,\nTotal,105,14\n",
    ],
)
def test_an_evening_gives_its_result_however_it_is_laid_out(text):
    record = read_spreadsheet(text)
    assert hands_in(record) == [(60, 0), (0, 14), (45, 0)]
    assert (record.players, record.rules) == (("north", "south"), preset())
    assert read_record(write_record(record)).sheet.totals == (255, 39)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Zoë", "Jürgen", "O’Neil", "Éva", "Ng"])
def test_a_short_sheet_is_read_however_it_was_saved(name, encoding):
    for text in (EVENING, EVENING + "\n", "north;Bo\r\n60;\r\n"):
        assert read_spreadsheet(text.replace("north", name).encode(encoding)).players[0] == name


@pytest.mark.parametrize("names", [("No", "Winner"), ("Zoë", "李"), ("Lee, Ann", "Player 2")])
def test_any_name_is_kept(names):
    text = EVENING.replace("north,south", '"{}","{}"'.format(*names))
    assert read_spreadsheet(text).players == names


@pytest.mark.parametrize(
    "text",
    [
        EVENING + SECOND,
        EVENING + "Total,105,14\n\nGame 2\nHand,north,south\n" + SECOND + "Total,289,294\n",
        EVENING + "\nHand,south,north\n1,70,\n2,,9\n3,35,\n",
        "north,south\n60,\n,14\n45,\n\n,70\n9,\n,35\n",
        "Game,north,south\n1,60,\n1,,14\n1,45,\n2,,70\n2,9,\n2,,35\n",
        "Hand,north,south\n1,60,0\n2,60,14\n3,105,14\n1,0,70\n2,9,70\n3,9,105\n",
    ],
)
def test_games_one_after_another_are_a_match_of_that_many(text):
    record = read_spreadsheet(text)
    assert (record.sheet.totals, record.rules.match_games) == ((289, 294), 2)


def test_play_past_the_target_with_no_break_is_asked_about():
    text = EVENING + "4,,70\n5,9,\n6,,35\n"
    assert "line 5: Game 1 reached its target of 100" in refusal(text)
    assert read_spreadsheet(text, preset(match_games=2)).sheet.totals == (289, 294)
    assert read_spreadsheet(text, preset(game_target=119)).sheet.totals == (189, 294)


def test_a_sheet_that_could_be_read_either_way_is_asked_about():
    text = "north,south\n10,\n,14\n25,\n70,\n"
    assert WHICH in refusal(text)
    assert hands_in(read_spreadsheet(text, running_totals=False))[2:] == [(25, 0), (70, 0)]
    assert hands_in(read_spreadsheet(text, running_totals=True))[2:] == [(15, 0), (45, 0)]
    assert read_spreadsheet(text + "Total,105,14\n").sheet.totals == (280, 39)
    assert WHICH in refusal("north,south\n30,\n45,\n60,\n70,\n")


def test_ends_and_hands_without_a_score_are_kept():
    text = "Hand,north,south,End\n1,70 (gin),,\n2,-,-,\n3,,28,Undercut\n4,,,dead\n5,85,,knock\n"
    record = read_spreadsheet(
        text, preset("oklahoma", gin_boxes=2, undercut_boxes=1), running_totals=False
    )
    ends = [hand.end for hand in record.sheet.games[0].hands]
    assert (ends, record.sheet.totals) == (["gin", "dead", "undercut", "dead", "knock"], (355, 78))


def test_a_total_with_no_label_does_not_make_hand_scores_look_like_running_totals():
    assert read_spreadsheet("a,b\n25,\n,14\n31,\n,8\n50,\n106,22\n").sheet.totals == (281, 72)


def test_an_end_may_be_ticked_or_follow_a_name():
    text = "north,south,Gin?,Notes\n60,,✓,\n,34,no,south undercut\n45,,-,nearly gin\n"
    ends = [hand.end for hand in read_spreadsheet(text).sheet.games[0].hands]
    assert ends == ["gin", "undercut", None]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("45,", "4S,", "line 4: '4S' is not a score"),
        ("45,", "-45,", "line 4: '-45' is not a score"),
        ("45,", "45.5,", "line 4: '45.5' is not a score"),
        ("45,", "450,", "line 4: A hand scores 1 to 125"),
        ("45,", "45,3", "line 4: Both players score"),
        ("45,", ",,45", "line 4: The number '45' is in a column with no player's name"),
        ("3,45", "4,45", "line 4: Hand 4 follows hand 2"),
        ("3,45", "1,45", "line 4: A new game begins here"),
        ("3,45", "x,45", "line 4: 'x' is not a hand's number"),
        ("3,45", "#REF!,45", "line 4: '#REF!' is not a hand's number"),
        ("1,60,\n", "", "line 2: The sheet starts at hand 2"),
        ("45,\n", "45,\nTotal,115,14\n", "line 5: The total is given as 115 and 14, but"),
        ("45,\n", "45,\nBoxes,40,20\n", "line 5: These rules give no bonus of 40 and 20"),
        ("45,\n", "45,\nHand,north,east\n1,5,\n", "line 5: The players change"),
        ("45,\n", "45,\nnorth v east\n1,5,\n", "line 5: The players change"),
        ("south\n1,60,\n2,,14", "south,Notes\n1,60,\n2,,,14", "line 3: The number '14'"),
        ("south\n1,60,", "south,Winner\n1,60,,south", "line 2: The points are not in the column"),
        ("2,,14", ",25,,gin bonus\n2,,14", "line 3: These rules give no bonus of 25"),
        (EVENING, "north,south\n2O,\n,14\n", "line 2: '2O' is not a score"),
        (EVENING, "a,b\n12,\n,24\n35,\n,18\n47,\n,51\n104,\n", "line 5: As running totals"),
        ("Hand,north,south\n", "", "No row names the two players"),
        ("south\n1,60,", "south,east\n1,60,,5", "'north', 'south', 'east' all hold scores"),
        (EVENING, "north,south\n60,\n,14\n20 + 25,\n", "line 4: '20 + 25' is not a score"),
        (EVENING, "north,south\n60,\n,about 14 points\n", "line 3: 'about 14 points' is not"),
        ("3,45", "note,45", "line 4: 'note' is not a hand's number"),
        ("south", "North", "Both players are called"),
    ],
)
def test_a_slip_is_refused_with_its_line(old, new, said):
    assert said in refusal(EVENING.replace(old, new))


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"])
def test_a_workbook_is_to_be_saved_as_csv(start):
    assert "export the sheet as CSV" in refusal(start + bytes(100))


def test_a_sheet_past_a_limit_is_refused():
    assert "at most 500 hands" in refusal("a,b\n" + "0,0\n" * 501)
    assert "at most 2,000 rows" in refusal("a,b\n" + "0,0\n" * 2000)
    assert "at most 50 columns" in refusal("a,b\n" + "0," * 51)
    assert "1,000,000 characters" in refusal("a,b\n" + "0" * 10**6)


def test_a_sheet_of_random_cells_is_read_or_refused_and_fails_in_no_other_way():
    cells = ["", "", "", "1", "2", "30", "105", "-", "gin", "Total", "Boxes", "Game 2", "Hand", '"']
    read = 0
    for seed in range(2000):
        chance = random.Random(seed)
        rows = [row.split(",") for row in (EVENING + SECOND).splitlines()]
        for _ in range(chance.randint(1, 5)):
            row, at = chance.choice(rows), chance.randrange(4)
            row[at : at + chance.choice([0, 1, 1, 1])] = [chance.choice(cells)]
        with contextlib.suppress(BadRecord):
            record = read_spreadsheet("".join(",".join(row) + "\n" for row in rows))
            assert read_record(write_record(record)).sheet == record.sheet, seed
            read += 1
    assert read > 100
