"""`ginrummy rules`: the presets, and any rules in plain words."""

from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import WrongUsage
from ginrummy_cli.output import emit, say


def rules(
    name: Annotated[
        str | None, typer.Argument(metavar="[PRESET]", help="The preset to explain.")
    ] = None,
    preset: flags.Preset = None,
    changes: flags.Changes = None,
    options: Annotated[
        bool, typer.Option("--options", help="List every option, with its value and meaning.")
    ] = False,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Explain a preset in plain words, or list them."""
    from ginrummy_cli.text.rulebook import explanation_lines, option_lines, preset_lines
    from ginrummy_rules.options import as_name
    from ginrummy_rules.presets import DEFAULT_PRESET, PRESETS
    from ginrummy_rules.rulebook import explain

    if name and preset and as_name(name) != as_name(preset):
        raise WrongUsage("Name one preset, either on its own or with --rules.")
    name = name or preset
    if name or changes or options:
        chosen, base = flags.chosen_rules(name, changes), as_name(name or DEFAULT_PRESET)
        if as_json:
            paragraphs = list(map(str, explain(chosen)))
            emit({"preset": base, "options": chosen.as_dict(), "explanation": paragraphs})
        else:
            say(*(option_lines(chosen) if options else explanation_lines(chosen, base)))
    elif as_json:
        for each, (about, its_rules) in PRESETS.items():
            emit({"preset": each, "about": about, "options": its_rules.as_dict()})
    else:
        say(*preset_lines())
