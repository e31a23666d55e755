"""Whom a name means in a tournament: a member, a house bot, or a guest with real cards."""

import asyncio
from collections.abc import Sequence

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.accounts import Accounts
from ginrummy_matchmaker.players.names import checked_name, player_id
from ginrummy_matchmaker.repository import AT_ONCE
from ginrummy_matchmaker.tournaments.setup import check_size
from ginrummy_matchmaker.tournaments.tournament import Tournament
from ginrummy_rules.errors import quoted
from ginrummy_service.refusals import Refusal, invalid, not_found, not_now


def guest_id(name: str) -> str:
    """No account has it, so whoever registers the name later is not taken for the guest."""
    return f"guest-{player_id(name)}"


async def players_to_add(
    accounts: Accounts, tournament: Tournament, names: Sequence[str]
) -> list[stored.Player]:
    async def player(name: str) -> stored.Player:
        if not tournament.made.at_table:
            return _unless_banned(await accounts.named(name))
        guest = stored.Player(
            id=guest_id(checked_name(name)), name=checked_name(name), kind="guest"
        )
        member = None if guest.id in tournament.entrants else await _account(accounts, name)
        return _unless_banned(member) if member and not member.is_house else guest

    check_size(tournament.made.format, len(names))
    found: dict[str, stored.Player] = {}
    for start in range(0, len(names), AT_ONCE):
        for each in await asyncio.gather(*map(player, names[start : start + AT_ONCE])):
            if found.setdefault(each.id, each) is not each:
                why = "is given twice; tell two players of one name apart, as with an initial"
                raise invalid("BAD_NAME", f"{quoted(each.name)} {why}.")
    return list(found.values())


async def entrant_id(accounts: Accounts, tournament: Tournament, name: str) -> str:
    ids = [guest_id(checked_name(name))]
    if account := await _account(accounts, name, or_earlier=True):
        ids.append(account.id)
    for each in ids:
        if each in tournament.entrants:
            return each
    for each in ids:
        if each in tournament.removed:  # Before the start, so that a retry finds them.
            return each
    raise not_entered(name)


def not_entered(name: str) -> Refusal:
    return not_found("NOT_ENTERED", f"Nobody in that tournament is called {quoted(name)}.")


async def _account(accounts: Accounts, name: str, or_earlier: bool = False) -> Account | None:
    try:
        return await accounts.named(name, or_earlier)
    except Refusal as refusal:
        if refusal.reason != "NO_SUCH_PLAYER":
            raise
        return None


def _unless_banned(account: Account) -> stored.Player:
    if account.banned:
        raise not_now("OPPONENT_BANNED", f"{quoted(account.player.name)} is banned.")
    return account.player
