"""What the matchmaker's servicers share: knowing who is calling."""

from ginrummy.v1 import club_pb2
from ginrummy_matchmaker.api.messages import player_message
from ginrummy_matchmaker.matchmaker import Matchmaker
from ginrummy_matchmaker.players.accounts import Account
from ginrummy_service.calls import Call


class BaseServicer:
    def __init__(self, matchmaker: Matchmaker) -> None:
        self._matchmaker = matchmaker

    async def _player(self, call: Call) -> Account:
        account = await self._matchmaker.accounts.authenticate(call.token)
        call.identify(account.id)
        return account

    async def _visitor(self, call: Call) -> Account | None:
        """The caller of a public call. A token is not needed, but a wrong one is refused."""
        return await self._player(call) if call.token else None

    async def _shown(self, account: Account) -> club_pb2.Player:
        return player_message(await self._matchmaker.lobby.rated(account))
