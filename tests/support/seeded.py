"""Seeded deals. Cards follow from the server's secret, the game's id and both contributions.

As a script, this is the `ginrummy` command with its deals seeded: seeded.py SEED WORDS...
"""

import hashlib
import os
import sys
from itertools import count


def seed_deals(seed, patch=setattr):
    """Servers and clients in this process deal the same cards on every run."""
    from ginrummy_app import host
    from ginrummy_client import commitments
    from ginrummy_matchmaker.ids import MATCH_LENGTH, id_from

    def digest(*parts):
        return hashlib.sha256(repr((seed, *parts)).encode()).digest()

    matches = count()
    patch(host, "random_secret", digest)
    patch(host, "random_match_id", lambda: id_from(digest(next(matches)), MATCH_LENGTH))
    patch(commitments, "random_contribution", digest)


if __name__ == "__main__":
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # As the command does before it loads gRPC.
    seed_deals(sys.argv.pop(1))
    from ginrummy_app.__main__ import main

    main()
