"""An offer to play, as its stream tells it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from ginrummy.v1.club_pb2 import TicketKind, TicketStatus
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.repository import Stream, inbox_channel, index
from ginrummy_matchmaker.terms import are_known, level_for, pool_of
from ginrummy_matchmaker.tickets.pairing import Waiting
from ginrummy_service.store.entries import Listing
from ginrummy_wire.enums import is_known

QUEUE = index("queue")
EXPIRING = index("expiring")


@dataclass(frozen=True)
class Ticket(Stream):
    KIND = "ticket"

    offer: stored.TicketOpened = field(default_factory=stored.TicketOpened)
    time_ms: int = 0
    closure: stored.TicketClosed | None = None

    def after(self, entry: stored.Entry) -> Self | None:
        offer, closure = entry.ticket_opened, entry.ticket_closed
        match entry.WhichOneof("event"):
            case "ticket_opened" if is_known(TicketKind, offer.kind) and are_known(offer.terms):
                return replace(self, offer=offer, time_ms=entry.time_ms)
            case "ticket_closed" if is_known(TicketStatus, closure.status):
                return replace(self, closure=closure)
        return None

    @property
    def level(self) -> int:
        return level_for(self.offer.terms)

    @property
    def is_open(self) -> bool:
        return self.exists and self.closure is None

    @property
    def status(self) -> str:
        return self.closure.status if self.closure else "open"

    def listings(self) -> set[Listing]:
        if not self.is_open:
            return set()
        offer = self.offer
        listings = {
            Listing(index("tickets", offer.owner.id), self.id),
            Listing(EXPIRING, f"{offer.expires_ms:014} {self.id}"),
        }
        if offer.kind == "queue":
            rating = round(offer.owner.rating.value)
            waiting = Waiting(self.time_ms, pool_of(offer.terms), rating, offer.owner.id, self.id)
            listings |= {Listing(each, waiting.member) for each in (QUEUE, pool_index(offer.terms))}
        if offer.kind == "challenge":
            listings.add(Listing(index("challenges", offer.challenged.id), self.id))
        return listings

    def wakes(self) -> set[str]:
        return {inbox_channel(each.id) for each in self.players()}

    def players(self) -> Iterable[stored.Player]:
        return [each for each in (self.offer.owner, self.offer.challenged) if each.id]


def pool_index(terms: stored.Terms) -> str:
    """The part of the queue that wants these terms."""
    return index("pool", pool_of(terms))


def closing(status: str, match_id: str = "", opponent_id: str = "") -> stored.Entry:
    closed = stored.TicketClosed(status=status, match_id=match_id, opponent_id=opponent_id)
    return stored.Entry(ticket_closed=closed)
