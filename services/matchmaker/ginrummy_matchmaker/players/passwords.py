"""Hashing passwords with Argon2id, and limiting the guesses at each account's."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from ginrummy_service.refusals import invalid, over_limit
from ginrummy_service.store.contract import Store

SHORTEST, LONGEST = 8, 200
MOST_TRIES, TRY_MINUTES = 10, 15

# One at a time, since each takes 64 MiB, and off the event loop.
_THREAD = ThreadPoolExecutor(1)


async def hash_password(password: str) -> str:
    from argon2 import PasswordHasher  # Late, since solo play never needs it.

    if not SHORTEST <= len(password) <= LONGEST:
        raise invalid("BAD_PASSWORD", f"A password is {SHORTEST} to {LONGEST} characters long.")
    return await asyncio.wrap_future(_THREAD.submit(PasswordHasher().hash, _as_meant(password)))


async def is_password(password: str, password_hash: str) -> bool:
    from argon2 import PasswordHasher
    from argon2.exceptions import VerifyMismatchError

    try:
        return bool(password_hash) and await asyncio.wrap_future(
            _THREAD.submit(PasswordHasher().verify, password_hash, _as_meant(password))
        )
    except VerifyMismatchError:
        return False


async def count_try(store: Store, account_id: str) -> None:
    """Counted in the store and before the check, so more replicas or calls give no more tries."""
    for number in range(MOST_TRIES):
        name = f"{{player{account_id[:2]}}}try:{account_id}:{number}"
        if all(await store.claim([name], TRY_MINUTES * 60_000)):
            return
    raise over_limit(
        "TOO_MANY_SIGN_INS",
        f"This name has had {MOST_TRIES} tries at its password. Wait {TRY_MINUTES} minutes, or "
        "use a code from a device that is signed in.",
    )


def _as_meant(password: str) -> str:
    """Keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFKC", password)
