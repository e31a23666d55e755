"""A house bot's move. A worker process imports only this, and messages cross to it encoded."""

from ginrummy.v1 import view_pb2
from ginrummy_bots.loading import bot_named
from ginrummy_wire.moves import write_move
from ginrummy_wire.views import read_view


def choose(level: str, view: bytes) -> bytes:
    move = bot_named(level)(read_view(view_pb2.View.FromString(view)))
    return write_move(move).SerializeToString()


def load(level: str) -> None:
    bot_named(level)
