"""The rules as pages of text."""

from ginrummy_cli.text.phrases import wrapped
from ginrummy_rules.options import OPTIONS, Rules, spell_value
from ginrummy_rules.presets import PRESETS
from ginrummy_rules.rulebook import explain


def preset_lines() -> list[str]:
    width = max(map(len, PRESETS)) + 2
    lines = [
        line
        for name, (about, _) in PRESETS.items()
        for line in wrapped(f"{name:<{width}}{about}", indent=" " * width)
    ]
    return [
        *lines,
        "",
        "`ginrummy rules PRESET` explains one, and `--options` lists what --set changes.",
    ]


def explanation_lines(rules: Rules, preset: str) -> list[str]:
    base = PRESETS[preset].rules.as_dict()
    changes = [
        f"{name}={spell_value(given)}"
        for name, given in rules.as_dict().items()
        if given != base[name]
    ]
    lines = wrapped(
        f"Gin rummy: the {preset} rules{', with ' if changes else ''}{', '.join(changes)}"
    )
    for paragraph in explain(rules):
        lines += ["", *wrapped(paragraph)]
    return lines


def option_lines(rules: Rules) -> list[str]:
    lines = []
    for name, given in rules.as_dict().items():
        lines.append(f"{name} = {spell_value(given)}  ({OPTIONS[name].values})")
        lines += wrapped(f"    {OPTIONS[name].about}", indent="    ")
    return lines
