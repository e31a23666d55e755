"""A server that cheats is caught. Each cheat here is a real server with one part swapped."""

import secrets
from dataclasses import replace

import pytest

from ginrummy_bots.loading import bot_named
from ginrummy_cli.text.matches import deal_check_sentence
from ginrummy_client import DealCheck
from ginrummy_client.autoplay.matches import answer
from ginrummy_client.commitments import save_join, saved_join
from ginrummy_client.verification import check_deals
from ginrummy_engine import games, updates
from ginrummy_engine import update_encoder as encoder
from ginrummy_matchmaker.matches import match_runner
from ginrummy_rules import Join
from ginrummy_rules.events import Dealt, Played, Revealed
from ginrummy_rules.play.commands import Play
from ginrummy_rules.seats import Pair
from tests.support.club import SHORT, played


async def check_of(client, match_id):
    async with client.sit(match_id) as sitting:
        async for news in sitting:
            await answer(sitting, news, bot_named("easy"))
            if isinstance(news, DealCheck):
                check = news
    return check


async def check_after_playing(club):
    """What the client says as the game ends. Checking again later must say the same."""
    me = await club.player("me")
    match_id = (await me.challenge("easy", SHORT)).match_id
    check = await check_of(me, match_id)
    match, record, _ = await me.replay(match_id)
    assert check_deals(match, 1, record.games[0]) == check
    return check


def tamper(monkeypatch, change):
    decide = games.decide
    monkeypatch.setattr(games, "decide", lambda *given: list(map(change, decide(*given))))


async def test_an_honest_server_is_verified(club):
    check = await check_after_playing(club)
    assert (check.fault, check.remembered) == (None, True)
    assert check.hands >= 1


@pytest.mark.parametrize("place", [0, 29], ids=["drawn", "never drawn"])
async def test_swapping_two_stock_cards_is_caught(club, monkeypatch, place):
    def swap(event):
        if not isinstance(event, Dealt):
            return event
        stock = list(event.stock)
        stock[place], stock[place + 1] = stock[place + 1], stock[place]
        return replace(event, stock=tuple(stock))

    tamper(monkeypatch, swap)
    assert f"card {place + 1} of the stock" in (await check_after_playing(club)).fault


async def test_revealing_another_secret_is_caught(club, monkeypatch):
    def other_secret(event):
        return replace(event, secret=bytes(32)) if isinstance(event, Revealed) else event

    write = updates.write_event
    for module in (encoder, updates):
        monkeypatch.setattr(module, "write_event", lambda event: write(other_secret(event)))
    assert "does not match the commitment" in (await check_after_playing(club)).fault


@pytest.mark.parametrize("seat", [1, 2], ids=["the player's", "the house bot's"])
async def test_a_contribution_chosen_by_the_server_is_caught(club, monkeypatch, seat):
    decide = games.decide

    def choose(game, command):
        joining = isinstance(command, Play) and isinstance(command.move, Join)
        chosen = joining and command.seat == seat
        return decide(game, Play(seat, Join(secrets.token_bytes(32))) if chosen else command)

    monkeypatch.setattr(games, "decide", choose)
    assert f"Seat {seat}'s contribution" in (await check_after_playing(club)).fault


async def test_a_fair_looking_game_that_is_not_the_one_played_is_caught(club, monkeypatch):
    project = encoder.project

    def misreport(event, seat):
        is_discard = isinstance(event, Played) and event.action == "discard"
        return event._replace(action="take") if is_discard and seat == 1 else project(event, seat)

    monkeypatch.setattr(encoder, "project", misreport)
    assert "shown during play" in (await check_after_playing(club)).fault


async def test_calling_the_house_bot_a_person_afterwards_does_not_excuse_its_contribution(
    club, monkeypatch
):
    decide = games.decide

    def choose(game, command):
        return decide(game, Play(2, Join(b"x" * 32)) if command == Play(2, Join()) else command)

    monkeypatch.setattr(games, "decide", choose)
    me = await club.player("me")
    match = await played((await me.challenge("easy", SHORT)).match_id, me)
    events = (await me.replay(match.id)).record.games[0]
    relabelled = match.players.put(2, replace(match.players.second, kind="person"))
    assert "Seat 2's" in check_deals(replace(match, players=relabelled), 1, events).fault


@pytest.mark.parametrize("made_here", [True, False])
async def test_a_seat_that_this_machine_did_not_take_is_never_called_fair(club, made_here):
    me = await club.player("me")
    match = await me.match((await me.challenge("easy", SHORT)).match_id)
    await club.hosts[0].games.submit(match.game_ids[0], 1, 0, Join())
    check = await check_of(me if made_here else await club.client(token=me.token), match.id)
    assert (bool(check.fault), check.remembered) == (made_here, False)
    assert "Fair deal" not in deal_check_sentence(check)


async def test_a_game_begun_again_gets_fresh_bytes_and_a_warning_but_no_accusation(club):
    me = await club.player("me")
    match_id = (await me.challenge("easy", SHORT)).match_id
    lost = save_join(f"{match_id}-1", 1, bytes(32), against_house=True)
    check = await check_of(me, match_id)
    assert (check.fault, "twice" in check.doubt) == (None, True)
    assert saved_join(f"{match_id}-1", 1).contribution != lost.contribution


async def test_a_sheet_that_the_game_does_not_give_is_caught(club, monkeypatch):
    settle = match_runner.settle_game
    monkeypatch.setattr(
        match_runner, "settle_game", lambda *a: settle(*a)._replace(totals=Pair(0, 999))
    )
    me = await club.player("me")
    assert "score sheet" in (await check_of(me, (await me.challenge("easy", SHORT)).match_id)).fault


async def test_the_commitment_is_remembered_across_a_restart_of_the_client(club):
    me = await club.player("me")
    match_id = (await me.challenge("easy", SHORT)).match_id
    async with me.sit(match_id) as sitting:
        async for update in sitting:
            if update.view.table.hand.number:
                break
    match = await played(match_id, await club.client(token=me.token))
    events = (await me.replay(match_id)).record.games[0]
    assert check_deals(match, 1, events).remembered
    forged = (replace(events[0], commitment=bytes(32)), *events[1:])
    assert "when the game began" in check_deals(match, 1, forged).fault
