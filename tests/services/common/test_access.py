"""Every call, with no token, a wrong one, and another player's."""

import asyncio

from ginrummy.v1 import engine_pb2, moves_pb2
from ginrummy_rules.record import read_record, write_record
from ginrummy_service.signing import SEAT_TOKEN_MS, Signer
from ginrummy_wire.replicas import Replicas
from tests.support.bare_game import BareGame
from tests.support.calls import METHODS, outcome, request_for
from tests.support.club import played, read_to_the_end, refusal, seated
from tests.support.pads import at_table

OK, WHO, NO, HIDDEN = "OK", "UNAUTHENTICATED", "PERMISSION_DENIED", "NOT_FOUND"
RESIGN = moves_pb2.Move(resign=moves_pb2.Move.Resign())


def table(game, ticket, device, report, tournament):
    """For each call: a request about north, and its answers to nobody and to a stranger."""
    own, match = {"ticket_id": ticket}, {"match_id": game.match_id}
    event = {"tournament_id": tournament}
    seat_1 = {"game_id": game.id, "perspective": engine_pb2.PERSPECTIVE_SEAT_1}
    return {
        "Play": ({"start": {"game_id": game.id}}, OK, WHO),
        "SubmitMove": ({"game_id": game.id, "move": RESIGN}, WHO, WHO),
        "GetUpdate": (seat_1, NO, WHO),
        "ListUpdates": (seat_1, NO, WHO),
        "WatchGame": ({"game_id": game.id}, OK, WHO),
        "CreateGame": ({"game_id": "mine"}, WHO, WHO),
        "GetResults": ({"game_ids": [game.id]}, WHO, WHO),
        "HaltGame": ({"game_id": game.id}, WHO, WHO),
        "TakeHouseTurns": ({"levels": ["easy"]}, WHO, WHO),
        "Register": ({"name": "north"}, "ALREADY_EXISTS", "ALREADY_EXISTS"),
        "GetAccount": ({}, WHO, OK),
        "GetCatalogue": ({}, OK, OK),
        "CreateTicket": ({"rematch_of": game.match_id}, WHO, NO),
        "GetTicket": (own, HIDDEN, HIDDEN),
        "WatchTicket": (own, WHO, HIDDEN),
        "CancelTicket": (own, WHO, HIDDEN),
        "AcceptTicket": (own, WHO, HIDDEN),
        "DeclineTicket": (own, WHO, HIDDEN),
        "ListTickets": ({}, OK, OK),
        "WatchInbox": ({}, WHO, OK),
        "GetMatch": (match, OK, OK),
        "ListMatches": ({"name": "north"}, OK, OK),
        "ListLiveMatches": ({}, OK, OK),
        "GetProfile": ({"name": "north"}, OK, OK),
        "ListLeaders": ({}, OK, OK),
        "ExplainRules": ({}, OK, OK),
        "GetRecord": (match, "FAILED_PRECONDITION", "FAILED_PRECONDITION"),
        "CreateSignInCode": ({}, WHO, OK),
        "SignIn": ({"password": {"name": "north", "password": ""}}, NO, NO),
        "SetPassword": ({"password": ""}, WHO, OK),
        "ListDevices": ({}, WHO, OK),
        "SignOut": ({"device_id": device}, WHO, OK),  # Which leaves north's device alone.
        "WatchTable": ({"game_id": game.id}, WHO, WHO),
        "Say": ({"game_id": game.id, "phrase": 1}, WHO, WHO),
        "GiveTime": ({"game_id": game.id}, WHO, WHO),
        "SetPause": ({"game_id": game.id, "paused": True}, WHO, WHO),
        "ListMembers": ({}, WHO, OK),
        "Rename": ({"name": "north"}, WHO, "ALREADY_EXISTS"),
        "CloseAccount": ({"name": "north"}, WHO, "INVALID_ARGUMENT"),
        "ScorePad": ({}, OK, OK),
        "CreateReport": ({"record": write_record(at_table("north", "south")).encode()}, WHO, NO),
        "ListReports": ({}, WHO, OK),
        "AnswerReport": ({"match_id": report, "confirm": True}, WHO, HIDDEN),
        "SetOrganiser": ({"name": "east", "organiser": True}, WHO, NO),
        "ListBans": ({}, WHO, NO),
        "SetBan": ({"name": "north", "banned": True}, WHO, NO),
        "RenameMember": ({"name": "north", "new_name": "up"}, WHO, NO),
        "IssueSignInCode": ({"name": "north"}, WHO, NO),
        "CreateInvitations": ({}, WHO, NO),
        "ListInvitations": ({}, WHO, NO),
        "RevokeInvitation": ({"invitation": "any"}, WHO, NO),
        "AbortMatch": (match, WHO, NO),
        "VoidResult": (match, WHO, NO),
        "ListActs": ({}, WHO, NO),
        "CreateTournament": ({"title": "Mine", "format": 1}, WHO, OK),
        "GetTournament": (event, OK, OK),
        "WatchTournament": (event, OK, OK),
        "ListTournaments": ({"name": "north"}, OK, OK),
        "JoinTournament": (event, WHO, OK),
        "LeaveTournament": (event, WHO, OK),
        "AddEntrants": (event | {"names": ["south"]}, WHO, NO),
        "RemoveEntrant": (event | {"name": "north"}, WHO, NO),
        "StartTournament": (event, WHO, NO),
        "CancelTournament": (event, WHO, NO),
        "ReportResult": (event | {"names": ["north", "south"]}, WHO, NO),
        "PairRoundAgain": (event, WHO, NO),
        "ReviewMatch": (match, "FAILED_PRECONDITION", "FAILED_PRECONDITION"),
        "GetHint": (match, WHO, NO),
        "CheckMove": (match, WHO, NO),
        "ListLessons": ({}, OK, OK),
        "PlayExercise": ({"exercise_id": f"mistake-{game.match_id}-1-5"}, HIDDEN, HIDDEN),
        "FindPractice": ({}, WHO, OK),
        "MeasureProgress": ({}, WHO, OK),
        "ReplaceToken": ({}, WHO, OK),  # Last, since it ends the stranger's own token.
    }


async def test_no_call_does_more_for_a_stranger_than_it_should(club):
    game = await BareGame.made(club)
    elsewhere = await BareGame.made(club, names=("east", "west"))
    north, stranger = game.players[0], elsewhere.players[0]
    ticket = await north.challenge("south")
    report = await north.report(at_table("north", "south"))
    event = await north.tournaments.create("Friday", "swiss")
    await north.tournaments.join(event.id)
    calls = table(game, ticket.id, (await north.devices())[0].id, report.match.id, event.id)
    assert calls.keys() == METHODS.keys()
    replicas, forger = Replicas([club.hosts[0].address]), Signer("another secret altogether")
    club.push_async_callback(replicas.close)
    now = club.hosts[0].store.now()
    wrong = ["nonsense", north.token[:-2], forger.seat_token(game.id, 1, now)]
    wrong += [forger.control_token(), forger.sign("house.easy"), elsewhere.tokens[1]]
    wrong += [forger.player_token(north.token.partition(".")[0]), forger.host_token()]
    wrong += [club.hosts[0].signer.watch_token(elsewhere.match_id, "someone", now)]
    before = await game.update()
    for name, (fields, to_nobody, to_stranger) in calls.items():
        requests = [request_for(name, **fields)]
        answers = [(await outcome(replicas, name, requests, token))[0] for token in ("", *wrong)]
        assert answers == [to_nobody, *[WHO] * len(wrong)], name
        assert (await outcome(replicas, name, requests, stranger.token))[0] == to_stranger, name
    assert (await game.update()).version == before.version
    assert (await north.ticket(ticket.id)).status == "open"
    assert await north.reports() == [report]
    event = await north.tournaments.get(event.id)
    assert (event.status, [each.player.name for each in event.standings]) == ("open", ["north"])
    assert await (await club.admin()).acts() == []


async def test_a_members_only_club_shows_nobody_else_anything_of_its_members(club):
    await club.host(members_only=True)
    game = await BareGame.made(club)
    ticket = await game.players[0].invite()
    replicas, answered = Replicas([club.hosts[0].address]), set()
    club.push_async_callback(replicas.close)
    for name, (fields, _, _) in table(game, ticket.id, "", "", "").items():
        if (await outcome(replicas, name, [request_for(name, **fields)], ""))[0] != WHO:
            answered.add(name)
    about_gin = {"GetCatalogue", "ExplainRules", "ScorePad", "ListLessons"}
    assert answered == {"Register", "SignIn", *about_gin}


async def test_in_a_members_only_club_any_member_can_watch_and_replay(club):
    await club.host(members_only=True)
    ann, bob, cat = [await club.player(name) for name in ("ann", "bob", "cat")]
    match_id = await seated(ann, bob)
    async with cat.watch(match_id) as watching, ann.watch(match_id) as own:
        assert (await anext(aiter(own))).view.seat is None
        match, _ = await asyncio.gather(played(match_id, ann, bob), read_to_the_end(watching))
    assert (await cat.replay(match_id)).record.sheet == watching.match.sheet == match.sheet
    assert read_record(await cat.record_text(match_id)).sheet == match.sheet


async def test_only_a_matchs_players_are_given_its_seats(club):
    game = await BareGame.made(club)
    request = request_for("GetMatch", match_id=game.match_id)
    for token in ("", (await club.player("east")).token):
        assignment = (await game.call("GetMatch", request, token)).assignment
        assert (assignment.seat, assignment.seat_token) == (0, "")


async def test_a_public_ticket_is_still_only_its_owners_to_cancel(club):
    ann, bob = await club.player("ann"), await club.player("bob")
    ticket = await ann.queue()
    for name in ("CancelTicket", "DeclineTicket"):
        call = club.raw()(name, request_for(name, ticket_id=ticket.id), bob.token)
        assert await refusal(call) == (NO, "NOT_YOURS")


async def test_a_spectators_stream_cannot_move(club):
    game = await BareGame.made(club)
    stream = await game.stream(None)
    await stream.write(request_for("Play", submit={"move": RESIGN}))
    while not (response := await stream.read()).HasField("refusal"):
        assert not response.update.last
    assert response.refusal.reason == "NO_TOKEN"


async def test_a_seat_token_expires(club):
    game = await BareGame.made(club)
    host = club.hosts[0]
    game.tokens[1] = host.signer.seat_token(game.id, 1, host.store.now() - SEAT_TOKEN_MS - 1000)
    assert await refusal(game.update(1)) == (WHO, "TOKEN_EXPIRED")
