"""A user's tokens, kept for each server in files that only they can read."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ginrummy_client.calls.base import new_request_id
from ginrummy_client.client import Client
from ginrummy_client.errors import Refused
from ginrummy_client.home import home, is_text, read_json_file, write_json_file
from ginrummy_client.models.club import Player
from ginrummy_rules.errors import quoted
from ginrummy_wire.names import name_key
from ginrummy_wire.transport import Address

LOCAL = "local"  # Stands for the embedded store, where a server's address would.


class Keyring:
    """The accounts on one server. A token is only ever offered to the server that issued it."""

    def __init__(self, server: str) -> None:
        addresses = [] if server == LOCAL else Address.parse_all(server)
        places = dict.fromkeys(map(_location_of, addresses)) or [LOCAL]
        self._own = [home() / "accounts" / quote(place, safe="") for place in places]
        # The accounts made in private play are in the store served, so their tokens are good there.
        serves_local = any(map(_serves_embedded_store, addresses))
        self._folders = [home() / "accounts" / LOCAL] if serves_local else self._own

    def usual_name(self) -> str | None:
        """The name that was last signed in with here, or else the first one used."""
        contents = (
            read_json_file(folder / "usual.json", name=is_text)
            for folder in self._own + self._folders
        )
        return next((content["name"] for content in contents if content), None)

    def set_usual_name(self, name: str) -> None:
        for folder in self._own:
            write_json_file(folder / "usual.json", {"name": name})

    def authority(self) -> Path | None:
        """The file of the private authority that this server was signed in to with."""
        content = read_json_file(self._own[0] / "authority.json", file=is_text)
        return Path(content["file"]) if content else None

    def set_authority(self, file: Path) -> None:
        for folder in self._own:
            write_json_file(folder / "authority.json", {"file": str(file)})

    def tokens(self, name: str) -> list[str]:
        """Newest first. Older ones stay, in case the address serves an earlier store again."""
        found = (token for content in self._token_files(name) for token in content["tokens"])
        return list(dict.fromkeys(found))

    def keep(self, name: str, token: str, replacing: str = "") -> None:
        older = [each for each in self.tokens(name) if each not in (token, replacing)]
        for path in self._paths(name):
            write_json_file(path, {"name": name, "tokens": [token, *older]})
        if self.usual_name() is None:
            self.set_usual_name(name)

    async def recognise(self, client: Client, name: str) -> Player | None:
        """Gives the client this name's token, if one is kept that the server knows."""
        for token in self.tokens(name):
            if player := await try_token(client, token):
                return player
        return None

    async def sign_in(
        self, client: Client, name: str, *, bot: bool = False, invitation: str = ""
    ) -> Player:
        """Signs the client in with a kept token, or registers the name if it is free."""
        if player := await self.recognise(client, name):
            return player
        # Kept before asking, so that a crash or a second process arrives at the same token.
        pending = self._paths(name)[0].with_suffix(".pending")
        request_id = new_request_id()
        write_json_file(pending, {"request_id": request_id}, replace=False)
        request_id = (read_json_file(pending, request_id=_is_token) or {}).get(
            "request_id", request_id
        )
        try:
            player = await client.register(
                name, bot=bot, invitation=invitation, request_id=request_id
            )
        except Refused as refusal:
            pending.unlink(missing_ok=True)
            if refusal.reason != "NAME_TAKEN":
                raise
            if player := await self.recognise(client, name):
                return player
            raise Refused("NAME_TAKEN", self._why_taken(name, refusal)) from None
        self.keep(player.name, client.token)
        pending.unlink(missing_ok=True)
        return player

    def _why_taken(self, name: str, refusal: Refused) -> str:
        way_in = "sign in with `ginrummy login NAME` and --code, --password or --token -"
        if self.tokens(name):
            return f"The server does not accept the token kept for {quoted(name)}; {way_in}."
        way_out = f"choose another with --name, or if it is yours, {way_in}"
        return f"{str(refusal).rstrip('.')}; {way_out}."

    def _paths(self, name: str) -> list[Path]:
        digest = hashlib.sha256(name_key(name).encode(errors="replace")).hexdigest()[:24]
        return [folder / f"{digest}.json" for folder in self._folders]

    def _token_files(self, name: str) -> list[dict[str, Any]]:
        return [
            content
            for path in self._paths(name)
            if (content := read_json_file(path, tokens=_are_tokens))
        ]


async def try_token(client: Client, token: str) -> Player | None:
    """Signs the client in with a token, or leaves it a visitor if the server does not know it."""
    client.token = token
    try:
        return await client.account()
    except Refused as refusal:
        client.token = ""
        if refusal.reason != "BAD_TOKEN":
            raise
        return None


def mark_serving(address: Address) -> Path:
    """Notes that this process serves the user's embedded store. Remove the file when it stops."""
    write_json_file(_serving(address), {"pid": os.getpid()})
    return _serving(address)


def _serving(address: Address) -> Path:
    return home() / "serving" / f"{address.port}.json"


def _serves_embedded_store(address: Address) -> bool:
    content = address.is_loopback and read_json_file(_serving(address), pid=_is_process_id)
    if not content:
        return False
    import psutil  # Late, since most commands never need it.

    try:
        return psutil.Process(content["pid"]).username() == psutil.Process().username()
    except psutil.Error:
        return False


def _is_process_id(number: int) -> bool:
    return isinstance(number, int) and 0 < number < 2**31


def _is_token(text: str) -> bool:
    return re.fullmatch(r"[!-~]{1,500}", text) is not None


def _are_tokens(tokens: list[str]) -> bool:
    return isinstance(tokens, list) and all(map(_is_token, tokens))


def _location_of(address: Address) -> str:
    return str(address._replace(host="127.0.0.1") if address.host == "localhost" else address)
