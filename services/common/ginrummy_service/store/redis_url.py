"""Reading a Redis URL. It may hold a password, so no message ever quotes it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from ginrummy_service.store.errors import StoreError

SENTINEL_FORM = "redis+sentinel://[USER:PASSWORD@]HOST:PORT[,HOST:PORT]/NAME[/DB]"
_SENTINEL_PORT = 26379


class Sentinels(NamedTuple):
    addresses: list[tuple[str, int]]
    primary_name: str
    username: str | None
    password: str | None

    def __repr__(self) -> str:
        return "<Sentinels>"


class RedisUrl(NamedTuple):
    plain: str  # As redis-py reads it. Under Sentinel, the primary's address replaces its own.
    name: str  # Fit for a log.
    prefix: str  # Keeps several clubs apart in one Redis.
    sentinels: Sentinels | None

    def __repr__(self) -> str:
        return f"<RedisUrl {self.name}>"

    @staticmethod
    def parse(text: str) -> "RedisUrl":
        """Raises ValueError for one that is malformed."""
        parts = urlsplit(text)
        query, sentinels = dict(parse_qsl(parts.query)), None
        prefix = query.pop("prefix", "ginrummy")
        if parts.scheme.endswith("+sentinel"):
            user, at, hosts = parts.netloc.rpartition("@")
            primary_name, _, database = parts.path[1:].partition("/")
            if not re.fullmatch(r"[\w.%-]+", primary_name):
                raise ValueError
            places = [urlsplit(f"//{each.strip()}") for each in hosts.split(",")]
            sentinels = Sentinels(
                [(each.hostname or "localhost", each.port or _SENTINEL_PORT) for each in places],
                unquote(primary_name),
                query.pop("sentinel_username", None),
                query.pop("sentinel_password", None),
            )
            name = f"{hosts}/{primary_name}"
            scheme = parts.scheme.removesuffix("+sentinel")
            parts = parts._replace(scheme=scheme, netloc=f"{user}{at}primary", path=f"/{database}")
        else:
            name = f"{parts.hostname or 'localhost'}:{parts.port or 6379}"
        if "@" in parts.query + parts.fragment or not re.fullmatch(r"/?\d*/?", parts.path):
            raise ValueError
        if not re.fullmatch(r"[\w.-]{1,64}", prefix, re.ASCII):
            raise StoreError("The Redis prefix must be 1 to 64 letters, digits, dots or hyphens.")
        return RedisUrl(parts._replace(query=urlencode(query)).geturl(), name, prefix, sentinels)
