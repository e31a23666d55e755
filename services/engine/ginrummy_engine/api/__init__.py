"""The engine's gRPC services, which translate calls and decide nothing."""
