"""The table's handling of cards."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from ginrummy_client import Clock, Terms, Update
from ginrummy_rules import Resign, parse_cards, preset
from ginrummy_rules.events import Dealt
from ginrummy_rules.play import dealing
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.seats import Pair
from tests.support.browser import DESKTOP
from tests.support.club import eventually, seated

pytestmark = pytest.mark.browser


def names(labels):
    return [label.partition(",")[0] for label in labels]


async def drag(person, start, end):
    """A finger, which Playwright's own touchscreen cannot move."""
    session = await person.page.context.new_cdp_session(person.page)
    path = [
        {axis: start[axis] + (end[axis] - start[axis]) * n / 4 + 14 for axis in "xy"}
        for n in range(5)
    ]
    for kind, points in (("Start", path[:1]), *(("Move", [p]) for p in path[1:]), ("End", [])):
        await session.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )


async def place_of(person, label):
    return await person.page.get_by_role("button", name=label, exact=True).bounding_box()


async def test_cards_are_dragged_into_an_order_that_stays_and_onto_the_pile(site):
    ada = await site.against_bot()
    await ada.play_until("Discard")
    first, *others = hand = await ada.hand()
    start = await place_of(ada, first)
    await drag(ada, start, {"x": start["x"], "y": start["y"] - 25})  # A slip of the finger.
    await drag(ada, start, await place_of(ada, hand[-1]))
    await ada.tap_card(others[0])  # The tap after a drag is not lost.
    await expect(ada.page.locator("[aria-pressed=true]")).to_have_attribute("aria-label", others[0])
    await ada.page.reload()
    await ada.offered()
    assert await ada.hand() == [*others, first]
    await drag(ada, await place_of(ada, first), await ada.page.locator(".spot.pile").bounding_box())
    await expect(ada.cards).to_have_count(10)
    assert names(await ada.hand()) == names(others)


@pytest.mark.parametrize("size", [(375, 553), (667, 375), (320, 480)])
async def test_fourteen_cards_fit_one_screen(site, size):
    ada = await site.against_bot(hand_size=13)
    await ada.page.set_viewport_size({"width": size[0], "height": size[1]})
    await ada.play_until("Discard")
    await expect(ada.cards).to_have_count(14)
    for each in await ada.page.locator("button:visible, a:visible").all():
        await expect(each).to_be_in_viewport(ratio=0.99)


@pytest.fixture
def deal(monkeypatch):
    """Fixes every hand. The stock starts with the cards named, and seat 1 is the person's."""

    def fix(first, second, stock):
        cards = [tuple(parse_cards(each)) for each in (first, second, stock)]
        real = dealing.layout_of

        def layout_of(seed, number, rules):
            hands, _, rest = real(seed, number, rules)
            spare = [each for each in (*hands[0], *hands[1], *rest) if each not in sum(cards, ())]
            return Layout(Pair(*cards[:2]), None, (*cards[2], *spare))

        monkeypatch.setattr(dealing, "layout_of", layout_of)

    return fix


async def two_at_a_table(site, **changes):
    ada, bob = await site.member("Ada"), await site.member("Bob", DESKTOP)
    terms = Terms(preset("standard", first_draw="stock", game_target=1, **changes), Clock())
    match_id = await seated(ada.client, bob.client, terms)
    for person in (ada, bob):
        await person.open(f"match/{match_id}")
    await ada.sees("Knock with")
    if await ada.page.locator(".near-side").get_by_text("Dealer").count():
        await bob.move()
        await bob.move()
    await ada.move()
    await ada.offered()
    return ada, bob


async def test_passing_up_gin_asks_first_and_big_gin_has_its_own_button(site, deal):
    deal("As 2s 3s 4s 5h 6h 7h Jc Jd Jh", "2c 4c 6c 8c Tc 3d 5d 7d 9d Kd", "8h Js")
    ada, bob = await two_at_a_table(site)
    assert await ada.offered() == ["Discard", "Gin", "Big"]
    label = (await ada.best_discard())[1]
    for _ in range(2):
        await ada.tap_card(label)
    await ada.sees("Pass up gin?")
    await ada.press("Go back")
    await expect(ada.cards).to_have_count(11)
    await ada.press("Big gin")
    await bob.sees(re.compile(r"Ada scores 31 bonus \+ \d+ = \d+"))


async def test_melds_are_changed_for_a_knock_and_a_defence_and_bad_ones_are_refused(site, deal):
    deal("As 2s 3s 5h 6h Jk Jc Jd Jh 2d", "2c 3c 4c 4h 7h 9c 9d 9s 8d Ad", "Kd Kc")
    ada, bob = await two_at_a_table(site, jokers=1, defence="manual", big_gin_bonus=0)
    await ada.press("Knock")
    await ada.press("Change melds")

    async def put(person, card, row, button="Here"):
        await person.touch(person.page.locator(".editor").get_by_role("button", name=card))
        await person.touch(person.page.get_by_role("group", name=row).get_by_text(button))

    await put(ada, "jack of clubs", "Deadwood")
    await ada.press("Discard")
    await ada.sees("is not a meld")
    await ada.press("Use the best")
    await ada.press("Change melds")
    run = ada.page.get_by_role("group").filter(has=ada.page.get_by_label("joker"))
    was_first = await run.get_by_role("button").first.get_attribute("aria-label") == "joker"
    for _ in range(1 + was_first):
        await put(ada, "joker", await run.get_attribute("aria-label"), "Other end")
    await ada.press("Discard")
    await expect(
        bob.page.get_by_role("img", name="joker, 5 of hearts, 6 of hearts")
    ).to_be_visible()
    await bob.press("Change melds")
    await put(bob, "7 of hearts", "Deadwood")
    await bob.press("Show")
    await ada.sees("You score 20 − 2 = 18")


async def test_the_clock_runs_down_in_sight_and_resigning_asks_first(site):
    ada = await site.member("Ada", DESKTOP)
    ticket = await ada.client.challenge("easy", Terms(clock=Clock(600, 120)))
    await ada.open(f"match/{ticket.match_id}")
    await ada.offered()
    clock = ada.page.locator(".near-side").get_by_role("timer")
    await expect(clock).to_contain_text("+2:00")
    await expect(clock).not_to_have_text(await clock.text_content())
    await expect(ada.page.get_by_role("log")).to_contain_text("Your turn.")
    await ada.open("leaders")
    await ada.sees("Your match with easy (bot) is still open.")
    await ada.press("Go", "link")
    await ada.offered()
    for key in ("x", "Enter", "x"):
        await ada.page.keyboard.press(key)
        await expect(ada.page.locator("dialog")).to_have_count(int(key == "x"))
    assert not (await ada.client.match(ticket.match_id)).is_over
    await ada.press("Resign")
    await ada.sees("You resign.")


async def test_an_opponents_quick_moves_are_played_out_and_then_the_result_shows(site):
    ada, bob = await site.member("Ada", pace=500), await site.club.player("Bob")
    match_id = await seated(ada.client, bob, Terms(preset("simple"), Clock()))
    await ada.open(f"match/{match_id}")
    playing = asyncio.create_task(ada.play_to_the_end())
    async with bob.sit(match_id) as sitting:
        async for news in sitting:
            if isinstance(news, Update) and news.choices:
                await sitting.move(news.choices[-1].move if news.view.drawn is None else Resign())
    await playing
    await ada.sees("Bob resigns.")


async def test_between_games_the_next_is_joined_and_the_last_stays_through_a_reload(site, deal):
    deal("As 2s 3s 4s 5h 6h 7h Jc Jd Jh", "2c 4c 6c 8c Tc 3d 5d 7d 9d Kd", "8h Js")
    ada, bob = await two_at_a_table(site, match_target=2000)
    await ada.press("Gin")
    await bob.sees("Gin!")
    await bob.page.reload()
    await bob.sees("Gin!")

    async def next_game_is_dealt():
        replay = await ada.client.replay(ada.match_id)
        return replay.record.games and any(isinstance(e, Dealt) for e in replay.in_progress)

    await eventually(next_game_is_dealt)
    proceed = ada.page.get_by_role("button", name="Continue")
    place = await proceed.bounding_box()
    await proceed.tap(trial=True)
    await ada.page.clock.install()
    await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000 + 5"))
    for _ in range(2):  # A double tap, with no time between its halves.
        await ada.page.touchscreen.tap(place["x"] + 99, place["y"] + 9)
    await ada.page.clock.resume()
    await ada.sees("You win game 1")
    await ada.press("Next game")
    await ada.sees("Game 2")
