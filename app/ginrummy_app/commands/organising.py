"""The `admin` commands that run a club: its members, invitations and results."""

import sys
from typing import Annotated

import typer

from ginrummy_app.commands.stores import ArchiveUrl, location_of, missing_file, with_host
from ginrummy_app.commands.target import Target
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
    player = Target(store, archive).run(
        lambda client: client.organiser.set_organiser(name, not remove)
    )
    words = f"{player.label} is {'no longer' if remove else 'now'} an organiser."
    report(as_json, words, name=player.name, organiser=not remove)


@with_flag_groups
def members(target: Target, limit: flags.Limit = 1000, as_json: flags.Json = False) -> None:
    """List the members."""
    from ginrummy_cli.commands.members import print_members

    found = target.run(lambda client: client.members(limit + 1))
    print_members(found, limit, as_json, "Nobody has registered.")


@with_flag_groups
def bans(target: Target, limit: flags.Limit = 1000, as_json: flags.Json = False) -> None:
    """List the banned members."""
    from ginrummy_cli.commands.members import print_members

    found = target.run(lambda client: client.organiser.bans(limit + 1))
    print_members(found, limit, as_json, "Nobody is banned.")


@with_flag_groups
def invite(
    target: Target,
    count: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="How many.")] = 1,
    note: Annotated[str, typer.Option(metavar="TEXT", help="To know them by later.")] = "",
    public_url: PublicUrl = None,
    as_json: flags.Json = False,
) -> None:
    """Print invitations. Each registers one account on an invite-only server."""
    page = target.page(public_url)
    path = not target.server and missing_file(location_of(target.store, must_exist=False))
    made = target.run(
        lambda client: client.organiser.create_invitations(count, note=note), must_exist=False
    )
    if path:
        warn(f"Started a new store at {path}; the code is good only where that one is served.")
    for each in made:
        link = page and f"{page}#/invitation/{each.code}"
        words = f"{each.code}  {link}".strip()
        report(as_json, words, invitation=each.code, id=each.id, link=link or None)
    if sys.stdout.isatty() and not as_json:
        at = target.server or "HOST:PORT"
        warn(f"Type a code in the page, or: ginrummy login NAME --server {at} --invitation CODE")


@with_flag_groups
def invitations(target: Target, limit: flags.Limit = 1000, as_json: flags.Json = False) -> None:
    """List the invitations that have not been used."""
    from ginrummy_cli.json_output.matches import instant
    from ginrummy_cli.text.layout.columns import columns
    from ginrummy_cli.text.phrases import more_lines, when

    found = target.run(lambda client: client.organiser.invitations(limit + 1))
    if as_json:
        for each in found[:limit]:
            emit({"id": each.id, "note": each.note, "created": instant(each.created)})
        return
    rows = [(each.id, when(each.created), each.note) for each in found[:limit]]
    say(*columns(rows) or ["No invitation is unused."], *more_lines(found, limit))


@with_flag_groups
def revoke(
    target: Target,
    invitation: Annotated[str, typer.Argument(metavar="ID", help="Its id, code or link.")],
    as_json: flags.Json = False,
) -> None:
    """Stop an invitation from working."""
    target.run(lambda client: client.organiser.revoke(invitation.rpartition("/")[2]))
    report(as_json, "The invitation is revoked.", revoked=True)


@with_flag_groups
def sign_in_link(
    target: Target, name: Who, public_url: PublicUrl = None, as_json: flags.Json = False
) -> None:
    """Print a sign-in code for a member who is locked out."""
    page = target.page(public_url)
    code = target.run(lambda client: client.organiser.create_sign_in_code(name))
    link = page and f"{page}#/sign-in/{code}"
    words = f"The code for {name} is {code}. It works once, within a day.\n{link}".strip()
    report(as_json, words, name=name, code=code, link=link or None)


def reset_token(
    name: Who, store: flags.Store = None, archive: ArchiveUrl = None, as_json: flags.Json = False
) -> None:
    """Print a new token for a member. Their other tokens and their password stop working."""
    token = with_host(store, archive, lambda host: host.matchmaker.members.reset_token(name))
    report(as_json, token, name=name, token=token)


@with_flag_groups
def ban(target: Target, name: Who, as_json: flags.Json = False) -> None:
    """Lock a member out. Their offers close, and they forfeit their open matches."""
    ended = target.run(lambda client: client.organiser.ban(name))
    sentence = f"{name} is banned. Matches ended: {', '.join(ended) or 'none'}."
    report(as_json, sentence, name=name, banned=True, matches=ended)


@with_flag_groups
def unban(target: Target, name: Who, as_json: flags.Json = False) -> None:
    """Let a banned member back in."""
    target.run(lambda client: client.organiser.unban(name))
    report(as_json, f"{name} may play again.", name=name, banned=False)


@with_flag_groups
def rename(
    target: Target,
    name: Who,
    new_name: Annotated[str, typer.Argument(metavar="NEW")],
    as_json: flags.Json = False,
) -> None:
    """Change a member's name."""
    player = target.run(lambda client: client.organiser.rename(name, new_name))
    report(as_json, f"{name} is now called {player.name}.", name=player.name)


@with_flag_groups
def abort(target: Target, match: MatchId, as_json: flags.Json = False) -> None:
    """End a match with no result."""
    ended = target.run(lambda client: client.organiser.abort(match))
    report(as_json, f"Match {ended.id} is aborted.", id=ended.id, status="aborted")


@with_flag_groups
def void(target: Target, match: MatchId, as_json: flags.Json = False) -> None:
    """Take a result out of its players' totals and ratings."""
    voided = target.run(lambda client: client.organiser.void(match))
    report(as_json, f"The result of match {voided.id} is voided.", id=voided.id, voided=True)


@with_flag_groups
def acts(target: Target, limit: flags.Limit = 50, as_json: flags.Json = False) -> None:
    """List what the organisers and the host have done."""
    from ginrummy_cli.json_output.matches import act_json
    from ginrummy_cli.text.club.acts import act_sentence
    from ginrummy_cli.text.phrases import more_lines, when

    found = target.run(lambda client: client.organiser.acts(limit + 1))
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
