"""The engine: games, as streams of events."""
