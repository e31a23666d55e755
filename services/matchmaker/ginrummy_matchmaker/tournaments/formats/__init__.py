"""Pairing and standings, as pure functions. A player is their seed, from 1."""
