"""Textual ignores a style whose selector names no class, so a rename can lose a layout silently."""

import re

from textual.dom import DOMNode

from ginrummy_cli.screens.app import GinApp


def subclasses(kind):
    return [kind, *(each for child in kind.__subclasses__() for each in subclasses(child))]


def test_every_selector_names_a_class():
    kinds = subclasses(DOMNode)
    assert GinApp in kinds
    ours = [kind for kind in kinds if kind.__module__.startswith("ginrummy")]
    styles = "".join(vars(kind).get(name, "") for kind in ours for name in ("CSS", "DEFAULT_CSS"))
    named = set(re.findall(r"\b[A-Z]\w+", " ".join(re.findall(r"([^{}]+)\{", styles))))
    assert named and named - {kind.__name__ for kind in kinds} == set()
