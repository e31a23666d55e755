"""The table of a live match, and its score sheet."""
