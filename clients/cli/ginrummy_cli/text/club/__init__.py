"""Profiles, tournaments and the organisers' log."""
