"""One game driven through the bare API, with no client library in between."""

from ginrummy.v1 import engine_pb2 as api
from ginrummy.v1 import matchmaker_pb2
from ginrummy_bots.loading import bot_named
from ginrummy_rules import BigGin, Discard, Join, Knock, legal_moves
from ginrummy_wire.moves import write_move
from ginrummy_wire.views import read_view
from tests.support.calls import request_for
from tests.support.club import SHORT, seated


class BareGame:
    @classmethod
    async def made(cls, club, terms=SHORT, dealt=True, names=("north", "south")):
        game = cls()
        game.players = [await club.player(name) for name in names]
        return await game.begin(club, terms, dealt)

    async def begin(self, club, terms=SHORT, dealt=True):
        """A new match between the same players."""
        self.match_id, self.call = await seated(*self.players, terms), club.raw()
        await self.take_seats()
        for seat in (1, 2) if dealt else ():
            await self.submit(seat, 0, Join(bytes([seat]) * 32))
        return self

    async def ask(self, seat, name, via=None, **fields):
        """Any other call about the game."""
        request = request_for(name, game_id=self.id, **fields)
        return await (via or self.call)(name, request, self.tokens[seat])

    async def take_seats(self):
        request = matchmaker_pb2.GetMatchRequest(match_id=self.match_id)
        seats = [(await self.call("GetMatch", request, p.token)).assignment for p in self.players]
        self.id = seats[0].game_id
        self.tokens = {None: "", 1: seats[0].seat_token, 2: seats[1].seat_token}

    async def submit(self, seat, version, move, via=None):
        request = api.SubmitMoveRequest(
            game_id=self.id, expected_version=version, move=write_move(move)
        )
        return (await (via or self.call)("SubmitMove", request, self.tokens[seat])).update

    async def update(self, seat=None, via=None, **fields):
        request = api.GetUpdateRequest(game_id=self.id, **fields)
        return (await (via or self.call)("GetUpdate", request, self.tokens[seat])).update

    async def updates(self, seat=None, **fields):
        request = api.ListUpdatesRequest(game_id=self.id, **{"page_size": 500} | fields)
        return list((await self.call("ListUpdates", request, self.tokens[seat])).updates)

    async def next_move(self, knocking=True):
        """The seat to move, the version, and what the easy bot would do."""
        seat = (await self.update()).view.turn
        update = await self.update(seat)
        view = read_view(update.view)
        move = bot_named("easy")(view)
        if isinstance(move, Knock | BigGin) and not knocking:
            move = next(each for each in legal_moves(view) if isinstance(each, Discard))
        return seat, update.version, move

    async def play(self, moves=None, knocking=False):
        """To the end, or some moves. Those end no hand early unless asked to, whatever the deal."""
        for _ in range(moves or 10_000):
            update = await self.submit(*await self.next_move(knocking or not moves))
            if update.last:
                break
        return update

    async def stream(self, seat, via=None, **start):
        stream = (via or self.call)("Play", None, self.tokens[seat])
        await stream.write(api.PlayRequest(start=api.PlayRequest.Start(game_id=self.id, **start)))
        return stream


async def next_update(stream):
    while not (response := await stream.read()).HasField("update"):
        pass
    return response.update
