"""Gradient descent for the nets, and the recent examples that it draws on."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ginrummy_bots.learned.arrays import Floats
from ginrummy_bots.learned.net import Net, layers

AVERAGING = 0.004  # The averaged net, which plays, moves this far towards each step's weights.


class Examples:
    """The latest so many examples. A target that is not known is NaN."""

    def __init__(self, room: int) -> None:
        self._room, self._added = room, 0
        self._parts: list[Floats] = []

    def add(self, inputs: Floats, targets: Floats) -> None:
        if not self._parts:
            self._parts = [
                np.empty((self._room, p.shape[1]), np.float32) for p in (inputs, targets)
            ]
        places = (self._added + np.arange(len(inputs))) % self._room
        self._parts[0][places], self._parts[1][places] = inputs, targets
        self._added += len(inputs)

    def sample(self, size: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        places = rng.integers(min(self._added, self._room), size=size)
        return self._parts[0][places], self._parts[1][places]


class Fitter:
    """Adam. With `link` the identity it fits least squares; with a sigmoid, cross-entropy."""

    def __init__(
        self, widths: list[int], link: Callable[[Floats], Floats], rng: np.random.Generator
    ) -> None:
        self._net: Net = []
        for inputs, outputs in pairwise(widths):
            matrix = rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)
            self._net += [matrix, np.zeros(outputs, np.float32)]
        self._net[-2] *= 0.1
        self.averaged = [part.copy() for part in self._net]
        self._means = [np.zeros_like(part) for part in self._net]
        self._squares = [np.zeros_like(part) for part in self._net]
        self._link, self._steps = link, 0

    def step(self, inputs: Floats, targets: Floats, rate: float) -> float:
        """Learns from one batch, and returns the mean squared error that it had."""
        *seen, outputs = layers(self._net, inputs)
        error = self._link(outputs) - targets
        error[np.isnan(error)] = 0
        loss = float(np.square(error).mean())
        self._steps += 1
        for at in reversed(range(len(seen))):
            slopes = seen[at].T @ error, error.sum(axis=0)
            if at:
                error = error @ self._net[2 * at].T
                error *= seen[at] > 0
            for part, slope in enumerate(slopes, 2 * at):
                self._descend(part, slope, rate)
        return loss

    def _descend(self, part: int, slope: Floats, rate: float) -> None:
        mean, square, weights = self._means[part], self._squares[part], self._net[part]
        # The small constants keep idle weights' moments from decaying into slow subnormals.
        mean += 0.1 * (slope + 1e-12 - mean)
        square += max(0.002, 1 / self._steps) * (slope * slope + 1e-8 - square)
        weights -= rate * (mean / np.sqrt(square) + 0.01 * weights)
        self.averaged[part] += max(AVERAGING, 10 / (self._steps + 9)) * (
            weights - self.averaged[part]
        )
