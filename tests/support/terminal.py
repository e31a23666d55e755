"""The command on a pseudo-terminal of 80 by 24."""

import os
import pty
import select
import subprocess
import termios
import time

from tests.support.processes import command_line


class Terminal:
    def __init__(self, words, env):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        env = env | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        self._process = subprocess.Popen(command_line(words), env=env, **streams)
        os.close(theirs)
        self._bytes = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._ours)

    @property
    def output(self):
        return self._bytes.decode(errors="replace")

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def read_until(self, words, seconds=120):
        give_up = time.monotonic() + seconds
        while words.encode() not in self._bytes:
            assert self._read(give_up), f"It ended without {words!r}: {self.output[-2000:]}"

    def wait(self, seconds=120):
        give_up = time.monotonic() + seconds
        while self._read(give_up):
            pass
        return self._process.wait(seconds)

    def _read(self, give_up):
        ready = select.select([self._ours], [], [], max(0, give_up - time.monotonic()))[0]
        assert ready, f"Gave up waiting: {self.output[-2000:]}"
        try:
            more = os.read(self._ours, 65536)
        except OSError:  # How Linux says that the other end has closed.
            more = b""
        self._bytes += more
        return bool(more)
