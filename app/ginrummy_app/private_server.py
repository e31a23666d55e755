"""Starting the server for solo play, inside the command's own process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ginrummy_cli.errors import Failure
from ginrummy_cli.private_server import PrivateServer


def embedded_store() -> str:
    from ginrummy_client.home import home

    return str(home() / "ginrummy.db")


@asynccontextmanager
async def private_server(*, house_bots: bool) -> AsyncIterator[PrivateServer]:
    # Imported late, so that a command which needs no server loads none.
    import logging

    from ginrummy_app.host import hosting, private_settings
    from ginrummy_service.store.errors import StoreError

    logging.getLogger("ginrummy").disabled = True  # Its log would land in the middle of the table.
    try:
        async with hosting(private_settings(embedded_store(), house_bots)) as host:
            yield PrivateServer(str(host.address), host.token_for)
    except StoreError as error:
        raise Failure(error) from None
