"""Small feed-forward nets, and the file that holds the shipped pair."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")

# A matrix and a bias for each layer in turn.
Net = list[Floats]


class Nets(NamedTuple):
    belief: Net
    value: Net


def layers(net: Net, inputs: Floats) -> list[Floats]:
    """The inputs, what each hidden layer makes of them, and the outputs."""
    seen = [inputs]
    for at in range(0, len(net), 2):
        layer = seen[-1] @ net[at]
        layer += net[at + 1]
        seen.append(layer if at + 2 == len(net) else np.maximum(layer, 0, out=layer))
    return seen


def save(nets: Nets, path: Path) -> None:
    arrays: dict[str, Any] = {
        f"{name}{at}": array.astype(np.float16)
        for name, net in nets._asdict().items()
        for at, array in enumerate(net)
    }
    np.savez_compressed(path, **arrays)


@cache
def load(path: Path = WEIGHTS) -> Nets:
    with np.load(path) as file:
        belief, value = (
            [file[key].astype(np.float32) for key in file.files if key.startswith(name)]
            for name in Nets._fields
        )
    return Nets(belief, value)
