import re

from typer.main import get_command

from ginrummy_app.main import app
from tests.support.processes import ROOT

MANUAL = (ROOT / "docs/playing.md").read_text()
SOURCES = [path for top in ("app", "clients", "libs") for path in (ROOT / top).rglob("*.py")]
COMMANDS = {name: each for name, each in get_command(app).commands.items() if not each.hidden}
PARAMETERS = [each for command in (get_command(app), *COMMANDS.values()) for each in command.params]


def test_the_manual_lists_every_command():
    listed = MANUAL.partition("## Commands")[2].partition("## Environment")[0]
    assert [name for name in COMMANDS if not re.search(f"`{name}[ `]", listed)] == []


def test_every_flag_in_the_manual_exists():
    flags = {flag for each in PARAMETERS for flag in each.opts + each.secondary_opts} | {"--help"}
    assert set(re.findall(r"--[a-z][a-z-]+", MANUAL)) - flags == set()


def test_the_manual_names_just_the_variables_that_are_read():
    sources = "".join(path.read_text() for path in SOURCES)
    read = set(re.findall(r"GINRUMMY_[A-Z_]+", sources)) | {
        p.envvar for p in PARAMETERS if p.envvar
    }
    assert set(re.findall(r"(GINRUMMY_[A-Z_]+?)(?:_FILE)?\b", MANUAL)) == read
