"""Telling how a text was saved."""

import math
from collections.abc import Sequence

# These can be told from a text's first four bytes.
MARKED = ("utf_8", "utf_16", "utf_32")
EVERY = (*MARKED, "utf_16_le", "utf_16_be", "cp1252")


def encoding_of(data: bytes, among: Sequence[str] = EVERY) -> str:
    """The likeliest of these encodings. It is UTF-8 if none of them fits."""
    from charset_normalizer import from_bytes  # Late, so that starting a game does not load it.

    # No threshold, since the library takes a run of suit symbols for noise.
    best = from_bytes(
        data, cp_isolation=list(among), threshold=math.inf, preemptive_behaviour=False
    ).best()
    return best.encoding if best else "utf_8"
