"""Tournaments: their state, what people do to them, and moving them on."""
