import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP

pytestmark = pytest.mark.browser


async def test_a_link_adds_a_device_a_password_brings_it_back_and_it_can_be_signed_out(site):
    laptop, phone = await site.member("Ada", DESKTOP), await site.visitor()
    await laptop.open("account")
    await laptop.press("Add a device")
    link = await laptop.page.get_by_label("Link", exact=True).input_value()
    await phone.page.goto(link)
    await phone.press("Sign in with the code")
    await phone.sees("Play a person")
    await expect(laptop.page.locator("dialog")).to_have_count(0)
    await laptop.fill("New password", "correct horse")
    await laptop.press("Set it")
    await laptop.sees("Your password is set.")
    await laptop.press("Sign out")
    await laptop.press("Sign out")
    await phone.sees("This browser has been signed out.")

    await phone.page.goto(link)
    await phone.press("Sign in with the code")
    await phone.sees("That code is wrong, used or too old.")
    await phone.fill("Name", "ada")
    await phone.fill("Password", "correct horse")
    await phone.press("Sign in with the password")
    await phone.sees("Play a person")
    assert [each.name.split()[0] for each in await laptop.client.devices()] == [
        "Terminal",
        "Chrome",
    ]


async def test_a_closed_club_takes_an_invitation_link_and_the_hosts_reset(unserved):
    members = (await unserved.serve(invite_only=True)).matchmaker.members
    (invitation,) = await (await unserved.club.admin()).create_invitations()
    ada = await unserved.visitor()
    await ada.open()
    await ada.sees("Invitation code")
    await ada.open(f"invitation/{invitation.code}")
    await ada.fill("Your name", "hard")
    await ada.press("Join the club")
    await ada.sees("is taken")
    await ada.fill("Your name", "Ada")
    await ada.press("Join the club")
    await ada.sees("Play a person")
    token = await members.reset_token("Ada")
    await ada.page.reload()
    await ada.press("Sign in", "link")
    await ada.fill("Code", f" {token} ")
    await ada.press("Sign in with the code")
    await ada.sees("Play a person")


async def test_a_page_on_loopback_offers_no_link_to_itself(unserved):
    unserved.url = (await unserved.club.web_host()).url
    ada = await unserved.member("Ada")
    await ada.open()
    await ada.press("Invite a friend")
    await ada.sees("Only this machine can reach the server")
    assert "127.0.0.1" not in await ada.page.content()


async def test_clubs_under_two_paths_of_one_site_keep_their_own_accounts(site):
    ada = await site.member("Ada")
    await ada.open()
    await ada.sees("Only this browser knows that you are Ada")

    async def strip_the_path(route):  # As a reverse proxy does.
        await route.continue_(url=route.request.url.replace("/other/", "/"))

    await ada.page.route("**/other/**", strip_the_path)
    await ada.page.goto(f"{site.url}other/")
    await ada.fill("Your name", "Eve")
    await ada.page.keyboard.press("Enter")
    await ada.page.wait_for_url("**/#/match/*")
    await ada.open()
    await ada.sees("Only this browser knows that you are Ada")


async def test_a_code_from_a_terminal_is_typed_in_the_lobby(site):
    ada, bob = await site.member("Ada"), await site.club.player("bob")
    ticket = await bob.invite()
    await ada.open()
    await ada.press("Join with a code")
    await ada.fill("The invite's code", f" {ticket.id.upper()} ")
    await ada.press("See the invite")
    await ada.press("Accept")
    assert (await bob.wait_for(ticket)).match_id
