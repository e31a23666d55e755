"""The gateway: serves the page, and relays the public API for browsers."""
