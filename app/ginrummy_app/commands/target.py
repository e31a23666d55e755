"""Where an `admin` command works: on a store as its host, or at a server as an organiser."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeVar

import typer

from ginrummy_app.commands.stores import ArchiveUrl, with_host
from ginrummy_app.private_server import private_server
from ginrummy_cli import flags
from ginrummy_cli.errors import WrongUsage

if TYPE_CHECKING:
    from ginrummy_app.host import Host
    from ginrummy_client import Client

T = TypeVar("T")

# No variable gives these: one that is set for playing must not turn a command away from the store.
Server = Annotated[
    str | None,
    typer.Option(
        "--server", metavar="HOST:PORT", help="Work there as an organiser, not on a store."
    ),
]
Me = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="With --server: who you are.")
]


class Target(NamedTuple):
    store: flags.Store = None
    archive: ArchiveUrl = None
    server: Server = None
    me: Me = None
    ca: flags.Authority = None

    def run(self, work: "Callable[[Client], Awaitable[T]]", must_exist: bool = True) -> T:
        from ginrummy_cli.running import run
        from ginrummy_cli.session import signed_in
        from ginrummy_client import Client

        async def as_host(host: "Host") -> T:
            async with Client(str(host.address), host.signer.host_token(), patience=5) as client:
                return await work(client)

        async def as_organiser() -> T:
            choice = flags.ServerChoice(private_server, self.server, self.me, self.ca)
            async with signed_in(choice) as session:
                return await work(session.client)

        if self.me and not self.server:
            raise WrongUsage("--name says who you are at --server; on a store you are the host.")
        if self.server:
            return run(as_organiser())
        return with_host(self.store, self.archive, as_host, must_exist)

    def page(self, public_url: str | None) -> str:
        """The page's address; empty if it is not known."""
        from ginrummy_app.settings import Misconfigured
        from ginrummy_app.web_settings import read_public_url

        try:
            if self.server and not public_url:
                return self.run(lambda client: client.server_info()).public_url
            return read_public_url(public_url) if public_url else ""
        except Misconfigured as error:
            raise WrongUsage(error) from None
