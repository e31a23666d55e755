"""The `admin` commands that run a club: on its store as the host, or remotely as an organiser."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeVar

import typer

from ginrummy_app.commands.stores import location_of, missing_file, with_host
from ginrummy_app.private_server import private_server
from ginrummy_cli import flags
from ginrummy_cli.errors import WrongUsage
from ginrummy_cli.output import emit, report, say, warn

if TYPE_CHECKING:
    from ginrummy_app.host import Host
    from ginrummy_client import Client

T = TypeVar("T")

Who = Annotated[str, typer.Argument(metavar="NAME")]
MatchId = Annotated[str, typer.Argument(metavar="ID")]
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
PublicUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL", envvar="GINRUMMY_PUBLIC_URL", help="The page's address, for links."
    ),
]


class Place(NamedTuple):
    store: str | None
    server: str | None = None
    name: str | None = None
    ca: Path | None = None

    def run(self, work: "Callable[[Client], Awaitable[T]]", must_exist: bool = True) -> T:
        from ginrummy_cli.session import run, signed_in
        from ginrummy_client import Client

        async def as_host(host: "Host") -> T:
            async with Client(str(host.address), host.signer.host_token(), patience=5) as client:
                return await work(client)

        async def as_organiser() -> T:
            choice = flags.ServerChoice(private_server, self.server, self.name, self.ca)
            async with signed_in(choice) as session:
                return await work(session.client)

        if self.name and not self.server:
            raise WrongUsage("--name says who you are at --server; on a store you are the host.")
        return run(as_organiser()) if self.server else with_host(self.store, as_host, must_exist)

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


def organiser(
    name: Who,
    remove: Annotated[bool, typer.Option("--remove", help="Make them no longer one.")] = False,
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """Make a member an organiser. They can then run the club from the page."""
    player = Place(store).run(lambda client: client.organiser.set_organiser(name, not remove))
    words = f"{player.label} is {'no longer' if remove else 'now'} an organiser."
    report(as_json, words, name=player.name, organiser=not remove)


def members(
    limit: flags.Limit = 1000,
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """List the members."""
    from ginrummy_cli.commands.members import print_members

    found = Place(store, server, me, ca).run(lambda client: client.members(limit + 1))
    print_members(found, limit, as_json, "Nobody has registered.")


def bans(
    limit: flags.Limit = 1000,
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """List the banned members."""
    from ginrummy_cli.commands.members import print_members

    found = Place(store, server, me, ca).run(lambda client: client.organiser.bans(limit + 1))
    print_members(found, limit, as_json, "Nobody is banned.")


def invite(
    count: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="How many.")] = 1,
    note: Annotated[str, typer.Option(metavar="TEXT", help="To know them by later.")] = "",
    public_url: PublicUrl = None,
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """Print invitations. Each registers one account on an invite-only server."""
    place = Place(store, server, me, ca)
    page, path = place.page(public_url), not server and missing_file(location_of(store, False))
    made = place.run(lambda client: client.organiser.invite(count, note), must_exist=False)
    if path:
        warn(f"Started a new store at {path}; the code is good only where that one is served.")
    for each in made:
        link = page and f"{page}#/invitation/{each.code}"
        words = f"{each.code}  {link}".strip()
        report(as_json, words, invitation=each.code, id=each.id, link=link or None)


def invitations(
    limit: flags.Limit = 1000,
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """List the invitations that have not been used."""
    from ginrummy_cli.json_output.matches import instant
    from ginrummy_cli.text.columns import columns
    from ginrummy_cli.text.phrases import more_lines, when

    found = Place(store, server, me, ca).run(lambda client: client.organiser.invitations(limit + 1))
    if as_json:
        for each in found[:limit]:
            emit({"id": each.id, "note": each.note, "created": instant(each.created)})
        return
    rows = [(each.id, when(each.created), each.note) for each in found[:limit]]
    say(*columns(rows) or ["No invitation is unused."], *more_lines(found, limit))


def revoke(
    invitation: Annotated[str, typer.Argument(metavar="ID", help="Its id, code or link.")],
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """Stop an invitation from working."""
    Place(store, server, me, ca).run(
        lambda client: client.organiser.revoke(invitation.rpartition("/")[2])
    )
    report(as_json, "The invitation is revoked.", revoked=True)


def sign_in_link(
    name: Who,
    public_url: PublicUrl = None,
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """Print a way in for a member who is locked out."""
    place = Place(store, server, me, ca)
    page, code = (
        place.page(public_url),
        place.run(lambda client: client.organiser.sign_in_code(name)),
    )
    link = page and f"{page}#/sign-in/{code}"
    words = f"The code for {name} is {code}. It works once, within a day.\n{link}".strip()
    report(as_json, words, name=name, code=code, link=link or None)


def reset_token(
    name: Who,
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """Print a new token for a player. Their other tokens and their password stop working."""
    token = with_host(store, lambda host: host.matchmaker.members.reset_token(name))
    report(as_json, token, name=name, token=token)


def ban(
    name: Who,
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """Lock a player out. Their tickets close, and they forfeit their open matches."""
    ended = Place(store, server, me, ca).run(lambda client: client.organiser.ban(name))
    sentence = f"{name} is banned. Matches ended: {', '.join(ended) or 'none'}."
    report(as_json, sentence, name=name, banned=True, matches=ended)


def unban(
    name: Who,
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """Let a banned player back in."""
    Place(store, server, me, ca).run(lambda client: client.organiser.unban(name))
    report(as_json, f"{name} may play again.", name=name, banned=False)


def rename(
    name: Who,
    new_name: Annotated[str, typer.Argument(metavar="NEW")],
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """Change a member's name."""
    player = Place(store, server, me, ca).run(
        lambda client: client.organiser.rename(name, new_name)
    )
    report(as_json, f"{name} is now called {player.name}.", name=player.name)


def abort(
    match: MatchId,
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """End a match with no result."""
    ended = Place(store, server, me, ca).run(lambda client: client.organiser.abort(match))
    report(as_json, f"Match {ended.id} is aborted.", id=ended.id, status="aborted")


def void(
    match: MatchId,
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """Take a result out of its players' totals and ratings."""
    voided = Place(store, server, me, ca).run(lambda client: client.organiser.void(match))
    report(as_json, f"The result of match {voided.id} is void.", id=voided.id, voided=True)


def acts(
    limit: flags.Limit = 50,
    store: flags.Store = None,
    server: Server = None,
    me: Me = None,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """List what the organisers and the host have done."""
    from ginrummy_cli.json_output.matches import act_json
    from ginrummy_cli.text.acts import act_sentence
    from ginrummy_cli.text.phrases import more_lines, when

    found = Place(store, server, me, ca).run(lambda client: client.organiser.acts(limit + 1))
    if as_json:
        for act in found[:limit]:
            emit(act_json(act))
        return
    lines = [f"{when(act.time)}  {act_sentence(act)}" for act in found[:limit]]
    say(*lines or ["Nothing has been done yet."], *more_lines(found, limit))


COMMANDS = (
    organiser,
    members,
    bans,
    invite,
    invitations,
    revoke,
    sign_in_link,
    reset_token,
    ban,
    unban,
    rename,
    abort,
    void,
    acts,
)
