"""Lets a command take several flags as one parameter, which Typer cannot do by itself."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Each parameter whose type is a NamedTuple becomes that tuple's fields, after the others."""
    parameters = signature(command).parameters.values()
    groups = {p.name: p.annotation for p in parameters if hasattr(p.annotation, "_fields")}

    @wraps(command)
    def with_flags(**flags: Any) -> None:
        made = {name: group(*map(flags.pop, group._fields)) for name, group in groups.items()}
        command(**made, **flags)

    listed = [each for each in parameters if each.name not in groups]
    listed += [each for group in groups.values() for each in signature(group).parameters.values()]
    by_name = Signature([each.replace(kind=Parameter.KEYWORD_ONLY) for each in listed])
    with_flags.__signature__ = by_name  # type: ignore[attr-defined]
    return with_flags
