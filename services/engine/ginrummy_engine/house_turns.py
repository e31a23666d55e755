"""Handing out the turns that wait for a house bot. Each goes to one worker, under a lease."""

import asyncio
from collections import Counter
from collections.abc import Callable
from itertools import cycle

from cachetools import TTLCache

from ginrummy_engine.games import Games
from ginrummy_engine.positions import TAGS, Position, house_index
from ginrummy_service.refusals import Refusal, shutting_down
from ginrummy_service.store.entries import Listing, Write
from ginrummy_service.store.errors import Damaged, TooNew
from ginrummy_service.store.notifier import Wake

LEASE_SECONDS = 5  # After this a turn that has not been made goes to another worker.
WAIT_SECONDS = 5  # Well within a caller's deadline.
_LOOK_AGAIN_SECONDS = 1


class HouseTurns:
    def __init__(self, games: Games) -> None:
        self._games, self._store = games, games.store
        self._changed: set[str] = set()  # The indexes that may hold a turn to take.
        self._has_changes = asyncio.Event()
        self._waking: set[str] = set()
        self._passed_over: TTLCache[Listing, bool] = TTLCache(10_000, LEASE_SECONDS / 2)
        # The newest turn has someone waiting, even behind a backlog. The oldest must not starve.
        self._newest_first = cycle((True, False))
        self._is_closing = False
        self._listening: asyncio.Task[None] | None = None

    async def _listen(self) -> None:
        """Ends when the process drains."""

        async def listen_to(index: str) -> None:
            with self._store.listen(index) as listener:
                while not self._is_closing:
                    self._note_change(index)
                    if await listener.wait() is Wake.CLOSING:
                        self._is_closing = True
                self._has_changes.set()

        await asyncio.gather(*(listen_to(house_index(tag)) for tag in TAGS))

    async def take(self, most: int, can_play: Callable[[Position], bool]) -> list[Position]:
        """Some turns, as soon as there are any. After a few seconds it gives none."""
        self._listening = self._listening or asyncio.create_task(self._listen())
        give_up = asyncio.get_running_loop().time() + WAIT_SECONDS
        while not self._is_closing:
            if not self._changed:
                self._has_changes.clear()
                try:
                    async with asyncio.timeout_at(give_up):
                        await self._has_changes.wait()
                except TimeoutError:
                    return []
            elif turns := await self._lease(await self._waiting(most), can_play):
                return turns
            elif asyncio.get_running_loop().time() > give_up:
                return []
        raise shutting_down()

    async def _waiting(self, most: int) -> list[Listing]:
        indexes, self._changed = list(self._changed), set()
        newest_first = next(self._newest_first)
        passed_over = Counter(each.index_name for each in self._passed_over)
        limit = most + 1 + max(passed_over[index] for index in indexes)
        try:
            pages = await self._store.members_of_each(indexes, limit, reverse=newest_first)
        except BaseException:
            self._changed.update(indexes)
            raise
        listed = [Listing(i, each) for i, page in zip(indexes, pages, strict=True) for each in page]
        for index in {each.index_name for each in listed}:
            self._look_again_soon(index)  # A lease ends without any write.
        free = [each for each in listed if each not in self._passed_over]
        free.sort(key=lambda each: each.member, reverse=newest_first)
        for each in free[most:]:
            self._note_change(each.index_name)
        self._passed_over.update(dict.fromkeys(free[:most], True))
        return free[:most]

    async def _lease(
        self, listings: list[Listing], can_play: Callable[[Position], bool]
    ) -> list[Position]:
        positions = await asyncio.gather(*map(self._position, listings))
        wanted = [position for position in positions if position and can_play(position)]
        if not wanted:
            return []
        # The version is in the name, so the house's next turn in the game needs no release.
        names = [f"{each.stream}:lease:{each.turn_began[1]}" for each in wanted]
        leased = await self._store.claim(names, LEASE_SECONDS * 1000)
        return [position for position, is_ours in zip(wanted, leased, strict=True) if is_ours]

    async def _position(self, listing: Listing) -> Position | None:
        """The game, if the listing is still true of it."""
        games = self._games
        try:
            position = await games.loader.latest(listing.member.split()[2])
        except TooNew:
            return None  # A newer replica can hand it out.
        except (Damaged, Refusal):
            pass
        else:
            position = await games.house_seats.completed(position)
            if position.house_listing() == listing:
                return position
        await self._store.write(Write(removes=[listing]))
        return None

    def _note_change(self, index: str) -> None:
        self._changed.add(index)
        self._has_changes.set()

    def _look_again_soon(self, index: str) -> None:
        def look() -> None:
            self._waking.remove(index)
            self._note_change(index)

        if index not in self._waking:
            self._waking.add(index)
            asyncio.get_running_loop().call_later(_LOOK_AGAIN_SECONDS, look)
