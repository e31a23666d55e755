"""What a server says, as Python's own types."""
