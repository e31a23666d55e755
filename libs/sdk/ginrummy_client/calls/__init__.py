"""The calls of a Client, by subject."""
