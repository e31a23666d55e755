"""Small feed-forward nets, and the file that holds the shipped ones."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")
_FEW_ROWS = 64

# A matrix and a bias for each layer in turn.
Net = list[Floats]


class Nets(NamedTuple):
    belief: Net
    value: Net
    defence: Net


def layers(net: Net, inputs: Floats) -> list[Floats]:
    """The inputs, what each hidden layer makes of them, and the outputs."""
    # One decision's rows go singly, or BLAS starts threads, which stall when the cores are busy.
    seen, singly = [inputs], len(inputs) <= _FEW_ROWS
    for at in range(0, len(net), 2):
        layer = (seen[-1][:, None] @ net[at])[:, 0] if singly else seen[-1] @ net[at]
        layer += net[at + 1]
        seen.append(layer if at + 2 == len(net) else np.maximum(layer, 0, out=layer))
    return seen


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances


def softmax(logits: Floats) -> Floats:
    # The floor keeps the chances out of the subnormal range, where arithmetic is slow.
    chances: Floats = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30))
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def save(nets: Nets, path: Path) -> None:
    arrays: dict[str, Any] = {
        f"{name}{at}": array.astype(np.float16)
        for name, net in nets._asdict().items()
        for at, array in enumerate(net)
    }
    # By way of a draft, so that a run that is stopped leaves its last checkpoint whole.
    draft = path.with_name(f"draft-{path.stem}.npz")
    np.savez_compressed(draft, **arrays)
    draft.replace(path)


@cache
def load(path: Path = WEIGHTS) -> Nets:
    with np.load(path) as file:
        return Nets._make(
            [file[key].astype(np.float32) for key in file.files if key.startswith(name)]
            for name in Nets._fields
        )
