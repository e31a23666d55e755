import json

import pytest

from ginrummy_rules import arrange, preset
from ginrummy_rules.cards import held_of
from ginrummy_rules.melds import shown
from ginrummy_rules.notation.cards import parse_cards
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.score import Score
from ginrummy_rules.scoring.settlement import GameResult, settle
from ginrummy_rules.scoring.showdown import best_defence, outcome
from ginrummy_rules.seats import Pair
from tests.support.processes import ROOT


def vectors(name):
    files = [ROOT / "tests/data/vectors" / f"{each}.jsonl" for each in (name, f"more-{name}")]
    lines = [line for file in files for line in file.read_text().splitlines()]
    return pytest.mark.parametrize(
        "vector", list(map(json.loads, lines)), ids=range(1, len(lines) + 1)
    )


def rules_of(vector):
    return preset(vector["preset"], **vector["set"])


@vectors("deadwood")
def test_deadwood(vector):
    assert arrange(parse_cards(vector["cards"]), rules_of(vector)).deadwood == vector["deadwood"]


@vectors("showdowns")
def test_showdown(vector):
    rules, melds = rules_of(vector), [parse_cards(meld) for meld in vector["melds"]]
    cards = sum(melds, parse_cards(vector["loose"]))
    knock = shown(held_of(cards), melds, rules)
    defence = best_defence(held_of(parse_cards(vector["defender"])), knock, rules)
    big_gin = len(cards) > rules.hand_size
    end, *points = outcome(knock.deadwood, defence.deadwood, rules, big_gin=big_gin)
    assert defence.deadwood == vector["defender_deadwood"]
    assert (end, points) == (vector["end"], vector["points"])


@vectors("settlements")
def test_settlement(vector):
    rules, results = rules_of(vector), []
    for game in vector["games"]:
        score = Score.of(rules)
        for seat, points, *end in game["wins"]:
            assert score.reached_target(rules) is None
            won = Pair(0, 0).put(seat, points)
            score = score.adding(score.line_for(end[0] if end else "knock", won, rules))
        results.append(GameResult(score.hands, Ending("target", score.reached_target(rules))))
    sheet = settle(rules, results)
    assert [(list(game.totals), game.winner) for game in sheet.games] == [
        (game["totals"], game["winner"]) for game in vector["games"]
    ]
    assert (list(sheet.totals), sheet.winner) == (vector["totals"], vector["winner"])
