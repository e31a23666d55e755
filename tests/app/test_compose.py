"""docker-compose.yml and `make up`, run as local processes."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.support.gateway import post
from tests.support.processes import GINRUMMY, ROOT, Process, environment, free_port, wait_until
from tests.support.redis_servers import redis_program

pytestmark = pytest.mark.outside

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
SHORT_MATCH = ("play", "--bot", "easy", "--autoplay", "easy", "--set", "game_target=5")


def _match_through(port, match_id):
    """Asks a gateway for a match, and for its first game, which takes both services."""
    url = f"http://127.0.0.1:{port}/"
    assert post(url, "GetUpdate", {"gameId": f"{match_id}-1"})["update"]["last"]
    return post(url, "GetMatch", {"matchId": match_id})["match"]


def test_compose_accepts_the_file():
    command = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    subprocess.run([*command, "config", "--quiet"], cwd=ROOT, check=True)


def test_images_are_pinned_nobody_is_root_and_redis_is_not_published():
    images = [SERVICES["redis"]["image"]]
    images += re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.M)
    assert all(re.search(r":\d+\.\d+\.\d+", image) for image in images)
    assert {service["user"] for service in SERVICES.values()} == {"ginrummy", "redis"}
    assert "ports" not in SERVICES["redis"]


def test_its_very_commands_and_environment_serve_a_match(users, tmp_path):
    ports = {port: free_port() for port in ("6379", "7470", "7471", "7472", "7480")}
    for volume in ("secrets", "data", "backups"):
        (tmp_path / volume).mkdir()

    def local(text):
        """Only what a container would supply changes: folders, host names and ports."""
        text = re.sub(r"\$\{\w+:[-+]([^}]*)\}", r"\1", text).replace("$$", "$")
        text = re.sub(r"\b(redis|engine|matchmaker|0\.0\.0\.0):(?=\d)", "127.0.0.1:", text)
        text = re.sub(r"\b(6379|747[012]|7480)\b", lambda port: str(ports[port[1]]), text)
        return re.sub(r"/(secrets|data|archive|backups)\b", rf"{tmp_path}/\1", text)

    path = os.pathsep.join([str(Path(each).parent) for each in (GINRUMMY, redis_program())])
    started = []

    def start(name, *words):
        service = SERVICES[name]
        variables = {key: local(text) for key, text in service.get("environment", {}).items()}
        env = environment(tmp_path / "data", PATH=f"{path}:{os.environ['PATH']}", **variables)
        words = [*service.get("entrypoint", ()), *(words or service["command"])]
        command = [*map(local, words), *["--bind", "127.0.0.1"] * (name == "redis")]
        started.append(Process(command, tmp_path, name, env).start())
        if "healthcheck" not in service:
            assert started[-1].wait() == 0
            return
        kind, *check = map(local, service["healthcheck"]["test"])
        check = ["sh", "-c", *check] if kind == "CMD-SHELL" else check
        wait_until(lambda: not subprocess.run(check, env=env, capture_output=True).returncode, name)

    try:
        for name in SERVICES:
            start(name)
        secret = (tmp_path / "secrets/shared").read_text()
        start("secrets")
        assert (tmp_path / "secrets/shared").read_text() == secret
        (result,) = users("me").lines(*SHORT_MATCH, "--server", f"127.0.0.1:{ports['7470']}")
        assert result["status"] == "finished"
        assert _match_through(ports["7480"], result["id"])["sheet"]["totals"] == result["totals"]
        assert not any("can be lost" in process.stderr for process in started)
        start("admin", "archive", "--archive-after", "0")
        assert list((tmp_path / "archive").rglob("*.batch"))
        assert _match_through(ports["7480"], result["id"])["id"] == result["id"]
        start("admin", "backup", "/backups/friday")
        assert users("me").lines("admin", "check", "--store", tmp_path / "backups/friday")
        assert "backups:/backups" in SERVICES["admin"]["volumes"]
    finally:
        for process in started:
            process.kill()


def test_make_up_serves_a_match_that_outlives_make_down(users, tmp_path):
    port = free_port()
    env = os.environ | {"RUN_DIR": str(tmp_path / "run"), "PORT": str(port)}
    me = users("me", GINRUMMY_SERVER=f"127.0.0.1:{port}")

    def stack(verb):
        subprocess.run(["scripts/local-stack.sh", verb], cwd=ROOT, env=env, check=True)

    try:
        stack("up")
        (result,) = me.lines(*SHORT_MATCH)
        stack("down")
        assert "nothing is listening" in me.refusal("history")
        stack("up")
        assert me.lines("history") == [result]
        assert _match_through(port + 10, result["id"])["id"] == result["id"]
    finally:
        stack("down")
