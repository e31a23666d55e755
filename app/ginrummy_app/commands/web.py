"""`ginrummy web`: solo play in a browser, on the same private server as in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure
from ginrummy_cli.output import emit, say


def web(
    context: typer.Context,
    name: flags.Name = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="Default: 7481, if it is free."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser, or only print the link.")] = True,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Play the house bots in a browser, on this machine."""
    import asyncio
    import tempfile

    from ginrummy_app.solo_page import solo_page
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened
    from ginrummy_client.keyring import LOCAL
    from ginrummy_service.server import CannotListen

    async def serve() -> None:
        async with opened(flags.ServerChoice(context.obj, LOCAL, name), house_bots=True) as session:
            me = await session.sign_in()
            async with solo_page(session.address, session.client.token, port) as link:
                if as_json:
                    emit({"name": me.name, "url": link})
                else:
                    say(f"You are {me.name}. If no browser opens, go to", f"  {link}")
                    say("The link is for you alone. Ctrl-C stops; your matches are kept.")
                with tempfile.TemporaryDirectory() as folder:
                    if browser:
                        _open_browser(link, Path(folder, "ginrummy.html"))
                    await asyncio.Event().wait()

    try:
        run(serve())
    except CannotListen as error:
        raise Failure(error) from None


def _open_browser(link: str, file: Path) -> None:
    """By way of a private file, since other users can read the command line of a browser."""
    import threading
    import webbrowser

    file.write_text(f'<meta http-equiv="refresh" content="0;url={link}"><a href="{link}">Play</a>')
    # Some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=[file.as_uri()], daemon=True).start()
