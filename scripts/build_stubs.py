"""The build hook that generates Python stubs beside each .proto file."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PUBLIC = "protos"
STORED = ["services/coach", "services/common", "services/engine", "services/matchmaker"]


class BuildStubs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for folder in [PUBLIC, *STORED]:
            root = Path(self.root, folder)
            files = sorted(str(path.relative_to(root)) for path in root.rglob("*.proto"))
            outputs = ["python", "mypy", *(["grpc_python", "mypy_grpc"] * (folder == PUBLIC))]
            if files:
                _protoc(root, [*(f"--{kind}_out=." for kind in outputs), *files])


def _protoc(root: Path, arguments: list[str]) -> None:
    # protoc finds its plugins on PATH, which a build front end need not have set.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    command = [sys.executable, "-m", "grpc_tools.protoc", "-I.", *arguments]
    subprocess.run(command, cwd=root, env={**os.environ, "PATH": path}, check=True)
