"""Playing line by line: for screen readers, scripts, and any terminal at all."""
