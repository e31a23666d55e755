"""Working the queue: seating pairs, and clearing out tickets whose time or owner has gone."""

import asyncio
import contextlib

from ginrummy_matchmaker.players.presence import Presence
from ginrummy_matchmaker.repository import Repository
from ginrummy_matchmaker.tickets.capacity import Capacity
from ginrummy_matchmaker.tickets.lobby import Lobby
from ginrummy_matchmaker.tickets.pairing import Waiting, pairs_among
from ginrummy_matchmaker.tickets.ticket import EXPIRING, QUEUE, Ticket, closing, pool_index
from ginrummy_service.store.errors import Conflict

_OWNERS_A_SWEEP = 200


class Queue:
    def __init__(
        self, repository: Repository, lobby: Lobby, presence: Presence, capacity: Capacity
    ) -> None:
        self._repository, self._lobby, self._presence = repository, lobby, presence
        self._capacity, self._checked_to = capacity, ""

    async def pair(self, ticket: Ticket) -> Ticket:
        """Seeks a partner for a ticket just stored. Of two stored at once, one sees the other."""
        await self._seat_pairs(pool_index(ticket.offer.terms))
        return await self._repository.load(Ticket, ticket.id)

    async def sweep(self) -> None:
        await self._expire_overdue()
        await self._expire_abandoned()
        await self._seat_pairs(QUEUE)

    async def _seat_pairs(self, index: str) -> None:
        store = self._repository.store
        queue = {Waiting.of(member) for member in await store.all_members(index)}
        while pairs := pairs_among(queue, store.now()):
            for spent in await asyncio.gather(*(self._seat(*pair) for pair in pairs)):
                queue -= spent

    async def _seat(self, older: Waiting, newer: Waiting) -> set[Waiting]:
        """Tries to seat a pair, and gives those of the two that are no longer to be had."""
        first, second = await asyncio.gather(self._available(older), self._available(newer))
        if first is None or second is None:
            return {waiting for waiting, ticket in ((older, first), (newer, second)) if not ticket}
        transaction = self._repository.transaction()
        transaction.needs += [self._capacity.match_room(each.owner_id) for each in (older, newer)]
        closed = self._lobby.seat(transaction, first, second.offer.owner).closure
        assert closed
        transaction.add(second, closing("matched", closed.match_id, older.owner_id))
        with contextlib.suppress(Conflict):
            await transaction.commit()
            return {older, newer}
        return set()

    async def _available(self, waiting: Waiting) -> Ticket | None:
        tickets, here, is_full = await asyncio.gather(
            self._repository.load_readable(Ticket, [waiting.ticket_id]),
            self._presence.is_here(waiting.owner_id),
            self._capacity.is_full(self._capacity.match_room(waiting.owner_id)),
        )
        return tickets[0] if here and not is_full and tickets and tickets[0].is_open else None

    async def _expire_overdue(self) -> None:
        store = self._repository.store
        async for members in store.every_member(EXPIRING, before=f"{store.now():014}"):
            await self._expire([member.split()[1] for member in members])

    async def _expire_abandoned(self) -> None:
        if not self._presence.had_time_to_return():
            return
        store = self._repository.store
        members = await store.members(QUEUE, after=self._checked_to, limit=_OWNERS_A_SWEEP)
        self._checked_to = members[-1] if len(members) == _OWNERS_A_SWEEP else ""
        queue = list(map(Waiting.of, members))
        here = await asyncio.gather(*(self._presence.is_here(each.owner_id) for each in queue))
        await self._expire([each.ticket_id for each, h in zip(queue, here, strict=True) if not h])

    async def _expire(self, ticket_ids: list[str]) -> None:
        tickets = await self._repository.load_readable(Ticket, ticket_ids)
        await asyncio.gather(*(self._lobby.close(ticket, "expired") for ticket in tickets))
