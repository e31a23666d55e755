"""Telling someone on another machine how to use a code. It never names a loopback address."""

import shlex
from typing import NamedTuple

from ginrummy_cli.session import Session
from ginrummy_wire.transport import Address

PRIVATE = "This is your private server; for other machines, see `ginrummy serve --help`."


class Directions(NamedTuple):
    link: str  # Empty if the server has no page that others can reach.
    command: str
    caveat: str  # Why the command names no server, if it does not.


async def to_join(session: Session, code: str) -> Directions:
    return await _directions(session, f"join/{code}", "play", "--join", code)


async def to_sign_in(session: Session, code: str) -> Directions:
    return await _directions(session, f"sign-in/{code}", "login", "--code", code)


async def _directions(session: Session, page: str, *words: str) -> Directions:
    command = shlex.join(["ginrummy", *words])
    if session.is_private:
        return Directions("", command, PRIVATE)
    info = await session.client.server_info()
    link = f"{info.public_url}#/{page}" if info.public_url else ""
    used = [str(each) for each in Address.parse_all(session.server) if not each.is_loopback]
    if server := ",".join(used) or info.public_address:
        return Directions(link, f"{command} --server {shlex.quote(server)}", "")
    why = "The command needs --server and an address that they can reach; see `serve --listen`."
    return Directions(link, command, why)
