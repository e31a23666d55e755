"""Real processes on loopback: the command, and the servers that it starts."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

ROOT = Path(__file__).parents[2]
GINRUMMY = str(Path(sys.executable).with_name("ginrummy"))
RELEASE = ROOT / ".tools/release/bin"  # `make test-outside` installs the last release here.
SECRET = "a secret for the tests only"
SEED_VARIABLE = "SEED_OF_THIS_TEST"
_COMMANDS_THAT_DEAL = ("serve", "web", "play", "resume", "accept", "tournament")

# Below the range that the kernel hands out, so that a port is still free after a restart.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
_ports = (10_000 + 2500 * (_WORKER % 8) + (os.getpid() * 37 + n) % 2500 for n in count())


def free_port():
    while True:
        port = next(_ports)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def wait_until(condition, what, seconds=90):
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return found


def environment(home, **variables):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("GINRUMMY_")}
    return inherited | {"GINRUMMY_HOME": str(home)} | variables


def command_line(words, label=""):
    """The command with these words. Within a test, its deals follow from the test and the label."""
    words, seed = list(map(str, words)), os.environ.get(SEED_VARIABLE)
    if seed and words and words[0] in _COMMANDS_THAT_DEAL:
        return [sys.executable, "-P", ROOT / "tests/support/seeded.py", f"{seed} {label}", *words]
    return [GINRUMMY, *words]


class Process:
    """A program whose output goes to files, and which can be killed and started again."""

    def __init__(self, command, folder, name, env=None, cwd=None):
        self.command, self.env, self.cwd = list(map(str, command)), env, cwd
        Path(folder).mkdir(parents=True, exist_ok=True)
        self._out, self._err = Path(folder, f"{name}.out"), Path(folder, f"{name}.err")
        self.popen = None

    def start(self):
        with self._out.open("w") as out, self._err.open("a") as err:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=out,
                stderr=err,
                env=self.env,
                cwd=self.cwd,
            )
        return self

    @property
    def stdout(self):
        return self._out.read_text()

    @property
    def stderr(self):
        return self._err.read_text()

    @property
    def lines(self):
        """Its output, as JSON."""
        return [json.loads(line) for line in self.stdout.splitlines()]

    def says(self, words, times=1, seconds=90):
        def has_said():
            exited = self.popen.poll() is not None
            said = (self.stdout + self.stderr).count(words) >= times
            assert said or not exited, f"Ended without {words!r}:\n{self.stdout}\n{self.stderr}"
            return said

        wait_until(has_said, repr(words), seconds)
        return self

    def type(self, line):
        self.popen.stdin.write(f"{line}\n".encode())
        self.popen.stdin.flush()

    def signal(self, number):
        self.popen.send_signal(number)

    def wait(self, seconds=180):
        status = self.popen.wait(seconds)
        self.popen.stdin.close()
        return status

    def kill(self):
        if self.popen:
            self.signal(signal.SIGKILL)
            self.wait()


class Server:
    """Another program's server, which runs within a `with`, and can be harmed and started again."""

    def __init__(self, runner):
        self._runner, self.signal, self.kill = runner, runner.signal, runner.kill

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def pid(self):
        return self._runner.popen.pid

    def start(self):
        self._runner.start()
        wait_until(self._answers, type(self).__name__)
        return self


class User:
    """Someone at a shell, with a home of their own."""

    def __init__(self, home, command=None, **variables):
        self.home, self.env = Path(home), environment(home, **variables)
        self._command = command
        self._started, self._count = [], count()

    def _command_line(self, words):
        if self._command:
            return [*self._command, *map(str, words)]
        return command_line(words, f"{self.home.name} {next(self._count)}")

    def run(self, *words, typed="", status=0, **variables):
        result = subprocess.run(
            self._command_line(words),
            input=typed,
            capture_output=True,
            text=True,
            env=self.env | variables,
            timeout=180,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == status, (result.returncode, result.stdout + result.stderr)
        return result

    def lines(self, *words, **options):
        """Runs a command with --json, and gives its objects."""
        return list(map(json.loads, self.run(*words, "--json", **options).stdout.splitlines()))

    def refusal(self, *words, status=1, **options):
        """The one sentence that a failing command prints."""
        (sentence,) = self.run(*words, status=status, **options).stderr.splitlines()
        return sentence

    def start(self, *words, **variables):
        name = f"{len(self._started)}-{words[0]}"
        logs = self.home.with_name(f"{self.home.name}-logs")
        self._started.append(Process(self._command_line(words), logs, name, self.env | variables))
        return self._started[-1].start()

    def serve(self, *words, wait=True, **variables):
        """Starts a server on a free port, which it keeps as `address`."""
        address = f"127.0.0.1:{free_port()}"
        variables = {"GINRUMMY_SECRET": SECRET} | variables
        server = self.start("serve", *words, "--listen", address, **variables)
        server.address = address
        return server.says("is ready") if wait else server

    def leave(self):
        for process in self._started:
            process.kill()
