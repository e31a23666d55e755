"""The coach on the screens, and the traps that a table must not set."""

import asyncio
import re
from contextlib import asynccontextmanager

from ginrummy_cli.intents import Intent
from ginrummy_cli.screens.base import live_match
from ginrummy_client import Terms
from ginrummy_rules import preset
from tests.clients.cli.screens.conftest import NORTH, SOUTH
from tests.support.club import played, seated
from tests.support.coaching import blundered, stack_the_deal
from tests.support.screens import at_screens


@asynccontextmanager
async def signed_in(club, monkeypatch, player, intent, **options):
    monkeypatch.setenv("GINRUMMY_TOKEN", player.token)
    async with at_screens(intent, club.hosts[0], **options) as visitor:
        yield visitor


def words(visitor):
    return " ".join(visitor.text.split())


async def test_a_newcomer_plays_the_first_hand_and_goes_on_to_the_next_lesson():
    async with at_screens(Intent("lobby")) as ann:
        await ann.click("Learn")
        await ann.sees("Never played")
        await ann.does("enter", "Your aim is to sort")
        assert "so take it." in words(ann)
        await ann.does("p", "You hold 9♣ and 9♠")
        await ann.does("u", "Now discard a card")
        await ann.does("k s enter", "has had a turn")
        await ann.does("space", "You drew 8♥")
        await ann.does("i", "The move is to discard 8♥")
        await ann.does("enter", "Does it help you")
        await ann.does("u", "That is three melds")
        await ann.does("5 c enter", "You can win the hand now")
        await ann.does("n enter", "You score 45 - 2 = 43")
        assert "Now you know enough to play." in words(ann)
        await ann.does("enter", "An out is an unseen card")
        await ann.does("escape", "Learn")


async def test_the_lay_offs_lesson_ends_in_an_undercut_and_then_the_lobby():
    async with at_screens(Intent("exercise", "lay-offs")) as ann:
        await ann.does("k s enter", "has knocked with 7")
        assert "laid off" in ann.text
        await ann.does("enter", "U N D E R C U T")
        await ann.does("enter", "Lobby")


async def test_a_puzzle_shows_its_answer_and_leads_to_the_next():
    async with at_screens(Intent("exercise", "puzzle-1")) as ann:
        await ann.sees("Find the best move")
        await ann.does("i", "The best move is to")
        await ann.does("enter", "Puzzle 2")


async def test_mistakes_are_practised_until_none_is_due_and_count_in_the_progress(
    club, monkeypatch
):
    north, south = await club.player("north"), await club.player("south")
    await blundered(monkeypatch, north, south)
    async with signed_in(club, monkeypatch, north, Intent("practice")) as me:
        await me.sees("Find a better one")
        await me.does("9 s enter", "That is the move from the match")
        await me.does("n enter", "Right")
        await me.does("enter", "Find a better one")
        await me.does("u", "Right. The move in the match was to pass")
        await me.does("enter", "No mistake is due now")
    async with signed_in(club, monkeypatch, north, Intent("lobby")) as me:
        await me.click("Learn")
        await me.click("Progress")
        await me.sees(r"Your level is \d+, below easy")
        assert "Leaving a card that was worth taking: once" in me.text


async def test_a_mistake_has_one_cost_on_the_screen(club, monkeypatch):
    north, south = await club.player("north"), await club.player("south")
    match_id = await blundered(monkeypatch, north, south)
    async with signed_in(club, monkeypatch, north, Intent("lobby")) as me:
        await me.sees("Lobby")
        me.app.replay(match_id, review=True)
        await me.sees("see the mistakes")
        cost = (await me.does("enter", r"pass loses ([\d.]+) ±"))[1]
        assert re.search(rf"▸ 2 pass +{cost}\b", me.text)
    assert (await club.hosts[0].coach.reviews.saved(match_id)).review


async def test_after_a_hint_to_knock_enter_knocks(table):
    async with table() as (north, _):
        await north.does("i", "Hint: the hard bot would take 3♣")
        assert "saves 13 deadwood" in words(north) and "The opponent has about" in words(north)
        assert "♣ · · · 4 5 6 7 8 · T J Q K" in north.text
        await north.does("enter", "You can knock")
        await north.does("i", "Hint: the hard bot would knock, discarding K♦")
        await north.does(
            "2 d", "Discarding 2♦ leaves 10"
        )  # Which Enter must not turn into a knock.
        await north.does("i", "would knock")
        await north.does("left", "Discarding 2♦ leaves 10")
        await north.does("i", "would knock")
        await north.does("enter", "You score 39 - 2 = 37")


async def test_knocking_while_holding_gin_asks_first(table):
    async with table() as (north, south):
        await north.does("u", "You can knock")
        await north.does("K D enter", "Waiting for south")
        await south.plays("take", "discard 8c")
        await north.sees("discarded 8♣")
        await north.does("space", "You have gin!")
        await north.does("7 h n enter n enter", "You have gin! Knock with 2 deadwood instead")
        await north.does("escape i", "would go gin, discarding 2♦")
        await north.does("escape 7 h n y", r"You score \d+ - 2 = ")


async def test_the_tutor_stops_a_bad_move_and_offers_another_try(monkeypatch):
    stack_the_deal(monkeypatch)
    async with at_screens(Intent("challenge", "easy", Terms())) as ann:
        await ann.sees("Your turn")
        await ann.does("e", "The tutor will stop a bad move")
        await ann.does("p enter", r"Wait: that loses [\d.]+ points on average. Taking 3♣")
        await ann.does("escape u", "You can knock")
        await ann.does("9 s enter", "Wait: that loses")
        await ann.does("y", "Your turn")
        history = ann.app.table_in_front().update.view.table.history
        assert [(each.action, str(each.card)) for each in history[:2]] == [
            ("take", "3c"),
            ("discard", "9s"),
        ]
        assert type(ann.app.preferences).load()[0].tutor


async def test_a_watcher_who_presses_nothing_sees_the_match_to_its_end(club, monkeypatch):
    monkeypatch.setattr(live_match, "WATCHED_SECONDS", 0.05)
    east, west = await club.player("east"), await club.player("west")
    match_id = await seated(east, west, Terms(preset("house", game_target=1, match_target=300)))
    async with at_screens(Intent("watch", match_id), club.hosts[0]) as north:
        await north.sees("Watching")
        match, _ = await asyncio.gather(played(match_id, east, west), north.sees("v +review"))
        assert len(match.game_ids) > 1


async def test_the_rules_screen_speaks_in_words():
    async with at_screens(Intent("lobby"), size=(100, 40)) as ann:
        await ann.click("Rules: house")
        await ann.sees(r"Layoffs +Except against gin")
        assert re.search("Rated +No", ann.text)
        assert not re.search("_|true|false", ann.text)


async def test_after_a_hint_to_pass_enter_passes(table):
    async with table(deal=(NORTH, SOUTH, "Jc")) as (north, _):
        await north.does("enter i", "would pass")
        await north.does("enter", "Waiting for south")
