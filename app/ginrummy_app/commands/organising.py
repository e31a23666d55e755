"""The `admin` commands that run a club: its members, invitations and results."""

import sys
from typing import Annotated

import typer

from ginrummy_app.commands.place import Place
from ginrummy_app.commands.stores import ArchiveUrl, location_of, missing_file, with_host
from ginrummy_cli import flags
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, report, say, warn

Who = Annotated[str, typer.Argument(metavar="NAME")]
MatchId = Annotated[str, typer.Argument(metavar="ID")]
PublicUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL", envvar="GINRUMMY_PUBLIC_URL", help="The page's address, for links."
    ),
]


def organiser(
    name: Who,
    remove: Annotated[bool, typer.Option("--remove", help="Make them no longer one.")] = False,
    store: flags.Store = None,
    archive: ArchiveUrl = None,
    as_json: flags.Json = False,
) -> None:
    """Make a member an organiser. They can then run the club from the page."""
    player = Place(store, archive).run(
        lambda client: client.organiser.set_organiser(name, not remove)
    )
    words = f"{player.label} is {'no longer' if remove else 'now'} an organiser."
    report(as_json, words, name=player.name, organiser=not remove)


@with_flag_groups
def members(place: Place, limit: flags.Limit = 1000, as_json: flags.Json = False) -> None:
    """List the members."""
    from ginrummy_cli.commands.members import print_members

    found = place.run(lambda client: client.members(limit + 1))
    print_members(found, limit, as_json, "Nobody has registered.")


@with_flag_groups
def bans(place: Place, limit: flags.Limit = 1000, as_json: flags.Json = False) -> None:
    """List the banned members."""
    from ginrummy_cli.commands.members import print_members

    found = place.run(lambda client: client.organiser.bans(limit + 1))
    print_members(found, limit, as_json, "Nobody is banned.")


@with_flag_groups
def invite(
    place: Place,
    count: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="How many.")] = 1,
    note: Annotated[str, typer.Option(metavar="TEXT", help="To know them by later.")] = "",
    public_url: PublicUrl = None,
    as_json: flags.Json = False,
) -> None:
    """Print invitations. Each registers one account on an invite-only server."""
    page = place.page(public_url)
    path = not place.server and missing_file(location_of(place.store, must_exist=False))
    made = place.run(lambda client: client.organiser.invite(count, note), must_exist=False)
    if path:
        warn(f"Started a new store at {path}; the code is good only where that one is served.")
    for each in made:
        link = page and f"{page}#/invitation/{each.code}"
        words = f"{each.code}  {link}".strip()
        report(as_json, words, invitation=each.code, id=each.id, link=link or None)
    if sys.stdout.isatty() and not as_json:
        at = place.server or "HOST:PORT"
        warn(f"Type a code in the page, or: ginrummy login NAME --server {at} --invitation CODE")


@with_flag_groups
def invitations(place: Place, limit: flags.Limit = 1000, as_json: flags.Json = False) -> None:
    """List the invitations that have not been used."""
    from ginrummy_cli.json_output.matches import instant
    from ginrummy_cli.text.columns import columns
    from ginrummy_cli.text.phrases import more_lines, when

    found = place.run(lambda client: client.organiser.invitations(limit + 1))
    if as_json:
        for each in found[:limit]:
            emit({"id": each.id, "note": each.note, "created": instant(each.created)})
        return
    rows = [(each.id, when(each.created), each.note) for each in found[:limit]]
    say(*columns(rows) or ["No invitation is unused."], *more_lines(found, limit))


@with_flag_groups
def revoke(
    place: Place,
    invitation: Annotated[str, typer.Argument(metavar="ID", help="Its id, code or link.")],
    as_json: flags.Json = False,
) -> None:
    """Stop an invitation from working."""
    place.run(lambda client: client.organiser.revoke(invitation.rpartition("/")[2]))
    report(as_json, "The invitation is revoked.", revoked=True)


@with_flag_groups
def sign_in_link(
    place: Place, name: Who, public_url: PublicUrl = None, as_json: flags.Json = False
) -> None:
    """Print a way in for a member who is locked out."""
    page = place.page(public_url)
    code = place.run(lambda client: client.organiser.sign_in_code(name))
    link = page and f"{page}#/sign-in/{code}"
    words = f"The code for {name} is {code}. It works once, within a day.\n{link}".strip()
    report(as_json, words, name=name, code=code, link=link or None)


def reset_token(
    name: Who, store: flags.Store = None, archive: ArchiveUrl = None, as_json: flags.Json = False
) -> None:
    """Print a new token for a player. Their other tokens and their password stop working."""
    token = with_host(store, archive, lambda host: host.matchmaker.members.reset_token(name))
    report(as_json, token, name=name, token=token)


@with_flag_groups
def ban(place: Place, name: Who, as_json: flags.Json = False) -> None:
    """Lock a player out. Their tickets close, and they forfeit their open matches."""
    ended = place.run(lambda client: client.organiser.ban(name))
    sentence = f"{name} is banned. Matches ended: {', '.join(ended) or 'none'}."
    report(as_json, sentence, name=name, banned=True, matches=ended)


@with_flag_groups
def unban(place: Place, name: Who, as_json: flags.Json = False) -> None:
    """Let a banned player back in."""
    place.run(lambda client: client.organiser.unban(name))
    report(as_json, f"{name} may play again.", name=name, banned=False)


@with_flag_groups
def rename(
    place: Place,
    name: Who,
    new_name: Annotated[str, typer.Argument(metavar="NEW")],
    as_json: flags.Json = False,
) -> None:
    """Change a member's name."""
    player = place.run(lambda client: client.organiser.rename(name, new_name))
    report(as_json, f"{name} is now called {player.name}.", name=player.name)


@with_flag_groups
def abort(place: Place, match: MatchId, as_json: flags.Json = False) -> None:
    """End a match with no result."""
    ended = place.run(lambda client: client.organiser.abort(match))
    report(as_json, f"Match {ended.id} is aborted.", id=ended.id, status="aborted")


@with_flag_groups
def void(place: Place, match: MatchId, as_json: flags.Json = False) -> None:
    """Take a result out of its players' totals and ratings."""
    voided = place.run(lambda client: client.organiser.void(match))
    report(as_json, f"The result of match {voided.id} is void.", id=voided.id, voided=True)


@with_flag_groups
def acts(place: Place, limit: flags.Limit = 50, as_json: flags.Json = False) -> None:
    """List what the organisers and the host have done."""
    from ginrummy_cli.json_output.matches import act_json
    from ginrummy_cli.text.acts import act_sentence
    from ginrummy_cli.text.phrases import more_lines, when

    found = place.run(lambda client: client.organiser.acts(limit + 1))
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
