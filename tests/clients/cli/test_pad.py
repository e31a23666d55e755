"""The score pad at the prompt."""

import pytest

from ginrummy_cli.pad.parsing import parse_hand
from ginrummy_rules import RulesError, preset
from ginrummy_rules.seats import Pair

PLAYERS, RULES = Pair("Ann", "Ann Lee"), preset("oklahoma")


@pytest.mark.parametrize(
    ("line", "points", "end"),
    [
        ("ann 23", (23, 0), None),
        ("  ANN LEE:  +23 points ", (0, 23), None),
        ("2 40 undercut", (0, 40), "undercut"),
        ("ann knocks 4, 27", (23, 0), "knock"),
        ("1 4-27 x2", (46, 0), "knock"),
        ("ann lee knocked with 9 to 7", (27, 0), "undercut"),
        ("ann gin 27", (52, 0), "gin"),
        ("ann big gin 27 doubled", (116, 0), "big_gin"),
        ("Dead", (0, 0), "dead"),
    ],
)
def test_a_hand_is_read_as_people_write_it(line, points, end):
    hand = parse_hand(line, PLAYERS, RULES)
    assert (hand.points, hand.end) == (points, end)


@pytest.mark.parametrize(
    "line", ["23", "an 23", "bob 5", "ann", "ann -5", "ann 2.5", "ann 0", "ann 11 20", "ann 999"]
)
def test_a_line_that_is_unclear_or_impossible_is_refused(line):
    with pytest.raises(RulesError):
        parse_hand(line, PLAYERS, RULES)


def test_a_pad_is_kept_after_a_slip_goes_on_later_and_reaches_both_histories(users, redis_url):
    server = users("host").serve("--store", redis_url).address
    ann, bob = (users(name, GINRUMMY_SERVER=server, GINRUMMY_NAME=name) for name in ("ann", "bob"))
    ann.run("login"), bob.run("login")
    slip = ann.refusal(
        "pad", "Ann", "Bob", typed="\ufeffa gin 30\r\nb 2 60\r\nundo\r\nb 12 1\r\na 5\r\n"
    )
    assert slip.startswith("Line 4: The knocker has 12 deadwood")
    sheet, report = ann.lines("pad", typed="a 45\nsend\n")
    assert sheet["totals"] == report["totals"] == [350, 0]
    assert ann.lines("import", sheet["file"]) == bob.lines("reports") == [report]
    assert "ginrummy reports" in bob.run("lobby").stdout
    assert "Confirmed: ann 350, bob 0" in bob.run("reports", "--confirm", report["id"]).stdout
    assert "ann  lost 0-350  house, real cards" in bob.run("history", "--against", "ann").stdout
    assert "Shutout bonus" in bob.run("replay", "last").stdout
    assert "nothing to verify" in bob.refusal("verify", "last")


@pytest.mark.parametrize(
    ("line", "missing"),
    [("1 undercut 5", "all its points"), ("1 gin", "other's deadwood"), ("1 knock 4", "both")],
)
def test_half_a_score_is_told_what_it_lacks(line, missing):
    with pytest.raises(RulesError, match=missing):
        parse_hand(line, PLAYERS, RULES)
