"""What organisers and the host can do, and the log of it."""
