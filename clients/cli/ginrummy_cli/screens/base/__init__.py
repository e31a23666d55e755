"""What every page builds on: the app, the base screen, and common widgets."""
