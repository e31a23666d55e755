"""Positions kept in memory. Dropping any of them changes no answer."""

from cachetools import LRUCache

from ginrummy_engine.positions import Position

CHECKPOINT_EVERY = 32


class PositionCache:
    """The furthest known position of each game, and checkpoints on the way to it."""

    def __init__(self) -> None:
        # Apart, so that browsing old games cannot push out those in play.
        self._in_play: LRUCache[str, Position] = LRUCache(20_000)
        self._idle: LRUCache[str, Position] = LRUCache(2000)
        self._checkpoints: LRUCache[tuple[str, int], Position] = LRUCache(10_000, _weight)

    def furthest(self, game_id: str) -> Position | None:
        return self._in_play.get(game_id) or self._idle.get(game_id)

    def remember(self, position: Position) -> None:
        game_id = position.game_id
        known = self.furthest(game_id)
        if known is None or known.tip.version <= position.tip.version:
            if position.game.is_over:
                self._in_play.pop(game_id, None)
            (self._idle if position.game.is_over else self._in_play)[game_id] = position
        self.passing(position)

    def set_aside(self, position: Position) -> None:
        """For a game that nobody is playing. It is kept only if it would be slow to rebuild."""
        self._in_play.pop(position.game_id, None)
        if position.tip.version >= CHECKPOINT_EVERY:
            self._idle[position.game_id] = position

    def passing(self, position: Position) -> None:
        """Keeps a position if it is a checkpoint."""
        if position.tip.version % CHECKPOINT_EVERY == 0:
            self._checkpoints[position.game_id, position.tip.version] = position

    def before(self, game_id: str, version: int) -> Position | None:
        """The nearest checkpoint that comes before a version."""
        for earlier in reversed(range(CHECKPOINT_EVERY, version, CHECKPOINT_EVERY)):
            if (game_id, earlier) in self._checkpoints:
                return self._checkpoints[game_id, earlier]
        return None

    def forget(self, position: Position) -> None:
        """Drops a game's positions, as far as this one."""
        game_id = position.game_id
        self._in_play.pop(game_id, None)
        self._idle.pop(game_id, None)
        for version in range(CHECKPOINT_EVERY, position.tip.version + 1, CHECKPOINT_EVERY):
            self._checkpoints.pop((game_id, version), None)


def _weight(position: Position) -> int:
    # A position holds a line for each hand, and dead hands can go on for ever.
    return min(1 + len(position.game.table.score.hands) // 400, 100)
