"""Gradient descent for the nets, and the recent examples that it draws on."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from ginrummy_bots.learned.arrays import Floats
from ginrummy_bots.learned.net import Net, layers

AVERAGING = 0.002  # The averaged net, which plays, moves this far towards each step's weights.
ROTATE_EVERY = 50  # Steps between choosing a layer's axes afresh.


class Recent:
    """The latest so many examples, each of several parts."""

    def __init__(self, room: int) -> None:
        self._room, self._added = room, 0
        self._parts: list[Floats] = []

    def add(self, parts: Sequence[Floats]) -> None:
        if not self._parts:
            self._parts = [np.empty((self._room, *part.shape[1:]), np.float32) for part in parts]
        places = (self._added + np.arange(len(parts[0]))) % self._room
        for kept, part in zip(self._parts, parts, strict=True):
            kept[places] = part
        self._added += len(places)

    def sample(self, size: int, rng: np.random.Generator) -> list[Floats]:
        places = rng.integers(min(self._added, self._room), size=size)
        return [part[places] for part in self._parts]


def untrained(widths: Sequence[int], rng: np.random.Generator) -> Net:
    net: Net = []
    for inputs, outputs in pairwise(widths):
        matrix = rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)
        net += [matrix, np.zeros(outputs, np.float32)]
    net[-2] *= 0.1
    return net


class Fitter:
    """Improves a net in place. `slopes` gives the loss's slope from the outputs and the targets."""

    def __init__(self, averaged: Net, slopes: Callable[..., Floats], decay: float) -> None:
        self._averaged, self._slopes, self._steps = averaged, slopes, 0
        self._layers = [
            _Layer(*parts, decay) for parts in zip(averaged[::2], averaged[1::2], strict=True)
        ]
        self._net = [part for layer in self._layers for part in layer.parts]

    def step(self, batch: Sequence[Floats], rate: float) -> None:
        inputs, *targets = batch
        *seen, outputs = layers(self._net, inputs.reshape(-1, inputs.shape[-1]))
        error = self._slopes(outputs, *targets)
        self._steps += 1
        for at in reversed(range(len(seen))):
            slope = np.vstack([seen[at].T @ error, error.sum(axis=0)])
            if at:
                error = error @ self._net[2 * at].T
                error *= seen[at] > 0
            self._layers[at].descend(slope, rate * min(1, self._steps / 200), self._steps)
        for averaged, part in zip(self._averaged, self._net, strict=True):
            averaged += max(AVERAGING, 10 / (self._steps + 9)) * (part - averaged)


class _Layer:
    """Adam along the principal axes of the layer's slopes, which is SOAP (Vyas et al., 2024).

    The inputs overlap heavily, and what tells two moves apart lies along their faint axes.
    """

    def __init__(self, matrix: Floats, bias: Floats, decay: float) -> None:
        self._weights, self._decay = np.vstack([matrix, bias]), decay
        self.parts = self._weights[:-1], self._weights[-1]
        self._mean, self._square = np.zeros_like(self._weights), np.zeros_like(self._weights)
        self._spreads = [np.zeros((size, size), np.float32) for size in self._weights.shape]

    def descend(self, slope: Floats, rate: float, steps: int) -> None:
        if steps % 5 == 1:
            for spread, each in zip(self._spreads, (slope, slope.T), strict=True):
                spread += 0.02 * (each @ each.T - spread)
        if steps % ROTATE_EVERY == 1:
            self._rotate(steps)
        left, right = self._axes
        rotated = left.T @ slope @ right
        # The small constants keep idle weights' moments from decaying into slow subnormals.
        self._mean += 0.1 * (rotated + 1e-12 - self._mean)
        self._square += max(0.01, 1 / steps) * (rotated * rotated + 1e-6 - self._square)
        step = left @ (self._mean / np.sqrt(self._square)) @ right.T
        self._weights -= rate * (step + self._decay * self._weights)

    def _rotate(self, steps: int) -> None:
        axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        if steps > 1:
            left, right = (new.T @ old for new, old in zip(axes, self._axes, strict=True))
            self._mean = left @ self._mean @ right.T
            self._square = left**2 @ self._square @ right.T**2
        self._axes: list[Floats] = axes
