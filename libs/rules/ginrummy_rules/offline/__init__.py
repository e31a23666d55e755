"""Games with no server, for training and testing bots. docs/building-bots.md describes them."""

from ginrummy_rules.offline.game import OfflineGame
from ginrummy_rules.offline.positions import Position, positions_in

__all__ = ["OfflineGame", "Position", "positions_in"]
