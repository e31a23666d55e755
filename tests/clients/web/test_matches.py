"""Whole matches, as people play them."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from ginrummy.v1 import cards_pb2, engine_pb2
from ginrummy_rules import preset
from tests.support.browser import DESKTOP, STORED
from tests.support.calls import request_for
from tests.support.proxy import each_part

pytestmark = pytest.mark.browser


async def ask_for_rules(person, rules, **options):
    await person.press("Change the rules")
    await person.page.get_by_label("Preset", exact=True).select_option(rules)
    await person.page.get_by_text("Change single options").click()
    for name, value in options.items():
        field = person.page.get_by_label(name.replace("_", " ").capitalize(), exact=True)
        await (field.select_option(value) if isinstance(value, str) else field.fill(str(value)))
    await person.press("Use these")


async def choose_rules(person, rules, **options):
    await ask_for_rules(person, rules, **options)
    await expect(person.page.locator("dialog")).to_have_count(0)


async def test_a_name_and_a_tap_deal_a_hand_and_a_match_is_played_by_touch(site):
    ada = await site.visitor()
    await ada.open()
    assert await ada.page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
    await ada.fill("Your name", " Ada ")
    await ada.press("Play a bot")
    await ada.offered()
    assert len(await ada.hand()) == 10
    await expect(ada.page).to_have_title(re.compile("Your turn"))
    await ada.press("Lobby", "link")
    await ada.sees("You against easy (bot)")
    await choose_rules(ada, "Hollywood", hand_size="7", jokers=2, game_target=1)
    await ada.press("Easy")
    assert {"Draw", "Discard", "Continue"} <= await ada.play_to_the_end()
    await ada.sees("Fair deal.")
    match = await (await site.club.client()).match(ada.match_id)
    assert match.terms.rules == preset("hollywood", hand_size=7, jokers=2, game_target=1)
    await ada.sees(f"{max(match.sheet.totals)} – {min(match.sheet.totals)}")
    for words in ("Column 3", "Game bonus", "Box bonus"):
        await ada.sees(words)
    first = ada.match_id
    await ada.press("Rematch")
    await expect(ada.cards).to_have_count(7)
    assert ada.match_id != first


async def test_options_that_clash_are_named_as_the_menus_name_them(site):
    ada = await site.member("Ada")
    await ada.open()
    await ask_for_rules(ada, "Oklahoma", first_draw="An extra card")
    await ada.sees("first draw must be “A card is offered”, not “An extra card”.")
    failure = await ada.page.locator("dialog .failure").bounding_box()
    button = await ada.page.get_by_role("button", name="Use these").bounding_box()
    assert failure["y"] + failure["height"] <= button["y"]


@pytest.mark.long
async def test_the_later_options_are_chosen_played_checked_and_scored(site):
    ada = await site.member("Ada")
    await ada.open()
    await choose_rules(ada, "Corner", first_draw="An extra card", ace_value=1, match_games=2)
    await ada.sees("(ace value: 1, first draw: an extra card, match games: 2)")
    changes = {"hand_size": "7", "game_target": 1, "columns": "3", "last_column_doubles": "Yes"}
    await choose_rules(ada, "Corner", first_draw="An extra card", match_games=2, **changes)
    await ada.press("Hard")

    await ada.sees("Game 1 of 2")
    await ada.play_to_the_end()
    for words in ("Fair deal.", "Last column again"):
        await ada.sees(words)
    match = await ada.client.match(ada.match_id)
    changes |= {"first_draw": "eleven", "match_games": 2}
    assert (match.terms.rules, len(match.game_ids)) == (preset("corner", **changes), 2)
    await ada.sees(f"{max(match.sheet.totals)} – {min(match.sheet.totals)}")


async def test_a_match_of_several_games_is_played_by_keyboard_alone(site):
    ada = await site.against_bot(
        DESKTOP, hand_size=7, game_target=1, match_target=300, game_bonus=0
    )
    assert "Next" in await ada.play_to_the_end()
    await ada.sees("Fair deal.")
    match = await ada.client.match(ada.match_id)
    assert match.sheet.status == "finished" and len(match.game_ids) > 1
    await ada.page.get_by_role("link", name="Replay").press("Enter")
    await expect(ada.page.get_by_label("Timeline")).to_be_visible()  # The table has a hand 1 too.
    await ada.page.keyboard.press("End")
    await ada.sees(re.compile("wins game 1$"))
    await ada.open(f"replay/{match.id}?game={len(match.game_ids)}")
    await expect(ada.page.locator(".facts.left")).to_contain_text(f"Game {len(match.game_ids)}")
    await ada.page.keyboard.press("End")
    await ada.sees(f"{max(match.sheet.totals)} – {min(match.sheet.totals)}")


async def test_a_link_deals_a_friend_in_and_neither_browser_is_sent_a_hidden_card(site):
    ada, bob, watcher = (
        await site.member("Ada", DESKTOP),
        await site.visitor(),
        await site.visitor(),
    )
    received, addresses = {bob: [], watcher: []}, []
    for person, frames in received.items():
        listen_to(person.page, frames, addresses)
    await ada.open()
    await choose_rules(ada, "House", game_target=1, hand_size="7")
    await ada.press("Invite a friend")
    link = await ada.page.get_by_label("Link", exact=True).input_value()
    assert link.startswith(f"{site.url}#/join/")
    await bob.page.goto(link)
    await bob.sees("Ada invites you to play")
    await bob.fill("Your name", "Bob")
    await bob.press("Accept")
    await bob.sees("Knock with")
    await watcher.open()
    await watcher.press("Ada against Bob", "link")
    await watcher.sees("Knock with")
    await asyncio.gather(ada.play_to_the_end(), bob.play_to_the_end())
    for person in (ada, bob):
        await person.sees("Fair deal.")
    await watcher.sees("this browser had no part in the shuffle")  # It went on by itself.

    request = request_for("ListUpdates", game_id=f"{ada.match_id}-1", page_size=500)
    request.perspective = engine_pb2.PERSPECTIVE_OPEN
    opened = (await site.club.raw()("ListUpdates", request)).updates
    for person, seats in ((bob, [0]), (watcher, [0, 1])):
        updates = [each for each in await updates_in(received[person]) if each.HasField("view")]
        assert len(updates) > 5
        for update in (each for each in updates if not each.last):
            assert not cards_in(update) & hidden_in(opened[update.version - 1], seats)
    token = await bob.page.evaluate(f"JSON.parse(localStorage['{STORED}token'])")
    assert not any(secret in each for each in addresses for secret in (token, link[-8:], "seat."))

    await bob.press("Rematch")
    await ada.press("Accept rematch")
    await bob.sees("Knock with")
    await expect(ada.page).to_have_url(bob.page.url)


def listen_to(page, frames, addresses):
    def on_socket(socket):
        addresses.append(socket.url)
        if "EngineService" in socket.url:
            socket.on("framereceived", lambda frame: frames.append(("WatchGame", frame)))

    def on_response(response):
        addresses.append(f"{response.url} {response.request.headers.get('referer')}")
        if "EngineService" in response.url and response.ok:
            frames.append((response.url.rpartition("/")[2], response))

    page.on("websocket", on_socket)
    page.on("response", on_response)


async def updates_in(frames):
    """Every update that the engine sent. No other service has a card to give."""
    found = []
    for method, frame in frames:
        if not isinstance(frame, str):
            encoded = frame if isinstance(frame, bytes) else await frame.body()
            message = getattr(engine_pb2, f"{method}Response").FromString(encoded)
            parts = [part for part in each_part(message) if part.DESCRIPTOR.name == "Update"]
            # Only the check of the deals reads a whole game, which the engine allows at its end.
            assert method != "ListUpdates" or parts[-1].last
            found += parts
    return found


def cards_in(update):
    """Less those of an earlier pack: the draw for deal, the last showdown, and the hand before."""
    update.view.ClearField("draw_for_deal")
    update.view.ClearField("showdown")
    kinds = [event.WhichOneof("kind") for event in update.events]
    del update.events[: kinds.index("dealt") if "dealt" in kinds else 0]
    return {
        card
        for part in each_part(update)
        for field, value in part.ListFields()
        if field.enum_type is cards_pb2.Card.DESCRIPTOR
        for card in (value if field.is_repeated else [value])
    }


def hidden_in(update, seats):
    view = update.view
    held = {
        card
        for seat in seats
        for each in view.open_cards.holdings[seat : seat + 1]
        for card in each.cards
    }
    return (held | set(view.open_cards.stock)) - {play.card for play in view.history}


async def test_a_browser_plays_the_terminal(site, users):
    ada = await site.member("Ada")
    await ada.open("rules")
    words = "--name", "Tim", "--challenge", "Ada", "--autoplay", "easy", "--set", "game_target=1"
    tim = users("tim").start("play", "--server", site.club.hosts[0].address, *words)
    await ada.sees("Tim challenges you.")
    await ada.press("See", "link")
    await ada.press("Accept")
    await ada.play_to_the_end()
    await ada.sees("Fair deal.")
    assert await asyncio.to_thread(tim.wait) == 0
    assert "Fair deal" in tim.stdout
    totals = (await ada.client.match(ada.match_id)).sheet.totals
    assert f"Tim {totals.first}, Ada {totals.second}" in tim.stdout
    await ada.sees(f"{max(totals)} – {min(totals)}")


async def test_solo_play_shows_the_terminals_history_to_its_own_browser_only(unserved, users):
    me = users("me", GINRUMMY_NAME="Ada")
    me.run("play", "--bot", "easy", "--autoplay", "easy", "--set", "game_target=1")
    link = me.start("web", "--no-browser", "--port", 0, "--json").says("url").lines[0]["url"]
    stranger, ada = await unserved.visitor(), await unserved.visitor(DESKTOP)
    await stranger.page.goto(link.partition("#")[0])
    await stranger.sees("Open the link that")
    await ada.page.goto(link)
    await ada.press("History", "link")
    await ada.sees("easy (bot)")
    assert link.rpartition("/")[2] not in ada.page.url
    await ada.press("Lobby", "link")
    await ada.press("Hard")
    assert await ada.move()
    assert [match["players"] for match in me.lines("history")] == [["Ada", "hard"], ["Ada", "easy"]]
