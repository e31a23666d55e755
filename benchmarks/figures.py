"""Ratios from interleaved rounds, with their spread."""

from collections.abc import Sequence
from statistics import median, quantiles


def ratio(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """The median of the rounds' ratios, with the least and the most."""
    ratios = [here / there for here, there in zip(ours, theirs, strict=True)]
    return f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"


def p99(samples: Sequence[float]) -> float:
    return quantiles(samples, n=100)[-1]
