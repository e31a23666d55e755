"""Letting a bot play on a server: one match, a tournament, or all that comes."""
