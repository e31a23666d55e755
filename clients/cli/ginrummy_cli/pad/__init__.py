"""The score pad, at the prompt."""
