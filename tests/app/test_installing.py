"""Each way of installing, into a clean environment outside the checkout."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support.gateway import get
from tests.support.processes import ROOT, Process, environment

pytestmark = pytest.mark.outside

UV = shutil.which("uv") or str(ROOT / ".tools/uv/bin/uv")
OLDEST, *_, NEWEST = re.findall(r"Python :: (3\.\d+)", (ROOT / "pyproject.toml").read_text())
MATCH = "--bot hard --autoplay easy --set game_target=5 --json"


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """What is committed, without what only this checkout has built."""
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT, folder)
    return folder


def assert_serves_the_page(ginrummy, clone, folder):
    """With nothing on its PATH, and so no Node."""
    env = environment(folder / "home", PATH="")
    web = Process([ginrummy, "web", "--no-browser", "--port", 0, "--json"], folder, "web", env)
    try:
        url = web.start().says("url").lines[0]["url"].partition("#")[0]
        built = clone / "clients/web/ginrummy_web/built"
        for name in ("app.js", "app.css", "cards/qh.svg", "icon-192.png"):
            assert get(url + name) == (built / name).read_bytes()
    finally:
        web.kill()


@pytest.mark.parametrize(
    ("form", "python"),
    [("wheel", NEWEST), pytest.param("sdist", OLDEST, marks=pytest.mark.long), ("git", OLDEST)],
)
def test_an_installed_copy_plays_and_replays(clone, tmp_path, form, python):
    source = f"git+file://{clone}"
    if form != "git":
        run(UV, "build", "--quiet", f"--{form}", "--out-dir", tmp_path / "dist", clone)
        (source,) = (tmp_path / "dist").glob("ginrummy-*")
    venv = tmp_path / "venv"
    run(UV, "venv", "--quiet", "--python", python, venv, cwd=tmp_path)
    run(UV, "pip", "install", "--quiet", "--python", venv, source, cwd=tmp_path)
    options = {"cwd": tmp_path, "env": environment(tmp_path / "home")}
    played = run(venv / "bin/ginrummy", "play", *MATCH.split(), **options)
    assert json.loads(played)["status"] == "finished"
    assert run(venv / "bin/ginrummy", "replay", "last", "--json", **options) == played
    run(venv / "bin/python", "-c", "import ginrummy_cli.screens.flow", **options)
    assert_serves_the_page(venv / "bin/ginrummy", clone, tmp_path)
    (site,) = venv.glob("lib/*/site-packages")
    for pattern in ("ginrummy/v1/*.proto", "ginrummy_*/py.typed", "ginrummy_*/**/*.lua"):
        sources = [p for top in ("", "*/") for p in clone.glob(f"*/{top}{pattern}")]
        assert len(list(site.glob(pattern))) == len(sources) > 0


def test_make_play_sets_up_a_fresh_clone_and_starts_a_game(clone, tmp_path):
    env = environment(tmp_path / "home")
    printed = run("make", "-s", "play", "ARGS=", cwd=clone, env=env, input="quit\n")
    assert "you against medium (bot)" in printed
    assert "Hand 1." in printed
