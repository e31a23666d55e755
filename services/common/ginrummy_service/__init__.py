"""What both services stand on: the event store, gRPC serving, errors, limits and metrics."""
