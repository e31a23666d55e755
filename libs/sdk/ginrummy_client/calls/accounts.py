"""Getting an account, and looking after it."""

import platform

from ginrummy.v1 import account_pb2
from ginrummy.v1 import matchmaker_pb2 as api
from ginrummy_client.calls.base import BaseCalls, new_request_id
from ginrummy_client.models.club import Device, Player, ServerInfo, read_device, read_player


class AccountCalls(BaseCalls):
    async def register(
        self, name: str, *, bot: bool = False, invitation: str = "", request_id: str = ""
    ) -> Player:
        """Makes an account, and takes its token. Keep `token`: it cannot be shown again."""
        request = api.RegisterRequest(
            name=name, bot=bot, invitation=invitation, request_id=request_id or new_request_id()
        )
        return await self._take_token(request)

    async def sign_in_with_code(self, code: str) -> Player:
        """Takes a token for the account that made this code. Keep `token`."""
        request = account_pb2.SignInRequest(code=code, request_id=new_request_id())
        return await self._take_token(request)

    async def sign_in_with_password(self, name: str, password: str) -> Player:
        given = account_pb2.SignInRequest.Password(name=name, password=password)
        request = account_pb2.SignInRequest(password=given, request_id=new_request_id())
        return await self._take_token(request)

    async def create_sign_in_code(self) -> str:
        """A code that signs one more device in, within ten minutes."""
        return str((await self._ask(account_pb2.CreateSignInCodeRequest())).code)

    async def set_password(self, password: str) -> None:
        """An empty one removes it."""
        await self._ask(account_pb2.SetPasswordRequest(password=password))

    async def devices(self) -> list[Device]:
        listed = await self._ask(account_pb2.ListDevicesRequest())
        return list(map(read_device, listed.devices))

    async def sign_out(self, device_id: str) -> None:
        await self._ask(account_pb2.SignOutRequest(device_id=device_id))

    async def server_info(self) -> ServerInfo:
        catalogue = await self._ask(api.GetCatalogueRequest())
        return ServerInfo(public_address=catalogue.public_address, public_url=catalogue.public_url)

    async def account(self) -> Player:
        return read_player((await self._ask(api.GetAccountRequest())).player)

    async def replace_token(self) -> str:
        self.token = (await self._ask(api.ReplaceTokenRequest(request_id=new_request_id()))).token
        return self._token

    async def rename(self, name: str) -> Player:
        return read_player((await self._ask(account_pb2.RenameRequest(name=name))).player)

    async def close_account(self, name: str) -> None:
        """Closes your account for good. Give its name, to show that you mean it."""
        await self._ask(account_pb2.CloseAccountRequest(name=name))

    async def _take_token(self, request: api.RegisterRequest | account_pb2.SignInRequest) -> Player:
        request.device_name = f"Terminal on {platform.system().replace('Darwin', 'macOS')}"
        response = await self._servers.ask(request, "")
        self.token = response.token
        return read_player(response.player)
