"""Runs the services and the house bots, together or apart, and administers their store."""
