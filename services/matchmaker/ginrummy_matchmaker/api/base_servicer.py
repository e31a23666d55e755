"""What the matchmaker's servicers share: knowing who is calling, and writing the answer."""

from ginrummy.v1 import club_pb2
from ginrummy_matchmaker.api.lists import Lister
from ginrummy_matchmaker.api.messages import Messages, messages_for, player_message
from ginrummy_matchmaker.matchmaker import Matchmaker
from ginrummy_matchmaker.organising.members import HOST
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.repository import Stream
from ginrummy_service.calls import Call
from ginrummy_service.refusals import members_only


class BaseServicer:
    def __init__(self, matchmaker: Matchmaker) -> None:
        self._matchmaker, self._repository = matchmaker, matchmaker.repository

    async def _player(self, call: Call) -> Account:
        account = await self._matchmaker.accounts.authenticate(call.token)
        call.identify(account.id)
        return account

    async def _player_or_host(self, call: Call) -> Account:
        is_host = self._matchmaker.signer.claim_of(call.token) == "host"
        return HOST if is_host else await self._player(call)

    async def _visitor(self, call: Call) -> Account | None:
        """The caller of a public call. A token is not needed, but a wrong one is refused."""
        return await self._player(call) if call.token else None

    async def _reader(self, call: Call) -> Account | None:
        """The caller of a call that shows members or matches."""
        if self._matchmaker.settings.members_only and not call.token:
            raise members_only(call.api_level)
        return await self._visitor(call)

    async def _shown(self, account: Account) -> club_pb2.Player:
        return player_message(await self._matchmaker.lobby.rated(account))

    async def _messages(self, stream: Stream) -> Messages:
        return await messages_for(self._repository, [stream])

    def _lister(self, call: Call) -> Lister:
        return Lister(self._repository, call, call.history)
