import os

import pytest

from tests.support.s3_server import KEYS


@pytest.fixture(autouse=True)
def own_keys(monkeypatch):
    """No test uses the developer's own keys or endpoint."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in KEYS.items():
        monkeypatch.setenv(name, value)
