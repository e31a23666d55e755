"""What --json prints. Scripts depend on these keys, so they are only ever added to."""
