"""AccountService: translates calls, and decides nothing."""

from ginrummy.v1 import account_pb2 as api
from ginrummy_matchmaker.api.base_servicer import BaseServicer
from ginrummy_matchmaker.matchmaker import Matchmaker
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.devices import device_id, signed_in
from ginrummy_matchmaker.players.tokens import holder_of
from ginrummy_service.calls import Call
from ginrummy_service.limits import RateLimiter
from ginrummy_service.refusals import forbidden, invalid, over_limit
from ginrummy_wire.times import write_time


class AccountServicer(BaseServicer):
    def __init__(self, matchmaker: Matchmaker) -> None:
        super().__init__(matchmaker)
        self._devices = matchmaker.devices
        self._sign_ins = RateLimiter(matchmaker.settings.limits.sign_ins_an_hour, 3600)

    async def create_sign_in_code(
        self, _: api.CreateSignInCodeRequest, call: Call
    ) -> api.CreateSignInCodeResponse:
        code, expires_ms = await self._devices.new_code(await self._changing(call))
        return api.CreateSignInCodeResponse(code=code, expire_time=write_time(expires_ms))

    async def sign_in(self, request: api.SignInRequest, call: Call) -> api.SignInResponse:
        await self._visitor(call)
        if not self._sign_ins.try_take(call.address):
            raise over_limit(
                "TOO_MANY_SIGN_INS", "Too many sign-ins came from your address; wait a while."
            )
        device = request.device_name, request.request_id
        match request.WhichOneof("proof"):
            case "code":
                account, token = await self._devices.sign_in_by_code(request.code, *device)
            case "password":
                given = request.password.name, request.password.password
                account, token = await self._devices.sign_in_by_password(*given, *device)
            case _:
                raise invalid("BAD_REQUEST", "Give a code, or a name and its password.")
        return api.SignInResponse(player=await self._shown(account), token=token)

    async def set_password(
        self, request: api.SetPasswordRequest, call: Call
    ) -> api.SetPasswordResponse:
        account = await self._changing(call)
        if not request.HasField("password"):
            raise invalid("BAD_REQUEST", "Give a password, or an empty one to have none.")
        await self._devices.set_password(account, request.password)
        return api.SetPasswordResponse()

    async def list_devices(self, _: api.ListDevicesRequest, call: Call) -> api.ListDevicesResponse:
        account = await self._player(call)
        credentials = await self._devices.credentials(account)
        devices = signed_in(account, credentials)
        current = holder_of(call.token, devices)
        return api.ListDevicesResponse(
            devices=[
                api.Device(
                    id=device_id(each),
                    name=each.name,
                    create_time=write_time(each.time_ms),
                    current=each is current,
                )
                for each in devices
            ],
            has_password=bool(credentials.held.password_hash),
        )

    async def sign_out(self, request: api.SignOutRequest, call: Call) -> api.SignOutResponse:
        await self._devices.sign_out((await self._player(call)).id, request.device_id)
        return api.SignOutResponse()

    async def rename(self, request: api.RenameRequest, call: Call) -> api.RenameResponse:
        account = _own(await self._player(call))
        renamed = await self._matchmaker.accounts.rename(account.id, request.name)
        return api.RenameResponse(player=await self._shown(renamed))

    async def close_account(
        self, request: api.CloseAccountRequest, call: Call
    ) -> api.CloseAccountResponse:
        account = await self._matchmaker.accounts.authenticate(call.token, even_closed=True)
        await self._matchmaker.close_account(_own(account), request.name)
        return api.CloseAccountResponse()

    async def _changing(self, call: Call) -> Account:
        """The caller, who is about to make a code or a password."""
        account = _own(await self._player(call))
        self._matchmaker.accounts.count_change(account)
        return account


def _own(account: Account) -> Account:
    if account.is_house:
        raise forbidden("NOT_YOURS", "A house bot's token comes from the server's secret.")
    return account
