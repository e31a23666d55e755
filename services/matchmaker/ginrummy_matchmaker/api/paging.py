"""A page of an index. The token is the last member seen, so a page costs the same anywhere."""

import base64
import re
from typing import Protocol

from ginrummy_service.limits import page_size
from ginrummy_service.refusals import invalid
from ginrummy_service.store.contract import Store


class PageRequest(Protocol):
    page_size: int
    page_token: str


async def page_of(
    store: Store,
    index: str,
    request: PageRequest,
    *,
    id_at: int = 1,
    newest_first: bool = False,
    after: str = "",
    before: str = "",
) -> tuple[list[str], str]:
    """The ids on a page, each being one word of its member, and the next page's token."""
    size, last = page_size(request.page_size, usual=20, most=100), _member(request.page_token)
    after, before = (after, last or before) if newest_first else (last or after, before)
    members = await store.members(
        index, after=after, before=before, limit=size + 1, reverse=newest_first
    )
    more = len(members) > size
    token = base64.urlsafe_b64encode(members[size - 1].encode()).decode() if more else ""
    return [member.split()[id_at] for member in members[:size]], token


def _member(token: str) -> str:
    try:
        member = base64.urlsafe_b64decode(token).decode()
    except ValueError:
        member = ""
    if token and not re.fullmatch(r"[0-9a-f]{9,}|[0-9a-f]+ [a-z0-9 -]{1,200}", member, re.ASCII):
        raise invalid("BAD_PAGE", "The page token is not one that this server gave.")
    return member
