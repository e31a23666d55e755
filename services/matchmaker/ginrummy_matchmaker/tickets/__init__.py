"""Offers to play, and pairing those in the queue."""
