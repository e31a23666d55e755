"""`ginrummy members`: who is in the club, and who is there now."""

from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say

if TYPE_CHECKING:
    from ginrummy_client import Member


@with_flag_groups
def members(
    common: flags.Common,
    start: Annotated[str, typer.Argument(metavar="[START]", help="How their names begin.")] = "",
    online: Annotated[bool, typer.Option("--online", help="Only those who are there.")] = False,
    limit: flags.Limit = 100,
) -> None:
    """List the members, and who is online. `play --challenge NAME` challenges one."""
    from ginrummy_cli.running import run
    from ginrummy_cli.session import signed_in

    async def fetch() -> "list[Member]":
        async with signed_in(common.choice, private_too=True) as session:
            return await session.client.members(limit + 1, online=online, starting_with=start)

    if_none = "Nobody is online." if online else "Nobody fits."
    print_members(run(fetch()), limit, common.as_json, if_none)


def print_members(found: "list[Member]", limit: int, as_json: bool, if_none: str) -> None:
    from ginrummy_cli.json_output.matches import member_json
    from ginrummy_cli.text.matches import member_lines
    from ginrummy_cli.text.phrases import more_lines

    if as_json:
        for member in found[:limit]:
            emit(member_json(member))
    else:
        say(*member_lines(found[:limit]) or [if_none], *more_lines(found, limit))
