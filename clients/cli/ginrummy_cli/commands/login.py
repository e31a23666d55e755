"""`ginrummy login`: choosing a server and a name, and looking after the name's token."""

import math
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say, warn
from ginrummy_cli.secret_input import read_secret

if TYPE_CHECKING:
    from ginrummy_cli.session import Session


@with_flag_groups
def login(
    common: flags.Common,
    player: Annotated[str, typer.Argument(metavar="[NAME]", help="Default: as before.")] = "",
    token: Annotated[
        str | None,
        typer.Option(
            "--token", metavar="TOKEN", help="One from another machine; - reads it unseen."
        ),
    ] = None,
    code: Annotated[
        str | None,
        typer.Option("--code", metavar="CODE", help="From another device, or an organiser."),
    ] = None,
    password: Annotated[
        bool, typer.Option("--password", help="Ask for the name's password, unseen.")
    ] = False,
    show_token: Annotated[
        bool, typer.Option("--show-token", help="Print the token, for another machine.")
    ] = False,
    new_token: Annotated[
        bool, typer.Option("--new-token", help="Replace the token; the old one stops working.")
    ] = False,
    invitation: Annotated[
        str, typer.Option(metavar="CODE", help="For a server that registers by invitation.")
    ] = "",
    bot: Annotated[bool, typer.Option("--bot", help="Register it as a bot's account.")] = False,
) -> None:
    """Register or sign in, and remember the server and the name."""
    from ginrummy_cli.json_output.matches import player_json
    from ginrummy_cli.running import run
    from ginrummy_cli.saved_login import remember
    from ginrummy_cli.session import BRIEF_SECONDS, opened

    choice = common.choice._replace(name=player or common.name)
    ways_in = (token is not None) + (code is not None) + password
    if ways_in > 1:
        raise WrongUsage("Choose one of --token, --code and --password.")
    only_shows = show_token and not (ways_in or new_token or common.as_json)
    if token == "-":
        token = read_secret("Token")
    typed = read_secret("Password") if password else None

    async def log_in() -> None:
        # A new token whose answer is given up on is lost, and the old one with it.
        patience = math.inf if new_token else BRIEF_SECONDS
        async with opened(choice, patience=patience) as session:
            if session.is_private and (ways_in or show_token or new_token):
                raise WrongUsage("Private play needs no token; name a server with --server.")
            if only_shows and (kept := await _token_if_unreachable(session)):
                say(kept)
                return
            if code is not None:
                await session.client.sign_in_with_code(code.rpartition("/")[2])  # Or its link.
            elif typed is not None:
                await session.client.sign_in_with_password(session.name, typed)
            if ways_in:
                given = session.client.token if token is None else token
                await _adopt(session, given, check_name=bool(choice.name) and code is None)
            is_new = await session.recognise() is None
            me = await session.sign_in(bot, invitation)
            if bot and not me.is_bot:
                raise Failure(f"{me.name} is a person's account; give the bot another name.")
            if is_new and not common.as_json:
                warn(f"Registered the new name {me.name}.")
            session.keyring.set_usual_name(me.name)
            remember(session.choice)
            if new_token:
                old = session.client.token
                session.keyring.keep(me.name, await session.client.replace_token(), old)
            shown = {"token": session.client.token} if show_token else {}
            if common.as_json:
                emit(player_json(me) | {"server": session.server} | shown)
            elif show_token:
                say(session.client.token)
            else:
                where = "on this machine" if session.is_private else f"at {session.server}"
                renewed = " Your old token no longer works." if new_token else ""
                say(f"You are {me.label} {where}.{renewed}")

    run(log_in())


async def _token_if_unreachable(session: "Session") -> str:
    """A member needs it most when the server has moved."""
    from ginrummy_client import Unreachable

    if kept := session.keyring.tokens(session.name):
        try:
            await session.recognise()
        except Unreachable:
            warn(f"The server at {session.server} does not answer, so this token is unchecked.")
            return kept[0]
    return ""


async def _adopt(session: "Session", token: str, check_name: bool) -> None:
    from ginrummy_wire.names import name_key

    if not token.strip():
        raise Failure("The token is empty; `ginrummy login --show-token` prints one.")
    session.client.token = token
    owner = await session.client.account()
    if check_name and name_key(owner.name) != name_key(session.name):
        raise Failure(f"That token belongs to {owner.label}, not to {session.name}.")
    session.keyring.keep(owner.name, session.client.token)
    session.player = owner
