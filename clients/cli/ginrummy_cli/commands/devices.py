"""`ginrummy devices` and `password`: the other ways into an account."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say
from ginrummy_cli.secret_input import read_secret

if TYPE_CHECKING:
    from ginrummy_cli.session import Session


@with_flag_groups
def devices(
    common: flags.Common,
    add: Annotated[
        bool, typer.Option("--add", help="Get a sign-in code for another device.")
    ] = False,
    sign_out: Annotated[
        str | None, typer.Option("--sign-out", metavar="ID", help="Stop a device's token.")
    ] = None,
) -> None:
    """List your devices, add one, or sign one out."""
    from ginrummy_cli.running import run
    from ginrummy_cli.session import signed_in

    if add and sign_out is not None:
        raise WrongUsage("Choose one of --add and --sign-out.")

    async def work() -> None:
        async with signed_in(common.choice) as session:
            if add:
                await _add(session, common.as_json)
            elif sign_out is not None:
                await _sign_out(session, sign_out.strip().lower(), common.as_json)
            else:
                await _list(session, common.as_json)

    run(work())


@with_flag_groups
def password(
    common: flags.Common,
    remove: Annotated[bool, typer.Option("--remove", help="Have no password.")] = False,
) -> None:
    """Set a password, which gets your account back on any device."""
    from ginrummy_cli.running import run
    from ginrummy_cli.session import signed_in

    typed = "" if remove else read_secret("New password")
    if not (typed or remove):
        raise Failure("The password is empty; --remove takes the old one away.")
    if typed and sys.stdin.isatty() and typed != read_secret("Again"):
        raise Failure("The two differ, so nothing has changed.")

    async def work() -> None:
        async with signed_in(common.choice) as session:
            await session.client.set_password(typed)

    run(work())
    if common.as_json:
        emit({"has_password": not remove})
    else:
        say("You have no password now." if remove else "Your password is set.")


async def _list(session: "Session", as_json: bool) -> None:
    from ginrummy_cli.text.layout.columns import columns
    from ginrummy_cli.text.phrases import when

    rows = []
    for each in await session.client.devices():
        if as_json:
            added = f"{each.added:%Y-%m-%dT%H:%M:%SZ}"
            emit({"id": each.id, "name": each.name, "added": added, "current": each.is_current})
        rows.append(
            (each.id, when(each.added), each.name or "Unnamed", "this one" * each.is_current)
        )
    if not as_json:
        say(*columns(rows))


async def _add(session: "Session", as_json: bool) -> None:
    from ginrummy_cli.directions import to_sign_in

    code = await session.client.create_sign_in_code()
    way = await to_sign_in(session, code)
    if as_json:
        emit({"code": code, "link": way.link or None})
        return
    say(f"The code is {code}. It works once, within ten minutes; show it to nobody else.")
    say(*way.lines())


async def _sign_out(session: "Session", device_id: str, as_json: bool) -> None:
    from ginrummy_rules.errors import quoted

    if device_id not in [each.id for each in await session.client.devices()]:
        raise Failure(f"No device has the id {quoted(device_id)}; `ginrummy devices` lists them.")
    await session.client.sign_out(device_id)
    emit({"id": device_id, "signed_out": True}) if as_json else say(f"{device_id} is signed out.")
