"""A seat at a match, or a place beside it, from wherever the match stands to its end."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Self

from ginrummy.v1 import club_pb2
from ginrummy_client.commitments import save_join
from ginrummy_client.game_stream import GameStream
from ginrummy_client.models.club import Match
from ginrummy_client.models.news import News, Update
from ginrummy_client.servers import Servers
from ginrummy_client.table_talk import TableTalk
from ginrummy_client.verification import GameVerifier
from ginrummy_rules import Join, Move, Resign
from ginrummy_rules.seats import Seat, other
from ginrummy_rules.table import GameInfo


class Sitting:
    """Enter it, then iterate over its news. It joins each game, and checks each game's deals.

    Each game brings its updates, then a DealCheck, then the Match as it now stands.
    """

    match: Match
    seat: Seat | None  # None for a watcher.
    talk: TableTalk

    def __init__(self, servers: Servers, match_id: str, token: str, watching: bool = False) -> None:
        self._servers, self._match_id, self._token = servers, match_id, token
        self._is_watching = watching
        self.talk = TableTalk(servers, self._reassign)
        self._news = self._match_news()
        self._stream: GameStream | None = None
        self._version = 0
        self._game_ended = False
        self.has_resigned = False

    async def __aenter__(self) -> Self:
        self.match, self._assignment = await self._look_up()
        self.seat = self._assignment.seat or None
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._news.aclose()

    def __aiter__(self) -> AsyncIterator[News]:
        return self._news

    async def refresh(self) -> None:
        """For one who stops reading the news: brings `match` up to date, if it may have ended."""
        if (self.has_resigned or self._game_ended) and not self.match.is_over:
            self.match, _ = await self._look_up()

    async def move(self, move: Move, answering: Update | None = None) -> None:
        """Sends a move in answer to an update, by default the latest. The outcome comes as news."""
        self.has_resigned |= isinstance(move, Resign)
        if self._stream:
            await self._stream.send(answering.version if answering else self._version, move)

    async def _match_news(self) -> AsyncGenerator[News]:
        is_new = self.match.id in self._servers.new_matches
        self._servers.new_matches.discard(self.match.id)
        while not self.match.is_over:
            game_id = self._assignment.game_id
            verifier = GameVerifier(self.match, self.seat, is_new)
            # More than once only if a failover takes back the game's end.
            while self._assignment.game_id == game_id:
                async with aclosing(self._game_news(verifier)) as game:
                    async for news in game:
                        yield news
                token = self._assignment.seat_token
                match, self._assignment = await self._look_up()
                await asyncio.sleep(0.5 * (self._assignment.game_id == game_id))
            self.match, is_new = match, True
            yield verifier.check(
                await self._servers.events(self._assignment, game_id, token), match
            )
            yield match

    async def _game_news(self, verifier: GameVerifier) -> AsyncGenerator[News]:
        stream = self._stream = GameStream(self._servers, self._assignment, self._reassign)
        if self.has_resigned:
            await stream.send(0, Resign())
        async with aclosing(stream.news()) as game:
            async for news in game:
                if isinstance(news, Update):
                    self._version, self._game_ended = news.version, news.last
                    if news.view.phase == "joining":
                        await self._join(stream, news.view.table.setting)
                    else:
                        verifier.shown.append(news)
                yield news
        self._stream = None

    async def _join(self, stream: GameStream, info: GameInfo) -> None:
        if not self.seat or info.joined.of(self.seat):
            return
        against_house = self.match.players.of(other(self.seat)).kind == "house_bot"
        terms = self.match.game_ids[-1], self.seat, info.commitment, against_house
        contribution = (await asyncio.to_thread(save_join, *terms)).contribution
        await stream.send(0, Join(contribution))

    async def _reassign(self) -> club_pb2.Assignment:
        return (await self._look_up())[1]

    async def _look_up(self) -> tuple[Match, club_pb2.Assignment]:
        match, assignment = await self._servers.match(self._match_id, self._token)
        if self._is_watching:
            assignment.seat, assignment.seat_token = 0, ""
        self.talk.move_to(assignment)
        return match, assignment
