"""The matchmaker: players, pairing, score sheets and ratings."""
