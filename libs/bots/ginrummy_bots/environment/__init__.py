"""Gin rummy as a PettingZoo environment. docs/building-bots.md describes it."""

from importlib.util import find_spec

if not find_spec("pettingzoo"):
    raise ModuleNotFoundError(
        "The environment needs PettingZoo. In a clone, run: pip install '.[pettingzoo]'",
        name="pettingzoo",
    )

from ginrummy_bots.environment.encoding import MOVES, observe
from ginrummy_bots.environment.turns import GinRummyEnv

__all__ = ["MOVES", "GinRummyEnv", "observe"]
