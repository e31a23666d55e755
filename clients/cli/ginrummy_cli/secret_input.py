"""Reading a secret, so that it is neither shown nor left on a command line."""

import sys


def read_secret(prompt: str) -> str:
    import getpass

    if sys.stdin.isatty():
        return getpass.getpass(f"{prompt}: ")
    return sys.stdin.readline(1000).rstrip("\r\n")
