"""Opening, taking and closing tickets. Each step is one conditional write."""

import contextlib
import hashlib
from collections.abc import Callable, Sequence

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.ids import TICKET_LENGTH, checked_id, id_from, request_key
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.presence import Presence
from ginrummy_matchmaker.players.standings import Standing
from ginrummy_matchmaker.repository import Repository, Transaction
from ginrummy_matchmaker.tickets.capacity import Capacity
from ginrummy_matchmaker.tickets.ticket import Ticket, closing
from ginrummy_rules.errors import quoted
from ginrummy_rules.seats import other
from ginrummy_service.refusals import Refusal, forbidden, invalid, not_found, not_now, over_limit
from ginrummy_service.store.errors import Conflict

_HOUR_MS = 3600 * 1000
LIFE_MS = {"queue": _HOUR_MS, "challenge": _HOUR_MS, "invite": 24 * _HOUR_MS}

_MOST_OFFERS = 20  # Of one rematch.

_WHY_CLOSED = {
    "matched": "has been taken",
    "cancelled": "was withdrawn",
    "declined": "was declined",
    "expired": "has expired",
}


class Lobby:
    def __init__(
        self,
        repository: Repository,
        presence: Presence,
        capacity: Capacity,
        private: bool,
        new_match_id: Callable[[], str],
    ) -> None:
        self._repository, self._presence = repository, presence
        self._capacity, self._private, self._new_match_id = capacity, private, new_match_id

    async def load(self, ticket_id: str, viewer: Account | None) -> Ticket:
        ticket = await self._repository.load(
            Ticket, checked_id(ticket_id, "an offer's id or a code")
        )
        offer = ticket.offer
        concerned = viewer is not None and viewer.id in (offer.owner.id, offer.challenged.id)
        if not ticket.exists or (offer.kind == "challenge" and not concerned):
            typed = quoted(ticket_id.strip())
            raise not_found("NO_SUCH_TICKET", f"There is no offer {typed}.")
        return ticket

    async def open(
        self, owner: Account, request_id: str, kind: str, terms: stored.Terms, rival: Account | None
    ) -> Ticket:
        key = request_key(owner.salt, request_id)
        while True:
            ticket = await self._place_for(key, even_closed=True)
            if ticket.exists:
                offer = ticket.offer
                asked = kind, terms, rival.id if rival else ""
                if (offer.kind, offer.terms, offer.challenged.id) != asked:
                    raise invalid("BAD_REQUEST", "That request id was used for another ticket.")
                return ticket
            with contextlib.suppress(Conflict):
                return await self._offer(ticket, key, owner, kind, terms, rival)

    async def rematch(self, owner: Account, match: Match) -> Ticket:
        """Both players' requests lead to one ticket, so asking at once makes one match."""
        seat = match.seat_of(owner.id)
        if seat is None:
            raise forbidden("NOT_YOURS", f"You did not play in match {match.id}.")
        if not match.is_over:
            raise not_now("MATCH_NOT_OVER", f"Match {match.id} is not over yet.")
        opponent = match.made.players[other(seat) - 1]
        rival = Account(opponent.id, player=opponent)
        if not rival.is_house:
            rival = await self._repository.load(Account, opponent.id)
        key = hashlib.sha256(f"rematch {match.id}".encode()).digest()
        while True:
            ticket = await self._place_for(key, even_closed=False)
            if ticket.is_open and ticket.offer.owner.id != owner.id:
                return await self.accept(owner, ticket.id)
            if ticket.exists:
                return ticket
            with contextlib.suppress(Conflict):
                terms = match.made.terms
                return await self._offer(ticket, key, owner, "challenge", terms, rival, match.id)

    async def accept(self, player: Account, ticket_id: str) -> Ticket:
        while True:
            ticket = await self.load(ticket_id, player)
            if ticket.offer.owner.id == player.id:
                raise not_now("OWN_TICKET", "That is your own offer; someone else must take it.")
            if ticket.closure and ticket.closure.opponent_id == player.id:
                return ticket
            if ticket.is_open and await self._has_lapsed(ticket):
                ticket = await self.close(ticket, "expired")
            if not ticket.is_open:
                raise _closed(ticket)
            transaction = self._repository.transaction(player.id)
            transaction.needs += [
                await self._capacity.for_own_match(player.id),
                await self._capacity.for_match_of(ticket.offer.owner),
            ]
            ticket = self.seat(transaction, ticket, await self.rated(player))
            with contextlib.suppress(Conflict):
                await transaction.commit()
                return ticket

    async def cancel(self, player: Account, ticket_id: str) -> Ticket:
        ticket = await self.own(player, ticket_id)
        return await self.close(ticket, "cancelled", player.id)

    async def decline(self, player: Account, ticket_id: str) -> Ticket:
        ticket = await self.load(ticket_id, player)
        if ticket.offer.challenged.id != player.id:
            raise forbidden("NOT_YOURS", f"Offer {ticket.id} is not a challenge to you.")
        return await self.close(ticket, "declined", player.id)

    async def own(self, player: Account, ticket_id: str) -> Ticket:
        ticket = await self.load(ticket_id, player)
        if ticket.offer.owner.id != player.id:
            raise forbidden("NOT_YOURS", f"Offer {ticket.id} is someone else's.")
        return ticket

    async def close(self, ticket: Ticket, status: str, actor: str = "") -> Ticket:
        """Closes a ticket, unless something else closes it first."""
        if not ticket.is_open:
            return ticket
        transaction = self._repository.transaction(actor)
        closed = transaction.add(ticket, closing(status))
        try:
            await transaction.commit()
        except Conflict:
            return await self._repository.load(Ticket, ticket.id)
        return closed

    def seat(self, transaction: Transaction, ticket: Ticket, opponent: stored.Player) -> Ticket:
        """Adds a match between a ticket's owner and an opponent, and closes the ticket."""
        match = self.add_match(transaction, [ticket.offer.owner, opponent], ticket.offer.terms)
        return transaction.add(ticket, closing("matched", match.id, opponent.id))

    def add_match(
        self,
        transaction: Transaction,
        players: Sequence[stored.Player],
        terms: stored.Terms,
        tournament_id: str = "",
    ) -> Match:
        made = stored.MatchMade(
            players=players,
            terms=terms,
            # An untimed private game waits for ever, which must not spare anyone a rated loss.
            private_play=self._private and bool(terms.move_seconds or not terms.rated),
            tournament_id=tournament_id,
        )
        return transaction.add(Match(self._new_match_id()), stored.Entry(match_made=made))

    async def _place_for(self, key: bytes, even_closed: bool) -> Ticket:
        """The ticket that a request has made already, or the free id for it."""
        for attempt in range(_MOST_OFFERS):
            digest = hashlib.sha256(key + attempt.to_bytes(4)).digest()
            ticket = await self._repository.load(Ticket, id_from(digest, TICKET_LENGTH))
            stands = even_closed or ticket.status in ("open", "matched")
            if not ticket.exists or (ticket.offer.request_hash == key[:16] and stands):
                return ticket
        raise over_limit("TOO_MANY_TICKETS", "That has been offered too often; send a challenge.")

    async def _offer(
        self,
        ticket: Ticket,
        key: bytes,
        owner: Account,
        kind: str,
        terms: stored.Terms,
        rival: Account | None,
        rematch_of: str = "",
    ) -> Ticket:
        if rival and rival.id == owner.id:
            raise not_now("OWN_TICKET", "You cannot challenge yourself.")
        if rival and rival.is_closed:
            raise not_found("NO_SUCH_PLAYER", "Your opponent has closed their account.")
        if rival and rival.banned:
            raise not_now("OPPONENT_BANNED", f"{quoted(rival.player.name)} is banned.")
        transaction = self._repository.transaction(owner.id)
        transaction.needs += [
            await self._capacity.for_own_ticket(owner.id),
            await self._capacity.for_own_match(owner.id),
        ]
        if rival and not rival.is_house:
            transaction.needs += await self._capacity.for_challenge(owner.id, rival.player)
        if kind == "queue":
            await self._presence.renew(owner.id)
        opened = stored.TicketOpened(
            kind=kind,
            owner=await self.rated(owner),
            challenged=await self.rated(rival) if rival else None,
            terms=terms,
            expires_ms=transaction.time_ms + LIFE_MS[kind],
            rematch_of=rematch_of,
            request_hash=key[:16],
        )
        ticket = transaction.add(ticket, stored.Entry(ticket_opened=opened))
        if rival and rival.is_house:
            ticket = self.seat(transaction, ticket, rival.player)
        await transaction.commit()
        return ticket

    async def _has_lapsed(self, ticket: Ticket) -> bool:
        if ticket.offer.expires_ms <= self._repository.store.now():
            return True
        if ticket.offer.kind != "queue" or not self._presence.had_time_to_return():
            return False
        return not await self._presence.is_here(ticket.offer.owner.id)

    async def rated(self, account: Account) -> stored.Player:
        """An account's player, with their rating now."""
        return (await self._repository.load(Standing, account.id)).rated(account.player)


def _closed(ticket: Ticket) -> Refusal:
    what = "offer" if ticket.offer.kind == "queue" else ticket.offer.kind
    return not_now("TICKET_CLOSED", f"The {what} {ticket.id} {_WHY_CLOSED[ticket.status]}.")
