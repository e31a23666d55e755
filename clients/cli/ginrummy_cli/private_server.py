"""The server that solo play runs on. The program that embeds the CLI says how to start one."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple, Protocol


class PrivateServer(NamedTuple):
    address: str
    token_for: Callable[[str], str]  # Signs in as any name that was made in private play.


class StartPrivateServer(Protocol):
    def __call__(self, *, house_bots: bool) -> AbstractAsyncContextManager[PrivateServer]: ...
