"""A Swiss of bots, played while every part is killed in turn."""

import asyncio
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle
from random import Random

from ginrummy_app.audit import audit
from ginrummy_bots.easy import easy
from ginrummy_client import Client, Clock, play_tournament
from tests.faults.deployment import Deployment
from tests.faults.injection import Fault, strike
from tests.faults.over_http import through_gateways
from tests.faults.players import PATIENCE_SECONDS
from tests.support.archives import archived_store
from tests.support.club import SHORT
from tests.support.tournaments import Event, names_in, wrong_standings

_ROLES = ("matchmaker", "redis", "matchmaker", "engine", "gateway", "bots", "archive")


async def swiss_through_kills(folder, seed, players=64, rounds=None):
    rng, kills, terms = Random(seed), Counter(), replace(SHORT, clock=Clock(600), rated=True)
    async with Deployment(folder, "single") as deployment:
        await deployment.start()

        async def client(name, role="matchmaker"):
            server = ",".join(rng.sample(deployment.addresses(role), 2))
            made = await deployment.enter_async_context(Client(server, patience=PATIENCE_SECONDS))
            if role == "gateway":
                through_gateways(made)
            await made.register(name, bot=True)
            return made

        organiser = await client("organiser")
        made = await organiser.tournaments.create(
            "Faults", "swiss", terms, rounds=rounds, break_seconds=1
        )
        bots = {
            f"bot{n}": await client(f"bot{n}", "gateway" if n % 2 else "matchmaker")
            for n in range(players - 2)
        }
        event = Event(organiser, made.id, bots)
        await event.calls.add(event.id, *bots, "easy", "medium")

        async def kill(role, replica, tasks):
            await strike(deployment, None, Fault("kill", role, replica, 0), tasks)
            kills[role] += 1

        async def kill_in_turn(tasks):
            for role in cycle(_ROLES):
                await asyncio.sleep(rng.uniform(0.5, 2))
                if kills.keys() >= set(_ROLES) and (await event.get()).is_over:
                    return
                await kill(role, rng.randrange(2), tasks)

        async def kill_while_pairing(tasks):
            """Both matchmakers, in the second after each round is due."""
            for number in range(1, (await event.when(lambda each: each.round)).planned_rounds):
                now = await event.when(
                    lambda each, n=number: each.next_round_time or each.round > n
                )
                due = now.next_round_time.timestamp() if now.next_round_time else 0
                await asyncio.sleep(due - time.time() + rng.random())
                await asyncio.gather(*(kill("matchmaker", each, tasks) for each in (0, 1)))
                await event.when(lambda each, n=number: each.round > n)

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(event.calls.start(event.id))
            tasks.create_task(kill_in_turn(tasks))
            tasks.create_task(kill_while_pairing(tasks))
            plays = {
                n: tasks.create_task(play_tournament(c, event.id, easy)) for n, c in bots.items()
            }
        tournament, archived = await event.get(), await deployment.count_archived()
        breaches = await _breaches(event, tournament, {n: t.result() for n, t in plays.items()})
        async with archived_store(deployment.redis.url, deployment.archive) as archive:
            found = await audit(archive.store)
        breaches += [*found.faults, *map(str, found.missing | found.stray)]
        breaches += ["A service logged an error."] * ("Unexpected" in deployment.output())
    return {
        "players": players,
        "rounds": tournament.round,
        "matches": found.matches,
        "streams_archived": archived,
        "kills": kills,
        "breaches": breaches,
    }


async def _breaches(event, tournament, seen):
    """The tournament against what each bot saw, and against each match's own sheet."""
    pairings = [pairing for each in tournament.rounds for pairing in each.pairings]
    found = [f"The standings are wrong for {name}." for name in wrong_standings(tournament)]
    if (tournament.status, tournament.round) != ("finished", tournament.planned_rounds):
        found.append(f"It is {tournament.status} in round {tournament.round}.")
    for pairing in pairings:
        match = await event.organiser.match(pairing.match_id)
        played = list(match.names), match.names.of(match.sheet.winner), match.sheet.totals
        if played != (names_in(pairing), pairing.winner.name, pairing.totals):
            found.append(f"Match {match.id} was counted with another result.")
    for line in (each for each in tournament.standings if each.player.name in seen):
        name = line.player.name
        own = [each.match_id for each in pairings if name in names_in(each)]
        made = [each.id for each in await event.organiser.history(name, 100)][::-1]
        profile = await event.organiser.profile(name)
        if not own == made == [each.id for each in seen[name]]:
            found.append(f"{name} played other matches than were paired.")
        if (profile.wins, profile.losses) != (line.wins, line.losses):
            found.append(f"The profile of {name} differs from the standings.")
    return found
