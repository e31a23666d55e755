"""The base of the pages that list something from the server."""

from collections.abc import Iterable
from functools import partial

from textual.containers import Vertical
from textual.widget import Widget

from ginrummy_cli.screens.base.menus import Entry, Menu
from ginrummy_cli.screens.base.screen import BaseScreen
from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_client import ClientError

_FIRST_PAGE = 50


class ListScreen(BaseScreen):
    """A list from the server, which grows when its last line is chosen."""

    DEFAULT_CSS = """
    ListScreen Vertical { height: 1fr; align: center top; }
    ListScreen Menu { max-width: 110; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()

    async def entries(self, limit: int) -> list[Entry]:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield Vertical(self.menu)

    def on_mount(self) -> None:
        self._load(_FIRST_PAGE)

    def _load(self, limit: int) -> None:
        async def load() -> None:
            try:
                entries = await self.entries(limit)
            except ClientError as error:
                entries = [Entry(as_text(error))]
            if sum(each.action is not None for each in entries) >= limit:
                entries.append(Entry("More…", partial(self._load, 2 * limit), id=str(limit)))
            self.menu.fill(entries)

        self.online.run_in_background(load(), self)
