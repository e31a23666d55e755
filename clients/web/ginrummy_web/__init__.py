"""The browser client, as `make page` built it. It is committed, so installing needs no Node."""

from pathlib import Path

FILES = Path(__file__).with_name("built")
