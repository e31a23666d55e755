import re

import pytest
from rich.style import Style

from ginrummy_app.private_server import private_server
from ginrummy_cli.flags import ServerChoice
from ginrummy_cli.match_source import LoadedMatch, load_match
from ginrummy_cli.screens.base.base_app import BaseApp
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.replay.screen import ReplayScreen
from ginrummy_rules import Join, preset
from ginrummy_rules.events import Played
from ginrummy_rules.play.commands import Deal, Play
from ginrummy_rules.play.projection import project
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.record import Record
from ginrummy_rules.seats import Pair
from tests.clients.cli.screens.conftest import NORTH, SOUTH
from tests.support.cards import card, cards, rest_of_pack
from tests.support.positions import Playing
from tests.support.processes import ROOT
from tests.support.screens import visiting

RULES = preset("house", game_target=30)
RECORDS = sorted((ROOT / "tests/data/records").glob("*.gin.toml"))
NAMES = Pair("north\x1b[2J", "south")


def game(*moves):
    stock = cards("8d") + rest_of_pack(cards(f"{NORTH} {SOUTH} 3c 8d"), RULES)
    deal = Deal(2, Layout(Pair(cards(NORTH), cards(SOUTH)), card("3c"), stock))
    return tuple(Playing(RULES).do(Play(1, Join()), Play(2, Join()), deal).play(*moves).events)


def viewing(*games):
    record = Record(NAMES, RULES, games)
    return visiting(BaseApp(lambda: ReplayScreen(LoadedMatch(record, record.sheet))))


async def test_steps_and_jumps_go_both_ways_and_each_view_hides_the_other_hand():
    first = game("1 take", "1 knock Kd")
    async with viewing(first, game("1 pass", "2 pass", "1 draw")) as me:
        await me.sees("Game 1 · Hand 1 · open cards")
        assert all(words in me.text for words in ("K♦", "K♥", r"north\x1b[2J"))
        await me.does("right", "takes 3♣")
        await me.does("right right", "scores 39 - 2 = 37")
        await me.does("pagedown", "Game 2 · Hand 1")
        await me.does("end", "draws 8♦")
        await me.does("v v", "as south saw it")
        assert "draws from the stock" in me.text and "K♥" in me.text
        assert "8♦" not in me.text and "K♦" not in me.text
        await me.does("up up", "Game 1 · Hand 1")
        await me.does("g down", r"━ north\S+ 0 +─ south 0")
        await me.does("left", r"━ north\S+ 37 ")
        await me.does("g home plus plus space", "draws from the stock")
        await me.sees("Space  play")


async def test_a_review_marks_the_mistake_and_ranks_the_moves():
    async with viewing(game("1 take", "1 discard 9d")) as me:
        await me.does("r", "1 mistake in 2 decisions")
        await me.does("enter", r"discard 9♦ loses [\d.]+ ± [\d.]+ points; better: ")
        assert re.search(r"▸ ?\d+ discard 9♦", me.text) and "best" in me.text
        await me.does("home", "[─━]\\?")
        await me.does("m", "discard 9♦ loses")
        await me.does("g", "Chance of winning the game")


async def test_a_game_in_progress_shows_only_the_cards_that_were_given():
    seen = tuple(project(event, 2) for event in game("1 pass", "2 pass", "1 draw", "1 discard 2d"))
    record = Record(NAMES, RULES, ())
    source = LoadedMatch(record, record.sheet, in_progress=seen)
    async with visiting(BaseApp(lambda: ReplayScreen(source))) as me:
        await me.does("end", "discards 2♦")
        assert "K♥" in me.text and "K♦" not in me.text
        await me.does("r", "still being played")


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name)
async def test_each_deal_knock_and_showdown_of_a_record_can_be_drawn(path):
    source = load_match(str(path), ServerChoice(private_server))
    async with visiting(BaseApp(lambda: ReplayScreen(source))) as me:
        await me.sees("Replay")
        viewer = me.app.screen
        for at, moment in enumerate(viewer.timeline.moments):
            if isinstance(moment.event, Played) and at % 25:
                continue
            viewer.timeline.go(at)
            viewer.paint(canvas := Canvas(80, 21, Style()))
            assert any(source.names.first in canvas.strip(y).text for y in range(21))
