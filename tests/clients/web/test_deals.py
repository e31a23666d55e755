"""A server that cheats is caught. Each cheat here is a real server with one part swapped."""

from dataclasses import replace

import pytest
from playwright.async_api import expect

from ginrummy.v1.engine_pb2 import ListUpdatesResponse, WatchGameResponse
from ginrummy_engine import games, updates
from ginrummy_engine import update_encoder as encoder
from ginrummy_rules import Join
from ginrummy_rules.events import Dealt, Revealed
from ginrummy_rules.play.commands import Play
from tests.support.browser import STORED

pytestmark = pytest.mark.browser


def stack_the_deck(patch):
    def swap(event):
        if not isinstance(event, Dealt):
            return event
        return replace(event, stock=(*event.stock[:-2], *event.stock[:-3:-1]))

    decide = games.decide
    patch(games, "decide", lambda *given: list(map(swap, decide(*given))))


def choose_contribution(seat):
    def cheat(patch):
        def choose(game, command):
            is_its = (
                isinstance(command, Play)
                and isinstance(command.move, Join)
                and command.seat == seat
            )
            return decide(game, Play(seat, Join(b"x" * 32)) if is_its else command)

        decide = games.decide
        patch(games, "decide", choose)

    return cheat


def reveal_another_secret(patch):
    def other(event):
        return replace(event, secret=bytes(32)) if isinstance(event, Revealed) else event

    write = updates.write_event
    for module in (encoder, updates):
        patch(module, "write_event", lambda event: write(other(event)))


async def resign(person):
    await person.page.keyboard.press("x")
    await person.press("Resign")
    await person.sees("You resign.")


@pytest.mark.parametrize(
    ("cheat", "words"),
    [
        (stack_the_deck, "the stock was in another order"),
        (choose_contribution(1), "changed your part of the shuffle"),
        (choose_contribution(2), "The house added to the shuffle"),
        (reveal_another_secret, "not the one that the server promised"),
    ],
    ids=["stacked", "the player's bytes", "the house's bytes", "secret"],
)
async def test_a_cheat_is_loud_and_stays_so(site, monkeypatch, cheat, words):
    cheat(monkeypatch.setattr)
    ada = await site.against_bot()
    await resign(ada)
    for _ in range(2):
        await expect(ada.page.get_by_role("alert")).to_contain_text("UNFAIR DEAL in game 1!")
        await expect(ada.page.get_by_role("alert")).to_contain_text(words)
        await expect(ada.page.get_by_text("Fair deal.")).to_have_count(0)
        await ada.open(f"replay/{ada.match_id}")


async def test_a_fair_looking_game_that_is_not_the_one_shown_is_caught(site):
    ada = await site.member("Ada")

    def show_another_card(socket):
        def change(frame):
            if isinstance(frame, bytes):
                response = WatchGameResponse.FromString(frame)
                if cards := response.update.view.holding.cards:
                    cards[0] = next(card for card in range(1, 53) if card not in cards)
                frame = response.SerializeToString()
            socket.send(frame)

        socket.connect_to_server().on_message(change)

    await ada.page.route_web_socket("**/WatchGame", show_another_card)
    await ada.open(f"match/{(await ada.client.challenge('easy')).match_id}")
    await ada.play_until("Discard")
    await resign(ada)
    await ada.sees("The cards that you were shown in hand 1 are not those of the shuffle.")


def renumber(updates):
    for update in updates:
        update.version += 1000


def skip_a_pack(updates):
    updates[2].events.append(updates[2].events[-1])


def burn_a_card(updates):
    top = updates[2].events[-1].dealt.stock[0]
    updates[2].events.add(played={"seat": 0, "action": "ACTION_DRAW", "card": top})


async def test_a_history_with_steps_that_nobody_saw_is_caught(site):
    ada = await site.against_bot()
    await (await site.club.admin()).abort(ada.match_id)
    await ada.sees("Fair deal.")
    for forge, words in (
        (renumber, "not numbered as they were played"),
        (skip_a_pack, "several moves were made as one"),
        (burn_a_card, "someone who is not playing"),
    ):

        async def answer(route, _, forge=forge):
            real = await route.fetch(url=route.request.url.replace("gin.test", "127.0.0.1"))
            page = ListUpdatesResponse.FromString(await real.body())
            forge(page.updates)
            await route.fulfill(body=page.SerializeToString(), content_type="application/proto")

        await ada.page.route("**/ListUpdates", answer, times=1)
        await ada.page.evaluate(f"localStorage.removeItem('{STORED}deals {ada.match_id}-1')")
        await ada.page.reload()
        await ada.sees(words)
