"""Running tournaments in tests, and a naive recount of their standings."""

from ginrummy_rules import Resign
from tests.support.club import SHORT, eventually


def recount(format, players, rounds):
    """Each player's rank, wins, losses and spread, straight from the manual's words.

    A round is whether it is a knockout's, and its results as (players, winner, totals).
    """
    league = [result for is_knockout, results in rounds if not is_knockout for result in results]
    every = [result for _, results in rounds for result in results]

    def wins(player, results):
        return len([1 for _, winner, _ in results if winner == player])

    def matches(player, results):
        return [each for each in results if player in each[0] and len(each[0]) == 2]

    def spread(player, results):
        leads = [
            totals[0] - totals[1] if pair[0] == player else totals[1] - totals[0]
            for pair, _, totals in matches(player, results)
            if totals
        ]
        return sum(sorted([-250, lead, 250])[1] for lead in leads)

    def merit(player):
        opponents = [p for pair, _, _ in matches(player, league) for p in pair if p != player]
        tied = [each for each in players if wins(each, league) == wins(player, league)]
        among = [each for each in matches(player, league) if set(each[0]) <= set(tied)]
        second = (
            sum(wins(p, league) for p in opponents) if format == "swiss" else wins(player, among)
        )
        knockouts = [results for is_knockout, results in rounds if is_knockout]
        far = [
            number + (winner == player)
            for number, results in enumerate(knockouts, 1)
            for pair, winner, _ in results
            if player in pair
        ]
        return max(far, default=0), wins(player, league), second, spread(player, league)

    merits = {player: merit(player) for player in players}
    return {
        player: (
            1 + len([1 for other in players if merits[other] > merits[player]]),
            wins(player, every),
            len([1 for _, winner, _ in matches(player, every) if winner != player]),
            spread(player, every),
        )
        for player in players
    }


def names_in(pairing):
    return [each.name for each in pairing.players]


def wrong_standings(tournament):
    rounds = [
        (
            each.knockout_of > 0,
            [
                (names_in(p), p.winner and p.winner.name, p.totals)
                for p in each.pairings
                if p.is_decided
            ],
        )
        for each in tournament.rounds
    ]
    shown = {e.player.name: (e.rank, e.wins, e.losses, e.spread) for e in tournament.standings}
    right = recount(tournament.format, list(shown), rounds)
    return {name: (line, right[name]) for name, line in shown.items() if line != right[name]}


class Event:
    """One tournament, through its organiser's client. `players` has the members' clients."""

    def __init__(self, organiser, tournament_id, players):
        self.organiser, self.id, self.players = organiser, tournament_id, players
        self.calls = organiser.tournaments

    @classmethod
    async def online(cls, club, format, names, terms=SHORT, start=True, **options):
        organiser, options = await club.player("olive"), {"break_seconds": 0} | options
        made = await organiser.tournaments.create("Friday", format, terms, **options)
        event = cls(organiser, made.id, {name: await club.player(name) for name in names})
        for client in event.players.values():
            await client.tournaments.join(made.id)
        if start:
            await event.calls.start(made.id)
        return event

    @classmethod
    async def at_table(cls, club, format, names, start=True, **options):
        organiser = await club.player("olive")
        made = await organiser.tournaments.create("Friday", format, at_table=True, **options)
        await organiser.tournaments.add(made.id, *names)
        if start:
            await organiser.tournaments.start(made.id)
        return cls(organiser, made.id, {})

    async def get(self):
        return await self.calls.get(self.id)

    async def when(self, condition):
        async def found():
            return condition(tournament := await self.get()) and tournament

        return await eventually(found, 200)

    async def waiting(self):
        """The latest round's pairings that have no result."""
        return [each for each in (await self.get()).rounds[-1].pairings if not each.is_decided]

    async def report(self, winner, loser, totals=(200, 50), **options):
        return await self.calls.report(self.id, winner, loser, totals, **options)

    async def finish_round(self):
        """The name that comes first in the alphabet wins."""
        for pairing in await self.waiting():
            await self.report(*sorted(names_in(pairing)))

    async def entrant(self, name):
        return next(each for each in (await self.get()).standings if each.player.name == name)


async def turn_up(client, match_id, resigning=False):
    """Sits at a match until its cards are dealt, or until it is over. Then resigns, if asked."""
    async with client.sit(match_id) as sitting:
        async for news in sitting:
            if getattr(getattr(news, "view", None), "cards", None):
                if not resigning:
                    break
                await sitting.move(Resign())
        return sitting.match
