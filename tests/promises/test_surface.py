"""Commands, flags and library names only ever grow. tests/data/surface.txt lists those released.

python -m tests.promises.test_surface > tests/data/surface.txt
"""

import dataclasses
import inspect
from importlib import import_module

from typer.main import get_command

from ginrummy_cli.main import app
from tests.support.processes import ROOT

PACKAGES = ["ginrummy_rules", "ginrummy_rules.record", "ginrummy_client", "ginrummy_bots"]
PACKAGES += ["ginrummy_bots.arena", "ginrummy_bots.review"]


def commands(command, words):
    yield words
    for parameter in command.params:
        yield from (f"{words} {flag}" for flag in parameter.opts if flag.startswith("-"))
        yield from [f"{words} ${parameter.envvar}"] * bool(parameter.envvar)
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{words} {name}")


def names(thing, path):
    yield path
    if inspect.isfunction(thing):
        parameters = inspect.signature(thing).parameters
        yield from (f"{path}({name})" for name in parameters if name != "self")
    elif inspect.isclass(thing):
        fields = (
            [f.name for f in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
        )
        for name in {*vars(thing), *fields}:
            if not name.startswith("_"):
                yield from names(vars(thing).get(name), f"{path}.{name}")


def surface():
    found = set(commands(get_command(app), "ginrummy"))
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            found.update(names(getattr(package, name), f"{package.__name__}.{name}"))
    return found


def test_nothing_released_has_gone():
    assert set((ROOT / "tests/data/surface.txt").read_text().splitlines()) - surface() == set()


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
