import re
import subprocess

import pytest
from typer.main import get_command

from ginrummy_app.main import app
from tests.support.processes import ROOT

PAGES = {
    path.name: path.read_text() for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
SOURCES = [path for top in ("app", "clients", "libs") for path in (ROOT / top).rglob("*.py")]
COMMAND = get_command(app)


def parameters(command):
    yield from command.params
    for inner in getattr(command, "commands", {}).values():
        yield from parameters(inner)


def flags(listed):
    return {flag for each in listed for flag in each.opts + each.secondary_opts} | {"--help"}


def test_the_readme_lists_every_page():
    manual = PAGES["README.md"].partition("## The manual")[2]
    assert PAGES.keys() - set(re.findall(r"docs/([\w-]+.md)", manual)) == {"README.md"}


def test_the_manual_lists_every_command():
    listed = PAGES["playing.md"].partition("## Commands")[2]
    shown = [name for name, each in COMMAND.commands.items() if not each.hidden]
    assert [name for name in shown if not re.search(f"`{name}[ `]", listed)] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_command_line_names_a_command_and_its_own_flags(page):
    text = PAGES[page].replace("\\\n", "")
    for line in re.findall(r"(?:`|^|\$ |\| )ginrummy ([a-z-][^`#|\n]*)", text, re.M):
        command, words = COMMAND, line.split()
        while words and hasattr(command, "commands") and words[0].islower() and words[0][0] != "-":
            command = command.commands[words.pop(0)]
        assert {word for word in words if word.startswith("--")} <= flags(command.params), line


@pytest.mark.parametrize("page", ["playing.md", "scripting.md", "organising.md", "tournaments.md"])
def test_every_flag_that_is_named_alone_exists(page):
    assert set(re.findall(r"--[a-z][a-z-]+", PAGES[page])) - flags(parameters(COMMAND)) == set()


def test_the_manual_names_just_the_variables_that_are_read():
    sources = "".join(path.read_text() for path in SOURCES)
    read = set(re.findall(r"GINRUMMY_[A-Z_]+", sources))
    read |= {each.envvar for each in parameters(COMMAND) if each.envvar}
    assert set(re.findall(r"(GINRUMMY_[A-Z_]+?)(?:_FILE)?\b", PAGES["scripting.md"])) == read


@pytest.mark.parametrize("page", ["architecture.md", "contributing.md", "guarantees.md"])
def test_every_source_file_that_is_named_exists(page):
    files = "/" + subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True)
    named = re.findall(r"`([\w/]+\.(?:py|tsx?|lua|proto))`", PAGES[page])
    assert (
        named and [each for each in named if f"/{each}\n" not in files.replace("\n", "\n/")] == []
    )
