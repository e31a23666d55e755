"""A made-up next version: today's code, with one rule option added as the docs say to add one."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from ginrummy_wire.api_level import API_LEVEL
from tests.support.processes import ROOT

NEW_OPTION = ("--set", "knock_bonus=7")

_EDITS = [
    ("ginrummy_wire/api_level.py", "API_LEVEL = ", "API_LEVEL = 1 + "),
    (
        "ginrummy_rules/options.py",
        "    match_bonus: int",
        f'    knock_bonus: int = _option(0, _BONUS, "For a knock.", level={API_LEVEL + 1})\n'
        "    match_bonus: int",
    ),
    (
        "ginrummy_rules/presets.py",
        '    "eaai": Preset(',
        '    "keen": Preset("Knocks pay.", Rules(knock_bonus=7)),\n    "eaai": Preset(',
    ),
    (
        "ginrummy_rules/scoring/showdown.py",
        "(defender - knocker)",
        "(rules.knock_bonus + defender - knocker)",
    ),
    (
        "ginrummy/v1/rules.proto",
        "message Rules {",
        "message Rules {\n  optional uint32 knock_bonus = 999;",
    ),
]


def build(folder):
    """Writes the packages into a folder, which is to go on PYTHONPATH."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for package in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        shutil.copytree(ROOT / package, folder / Path(package).name)
    for name, old, new in _EDITS:
        text = (folder / name).read_text()
        assert text.count(old) == 1, f"{name} no longer has {old!r} exactly once."
        (folder / name).write_text(text.replace(old, new))
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", "--python_out=."]
    subprocess.run([*protoc, "ginrummy/v1/rules.proto"], cwd=folder, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
