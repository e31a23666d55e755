"""A slip in a typed record is refused, with its line and what was meant. A note is not."""

from datetime import datetime

import pytest

from ginrummy_rules.record import BadRecord, read_record, write_record
from tests.support.processes import ROOT

TYPED = ROOT / "tests/data/typed"
EVENING = """\
format = "ginrummy/1"
players = ["north", "south"]
{match}
[rules]
{rules}
[[games]]
{game}
[[games.hands]]
points = [60, 0]
[[games.hands]]
points = [0, 14]
{hand}
[[games.hands]]
points = [45, 0]
"""
LINES = {"match": 3, "rules": 5, "game": 7, "hand": 12}


def evening(**parts):
    return EVENING.format(**dict.fromkeys(LINES, "") | parts)


def refusal(source):
    with pytest.raises(BadRecord) as raised:
        read_record(source)
    return raised.value


@pytest.mark.parametrize(
    ("name", "line", "said"),
    [
        ("hand-header-typo", 7, "[[games.hand]] is not known here. Did you mean [[games.hands]]?"),
        ("rules-outside-section", 3, "'preset' belongs under [rules]."),
        ("date", 3, "started = 2026-03-04"),
        ("leading-zero", 5, "08 has a leading zero: write 8."),
    ],
)
def test_the_samples(name, line, said):
    fault = refusal(TYPED / f"{name}.gin.toml")
    assert fault.place[1] == f"line {line}" and said in fault.cause


def test_several_games_are_offered_match_games_which_then_adds_them_up():
    text = (TYPED / "two-games.gin.toml").read_text()
    assert "put match_games = 2 under [rules]" in refusal(text).cause
    assert read_record(text + "[rules]\nmatch_games = 2\n").sheet.totals == (289, 294)


def test_extra_boxes_are_paid_and_are_doubled_with_the_hand():
    text = (TYPED / "extra-boxes.gin.toml").read_text()
    assert read_record(text).sheet.totals == (305, 53)
    text = text.replace("[[games]]", "gin_boxes = 2\nundercut_boxes = 1\n[[games]]")
    assert read_record(text).sheet.totals == (355, 78)
    for key, north in (("doubled = true", 405), ('upcard = "5s"', 405), ('upcard = "5h"', 355)):
        record = read_record(text.replace('"gin"}', f'"gin", {key}}}'))
        assert record.sheet.totals == (north, 78)
        assert read_record(write_record(record)).sheet == record.sheet
    both = text.replace('"gin"}', '"gin", doubled = true, upcard = "5h"}')
    assert "give doubled = false" in refusal(both).cause


@pytest.mark.parametrize(
    ("section", "typed", "said"),
    [
        ("match", "game_target = 150", "belongs under [rules]"),
        ("match", "game-target = 150", "belongs under [rules]"),
        ("match", "game_traget = 150", "'game_target', under [rules]"),
        ("match", "target = 150", "game_target under [rules]"),
        ("match", 'winner = "target"', "belongs under [rules]"),
        ("match", 'variant = "Oklahoma"', 'preset = "oklahoma"'),
        ("match", "[rule]\ngame_target = 150", "Did you mean [rules]?"),
        ("match", "[ours]\ngame_target = 150", "holds game_target"),
        ("match", "[scoring]\nbox = 20", "Did you mean [rules]?"),
        ("match", "line_bonus = 20", "box_bonus under [rules]"),
        ("hand", 'ended = "gin"', 'end = "gin"'),
        ("hand", 'double = "yes"', "Did you mean 'doubled'?"),
        ("hand", "[[games.rounds]]\nscore = [5, 0]", "holds points"),
        ("match", "[Rules]\ngame_target = 150", None),
        ("match", "[[game]]\n[[game.hands]]\npoints = [1, 0]", "Did you mean [[games]]?"),
        ("match", "hands = [{points = [1, 0]}]", "its heading is [[games.hands]]"),
        ("match", "statred = 2026-03-04", "Did you mean 'started'?"),
        ("match", 'started = "4/3/2026"', "year-month-day"),
        ("match", 'ended = "late"', "year-month-day"),
        ("match", "started = 19:30:00", "year-month-day"),
        ("match", "started = 2026", "year-month-day"),
        ("rules", "started = 2026-03-04", "belongs at the top of the file"),
        ("rules", 'presett = "standard"', "Did you mean 'preset'?"),
        ("rules", 'preset = "standart"', "Did you mean 'standard'?"),
        ("game", "points = [5, 0]", "belongs in a hand"),
        ("game", "knock_limit = 10", "belongs under [rules]"),
        ("game", "forfeit_by = 1", "Did you mean 'forfeited_by'?"),
        ("game", "dealer = 1", "belongs in a hand"),
        ("hand", "[[hands]]\npoints = [5, 0]", "its heading is [[games.hands]]"),
        ("hand", "[[games.rounds]]\npoints = [5, 0]", "holds points"),
        ("hand", "[[games.Hands]]\npoints = [5, 0]", "hands is given twice"),
        ("hand", "[[games.hands.hands]]\npoints = [5, 0]", "its heading is [[games.hands]]"),
        ("hand", "[games.rules]\ngame_target = 150", "its heading is [rules]"),
        ("hand", "Points = [0, 15]", "points is given twice"),
        ("hand", "pionts = [0, 15]", "Did you mean 'points'?"),
        ("hand", 'edn = "gin"', "Did you mean 'end'?"),
        ("hand", 'result = "gin"', 'end = "gin"'),
        ("hand", "gin = true", 'end = "gin"'),
        ("hand", "bonus = 25", "with its bonus"),
        ("hand", "forfeited_by = 1", "belongs under [[games]]"),
    ],
)
def test_what_looks_meant_for_the_score_is_refused_with_its_line(section, typed, said):
    fault = refusal(evening(**{section: typed}))
    if said is None:  # The later of the two spellings is named.
        assert fault.place[1] == "line 5" and "rules is given twice" in fault.cause
    else:
        assert fault.place[1] == f"line {LINES[section]}" and said in fault.cause


def test_the_line_is_that_of_the_slip_and_not_of_a_right_use_of_the_key():
    text = evening(rules="game_target = 100", hand='note = "game_target = 1"\ngame_target = 5')
    assert refusal(text).place[1] == "line 13"
    hands = "{points = [1, 0], edn = 2},\n{points = [2, 0], edn = 'gin'}"
    assert refusal(f'format = "ginrummy/1"\n[[games]]\nhands = [\n{hands}]').place[1] == "line 5"


@pytest.mark.parametrize("section", ["match", "game", "hand"])
@pytest.mark.parametrize(
    "note",
    [
        'venue = "The Corner"',
        'place = "house"',
        'notes = "a close one"',
        'winner = "north"',
        "winner = 1",
        'date = "last Tuesday"',
        "played = 2026-03-04",
        'game = "gin rummy"',
        "game = 2",
        "hand = 3",
        "round = 1",
        "table = 4",
        'scorer = "south"',
        'start = "7pm"',
        'tags = ["club", "friday"]',
        "totals = [255, 39]",
        'weather = {sky = "grey"}',
        'title = "Friday"',
        'dinner = "soup"',
    ],
)
def test_a_note_is_allowed(section, note):
    assert read_record(evening(**{section: note})).sheet.totals == (255, 39)


@pytest.mark.parametrize(
    "typed", ["2026-03-04", '"2026-03-04"', '"4 March 2026"', '"Mar 4, 2026"', '"2026-03-04 00:00"']
)
def test_a_date_that_can_mean_only_one_day_is_read(typed):
    assert read_record(evening(match=f"started = {typed}")).started == datetime(2026, 3, 4)


@pytest.mark.parametrize(
    ("section", "typed", "said"),
    [
        ("match", "started = 04.03.2026", "year-month-day"),
        ("match", "started = 2026-3-4", "year-month-day"),
        ("match", "started = 2026-13-04", "year-month-day"),
        ("match", "started = March 4", "year-month-day"),
        ("match", "date = 4 March 2026", "year-month-day"),
        ("match", "venue = The Crown", "go in quotes"),
        ("match", 'venue = "The Crown', "not closed"),
        ("match", 'folder = "C:\\Users\\me"', "backslash"),
        ("match", "// our evening", "A note starts with #."),
        ("match", "Our evening at Ann's", "start a note with #"),
        ("match", "names = [north, south]", "go in quotes"),
        ("rules", "preset = standard", 'For example: preset = "standard".'),
        ("rules", "game_target: 150", "Write = after game_target"),
        ("rules", "game target = 150", "write game_target"),
        ("rules", "game_target =", "missing"),
        ("rules", "match_target = 1,000", "no commas"),
        ("rules", "spades_double = True", "lower case"),
        ("rules", "spades_double = yes", "true or false"),
        ("rules", "[rules]", "used twice"),
        ("game", "hands = [{points = [0,08]}]", "08 has a leading zero: write 8"),
        ("game", "hands = [{points = [6, 0]} {points = [0, 8]}]", "Put a comma"),
        ("game", "hands = [{points = [6, 0],}]", "no comma before"),
        ("game", "points = [60 0]", "Put a comma"),
        ("game", "points = 60-0", "For example: points = [60, 0]."),
        ("game", "points = 60, 0", "square brackets"),
        ("game", "points = (60, 0)", "square brackets"),
        ("game", "points = [60, -]", "0 for whoever did not score"),
        ("game", "upcard = 10h", 'For example: upcard = "Th".'),
        ("game", "[[games.hands]", "A heading stands alone"),
        ("game", "[[games hands]]", "A heading stands alone"),
        ("hand", "points = [5, 0]", "Each hand starts with its own [[games.hands]]"),
        ("hand", "end = gin", 'For example: end = "gin".'),
    ],
)
def test_what_toml_refuses_is_told_with_the_way_to_write_it(section, typed, said):
    fault = refusal(evening(**{section: typed}))
    assert fault.place[1] == f"line {LINES[section]}" and said in fault.cause


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ('moves = [\n"1 pass"\n"2 pass"]', "The line above needs a comma"),
        ('moves = ["1 pass",', "A list above this line is not closed"),
        ("dealer = [1", "A list above this line is not closed"),
        ("moves = [\n  1 pass,\n]", "go in quotes"),
    ],
)
def test_a_list_over_several_lines_is_explained(typed, said):
    assert said in refusal(evening(hand=typed)).cause
