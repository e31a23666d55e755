"""Commands, flags and library names only ever grow. tests/data/surface.txt lists those released.

`make release-api` writes it.
"""

import builtins
import inspect
import re
from importlib import import_module
from types import MethodType
from typing import get_args

import pytest
from typer.main import get_command

import ginrummy_rules
from ginrummy_app.main import app
from tests.support.processes import ROOT

PACKAGES = ["ginrummy_rules", "ginrummy_rules.record", "ginrummy_client", "ginrummy_bots"]
PACKAGES += ["ginrummy_bots.arena", "ginrummy_bots.review", "ginrummy_bots.environment"]
PACKAGES += ["ginrummy_rules.offline"]
# Only a client makes these, so their arguments are private.
MADE_BY_A_CLIENT = {"Sitting", "TableTalk", "Coach", "Organiser", "Tournaments"}
# For the project's own use. No page names them.
PRIVATE_MEMBERS = {"move_to", "refresh", "has_resigned", "set_organiser", "with_boxes_doubled"}
PRIVATE_MEMBERS |= {"extra_boxes", "is_discarding", "adds_up_games"}
CARD = r"[ATJQK][cdhsk]"


def exported():
    return {name for package in map(import_module, PACKAGES) for name in package.__all__}


def commands(command, words):
    yield words
    for parameter in command.params:
        yield from (
            f"{words} {flag}"
            for flag in parameter.opts + parameter.secondary_opts
            if flag.startswith("-")
        )
        yield from [f"{words} ${parameter.envvar}"] * bool(parameter.envvar)
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{words} {name}")


def parameters(function, path):
    """Each parameter, and the position of each that may be given without its name."""
    given = [
        each for each in inspect.signature(function).parameters.values() if each.name != "self"
    ]
    for place, each in enumerate(given):
        yield f"{path}({each.name})"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{path}({place}: {each.name})"


def names(thing, path):
    yield path
    if isinstance(thing, classmethod):
        yield from parameters(MethodType(thing.__func__, object), path)
    elif inspect.isfunction(thing):
        yield from parameters(thing, path)
    elif inspect.isclass(thing):
        own = [each for each in reversed(thing.__mro__) if each.__module__.startswith("ginrummy")]
        members = {name: member for each in own for name, member in vars(each).items()}
        if {"__init__", "_fields"} & members.keys() and thing.__name__ not in MADE_BY_A_CLIENT:
            yield from parameters(thing, path)
        for base in thing.__bases__:
            if base.__name__ in exported():
                yield f"{path} is a {base.__name__}"
        for name in {*members, *inspect.get_annotations(thing)}:
            if not name.startswith("_") and name not in PRIVATE_MEMBERS:
                yield from names(members.get(name), f"{path}.{name}")


def surface():
    found = set(commands(get_command(app), "ginrummy"))
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            found.update(names(getattr(package, name), f"{package.__name__}.{name}"))
    return found


def test_nothing_released_has_gone():
    assert set((ROOT / "tests/data/surface.txt").read_text().splitlines()) - surface() == set()


@pytest.mark.parametrize(
    "page", ["python.md", "rules.md", "records.md", "review.md", "bots.md", "building-bots.md"]
)
def test_every_class_that_the_docs_name_is_exported(page):
    text = (ROOT / "docs" / page).read_text()
    named = set(re.findall(r"`([A-Z][a-z]+(?:[A-Z][a-z]+)*)[`(]", text)) - set(dir(builtins))
    assert {name for name in named - exported() if not re.fullmatch(CARD, name)} == set()


def test_every_kind_of_event_is_exported():
    assert {kind.__name__ for kind in get_args(ginrummy_rules.Event)} < set(ginrummy_rules.__all__)


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
