"""Every page: accessible, within a phone's width, and safe from what players call themselves."""

import pytest
from playwright.async_api import Error, expect

from ginrummy_client import Clock, Terms
from ginrummy_rules import preset
from ginrummy_rules.record import write_record
from tests.support.browser import DESKTOP, PHONE
from tests.support.club import played, seated

pytestmark = pytest.mark.browser

MARKUP = "<img/src=x/onerror=alert(1)>%+&#"


async def finished_match(site, ada):
    rival = await site.club.player(MARKUP)
    terms = Terms(preset("house", game_target=25), Clock(), rated=True)
    return rival, await played(await seated(ada.client, rival, terms), ada.client, rival)


@pytest.mark.parametrize(
    ("device", "theme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"]
)
async def test_no_page_has_an_accessibility_fault_or_takes_a_name_as_markup(site, device, theme):
    ada = await site.member("Ada", device, color_scheme=theme)
    rival, match = await finished_match(site, ada)
    visitor, faults = await site.visitor(device, color_scheme=theme), {}

    async def check(words, path=None, person=ada):
        if path is not None:
            await person.open(path)
        await person.sees(words)
        assert await person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert await person.page.locator("img[src^=x]").count() == 0
        faults[words] = await person.accessibility_faults()

    await check("dealt fairly", "", visitor)
    await check(f"{MARKUP} invites you", f"join/{(await rival.invite()).id}", visitor)
    await check("With a password", "sign-in", visitor)
    await rival.challenge("Ada")
    await check(f"{MARKUP} challenges you", "")
    await ada.press("Change the rules")
    await ada.page.get_by_text("Change single options").click()
    await check("Knock limit")
    await ada.press("Close")
    await ada.press("Invite a friend")
    await check("Send this link")
    await ada.press("Hide")
    await check("Your profile", "history")
    await check("± ", "leaders")
    await ada.touch(ada.page.get_by_role("link", name=MARKUP))
    await check("Undercut rate")
    await check("The aim", "rules/hollywood")
    await check("fingerprint", "fair-deals")
    await check("This one", "account")
    await check("no page at this address", "nowhere")
    await check("Knock with", f"replay/{match.id}?hand=1")
    await check("had no part in the shuffle", f"match/{match.id}")
    terms = Terms(preset("house", hand_size=7), Clock(600, 0))
    await ada.open(f"match/{(await ada.client.challenge('easy', terms)).match_id}")
    await ada.play_until("Discard")
    await check("Choose a card")
    await ada.press("Menu")
    await check("Sound")
    await ada.press("Cards seen")
    await check("Discarded")
    await ada.press("Close")
    await ada.play_until("Continue")
    await check("Continue")
    assert {words: found for words, found in faults.items() if found} == {}


async def test_a_replay_that_is_left_does_not_put_its_address_back(site):
    ada = await site.member("Ada", DESKTOP)
    _, match = await finished_match(site, ada)
    await ada.open(f"replay/{match.id}")
    await ada.page.wait_for_url("**move=*")
    # The replay writes its address on a timer. This leaves at the very moment that it fires.
    await ada.page.evaluate(
        """() => {
            const later = setTimeout;
            window.setTimeout = (act, ms) => later(() => {
                if (ms === 200) location.hash = "#/history";
                act();
            }, ms);
        }"""
    )
    await ada.press("Next move")
    await ada.sees("Your profile")
    assert ada.page.url.endswith("#/history")


async def test_a_key_pressed_the_moment_a_replay_is_drawn_counts(site):
    ada = await site.member("Ada", DESKTOP)
    _, match = await finished_match(site, ada)
    await ada.open()
    await ada.page.evaluate(
        """() => new MutationObserver((_, observer) => {
            if (!document.querySelector(".replay")) return;
            observer.disconnect();
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "End", bubbles: true}));
        }).observe(document.body, {childList: true, subtree: true})"""
    )
    await ada.open(f"replay/{match.id}")
    await ada.page.wait_for_url("**move=*")
    assert await ada.page.get_by_label("The end of the hand").is_visible()


async def test_a_replay_has_an_address_for_each_move_three_views_and_a_record(site):
    ada = await site.member("Ada", DESKTOP)
    _, match = await finished_match(site, ada)
    faces = ada.page.locator(".board .piece:not(.pile) .face")
    await ada.open("history")
    await ada.touch(ada.page.get_by_role("link", name=MARKUP))
    await expect(faces).to_have_count(20)
    for seat in (1, 2):
        await ada.page.keyboard.press("v")
        await expect(ada.page.locator(".near-side")).to_contain_text(match.names.of(seat))
        await expect(faces).to_have_count(10)
    await ada.page.get_by_label("Timeline").fill("4")
    await ada.page.wait_for_url("**seat=2&move=7")
    told = await ada.page.locator(".status").text_content()
    tab = await ada.in_another_tab()
    await expect(tab.page.locator(".status")).to_have_text(told)
    async with ada.page.expect_download() as saving:
        await ada.press("Download the record")
    saved = await (await saving.value).path()
    assert saved.read_text() == write_record((await ada.client.replay(match.id)).record)
    await ada.page.go_back()
    await ada.sees("Your history")


async def test_the_browser_itself_refuses_markup_that_is_made_from_text(site):
    """So the headers that tell it to are right, whatever a test of their spelling says."""
    person = await site.visitor()
    await person.open()
    with pytest.raises(Error, match="TrustedHTML"):
        await person.page.evaluate("document.body.innerHTML = '<b>text</b>'")
    person.errors.clear()
