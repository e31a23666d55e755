"""Nothing is lost, and no move is made twice."""

import pytest
from playwright.async_api import expect

from ginrummy_client import Client, Terms
from ginrummy_rules import preset
from ginrummy_rules.events import Played
from tests.support.archives import archive_now
from tests.support.browser import DESKTOP
from tests.support.club import Club, played, seated

pytestmark = pytest.mark.browser

TROUBLE = "No connection."


async def own_plays(person):
    events = (await person.client.replay(person.match_id)).in_progress
    return [each.action for each in events if isinstance(each, Played) and each.seat == 1]


async def test_a_server_killed_in_mid_hand_comes_back_and_the_move_made_meanwhile_lands(
    unserved, users, tmp_path
):
    # With no fixed secret, the seat's token dies with the server.
    web = "--web", unserved.port, "--public-url", unserved.url
    server = users("host").serve("--store", tmp_path / "db", *web, GINRUMMY_SECRET="")
    ada = await unserved.visitor()
    async with Client(server.address) as ada.client:
        await ada.client.register("Ada")
        await ada.sign_in_with(ada.client.token)
        ticket = await ada.client.challenge("easy", Terms(preset("house", game_target=1)))
        await ada.open(f"match/{ticket.match_id}")
        await ada.play_until("Discard")
        before = await own_plays(ada)
        server.kill()
        await ada.sees(TROUBLE)
        await ada.move()
        server.start()
        await ada.offered()
        await expect(ada.page.get_by_text(TROUBLE)).to_have_count(0)
        assert await own_plays(ada) == [*before, "discard"]
    await ada.play_to_the_end()
    await ada.sees("Fair deal.")


async def test_a_lost_answer_a_lost_network_and_a_second_tab_each_make_one_move(site):
    ada = await site.against_bot(DESKTOP, knock_limit=0)
    await ada.play_until("Draw")
    before, sent = await own_plays(ada), []

    async def lose_the_answer(route):
        await route.fetch(url=route.request.url.replace("gin.test", "127.0.0.1"))
        sent.append(route.request.post_data_buffer)
        await route.abort()

    await ada.page.route("**/SubmitMove", lose_the_answer, times=2)
    await ada.move()
    await ada.page.wait_for_event("response", lambda each: each.url.endswith("/SubmitMove"))
    assert len(sent) == 2 and sent[0] == sent[1]
    assert await own_plays(ada) == [*before, "draw"]

    tab = await ada.in_another_tab()
    await tab.offered()
    await ada.page.context.set_offline(True)
    await ada.sees(TROUBLE)
    await ada.move()
    await tab.page.keyboard.press("ArrowLeft")
    await tab.page.keyboard.press("Enter")
    await ada.page.context.set_offline(False)
    assert await ada.offered() == await tab.offered()
    assert await own_plays(ada) == [*before, "draw", "discard"]
    assert await ada.hand() == await tab.hand()


async def test_a_phone_that_wakes_leaves_its_dead_connection_and_sees_what_it_missed(site):
    ada, asleep = await site.member("Ada"), []

    def pass_on_until_asleep(socket):
        is_old = not asleep
        server = socket.connect_to_server()
        server.on_message(lambda frame: None if is_old and asleep else socket.send(frame))

    await ada.page.route_web_socket("**/WatchGame", pass_on_until_asleep)
    await ada.open(f"match/{(await ada.client.challenge('easy')).match_id}")
    await ada.offered()
    asleep.append(True)
    await (await site.club.admin()).abort(ada.match_id)
    # A healthy stream is opened anew too, which only waking does.
    async with ada.page.expect_websocket(lambda each: "WatchInbox" in each.url):
        await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await ada.sees("An organiser stopped it.")


async def test_a_match_that_began_while_there_was_no_connection_is_announced(site):
    ada, bob = await site.member("Ada"), await site.club.player("Bob")
    invite = await ada.client.invite()
    await ada.open()
    await ada.sees("Waiting for your friend")
    await ada.press("Easy")
    await ada.offered()
    await ada.page.context.set_offline(True)
    await ada.sees(TROUBLE)
    match_id = (await bob.accept(invite)).match_id
    await ada.page.context.set_offline(False)
    await ada.sees("Bob is waiting for you.")
    await ada.press("Go", "link")
    await ada.sees("Waiting for Bob to sit down")
    assert ada.match_id == match_id


async def test_an_archive_that_is_down_is_no_lost_connection(unserved, tmp_path):
    store, folder = unserved.club.store, tmp_path / "archive"
    async with Club(store) as earlier:
        ann, bob = await earlier.player("Ann"), await earlier.player("Bob")
        match = await played(await seated(ann, bob), ann, bob)
    await archive_now(store, folder)
    await unserved.serve(archive=str(folder))
    folder.rename(tmp_path / "not mounted")
    person = await unserved.visitor()
    await person.sign_in_with(ann.token)
    for page in ("history", f"replay/{match.id}"):
        await person.open(page)
        await person.sees("cannot reach its archive")
        await expect(person.page.get_by_text(TROUBLE)).to_have_count(0)
    (tmp_path / "not mounted").rename(folder)
    await person.page.reload()
    await expect(person.page.get_by_role("slider")).to_be_visible()
