"""Taking a name. One write claims it and all that look like it, and it is never given up."""

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.players.account import Account, likeness_indexes
from ginrummy_matchmaker.players.names import name_taken, new_name, player_id
from ginrummy_matchmaker.repository import Repository, Transaction
from ginrummy_service.store.entries import Room


async def claim_likenesses(
    repository: Repository, transaction: Transaction, account: Account, name: str
) -> None:
    """Those that the account has already are its own, even if an older one shares them."""
    wanted = sorted(likeness_indexes(name) - {each.index_name for each in account.listings()})
    holders = {i for listed in await repository.store.members_of_each(wanted, 1) for i in listed}
    # If it holds one itself, the same request has just landed, and this write will conflict.
    if holders - {account.id}:
        raise name_taken(name, is_same=False)
    transaction.needs += [Room(each, 1) for each in wanted]


async def rename(
    repository: Repository, transaction: Transaction, account: Account, text: str
) -> Account:
    name = new_name(text)
    if name == account.player.name:
        return account
    holder = await repository.load(Account, player_id(name))
    if not holder.exists:
        # The stream that registering this name would begin, so that only one of the two can.
        held = stored.NameHeld(account_id=account.id, name=name)
        transaction.add(holder, stored.Entry(name_held=held))
    elif account.id not in (holder.id, holder.held_by):
        raise name_taken(name, is_same=True)
    await claim_likenesses(repository, transaction, account, name)
    return transaction.add(account, stored.Entry(renamed=stored.Renamed(name=name)))
