"""The coach in the browser."""

import pytest
from playwright.async_api import expect

from ginrummy_client import Terms
from tests.support.browser import DESKTOP
from tests.support.club import seated
from tests.support.coaching import blundered, stack_the_deal

pytestmark = pytest.mark.browser

NOTE_WHAT_IS_SAID = """() => {
  const words = document.querySelector(".coach-says");
  const changes = { subtree: true, childList: true, characterData: true };
  window.said = new Set();
  new MutationObserver(() => said.add(words.textContent)).observe(words, changes);
}"""


async def discard(person, name):
    label = next(each for each in await person.hand() if each.startswith(name))
    await person.tap_card(label)
    await person.press("Discard")


async def test_a_visitor_with_no_name_plays_the_first_hand_by_touch(site):
    ann = await site.visitor()
    await ann.open()
    await ann.press("Learn with one guided hand", "link")
    await ann.sees("Your aim is to sort")
    assert await ann.accessibility_faults() == []
    await ann.press("Pass")
    await ann.sees("makes a set. Take it.")
    await ann.press("Take")
    await ann.sees("Now discard a card")
    await discard(ann, "king of spades")
    await ann.sees("has had a turn")
    # The answer comes without the last turn being played again.
    await ann.page.evaluate(NOTE_WHAT_IS_SAID)
    await ann.press("Show the answer")
    await ann.sees("The move is to draw")
    assert await ann.page.evaluate("[...said]") == ["The move is to draw from the stock."]
    await ann.press("Draw")
    await ann.sees("You drew")
    await ann.press("Show the answer")
    await ann.sees("The move is to discard")
    await ann.press("Discard")
    await ann.sees("Does it help you")
    await ann.press("Take")
    await ann.sees("That is three melds")
    await ann.press("Knock")
    await ann.press("Discard")
    await ann.sees("Now you know enough to play")
    await ann.sees("45 − 2")
    await ann.press("Next lesson", "link")
    await ann.sees("An out is an unseen card")
    await ann.press("Learn", "link")
    await ann.sees("Done. Never played?")
    assert await ann.accessibility_faults() == []

    await ann.press("Lay-offs and undercuts", "link")
    await ann.sees("Your opponent took")
    await discard(ann, "king of spades")
    await ann.sees("Your best defence")
    await ann.touch(ann.page.locator(".melding .gold"))
    await ann.sees("That is an undercut")

    await ann.open("exercise/puzzle-today")
    await ann.sees("Find the best move")
    await ann.press("Show the answer")
    await ann.sees("The best move is to")
    await ann.press("Next puzzle", "link")
    await ann.sees("Find the best move")
    await ann.open("exercise/puzzle-0")
    await ann.sees("The puzzles go from 1 to")


async def test_someone_invited_can_learn_first_and_is_not_asked_once_they_have_played(site):
    ann, bob = await site.visitor(), await site.club.player("Bob")
    await ann.open(f"join/{(await bob.invite()).id}")
    await ann.press("Learn with one guided hand", "link")
    await ann.press("Back to the offer", "link")
    await ann.fill("Your name", "Ann")
    await ann.press("Accept")
    await ann.page.get_by_role("button", name="Menu").wait_for()  # Until then it has not sat down.
    await ann.press("Lobby", "link")
    await ann.sees("Play a person")
    await expect(ann.page.get_by_text("Never played?")).to_have_count(0)


async def test_a_hint_says_why_and_the_tutor_offers_another_try(site, monkeypatch):
    stack_the_deal(monkeypatch)
    ada = await site.against_bot()
    hand = ada.page.locator("dialog .shown .card")
    await ada.press("Hint")
    await ada.sees("saves 13 deadwood")
    await expect(hand).to_have_count(10)
    for each in (
        ada.page.locator("dialog [role=status]"),
        hand.last,
        ada.page.get_by_text("Play it"),
    ):
        await expect(each).to_be_in_viewport(ratio=1)
    await expect(ada.page.locator("dialog .seen > span")).to_have_count(52)
    assert await ada.accessibility_faults() == []
    await ada.page.get_by_label("Tutor").check()
    await ada.press("Back to the table")
    await ada.press("Pass")
    await ada.sees("That move loses")
    await ada.press("Try again")
    await ada.press("Take")
    await ada.sees("Choose a card to discard")
    await discard(ada, "9 of spades")
    await ada.sees("That move loses")
    await expect(hand).to_have_count(11)
    await ada.press("Try again")
    await ada.press("Hint")
    await ada.sees("The hard bot would knock")
    await ada.press("Play it")
    await ada.press("Continue")
    await ada.press("Review", "link")
    await ada.sees("No mistakes in 2 decisions")


async def test_a_rated_table_offers_no_hint_and_its_review_must_wait(site):
    ada, bob = await site.member("Ada", DESKTOP), await site.club.player("Bob")
    match_id = await seated(ada.client, bob, Terms(rated=True))
    await ada.open(f"match/{match_id}")
    await ada.sees("to sit down")
    await expect(ada.page.get_by_role("button", name="Hint")).to_have_count(0)
    await ada.open(f"review/{match_id}")
    await ada.sees("The game is still being played; review it when it is over.")


async def test_a_review_shows_each_mistake_which_comes_back_in_practice(site, monkeypatch):
    ada, south = await site.member("Ada", DESKTOP), await site.club.player("<b>Kd")
    match_id = await blundered(monkeypatch, ada.client, south)
    await ada.open(f"review/{match_id}")
    await ada.sees("Mistake 1 of 2")
    review = await ada.client.coach.review(match_id)
    passed, broken = (each.mistake for each in review.mistakes if each.seat == 1)
    await ada.sees(f"loses {passed.loss.points:.1f} ± {passed.loss.margin:.1f} points")
    await ada.sees("Luck of the deal")
    await expect(ada.page.locator(".chances .mistake")).to_have_count(2)
    assert await ada.accessibility_faults() == []
    await ada.page.keyboard.press("ArrowRight")
    await ada.sees(f"loses {broken.loss.points:.1f}")
    await expect(ada.page.locator(".felt .mark")).to_have_text(["better", "played"])
    await ada.press("Try again", "link")
    await ada.press("Back to the review", "link")
    await ada.sees("Mistake 2 of 2")
    await ada.press("<b>Kd", "link")
    await ada.sees("<b>Kd's chance of winning")

    await ada.open("practice")
    await ada.sees("Find a better one")
    await discard(ada, "9 of spades")
    await ada.sees("That is the move from the match")
    await ada.press("Show the answer")
    await ada.press("Next: 1 more due")
    await ada.press("Take")
    await ada.sees("Right. The move in the match was to pass")
    await ada.press("Next")
    await ada.sees("No mistake is due now")

    await blundered(monkeypatch, ada.client, south)
    await ada.open("progress")
    await ada.sees("below easy")
    await ada.sees("Leaving a card that was worth taking")
    await expect(ada.page.locator(".graph polyline")).to_have_count(1)
    assert await ada.accessibility_faults() == []
