"""A newer server says what this client does not know. It skips that, or says to upgrade."""

import asyncio

import pytest

from ginrummy.v1 import club_pb2, events_pb2, moves_pb2, rules_pb2, score_pb2, view_pb2
from ginrummy_client import Client, Refused
from tests.support.club import SHORT, seated
from tests.support.proxy import rewriting

NEW_FIELD = b"\xb8\x3e\x07"  # Field 999, holding 7.
NEW_VALUE = 99
UPGRADE = "this needs a newer ginrummy"
PLAY = ("play", "--bot", "easy", "--autoplay", "medium", "--set", "game_target=10")


def new_field_in(kind):
    return lambda part: isinstance(part, kind) and part.MergeFromString(NEW_FIELD)


def new_value_for(kind, field, instead_of=None):
    def change(part):
        if isinstance(part, kind) and instead_of in (None, getattr(part, field)):
            setattr(part, field, NEW_VALUE)

    return change


def an_added_event(part):
    if isinstance(part, view_pb2.Update):
        part.events.add().MergeFromString(NEW_FIELD)
        part.events.add(played=events_pb2.Played(seat=1, action=NEW_VALUE))
    if isinstance(part, view_pb2.View):
        part.history.add(seat=1, action=NEW_VALUE)


def an_added_choice(part):
    if isinstance(part, view_pb2.Update) and part.choices:
        part.choices.add().move.MergeFromString(NEW_FIELD)


def only_new_choices(part):
    if isinstance(part, moves_pb2.Choice):
        part.move.ParseFromString(NEW_FIELD)


def a_new_phase_for_the_house(part):
    if isinstance(part, view_pb2.View) and part.turn == 2:
        part.phase = NEW_VALUE


@pytest.fixture
def behind(club, users):
    """Runs commands as one user, whose server's answers are changed. Gives the last result."""

    async def run(change, *commands, status=0):
        async with rewriting((await club.host()).address, change) as server:
            me = users("me", GINRUMMY_SERVER=server)
            for words in commands[:-1]:
                await asyncio.to_thread(me.run, *words)
            result = await asyncio.to_thread(me.run, *commands[-1], status=status)
        assert "UNFAIR" not in result.stdout + result.stderr
        return result

    return run


@pytest.mark.parametrize(
    "change",
    [
        an_added_event,
        an_added_choice,
        new_field_in((view_pb2.View, events_pb2.Dealt, club_pb2.Match)),
        new_value_for(club_pb2.Player, "kind", club_pb2.PLAYER_KIND_PERSON),
        new_value_for(club_pb2.Ticket, "kind"),
        new_value_for(score_pb2.Sheet, "status"),
    ],
    ids=["event", "move kind", "fields", "player kind", "ticket kind", "match status"],
)
async def test_what_changes_nothing_is_skipped_and_the_deal_is_still_verified(behind, change):
    assert "Fair deal" in (await behind(change, PLAY)).stdout


@pytest.mark.parametrize(
    "change",
    [
        new_value_for(events_pb2.Played, "action", events_pb2.ACTION_DRAW),
        new_value_for(score_pb2.HandScore, "end"),
        new_value_for(score_pb2.Ending, "cause"),
        new_value_for(score_pb2.Bonus, "kind"),
        a_new_phase_for_the_house,
    ],
    ids=["action", "end", "cause", "bonus", "phase"],
)
async def test_a_game_that_cannot_be_checked_is_played_but_called_neither_fair_nor_unfair(
    behind, change
):
    result = await behind(change, PLAY)
    assert "the match" in result.stdout and "Fair deal" not in result.stdout
    assert UPGRADE in result.stderr


@pytest.mark.parametrize(
    "change",
    [
        new_field_in(rules_pb2.Rules),
        new_value_for(rules_pb2.Rules, "tie"),
        new_value_for(rules_pb2.Rules, "hand_size"),
        new_value_for(view_pb2.View, "phase", view_pb2.PHASE_DISCARD),
        only_new_choices,
    ],
    ids=["option", "option's word", "option's number", "phase", "move kind"],
)
async def test_a_game_that_cannot_be_played_is_refused_in_one_sentence(behind, change):
    (sentence,) = (await behind(change, PLAY, status=1)).stderr.splitlines()
    assert UPGRADE in sentence


@pytest.mark.parametrize("command", ["verify", "replay", "export", "review"])
async def test_a_past_match_that_cannot_be_read_whole_is_refused(behind, command):
    change = new_value_for(score_pb2.HandScore, "end")
    assert UPGRADE in (await behind(change, PLAY, ("history",), (command, "last"), status=1)).stderr


@pytest.mark.parametrize("cheat", ["secret", "stock"])
async def test_something_new_is_no_excuse_for_an_unfair_deal(club, users, cheat):
    def change(part):
        an_added_event(part)
        if cheat == "secret" and isinstance(part, events_pb2.Revealed):
            part.secret = bytes(32)
        if cheat == "stock" and isinstance(part, events_pb2.Dealt):
            part.stock.reverse()

    async with rewriting((await club.host()).address, change) as server:
        me = users("me", GINRUMMY_SERVER=server)
        assert "UNFAIR DEAL" in (await asyncio.to_thread(me.run, *PLAY, status=1)).stderr
        assert "MISMATCH" in (await asyncio.to_thread(me.run, "verify", "last", status=1)).stdout


async def test_lists_and_the_inbox_leave_out_only_what_is_new(club):
    def change(part):
        if isinstance(part, rules_pb2.Rules) and part.game_target != SHORT.rules.game_target:
            part.MergeFromString(NEW_FIELD)

    north, south = await club.player("north"), await club.player("south")
    known, new = await seated(north, south), await seated(north, south, None)
    tickets = [(await north.queue(terms)).id for terms in (SHORT, None)]
    async with (
        rewriting(club.hosts[0].address, change) as server,
        Client(server, north.token) as me,
    ):
        inbox = await anext(me.inbox())
        for listed in (await me.history(), await me.live_matches(), inbox.matches):
            assert [each.id for each in listed] == [known]
        for listed in (await me.open_tickets(), inbox.tickets):
            assert [each.id for each in listed] == tickets[:1]
        with pytest.raises(Refused, match=UPGRADE) as refused:
            await me.match(new)
        assert refused.value.reason == "UPGRADE_NEEDED"
