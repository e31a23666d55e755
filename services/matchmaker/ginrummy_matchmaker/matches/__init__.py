"""Matches: their state, and creating and settling their games."""
