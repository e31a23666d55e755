"""`ginrummy rename` and `close-account`."""

import sys
from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import report, say


@with_flag_groups
def rename(common: flags.Common, new_name: Annotated[str, typer.Argument(metavar="NEW")]) -> None:
    """Change your name, in your past matches too."""
    from ginrummy_cli.json_output.matches import player_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import signed_in

    async def work() -> None:
        async with signed_in(common.choice, private_too=True) as session:
            player = await session.client.rename(new_name)
            session.note_rename(player.name)
            report(common.as_json, f"You are now {player.label}.", **player_json(player))

    run(work())


@with_flag_groups
def close_account(
    common: flags.Common,
    own_name: Annotated[str, typer.Argument(metavar="NAME", help="Its name, to be sure.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Close your account for good. `export --all` saves your records first."""
    from ginrummy_cli.running import run
    from ginrummy_cli.session import signed_in

    if not yes:
        if common.as_json or not sys.stdin.isatty():
            raise WrongUsage("Closing an account cannot be undone; add --yes if you mean it.")
        say("This cannot be undone. You forfeit your open matches, and can no longer export any.")
        if not typer.confirm("Close it?"):
            raise Failure("The account stays open.")

    async def work() -> None:
        async with signed_in(common.choice) as session:
            await session.client.close_account(own_name)

    run(work())
    report(common.as_json, "Your account is closed.", closed=True)
