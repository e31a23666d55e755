"""`ginrummy tournament` and its commands."""
