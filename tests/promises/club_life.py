"""A club that has used everything added in version 1.1.0, and what its server says of it."""

import asyncio
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from google.protobuf.json_format import MessageToDict

from ginrummy_bots import bot_named
from ginrummy_client import Clock, Terms, play_match, play_tournament
from ginrummy_rules import Knock, preset
from tests.support.calls import METHODS, request_for
from tests.support.club import SHORT, played, seated
from tests.support.pads import at_table
from tests.support.tournaments import Event, turn_up

PASSWORD = "a password of 1.1.0"
NEW_OPTIONS = {"ace_runs": "high", "ace_value": 11, "gin_boxes": 2, "first_draw": "eleven"}


async def live(club):
    """Gives the tokens, codes and ids that a later version must still honour."""
    cat, dan = await club.player("Kat"), await club.player("Dan")
    olive = await club.organiser("Olive")
    kept = await _accounts(club, cat, olive)
    kept |= await _matches(cat, dan, olive)
    kept |= await _tournaments(cat, olive)
    return kept | {"tokens": {"cat": cat.token, "dan": dan.token, "olive": olive.token}}


async def _accounts(club, cat, olive):
    await cat.rename("Cat")
    await cat.set_password(PASSWORD)
    await (phone := await club.client()).sign_in_with_code(await cat.create_sign_in_code())
    used, revoked, _ = await olive.organiser.create_invitations(3, note="For Friday")
    await olive.organiser.revoke(revoked.id)
    await (await club.player("Gone", invitation=used.code)).close_account("Gone")
    return {"phone": phone.token}


async def _matches(cat, dan, olive):
    while not (mistake := (await cat.coach.practice()).exercise_id):
        reviewed = (await played(await seated(cat, dan), cat, dan)).id
    await cat.coach.show_answer(await cat.coach.exercise(mistake))

    rules = preset("house", game_target=5, match_games=2, **NEW_OPTIONS)
    terms = Terms(rules, Clock(1, 600), rated=True, from_memory=True)
    voided = await seated(dan, olive, terms)
    await asyncio.gather(
        play_match(dan, voided, _slow_to_knock), play_match(olive, voided, _slow_to_knock)
    )
    await olive.organiser.void(voided)
    await dan.answer_report((await olive.report(at_table("Olive", "Dan"))).match.id, confirm=True)
    waiting = await olive.report(at_table("Dan", "Olive"))

    paused = await seated(dan, olive, replace(SHORT, clock=Clock(600, 600)))
    await asyncio.gather(turn_up(dan, paused), turn_up(olive, paused))
    async with dan.sit(paused) as his, olive.sit(paused) as hers:
        await his.talk.say("one_moment")
        await hers.talk.give_time(90)
        await his.talk.set_pause(True)
        await hers.talk.set_pause(True)
    return {"reviewed": reviewed, "voided": voided, "paused": paused, "report": waiting.match.id}


def _slow_to_knock(view):
    """So that some of a reserve is spent."""
    move = bot_named("medium")(view)
    time.sleep(1.2 * isinstance(move, Knock))
    return move


async def _tournaments(cat, olive):
    calls = olive.tournaments

    async def made(title, format, *names, **options):
        event = Event(olive, (await calls.create(title, format, **options)).id, {})
        await calls.add(event.id, *names)
        return event

    online = await made(
        "Online", "round-robin", "Cat", "easy", "medium", terms=SHORT, break_seconds=0
    )
    await calls.start(online.id)
    await play_tournament(cat, online.id, bot_named("hard"))

    names = "Cat", "Eve", "Fay", "Gus", "Hal", "Ida"
    swiss = await made("Real cards", "swiss", *names, at_table=True, rounds=2, finals=2)
    await calls.start(swiss.id)
    await swiss.finish_round()
    first = (await swiss.get()).rounds[0].pairings[0]
    await swiss.report(*sorted((each.name for each in first.players), reverse=True))
    await calls.remove(swiss.id, "Ida")

    soon = datetime.now(UTC) + timedelta(seconds=1)
    missed = await made("Too few", "knockout", "Cat", starts=soon)
    await missed.when(lambda each: each.note)
    await calls.cancel(missed.id)
    return {"tournaments": [online.id, swiss.id, missed.id]}


def questions(kept):
    """Calls whose answers do not change with time, each with who makes it."""
    asked = [("olive", name, {}) for name in ("ListActs", "ListInvitations", "ListReports")]
    asked += [("cat", "ListDevices", {}), ("cat", "ListLeaders", {})]
    asked += [("cat", "GetTournament", {"tournament_id": each}) for each in kept["tournaments"]]
    asked += [(who, name, {}) for who in ("cat", "dan") for name in ("GetProfile", "ListMatches")]
    asked += [("dan", "GetRecord", {"match_id": kept["voided"]})]
    return [*asked, ("cat", "ReviewMatch", {"match_id": kept["reviewed"]})]


async def answer_to(club, kept, who, name, fields):
    call = club.raw()(name, request_for(name, **fields), kept["tokens"][who])
    is_stream = METHODS[name].server_streaming
    return MessageToDict([each async for each in call][-1] if is_stream else await call)
