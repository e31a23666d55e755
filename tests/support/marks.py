import pytest


def long(*cases):
    """Cases that only `make test-all` runs."""
    return [pytest.param(each, marks=pytest.mark.long) for each in cases]
