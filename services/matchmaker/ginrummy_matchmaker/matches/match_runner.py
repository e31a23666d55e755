"""Moving matches on: creating each game, and settling it once.

What is pending follows from a match's state, so any replica can do it, at any time, again.
"""

from grpc import StatusCode

from ginrummy_matchmaker.ids import checked_id
from ginrummy_matchmaker.matches.counting import count
from ginrummy_matchmaker.matches.engine_client import EngineClient
from ginrummy_matchmaker.matches.match import Match, settling
from ginrummy_matchmaker.repository import Repository
from ginrummy_rules.errors import quoted
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.settlement import GameResult, settle_game, settle_match
from ginrummy_rules.seats import Seat
from ginrummy_service import metrics
from ginrummy_service.refusals import Refusal, not_found
from ginrummy_service.store.errors import Conflict


class MatchRunner:
    def __init__(self, repository: Repository, engines: EngineClient) -> None:
        self._repository, self._engines = repository, engines

    async def load(self, match_id: str) -> Match:
        match = await self._repository.load(Match, checked_id(match_id, "a match id"))
        if not match.exists:
            raise not_found("NO_SUCH_MATCH", f"There is no match {quoted(match_id.strip())}.")
        return match

    async def advance(self, match: Match) -> tuple[Match, GameResult | None]:
        """The match with all that was pending done, and its game in progress."""
        while not match.is_over:
            game_id = match.game_ids[-1]
            results = (await self._engines.results([match])).by_game
            if game_id not in results:
                await self._engines.create_game(match)
                return match, GameResult((), None)
            result = results[game_id]
            if result is None:
                raise Refusal(
                    StatusCode.DATA_LOSS,
                    "DAMAGED",
                    f"The stored game {game_id} cannot be read; the host can abort its match.",
                )
            if result.ending is None:
                return match, result
            match = await self._settle(match, result)
        return match, None

    async def halt(self, match: Match, forfeiter: Seat | None) -> Match:
        """For the host: ends a match by a seat's forfeit, or with None aborts it."""
        while not match.is_over:
            try:
                match, playing = await self.advance(match)
                if playing:
                    await self._engines.halt(match.game_ids[-1], forfeiter)
            except Refusal as refusal:
                if refusal.reason != "DAMAGED":
                    raise
                match = await self._settle(match, GameResult((), Ending("host", None)))
        return match

    async def _settle(self, match: Match, result: GameResult) -> Match:
        """One conditional write covers the sheet, ratings and records, so it happens once."""
        rules, transaction = match.rules, self._repository.transaction()
        sheet = settle_match(rules, [*match.sheet.games, settle_game(rules, result)])
        ratings = await count(self._repository, transaction, match, sheet) if sheet.winner else []
        settled = transaction.add(match, settling(sheet, ratings))
        try:
            await transaction.commit()
        except Conflict:
            return await self._repository.load(Match, match.id)
        if settled.is_over:
            metrics.MATCHES.labels(sheet.status).inc()
        return settled
