"""A house bot's moves, asked of a worker."""

from ginrummy.v1 import moves_pb2, view_pb2
from ginrummy_house import choosing
from ginrummy_service.worker import Worker


class BotWorker(Worker):
    async def prepare(self, level: str) -> None:
        """Loads a bot while its opponent looks at their first hand."""
        await self.run(choosing.load, level)

    async def choose(self, level: str, view: view_pb2.View) -> moves_pb2.Move:
        encoded = await self.run(choosing.choose, level, view.SerializeToString())
        return moves_pb2.Move.FromString(encoded)
