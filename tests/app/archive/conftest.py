import os

import pytest

from tests.support.s3_server import KEYS, S3Server


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    """Shared. A test that needs it to fail puts a relay in front."""
    with S3Server(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture(autouse=True)
def own_keys(monkeypatch):
    """No test uses the developer's own keys or endpoint."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in KEYS.items():
        monkeypatch.setenv(name, value)
