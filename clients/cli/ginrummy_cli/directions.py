"""Telling someone on another machine how to use a code. It never names a loopback address."""

import shlex
from typing import NamedTuple

from ginrummy_cli.session import Session
from ginrummy_cli.text.layout.qr_code import qr_lines
from ginrummy_wire.transport import Address

PRIVATE = "This is your private server; for other machines, see `ginrummy serve --help`."
_UNREACHABLE = "This server names no address for other machines; see `serve --listen` and `--web`."


class Directions(NamedTuple):
    link: str  # Empty if the server has no page that others can reach.
    command: str  # Empty if only the page can be reached.
    caveat: str  # Why the command names no server, if it does not.

    @property
    def ways(self) -> list[tuple[str, str]]:
        """What the other person does, and with what."""
        both = ("In a browser, open", self.link), ("In a terminal, type", self.command)
        return [way for way in both if way[1]]

    def lines(self) -> list[str]:
        code = qr_lines(self.link) if self.link else []
        return [
            *(f"{lead}: {text}" for lead, text in self.ways),
            *code,
            *[self.caveat] * bool(self.caveat),
        ]


async def to_join(session: Session, code: str) -> Directions:
    return await _directions(session, f"join/{code}", "play", "--join", code)


async def to_enter(session: Session, tournament_id: str) -> Directions:
    page = f"tournament/{tournament_id}"
    return await _directions(session, page, "tournament", "join", tournament_id)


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
    return Directions(link, "", "") if link else Directions("", command, _UNREACHABLE)
