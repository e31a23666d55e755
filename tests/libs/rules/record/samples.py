"""The sample records, and a short one to damage."""

import json

from tests.support.processes import ROOT

FOLDER = ROOT / "tests/data/records"
NAMES = sorted(path.name.removesuffix(".gin.toml") for path in FOLDER.glob("*.gin.toml"))

KNOCK = """\
format = "ginrummy/1"
players = ["north", "south"]

[rules]
game_target = 50

[[games]]

[[games.hands]]
dealer = 2
deal = ["4h 5h 6h 9s 9c 9d Jc Qc 3d Kd", "7h 8h 9h 2s 3s 4s Ad 5c 6d Qs"]
upcard = "Th"
stock = "Kc 2d"
moves = ["1 pass", "2 pass", "1 draw Kc", "1 knock Kd: 4h 5h 6h / 9s 9c 9d / Jc Qc Kc"]
points = [19, 0]
"""


def sample(name):
    return FOLDER / f"{name}.gin.toml"


def expected(name):
    return {"status": "finished"} | json.loads((FOLDER / f"{name}.expected.json").read_text())


def result(record):
    """A record's sheet, in the shape of the expected results."""

    def outcome(sheet):
        return {"totals": sheet.totals and list(sheet.totals), "winner": sheet.winner}

    games = [
        {"hands": [{"end": end, "points": list(points)} for end, points, _ in game.hands]}
        | outcome(game)
        for game in record.sheet.games
    ]
    return {"status": record.sheet.status, "games": games} | outcome(record.sheet)
