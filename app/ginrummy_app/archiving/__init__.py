"""Choosing what moves to the archive, and when."""
