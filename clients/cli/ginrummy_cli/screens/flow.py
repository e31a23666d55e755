"""From an intent to the screens, and the few lines that are left in the terminal afterwards."""

from ginrummy_cli.errors import Failure
from ginrummy_cli.intents import (
    Intent,
    command_line,
    match_to_resume,
    offer,
    require_player,
    tournament_to_play,
)
from ginrummy_cli.output import say
from ginrummy_cli.screens.app import GinApp
from ginrummy_cli.screens.base.online_app import Start
from ginrummy_cli.session import Session, briefly
from ginrummy_cli.text.matches import closed_sentence, deal_check_sentence, outcome_phrase
from ginrummy_client import Sitting
from ginrummy_rules.seats import other


async def run_screens(session: Session, intent: Intent) -> None:
    app = GinApp(session, await prepare_start(session, intent))
    app.terms = intent.terms or app.terms
    app.preferences.tutor |= intent.tutor
    try:
        await app.run_until_exit()
    finally:
        session.client.on_trouble(lambda _: None)
        await finish(app)


async def prepare_start(session: Session, intent: Intent) -> Start:
    """Does all that can be refused before a screen opens, so that a refusal is one sentence."""
    client = session.client
    if intent.kind == "watch":
        return await client.watch(await session.match_id(intent.target)).__aenter__()
    if intent.kind == "resume":
        return await _seat(session, await match_to_resume(session, intent.target))
    if intent.kind == "tournament":
        return await tournament_to_play(session, intent.target)
    if intent.kind == "exercise":
        await session.recognise()
        return await client.coach.exercise(intent.target)
    if intent.kind == "practice":
        await require_player(session)
        return "practice"
    await session.sign_in()
    if intent.kind == "lobby":
        return None
    if intent.kind in ("join", "accept"):
        ticket = await client.ticket(intent.target)
        if intent.kind == "accept" or ticket.status != "open" or ticket.owner.name == session.name:
            ticket = await client.accept(ticket.id)
    else:
        ticket = await offer(session, intent)
    if ticket.match_id:
        return await _seat(session, ticket.match_id)
    if ticket.status != "open":
        raise Failure(closed_sentence(ticket))
    return ticket


async def finish(app: GinApp) -> None:
    session, unfinished = app.session, []
    closed = app.waiting_on and await briefly(app.client.cancel(app.waiting_on.id))
    if closed and closed.match_id:
        unfinished.append(closed.match_id)
    for match_id, live in app.live_matches.items():
        await briefly(live.sitting.refresh())
        match, seat = live.match, live.seat or 1
        if match.is_over:
            again = command_line(session, "replay", match_id)
            opponent, outcome = match.labels.of(other(seat)), outcome_phrase(match, seat)
            say(f"Against {opponent}: {outcome}. To see it again: {again}")
        else:
            unfinished.append(match_id)
    for match_id in dict.fromkeys(unfinished):
        say(f"The match is saved. To go on: {command_line(session, 'resume', match_id)}")
    clocks = [each.clocks for each in app.live_matches.values() if not each.match.is_over]
    if any(each.reserves and not each.paused for each in clocks):
        say("Its clock keeps running.")
    for match, check in app.unfair_deals():
        raise Failure(f"Match {match.id}: {deal_check_sentence(check)}")


async def _seat(session: Session, match_id: str) -> Sitting:
    sitting = await session.client.sit(match_id).__aenter__()
    if not sitting.seat:
        command = command_line(session, "watch", sitting.match.id)
        raise Failure(f"You are not playing in that match; follow it with: {command}")
    return sitting
