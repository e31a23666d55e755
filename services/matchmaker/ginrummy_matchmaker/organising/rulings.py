"""An organiser's rulings on a match."""

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.matches.counting import uncount
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.matches.match_runner import MatchRunner
from ginrummy_matchmaker.organising.acts import Act, log_act
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.repository import Repository, Transaction
from ginrummy_service.refusals import not_now


class Rulings:
    def __init__(self, repository: Repository, runner: MatchRunner) -> None:
        self._repository, self._runner = repository, runner

    async def abort(self, by: Account, match_id: str) -> Match:
        match = await self._runner.halt(await self._runner.load(match_id), None)
        if match.sheet.status != "aborted":
            raise not_now(
                "MATCH_OVER",
                f"Match {match.id} was already over, so its result stands unless you void it.",
            )

        async def work(transaction: Transaction) -> None:
            # The engine's write cannot carry the act, so a retry adds it if it is missing.
            if not (act := await self._repository.load(Act, f"abort-{match.id}")).exists:
                log_act(transaction, by, "aborted", match.players(), match.id, act_id=act.id)

        if (ending := match.sheet.games[-1].ending) and ending.cause == "host":
            await self._repository.atomically(by.id, work)
        return match

    async def void(self, by: Account, match_id: str) -> Match:
        async def work(transaction: Transaction) -> Match:
            match, _ = await self._runner.advance(await self._runner.load(match_id))
            if match.is_voided:
                return match
            if not match.is_over:
                raise not_now("MATCH_NOT_OVER", f"Match {match.id} is not over; abort it instead.")
            if not match.sheet.winner:
                raise not_now("NO_RESULT", f"Match {match.id} was aborted, so it has no result.")
            await uncount(self._repository, transaction, match)
            log_act(transaction, by, "voided", match.players(), match.id)
            return transaction.add(match, stored.Entry(voided=stored.Voided()))

        return await self._repository.atomically(by.id, work)
