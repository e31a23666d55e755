"""The replay viewer, and the review inside it."""
