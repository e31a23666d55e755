"""An account, as its stream tells it. Its id comes from the name that it was registered under."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Self

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.players.lookalikes import likenesses
from ginrummy_matchmaker.players.names import player_id
from ginrummy_matchmaker.repository import Stream, added_index, inbox_channel, index
from ginrummy_service.refusals import forbidden
from ginrummy_service.store.entries import Listing
from ginrummy_wire.bot_levels import LEVELS
from ginrummy_wire.names import name_key

MEMBERS, BANNED = added_index("members"), added_index("banned")
NAME_CHANGES = index("name-changes")  # While its size stays the same, names can be remembered.


@dataclass(frozen=True)
class Account(Stream):
    KIND = "account"

    player: stored.Player = field(default_factory=stored.Player)
    first_device: stored.Device = field(default_factory=stored.Device, repr=False)
    salt: bytes = field(default=b"", repr=False)
    time_ms: int = 0
    banned: bool = False
    is_private: bool = False
    is_organiser: bool = False
    is_closed: bool = False
    earlier_names: tuple[str, ...] = ()
    taken_away: frozenset[str] = frozenset()  # The ids of the names that an organiser changed.
    held_by: str = ""  # If set, this is no account: it only holds a name for the one with this id.

    def after(self, entry: stored.Entry) -> Self | None:
        def device(event: stored.Registered | stored.TokenReplaced) -> stored.Device:
            name, token_hash = event.device, event.token_hash
            return stored.Device(name=name, token_hash=token_hash, time_ms=entry.time_ms)

        match entry.WhichOneof("event"):
            case "registered":
                event = entry.registered
                account = replace(
                    self, player=event.player, salt=event.salt, is_private=event.private_play
                )
                return replace(account, first_device=device(event), time_ms=entry.time_ms)
            case "token_replaced":
                return replace(self, first_device=device(entry.token_replaced))
            case "banned":
                return replace(self, banned=entry.banned.banned)
            case "appointed":
                return replace(self, is_organiser=entry.appointed.organiser)
            case "closed":
                return replace(self, is_closed=True)
            case "name_held":
                return replace(self, held_by=entry.name_held.account_id)
            case "renamed":
                old, lost = self.player.name, set(self.taken_away)
                lost |= {player_id(old)} if entry.actor != self.id else set()
                return replace(
                    self,
                    player=stored.Player(
                        id=self.id, name=entry.renamed.name, kind=self.player.kind
                    ),
                    earlier_names=(*self.earlier_names, old),
                    taken_away=frozenset(lost - {player_id(entry.renamed.name)}),
                )
        return None

    def listings(self) -> set[Listing]:
        if not self.player.id:
            return set()
        names = (*self.earlier_names, self.player.name)
        listings = {Listing(each, self.id) for name in names for each in likeness_indexes(name)}
        changes = range(len(self.earlier_names) + self.is_closed)
        listings |= {Listing(NAME_CHANGES, f"{self.id} {number}") for number in changes}
        if not self.is_closed:
            place = f"{sorting_key(self.player.name)} {self.id}"
            listings.add(Listing(BANNED if self.banned else MEMBERS, place))
        return listings

    def wakes(self) -> set[str]:
        return {inbox_channel(self.id)}

    @property
    def is_house(self) -> bool:
        return self.player.kind == "house_bot"

    def require_not_banned(self) -> None:
        if self.banned:
            raise forbidden("BANNED", "This account is banned.")


def sorting_key(name: str) -> str:
    """It sorts as names do, and a name's starts with that of each of its beginnings."""
    return name_key(name).encode()[:100].hex()


def likeness_indexes(name: str) -> set[str]:
    """Each lists the accounts that have had a name like this one."""
    digests = (hashlib.sha256(each.encode()).hexdigest()[:24] for each in likenesses(name))
    return {added_index("like", each) for each in digests}


def replacing_token(token_hash: bytes, device: str = "") -> stored.Entry:
    return stored.Entry(token_replaced=stored.TokenReplaced(token_hash=token_hash, device=device))


HOUSE_BOTS = {
    player_id(level): Account(
        player_id(level), player=stored.Player(id=player_id(level), name=level, kind="house_bot")
    )
    for level in LEVELS
}
