"""A real S3 server: SeaweedFS, with one bucket and one pair of keys."""

import contextlib
import json
import shutil
from itertools import count
from pathlib import Path

from obstore.exceptions import BaseError
from obstore.store import S3Store

from tests.support.processes import ROOT, Process, Server, free_port

KEY_ID, SECRET_KEY = "AKIAOFTHETESTS", "s3cr3t/of+the=tests"
KEYS = {"AWS_ACCESS_KEY_ID": KEY_ID, "AWS_SECRET_ACCESS_KEY": SECRET_KEY}
_BUCKET = "club"
_folders = count()


class S3Server(Server):
    def __init__(self, folder):
        program = shutil.which("weed") or shutil.which("weed", path=ROOT / ".tools/conda/bin")
        assert program, "There is no SeaweedFS; `make test` gets it."
        folder, self.port = Path(folder), free_port()
        folder.mkdir(parents=True, exist_ok=True)
        keys = [{"accessKey": KEY_ID, "secretKey": SECRET_KEY}]
        identity = {"name": "club", "credentials": keys, "actions": ["Admin", "Read", "Write"]}
        (folder / "keys.json").write_text(json.dumps({"identities": [identity]}))
        options = {"s3.port": self.port, "s3.port.iceberg": 0, "s3.config": folder / "keys.json"}
        for part in ("master", "volume", "filer"):
            options[f"{part}.port"] = free_port()
        for part in ("master", "volume", "filer", "s3"):
            options[f"{part}.port.grpc"] = free_port()
        options |= {"ip": "127.0.0.1", "dir": folder, "master.peers": "none", "volume.max": 100}
        options |= {"master.telemetry": "false", "master.volumeSizeLimitMB": 200}
        words = [f"-{name}={value}" for name, value in options.items()]
        super().__init__(Process([program, "server", "-s3", *words], folder, "weed", cwd=folder))

    def __enter__(self):
        try:
            self.start()
            self.objects().put("second", b"yes")  # For 15 seconds, it holds up all but one write.
        except BaseException:
            self.kill()
            raise
        return self

    def new_url(self, port=None, with_keys=False):
        """An empty archive. A relay's port may stand in for the server's own."""
        where = f"{KEY_ID}:{SECRET_KEY}@" * with_keys + f"{_BUCKET}/{next(_folders)}"
        return f"s3://{where}?endpoint=http://127.0.0.1:{port or self.port}"

    def objects(self, url=""):
        """The objects of an archive, to look at or to harm."""
        return S3Store(
            _BUCKET,
            prefix=url.partition("?")[0].rpartition("/")[2] or None,
            endpoint=f"http://127.0.0.1:{self.port}",
            access_key_id=KEY_ID,
            secret_access_key=SECRET_KEY,
            client_options={"allow_http": True},
            retry_config={"max_retries": 0},
        )

    def _answers(self):
        with contextlib.suppress(BaseError, OSError):
            try:
                return self.objects().get("ready").bytes() == b"yes"
            except FileNotFoundError:
                self.objects().put("ready", b"yes")  # This makes the bucket.
        return False
