"""Trains the nets that `hard` plays by: `make train`."""
